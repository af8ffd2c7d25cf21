//! Finding creatures by a name, a part of one, or a wildcard.

use super::{
    Among, ambiguous, no_match,
    spelling::{Fit, fit, fits_wildcard},
};
use crate::{
    english::nearest,
    rules::{
        Creature, CreatureId, Name, Refusal, Roster, Who,
        input::name::{has_numbers_apart, is_bare_number, joins_numbers, split_number, unaccented},
        limits,
        model::roster::{Sort, in_order},
    },
};

/// Why a name finds nobody. A handle or a group often settles it, so the refusal, which may have to
/// look at the whole roster, is worded only when it is needed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Miss {
    Unknown,
    Ambiguous,
    NoMatch,
    BareNumber,
    TooLong,
}

impl Roster {
    /// The creatures that `who` names, of whom there is at least one.
    pub(in crate::rules) fn by_name(&self, who: &Who, among: Among) -> Result<Vec<&Creature>, Miss> {
        let exact = match who {
            Who::Id(id) => self.get(CreatureId(*id)),
            Who::Named(name) => self.named(&Name::key_of(name)),
            Who::Typed(word) => self.named(&Name::key_of(word)).filter(|who| !joins_numbers(word, &who.name)),
        };
        let word = match (exact, who) {
            (Some(creature), _) => return Ok(vec![creature]),
            (None, Who::Typed(word)) if word.chars().nth(limits::NAME_CHARS).is_some() => return Err(Miss::TooLong),
            (None, Who::Typed(word)) if is_bare_number(word.trim_matches(['-', ' '])) => return Err(Miss::BareNumber),
            (None, Who::Typed(word)) => word,
            (None, _) => return Err(Miss::Unknown),
        };
        if word.contains('*') {
            return Some(self.matching(&spelling(word), among)).filter(|found| !found.is_empty()).ok_or(Miss::NoMatch);
        }
        match self.fitting(word, 2) {
            found if found.len() == 1 => Ok(found),
            found if found.is_empty() => Err(Miss::Unknown),
            _ => Err(Miss::Ambiguous),
        }
    }

    /// Those whom `word` fits best, of whom `enough` will do.
    fn fitting(&self, word: &str, enough: usize) -> Vec<&Creature> {
        let most = if has_numbers_apart(word) { usize::MAX } else { enough };
        let mut found = self.best_fits(&spelling(word), &Fit::ALL, most);
        found.retain(|who| !joins_numbers(word, &who.name));
        found
    }

    /// Whether `who` would find anybody by name.
    pub fn has(&self, who: &Who) -> bool {
        self.by_name(who, Among::Everyone).is_ok()
    }

    pub(super) fn refusal(&self, miss: Miss, who: &Who, among: Among) -> Refusal {
        let typed = who.to_string();
        match miss {
            Miss::TooLong => Refusal::NameTooLong,
            Miss::BareNumber => Refusal::BareNumber { typed, follows: None },
            Miss::NoMatch => no_match(&typed, among),
            Miss::Ambiguous => ambiguous(&typed, &self.fitting(&typed, usize::MAX)),
            Miss::Unknown => {
                if let Some((before, last)) = typed.rsplit_once(' ')
                    && is_bare_number(last)
                    && before.ends_with(|c: char| c.is_ascii_digit())
                {
                    return Refusal::BareNumber { typed: last.into(), follows: Some(before.into()) };
                }
                // Goblin 10 is no likelier to be a dismissed Goblin 1 for being spelt much like it.
                let number = split_number(&typed).1;
                let names = self.everyone().into_iter().map(|creature| creature.name.as_str());
                let names = names.filter(|name| number.is_empty() || split_number(name).1 == number);
                let nearest = nearest(&typed, names).map(String::from);
                Refusal::Unknown { typed, nearest, roster_is_empty: self.is_empty() }
            }
        }
    }

    /// Those whose names a wildcard `pattern` takes in.
    pub fn matching(&self, pattern: &str, among: Among) -> Vec<&Creature> {
        let start = split_number(pattern.split('*').next().unwrap_or_default()).0;
        let line = Sort::line_starting(start);
        let candidates = self.of_sorts(&line, |sort| sort.any_living || among == Among::Everyone);
        in_order(candidates.filter(|who| among.takes(who) && fits_wildcard(pattern, &unaccented(who.name.key()))))
    }

    /// Up to `most` of those whom `word` fits in the first of the `ways` that fits anyone.
    pub(super) fn best_fits(&self, word: &str, ways: &[Fit], most: usize) -> Vec<&Creature> {
        let (stem, number) = split_number(word);
        let fitting = |&way: &Fit| {
            let part = if way <= Fit::Start { Sort::line_starting(stem) } else { stem.into() };
            let candidates = self.of_sorts(&part, |sort| {
                // All of a sort fit alike, but for one without a number and one with the word's own.
                let numbers = ["", number].into_iter().filter(|digits| sort.numbers.contains(&Sort::number(digits)));
                let mut names = numbers.chain([ANOTHER_NUMBER]).map(|digits| format!("{}{digits}", sort.stem));
                names.any(|name| fit(word, &name) == Some(way))
            });
            in_order(candidates.filter(|who| fit(word, &unaccented(who.name.key())) == Some(way)).take(most))
        };
        ways.iter().map(fitting).find(|found| !found.is_empty()).unwrap_or_default()
    }
}

/// Stands for any number that a word does not end in.
const ANOTHER_NUMBER: &str = "00000000000000000000";

pub(super) fn spelling(word: &str) -> String {
    unaccented(&Name::key_of(word)).into_owned()
}
