//! From what was typed to the creatures meant.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::name::is_bare_number;
use crate::{
    english::{list, nearest, quoted},
    error::{Error, Result},
    rules::{Creature, Name, limits},
};

/// Whom a wildcard takes in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Among {
    Living,
    Everyone,
}

/// Everyone that `words` name, once each, in the order named.
pub fn find_all<'a>(roster: &'a [Creature], words: &[String], among: Among) -> Result<Vec<&'a Creature>> {
    let mut found: Vec<&Creature> = Vec::new();
    for (index, word) in words.iter().enumerate() {
        // The number is the slip to report: "Goblin" alone would only be called ambiguous.
        if let Some(number) = words.get(index + 1).filter(|next| is_bare_number(next)) {
            return Err(
                bare_number(number).try_this(format!("write each name as one word: {}{number}", Name::key_of(word)))
            );
        }
        for creature in find(roster, word, among)? {
            if found.iter().all(|other| other.id != creature.id) {
                found.push(creature);
            }
        }
    }
    Ok(found)
}

pub fn find_one<'a>(roster: &'a [Creature], word: &str, among: Among) -> Result<&'a Creature> {
    match find(roster, word, among)?[..] {
        [only] => Ok(only),
        ref several => Err(ambiguous(word, several).try_this(format!("name one ({})", several[0].name.key()))),
    }
}

/// At least one creature.
fn find<'a>(roster: &'a [Creature], word: &str, among: Among) -> Result<Vec<&'a Creature>> {
    limits::at_most(word, limits::NAME_CHARS, "name")?;
    if is_bare_number(word) {
        return Err(bare_number(word).try_this("write a numbered name as one word, as in goblin1"));
    }
    let key = Name::key_of(word);
    if let Some(exact) = roster.iter().find(|creature| creature.name.key() == key) {
        return Ok(vec![exact]);
    }
    let key = unaccented(&key);
    let keys: Vec<String> = roster.iter().map(|creature| unaccented(creature.name.key())).collect();
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<&'a Creature> {
        roster.iter().zip(&keys).filter(|(_, name)| !key.is_empty() && test(name)).map(|(who, _)| who).collect()
    };
    if key.contains('*') {
        let mut found = matching(&|name| fits_wildcard(&key, name));
        found.retain(|creature| among == Among::Everyone || !creature.is_dead());
        if found.is_empty() {
            let living = if among == Among::Living { "living " } else { "" };
            return Err(Error::refused(format!("no {living}creature matches {}", quoted(word))).try_this(SEE_ROSTER));
        }
        return Ok(found);
    }
    let tests: [&dyn Fn(&str) -> bool; 4] =
        [&|name| name == key, &|name| name.starts_with(&key), &|name| name.contains(&key), &|name| {
            fits_with_number(&key, name)
        }];
    match tests.into_iter().map(matching).find(|found| !found.is_empty()) {
        Some(found) if found.len() == 1 => Ok(found),
        Some(found) => {
            let all = if found[0].name.key().starts_with(&key) { format!("{word}*") } else { format!("*{word}*") };
            Err(ambiguous(word, &found)
                .try_this(format!("name one ({}), or all of them ('{all}')", found[0].name.key())))
        }
        None => Err(unknown(roster, word)),
    }
}

/// `gob1` is Goblin 1 and never Goblin 10.
fn fits_with_number(key: &str, name: &str) -> bool {
    fn split(text: &str) -> (&str, &str) {
        text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len())
    }
    let ((stem, number), (name_stem, name_number)) = (split(key), split(name));
    !number.is_empty() && number == name_number && name_stem.contains(stem)
}

fn fits_wildcard(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let (first, last) = (parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.is_some_and(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1)).is_some())
}

/// Nobody reaches for an accent mid-fight.
fn unaccented(key: &str) -> String {
    if key.is_ascii() { key.to_owned() } else { key.nfd().filter(|c| !is_combining_mark(*c)).collect() }
}

pub(in crate::rules) const SEE_ROSTER: &str = "`status --all` lists the roster";

fn bare_number(word: &str) -> Error {
    Error::refused(format!("{} is a bare number, which is never a name", quoted(word)))
}

fn ambiguous(word: &str, candidates: &[&Creature]) -> Error {
    Error::refused(format!("{} could be {}", quoted(word), list(candidates.iter().map(|who| &who.name), "or")))
}

fn unknown(roster: &[Creature], word: &str) -> Error {
    let hint = match nearest(word, roster.iter().map(|creature| creature.name.as_str())) {
        Some(near) => format!("did you mean {near}?"),
        None if roster.is_empty() => "the roster is empty: `add NAME --hp N` puts someone on it".into(),
        None => SEE_ROSTER.into(),
    };
    Error::refused(format!("nobody on the roster is called {}", quoted(word))).try_this(hint)
}
