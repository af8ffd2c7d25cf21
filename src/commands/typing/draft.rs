//! A line that may be unfinished, taken apart by role, so that a form can show the same order.

use clap::Arg;

use super::{
    REQUESTS,
    place::{PREPOSITIONS, Place, shape},
};
use crate::{
    commands::{
        game::{Types, is_type},
        shorthand::signed,
        spaced,
    },
    rules::{Among, Creature, CreatureId, Handles, State, Who, is_bare_number},
};

/// The most words that a name is looked for in, as in `young hill giant 3`.
const NAME_WORDS: usize = 4;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// The verb in full, such as `battle end`. A line that starts with a creature has none.
    pub verb: Option<String>,
    pub targets: Vec<CreatureId>,
    /// Everything else in the line.
    pub parts: Vec<Part>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Amount(String),
    /// An argument that has no flag, such as a title or a marker.
    Words(String),
    /// A flag by its long name, and its value if it has one. `from a club` is `--source`.
    Flag(String, String),
    /// A flag that names a creature, once for each. `by ogre` is `--by`.
    Creature(String, CreatureId),
    /// Words whose role cannot be told.
    Unread(String),
}

/// The words that one argument has been given.
struct Clause<'a> {
    arg: Option<&'a Arg>,
    words: Vec<String>,
}

impl Draft {
    /// Nothing is refused: what cannot be understood is kept as [`Part::Unread`].
    pub fn read(line: &str, state: &State) -> Self {
        let Ok(words) = REQUESTS.split(line) else { return Self::unread(line) };
        let (verb, clauses) = clauses(&words);
        let mut draft = Self { verb, ..Self::default() };
        for Clause { arg, words } in clauses {
            let flag = arg.and_then(Arg::get_long).map(|long| format!("--{long}"));
            let shape = arg.map(shape).unwrap_or_default();
            match flag {
                Some(flag) if shape == "WHO" => match creatures(state, &words) {
                    (found, unread) if unread.is_empty() => {
                        draft.parts.extend(found.into_iter().map(|id| Part::Creature(flag.clone(), id)));
                    }
                    _ => draft.parts.push(Part::Flag(flag, words.join(" "))),
                },
                Some(flag) => draft.parts.push(Part::Flag(flag, words.join(" "))),
                None if shape.starts_with("WHO") => draft.take_targets(state, words, shape.ends_with("AMOUNT")),
                None if shape == "AMOUNT" => draft.parts.push(Part::Amount(words.join(" "))),
                None if shape == "STATLINE" => draft.parts.extend(words.into_iter().map(Part::Words)),
                None => draft.parts.push(Part::Words(words.join(" "))),
            }
        }
        draft
    }

    pub fn unread(line: &str) -> Self {
        Self { parts: vec![Part::Unread(line.trim().into())], ..Self::default() }
    }

    fn take_targets(&mut self, state: &State, mut words: Vec<String>, takes_amount: bool) {
        if takes_amount {
            self.take_types(&mut words);
            // Unless `d6` is Dog 6, what is added to dice is a part of the amount.
            let is_more_read = |joined: &Vec<String>| creatures(state, joined).0 == creatures(state, &words).0;
            words = spaced::joined(&words).filter(is_more_read).unwrap_or(words);
        }
        // The sign that the pad has written for an amount that is still to come.
        words.retain(|word| !matches!(word.as_str(), "+" | "-"));
        // The 3 of `giant 3` is no amount where "giant" alone names nobody.
        let unread = |words: &[String]| creatures(state, words).1.len();
        let amount = [words.len().saturating_sub(1), 0].into_iter().find_map(|index| {
            let (_, amount) = signed(words.get(index).filter(|_| takes_amount)?)?;
            let rest = [&words[..index], &words[index + 1..]].concat();
            (unread(&rest) <= unread(&words)).then_some((amount, rest))
        });
        if let Some((amount, rest)) = amount {
            self.parts.push(Part::Amount(amount));
            words = rest;
        }
        // A marker comes last, and `held` is not short for Helda there.
        let is_marker = |word: &mut String| {
            let is_handle = |who: &Creature| word.len() < 3 || who.name.key() == word.to_lowercase();
            let is_numbered = word.ends_with(|c: char| c.is_ascii_digit());
            matches!(self.verb.as_deref(), Some("mark" | "unmark"))
                && !is_numbered
                && !Handles::of(state).bare(word).is_ok_and(is_handle)
        };
        let marker = if words.len() > 1 { words.pop_if(is_marker) } else { None };
        let (found, unread) = creatures(state, &words);
        self.targets.extend(found);
        self.parts.extend(marker.map(Part::Words).into_iter().chain(unread.into_iter().map(Part::Unread)));
    }

    /// Takes the `slashing + 3 fire` off the end of `words`, as the flags that it stands for.
    fn take_types(&mut self, words: &mut Vec<String>) {
        let start = (2..words.len()).find(|at| is_type(&words[*at]) && signed(&words[at - 1]).is_some());
        let Some((start, Ok(Types { kind, plus }))) = start.map(|at| (at, Types::read(&words[at..]))) else { return };
        let added = plus.iter().map(|(dice, kind)| kind.map_or(dice.to_string(), |kind| format!("{dice} {kind}")));
        self.parts.extend(kind.map(|kind| Part::Flag("--type".into(), kind.to_string())));
        self.parts.extend(added.map(|part| Part::Flag("--plus".into(), part)));
        words.truncate(start);
    }
}

/// The verb, and each argument with its words.
fn clauses(words: &[String]) -> (Option<String>, Vec<Clause<'static>>) {
    let (mut place, mut verb, mut clauses) = (Place::start(&REQUESTS.root), Vec::new(), Vec::<Clause>::new());
    // A `by` or a `from` holds the words after it, however many they are.
    let mut is_in_cause = false;
    for (index, word) in words.iter().enumerate().filter(|(_, word)| *word != "--") {
        let before = place;
        place.step(word);
        let is_preposition = PREPOSITIONS.iter().any(|known| word.eq_ignore_ascii_case(known));
        if let Some(flag) = before.flag_called(word) {
            let value = word.split_once('=').map(|(_, value)| value.to_owned());
            clauses.push(Clause { arg: Some(flag), words: Vec::from_iter(value) });
            is_in_cause = false;
        } else if !std::ptr::eq(before.command, place.command) {
            if !clauses.is_empty() {
                // The command inside an `amend` or a `define` is one part of it.
                clauses.push(Clause { arg: None, words: words[index..].to_vec() });
                break;
            }
            verb.push(place.command.get_name());
        } else if is_preposition && before.takes_cause() && !before.awaits_value() {
            clauses.push(Clause { arg: place.arg(), words: Vec::new() });
            is_in_cause = true;
        } else {
            // A line's first word is placed only once it has turned out to be no verb.
            let arg = if before.is_first_word() { place.verb().get_positionals().next() } else { before.arg() };
            let is_its = |clause: &&mut Clause| is_in_cause || clause.arg.map(Arg::get_id) == arg.map(Arg::get_id);
            match clauses.iter_mut().rev().find(is_its) {
                Some(clause) => clause.words.push(word.clone()),
                None => clauses.push(Clause { arg, words: vec![word.clone()] }),
            }
        }
    }
    ((!verb.is_empty()).then(|| verb.join(" ")), clauses)
}

/// The creatures that `words` name, and the words that name nobody.
fn creatures(state: &State, words: &[String]) -> (Vec<CreatureId>, Vec<String>) {
    let handles = Handles::of(state);
    let find = |typed: String| state.find_all(&[Who::typed(typed)], Among::Living);
    let named = |words: &[String]| -> Option<Vec<CreatureId>> {
        let found = match words {
            [word] if is_bare_number(word) => return None,
            [word] => handles.bare(word).map(|who| vec![who]).or_else(|_| find(word.clone())).ok()?,
            _ => find(words.join(" ")).ok()?,
        };
        Some(found.iter().map(|who| who.id).collect())
    };
    let (mut found, mut unread, mut rest) = (Vec::new(), Vec::new(), words);
    while let [first, others @ ..] = rest {
        match (1..=rest.len().min(NAME_WORDS)).rev().find_map(|length| Some((named(&rest[..length])?, length))) {
            Some((ids, length)) => {
                found.extend(ids);
                rest = &rest[length..];
            }
            None => {
                unread.push(first.clone());
                rest = others;
            }
        }
    }
    (found, unread)
}
