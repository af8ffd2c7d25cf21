//! From what was typed to the creatures meant.

mod bygone;
mod groups;
mod handles;
mod spelling;

pub use handles::Handles;

use self::spelling::{best_fits, fits_wildcard, unaccented};
use super::Result;
use crate::{
    english::nearest,
    rules::{
        Creature, CreatureId, Name, Refusal, State, Who,
        input::name::{is_bare_number, split_number},
        limits,
    },
};

/// Whom a wildcard or a group takes in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Among {
    Living,
    Everyone,
}

impl Among {
    fn takes(self, who: &Creature) -> bool {
        self == Self::Everyone || !who.is_dead()
    }
}

impl State {
    /// Everyone that `named` means, once each, in the order named.
    pub fn find_all(&self, named: &[Who], among: Among) -> Result<Vec<&Creature>> {
        each_once(named, |who| self.find(who, among))
    }

    pub fn find_one(&self, who: &Who, among: Among) -> Result<&Creature> {
        only(who, &self.find(who, among)?)
    }

    pub(super) fn find_by_name(&self, who: &Who, among: Among) -> Result<Vec<&Creature>> {
        let exact = match who {
            Who::Id(id) => self.creature(CreatureId(*id)),
            Who::Named(name) | Who::Typed(name) => self.named(&Name::key_of(name)),
        };
        exact
            .map_or_else(|| inexact(&bygone::and_the_rest(self, who, among), who, among), |creature| Ok(vec![creature]))
    }

    /// What a name alone leaves open, a handle, a group or a list may settle.
    fn find(&self, who: &Who, among: Among) -> Result<Vec<&Creature>> {
        let (refusal, word) = match (self.find_by_name(who, among), who) {
            (Err(refusal), Who::Typed(word)) if refusal != Refusal::NameTooLong || word.contains(',') => {
                (refusal, word)
            }
            (found, _) => return found,
        };
        let is_unknown = matches!(refusal, Refusal::Unknown { .. });
        if word.starts_with('@') && !word.contains(',') {
            return groups::members(self, word, among).unwrap_or_else(|| Err(groups::unknown(self, word)));
        }
        if let Some(who) = Handles::of(self).only_fit(word).filter(|_| !word.contains(['*', ','])) {
            return Ok(vec![who]);
        }
        let listed = who.listed();
        match groups::members(self, word, among).filter(|_| is_unknown) {
            Some(members) => members,
            None if word.contains(',') && !listed.is_empty() => self.find_all(&listed, among),
            None => Err(refusal),
        }
    }
}

/// As [`State::find_all`], by name alone among any creatures.
pub fn find_all<'a>(creatures: &'a [Creature], named: &[Who], among: Among) -> Result<Vec<&'a Creature>> {
    each_once(named, |who| find(creatures, who, among))
}

pub fn find_one<'a>(creatures: &'a [Creature], who: &Who, among: Among) -> Result<&'a Creature> {
    only(who, &find(creatures, who, among)?)
}

fn each_once<'a>(named: &[Who], find: impl Fn(&Who) -> Result<Vec<&'a Creature>>) -> Result<Vec<&'a Creature>> {
    let mut found: Vec<&Creature> = Vec::new();
    for (index, who) in named.iter().enumerate() {
        // The number is the slip to report: "Goblin" alone would only be called ambiguous.
        if let Some(Who::Typed(number)) = named.get(index + 1)
            && is_bare_number(number)
        {
            return Err(Refusal::BareNumber { typed: number.clone(), follows: Some(who.to_string()) });
        }
        let mut more = find(who)?;
        more.retain(|creature| found.iter().all(|other| other.id != creature.id));
        found.append(&mut more);
    }
    Ok(found)
}

fn only<'a>(who: &Who, found: &[&'a Creature]) -> Result<&'a Creature> {
    match found {
        [only] => Ok(only),
        several => Err(ambiguous(&who.to_string(), several)),
    }
}

/// At least one creature.
fn find<'a>(creatures: &'a [Creature], who: &Who, among: Among) -> Result<Vec<&'a Creature>> {
    match creatures.iter().find(|creature| who.is_exactly(creature.id, &creature.name)) {
        Some(creature) => Ok(vec![creature]),
        None => inexact(&Vec::from_iter(creatures), who, among),
    }
}

fn inexact<'a>(creatures: &[&'a Creature], who: &Who, among: Among) -> Result<Vec<&'a Creature>> {
    let Who::Typed(word) = who else { return Err(unknown(creatures, &who.to_string())) };
    if word.chars().nth(limits::NAME_CHARS).is_some() {
        return Err(Refusal::NameTooLong);
    }
    if is_bare_number(word) {
        return Err(Refusal::BareNumber { typed: word.into(), follows: None });
    }
    let key = unaccented(&Name::key_of(word));
    let keys: Vec<_> = creatures.iter().map(|creature| unaccented(creature.name.key())).collect();
    let named = creatures.iter().copied().zip(keys.iter().map(String::as_str));
    if key.contains('*') {
        let found = named.filter(|(who, name)| among.takes(who) && fits_wildcard(&key, name)).map(|(who, _)| who);
        return any(word, found.collect(), among);
    }
    match &best_fits(&key, named)[..] {
        [] => Err(unknown(creatures, word)),
        [only] => Ok(vec![only]),
        several => Err(ambiguous(word, several)),
    }
}

fn any<'a>(word: &str, found: Vec<&'a Creature>, among: Among) -> Result<Vec<&'a Creature>> {
    if found.is_empty() {
        Err(Refusal::NoMatch { typed: word.into(), among_the_living: among == Among::Living })
    } else {
        Ok(found)
    }
}

fn ambiguous(word: &str, candidates: &[&Creature]) -> Refusal {
    Refusal::Ambiguous { typed: word.into(), candidates: candidates.iter().map(|who| who.name.to_string()).collect() }
}

fn unknown(creatures: &[&Creature], word: &str) -> Refusal {
    // Goblin 10 is no likelier to be a dismissed Goblin 1 for being spelt much like it.
    let number = split_number(word).1;
    let names = creatures.iter().map(|creature| creature.name.as_str());
    let nearest = nearest(word, names.filter(|name| number.is_empty() || split_number(name).1 == number));
    Refusal::Unknown { typed: word.into(), nearest: nearest.map(String::from), roster_is_empty: creatures.is_empty() }
}
