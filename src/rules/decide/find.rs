//! From what was typed to the creatures meant.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Result;
use crate::{
    english::nearest,
    rules::{Creature, Name, Refusal, Who, input::name::is_bare_number, limits},
};

/// Whom a wildcard takes in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Among {
    Living,
    Everyone,
}

/// Everyone that `named` means, once each, in the order named.
pub fn find_all<'a>(roster: &'a [Creature], named: &[Who], among: Among) -> Result<Vec<&'a Creature>> {
    let mut found: Vec<&Creature> = Vec::new();
    for (index, who) in named.iter().enumerate() {
        // The number is the slip to report: "Goblin" alone would only be called ambiguous.
        if let Some(Who::Typed(number)) = named.get(index + 1)
            && is_bare_number(number)
        {
            return Err(Refusal::BareNumber { typed: number.clone(), follows: Some(who.to_string()) });
        }
        for creature in find(roster, who, among)? {
            if found.iter().all(|other| other.id != creature.id) {
                found.push(creature);
            }
        }
    }
    Ok(found)
}

pub fn find_one<'a>(roster: &'a [Creature], who: &Who, among: Among) -> Result<&'a Creature> {
    match find(roster, who, among)?[..] {
        [only] => Ok(only),
        ref several => Err(ambiguous(&who.to_string(), several)),
    }
}

/// At least one creature.
fn find<'a>(roster: &'a [Creature], who: &Who, among: Among) -> Result<Vec<&'a Creature>> {
    let found = match who {
        Who::Id(id) => roster.iter().find(|creature| creature.id.0 == *id),
        Who::Named(name) => named(roster, &Name::key_of(name)),
        Who::Typed(word) => return find_typed(roster, word, among),
    };
    found.map(|creature| vec![creature]).ok_or_else(|| unknown(roster, &who.to_string()))
}

fn named<'a>(roster: &'a [Creature], key: &str) -> Option<&'a Creature> {
    roster.iter().find(|creature| creature.name.key() == key)
}

fn find_typed<'a>(roster: &'a [Creature], word: &str, among: Among) -> Result<Vec<&'a Creature>> {
    if word.chars().nth(limits::NAME_CHARS).is_some() {
        return Err(Refusal::NameTooLong);
    }
    if is_bare_number(word) {
        return Err(Refusal::BareNumber { typed: word.into(), follows: None });
    }
    let key = Name::key_of(word);
    if let Some(exact) = named(roster, &key) {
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
            return Err(Refusal::NoMatch { typed: word.into(), among_the_living: among == Among::Living });
        }
        return Ok(found);
    }
    let tests: [&dyn Fn(&str) -> bool; 4] =
        [&|name| name == key, &|name| name.starts_with(&key), &|name| name.contains(&key), &|name| {
            fits_with_number(&key, name)
        }];
    match tests.into_iter().map(matching).find(|found| !found.is_empty()) {
        Some(found) if found.len() == 1 => Ok(found),
        Some(found) => Err(ambiguous(word, &found)),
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

fn ambiguous(word: &str, candidates: &[&Creature]) -> Refusal {
    Refusal::Ambiguous { typed: word.into(), candidates: candidates.iter().map(|who| who.name.to_string()).collect() }
}

fn unknown(roster: &[Creature], word: &str) -> Refusal {
    let nearest = nearest(word, roster.iter().map(|creature| creature.name.as_str())).map(String::from);
    Refusal::Unknown { typed: word.into(), nearest, roster_is_empty: roster.is_empty() }
}
