//! Runs of numbered creatures: `g1-6` is Goblin 1 to Goblin 6.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{
    Among, Handles, Result,
    names::spelling,
    no_match,
    spelling::{Fit, fit},
};
use crate::rules::{
    Creature, Name, Refusal, State,
    input::name::{split_number, unaccented},
    limits::plain_signs,
};

pub struct Run<'a> {
    typed: &'a str,
    stem: String,
    numbers: RangeInclusive<u64>,
}

impl<'a> Run<'a> {
    /// `g1-6` or `g1-g6`.
    pub fn read(typed: &'a str) -> Option<Self> {
        let text = plain_signs(typed);
        let (first, last) = text.rsplit_once('-').filter(|_| !text.contains(['*', '@', ',']))?;
        let [(stem, from), (again, to)] = [first, last].map(|end| split_number(end.trim()));
        let (stem, again, numbers) = (spelling(stem), spelling(again), from.parse().ok()?..=to.parse().ok()?);
        (!stem.is_empty() && (again.is_empty() || again == stem)).then_some(Self { typed, stem, numbers })
    }

    /// Whether the `candidates` for an ambiguous word are runs, of the sorts that it could mean.
    pub fn are_sorts_of(typed: &str, candidates: &[String]) -> bool {
        candidates.iter().map(String::as_str).chain([typed]).all(|word| Run::read(word).is_some())
    }

    /// Its members. The stem may be a later part of their name only if no name is it, or starts with it.
    pub(super) fn members<'s>(&self, state: &'s State, among: Among) -> Result<Vec<&'s Creature>> {
        let mut names = self.plainly_meant(state);
        if names.is_empty() {
            let fit = |name: &Name| fit(&self.stem, &sort(name)).unwrap_or(Fit::PartAndNumber);
            names = self.numbered(state, &format!("*{}*", self.stem)).map(|who| &who.name).collect();
            let best = names.iter().map(|name| fit(name)).min();
            names.retain(|name| Some(fit(name)) == best);
        }
        self.of_one_sort(state, &names, among)
    }

    /// Its members, where no verb vouches that it is meant as a run at all.
    pub fn bare<'s>(&self, state: &'s State) -> Result<Vec<&'s Creature>> {
        self.of_one_sort(state, &self.plainly_meant(state), Among::Living)
    }

    /// The names with one of its numbers that are its stem in full, or else those that it would be a handle of.
    fn plainly_meant<'s>(&self, state: &'s State) -> Vec<&'s Name> {
        let whole: Vec<_> = self.of_sort(state, &self.stem).into_iter().map(|who| &who.name).collect();
        match whole.is_empty() {
            true => Handles::of(state).with_stem(&self.stem).filter(|name| self.takes_in(name)).collect(),
            false => whole,
        }
    }

    fn of_one_sort<'s>(&self, state: &'s State, names: &[&Name], among: Among) -> Result<Vec<&'s Creature>> {
        let sorts: BTreeMap<_, _> = names.iter().map(|name| (sort(name), name)).collect();
        if sorts.len() > 1 {
            let (from, to) = (self.numbers.start(), self.numbers.end());
            let runs = sorts.values().map(|name| format!("{}{from}-{to}", split_number(name.as_str()).0));
            return Err(Refusal::Ambiguous { typed: self.typed.into(), candidates: runs.collect() });
        }
        let members = sorts.keys().flat_map(|sort| self.of_sort(state, sort)).filter(|who| among.takes(who));
        Some(members.collect::<Vec<_>>()).filter(|found| !found.is_empty()).ok_or_else(|| no_match(self.typed, among))
    }

    fn of_sort<'s>(&self, state: &'s State, wanted: &str) -> Vec<&'s Creature> {
        self.numbered(state, &format!("{wanted}*")).filter(|who| sort(&who.name) == wanted).collect()
    }

    fn numbered<'s>(&self, state: &'s State, pattern: &str) -> impl Iterator<Item = &'s Creature> {
        state.roster.matching(pattern, Among::Everyone).into_iter().filter(|who| self.takes_in(&who.name))
    }

    fn takes_in(&self, name: &Name) -> bool {
        split_number(name.as_str()).1.parse().is_ok_and(|number| self.numbers.contains(&number))
    }
}

/// What comes before the number of `name`, as a key.
fn sort(name: &Name) -> String {
    unaccented(&Name::key_of(split_number(name.as_str()).0)).into_owned()
}
