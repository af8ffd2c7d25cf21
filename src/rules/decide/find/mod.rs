//! From what was typed to the creatures meant.

mod groups;
mod handles;
mod names;
mod runs;
mod spelling;

use std::collections::HashSet;

pub use handles::Handles;
pub use runs::Run;

use self::names::Miss;
use super::Result;
use crate::rules::{Creature, Refusal, Roster, State, Who, input::name::is_bare_number};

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

    /// The creature that `who` singles out by a name or a handle, and not by a wildcard or a group.
    pub(in crate::rules) fn named_outright(&self, who: &Who) -> Option<&Creature> {
        let by_name = self.roster.by_name(who, Among::Living);
        match who {
            Who::Typed(word) if word.contains(['*', '@']) => None,
            Who::Typed(word) if by_name.is_err() => Handles::of(self).only_fit(word),
            _ => by_name.ok().map(|found| found[0]),
        }
    }

    /// What a name alone leaves open, a handle, a group, a run or a list may settle.
    fn find(&self, who: &Who, among: Among) -> Result<Vec<&Creature>> {
        let (miss, word) = match (self.roster.by_name(who, among), who) {
            (Err(miss), Who::Typed(word)) if miss != Miss::TooLong || word.contains(',') => (miss, word),
            (found, _) => return found.map_err(|miss| self.roster.refusal(miss, who, among)),
        };
        if word.starts_with('@') && !word.contains(',') {
            return groups::members(self, word, among).unwrap_or_else(|| Err(groups::unknown(self, word)));
        }
        if let Some(who) = Handles::of(self).only_fit(word).filter(|_| !word.contains(['*', ','])) {
            return Ok(vec![who]);
        }
        let listed = who.listed();
        match groups::members(self, word, among).filter(|_| miss == Miss::Unknown) {
            Some(members) => members,
            None if let Some(run) = Run::read(word).filter(|_| miss == Miss::Unknown) => run.members(self, among),
            None if word.contains(',') && !listed.is_empty() => self.find_all(&listed, among),
            None => Err(self.roster.refusal(miss, who, among)),
        }
    }
}

impl Roster {
    /// As [`State::find_all`], by name alone.
    pub fn find_all(&self, named: &[Who], among: Among) -> Result<Vec<&Creature>> {
        each_once(named, |who| self.by_name(who, among).map_err(|miss| self.refusal(miss, who, among)))
    }

    pub fn find_one(&self, who: &Who, among: Among) -> Result<&Creature> {
        only(who, &self.find_all(std::slice::from_ref(who), among)?)
    }
}

fn each_once<'a>(named: &[Who], find: impl Fn(&Who) -> Result<Vec<&'a Creature>>) -> Result<Vec<&'a Creature>> {
    let (mut found, mut ids) = (Vec::new(), HashSet::new());
    for (index, who) in named.iter().enumerate() {
        // The number is the slip to report: "Goblin" alone would only be called ambiguous.
        if let Some(Who::Typed(number)) = named.get(index + 1)
            && is_bare_number(number)
        {
            return Err(Refusal::BareNumber { typed: number.clone(), follows: Some(who.to_string()) });
        }
        found.extend(find(who)?.into_iter().filter(|creature| ids.insert(creature.id)));
    }
    Ok(found)
}

fn only<'a>(who: &Who, found: &[&'a Creature]) -> Result<&'a Creature> {
    match found {
        [only] => Ok(only),
        several => Err(ambiguous(&who.to_string(), several)),
    }
}

fn ambiguous(word: &str, candidates: &[&Creature]) -> Refusal {
    Refusal::Ambiguous { typed: word.into(), candidates: candidates.iter().map(|who| who.name.to_string()).collect() }
}

fn no_match(word: &str, among: Among) -> Refusal {
    Refusal::NoMatch { typed: word.into(), among_the_living: among == Among::Living }
}
