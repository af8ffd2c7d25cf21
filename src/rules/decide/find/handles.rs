//! The shortest words that mean one creature, and what a line without a verb may use.
//!
//! Nothing is stored. A name that has left the fight still counts as a rival until the fight is over,
//! so a handle can only grow, and never comes to mean somebody else.

use super::{
    Among, Miss, Result, ambiguous,
    spelling::{Fit, Short, fit, plain},
};
use crate::rules::{
    Creature, CreatureId, Dice, Name, Refusal, State, Who,
    input::name::{split_number, unaccented},
};

pub struct Handles<'a> {
    state: &'a State,
    /// Those in play, and then the names that have left this fight, in order of their numbers.
    rivals: Vec<(CreatureId, &'a Name, Short)>,
}

impl<'a> Handles<'a> {
    pub fn of(state: &'a State) -> Self {
        let in_play = state.roster.in_play().map(|who| (who.id, &who.name));
        let retired = state.retired_names.iter().map(|(id, name)| (*id, name));
        let mut rivals: Vec<_> = in_play.chain(retired).map(|(id, name)| (id, name, Short::of(name))).collect();
        rivals.sort_by(|a, b| a.2.number.cmp(&b.2.number));
        Self { state, rivals }
    }

    /// The creatures whose names start with `word`, or have it as their initials.
    fn fitting(&self, word: &str) -> Vec<(CreatureId, &'a Name)> {
        let word = plain(&Name::key_of(word));
        let number = split_number(&word).1;
        let same_number = &self.rivals[self.rivals.partition_point(|rival| *rival.2.number < *number)..];
        let rivals = same_number.iter().take_while(|rival| number.is_empty() || rival.2.number == number);
        rivals.filter(|(.., short)| short.fits(&word)).map(|(id, name, _)| (*id, *name)).collect()
    }

    pub(super) fn only_fit(&self, word: &str) -> Option<&'a Creature> {
        let fitting = self.fitting(word);
        let (id, _) = fitting.first().filter(|(first, _)| fitting.iter().all(|(id, _)| id == first))?;
        self.state.creature(*id).filter(|who| fitting.iter().any(|(_, name)| **name == who.name))
    }

    /// Somebody other than `found` whom `word`, as initials, points at or did in this fight.
    pub(in crate::rules) fn rival(&self, word: &str, found: &Creature) -> Option<&'a Name> {
        let is_whole_name = Name::key_of(word) == found.name.key();
        self.fitting(word).into_iter().find(|(id, _)| *id != found.id && !is_whole_name).map(|(_, name)| name)
    }

    /// The creature that `word` means where no verb vouches that it is meant as a name at all.
    pub fn bare(&self, word: &str) -> Result<&'a Creature> {
        let by_name = self.state.roster.by_name(&Who::typed(word), Among::Living).ok().map(|found| found[0]);
        if let Some(who) = by_name.filter(|who| who.name.key() == Name::key_of(word)) {
            return Ok(who);
        }
        match (self.only_fit(word), by_name) {
            (Some(who), Some(other)) if who.id != other.id => Err(ambiguous(word, &[who, other])),
            (Some(who), _) => Ok(who),
            (None, _) => Err(match &self.fitting(word)[..] {
                [] | [_] => self.state.roster.refusal(Miss::Unknown, &Who::typed(word), Among::Living),
                several => Refusal::Ambiguous {
                    typed: word.into(),
                    candidates: several.iter().map(|(_, name)| name.to_string()).collect(),
                },
            }),
        }
    }

    /// The handle of `who`. One who is out of play goes by its whole name.
    pub fn shortest(&self, who: &Creature, is_verb: impl Fn(&str) -> bool) -> String {
        /// With more than this in play nobody is typing handles, and finding them would take noticeably long.
        const MOST: usize = 300;
        let is_free = |word: &String| !is_verb(word) && word.parse::<Dice>().is_err();
        let is_shortened = who.is_in_play() && self.rivals.len() <= MOST;
        let short =
            is_shortened.then(|| Short::of(&who.name).forms().filter(is_free).find(|word| self.means_only(word, who)));
        // A hyphen makes no difference to a name, and all the difference to a verb.
        short
            .flatten()
            .unwrap_or_else(|| format!("{}{}", who.name.key(), if is_verb(who.name.key()) { "-" } else { "" }))
    }

    /// A name comes before a handle, so `word` must not be the one best fit of somebody else's.
    fn means_only(&self, word: &str, who: &Creature) -> bool {
        let own = fit(word, &unaccented(who.name.key()));
        let better = Fit::ALL.split(|way| Some(*way) == own).next().unwrap_or_default();
        self.only_fit(word).is_some_and(|only| only.id == who.id)
            && self.state.roster.best_fits(word, better, 2).len() != 1
    }
}
