//! The shortest words that mean one creature, and what a line without a verb may use.
//!
//! Nothing is stored. A name that has left the fight still counts as a rival until the fight is over,
//! so a handle can only grow, and never comes to mean somebody else.

use super::{
    Among, Result, ambiguous,
    bygone::could_be,
    spelling::{Short, best_fits, plain, unaccented},
    unknown,
};
use crate::rules::{Creature, CreatureId, Dice, Name, Refusal, State, Who, input::name::split_number};

pub struct Handles<'a> {
    state: &'a State,
    /// Those in play, and then the names that have left this fight, in order of their numbers.
    rivals: Vec<(CreatureId, &'a Name, Short)>,
}

impl<'a> Handles<'a> {
    pub fn of(state: &'a State) -> Self {
        let in_play = state.roster.iter().filter(|who| who.is_in_play()).map(|who| (who.id, &who.name));
        let retired = state.retired_names.iter().map(|(id, name)| (*id, name));
        let mut rivals: Vec<_> = in_play.chain(retired).map(|(id, name)| (id, name, Short::of(name))).collect();
        rivals.sort_by(|a, b| a.2.number.cmp(&b.2.number));
        Self { state, rivals }
    }

    /// Those of whose names `word` is the initials or the start.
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
        let by_name = self.state.find_by_name(&Who::typed(word), Among::Living).ok().map(|found| found[0]);
        if let Some(who) = by_name.filter(|who| who.name.key() == Name::key_of(word)) {
            return Ok(who);
        }
        match (self.only_fit(word), by_name) {
            (Some(who), Some(other)) if who.id != other.id => Err(ambiguous(word, &[who, other])),
            (Some(who), _) => Ok(who),
            (None, _) => Err(match &self.fitting(word)[..] {
                [] | [_] => unknown(&Vec::from_iter(&self.state.roster), word),
                several => Refusal::Ambiguous {
                    typed: word.into(),
                    candidates: several.iter().map(|(_, name)| name.to_string()).collect(),
                },
            }),
        }
    }

    /// One for each on the roster, in its order. Those out of play go by their whole names.
    pub fn all(&self, is_verb: impl Fn(&str) -> bool) -> Vec<String> {
        /// With more than this in play nobody is typing handles, and finding them would take noticeably long.
        const MOST: usize = 300;
        let roster = &self.state.roster;
        let keys: Vec<_> = roster.iter().map(|who| unaccented(who.name.key())).collect();
        let means_only = |word: &str, who: &Creature| {
            // The start of its own name can lose only to the whole of another's.
            let may_be_bygone = match who.name.key().starts_with(word) {
                true => self.state.bygone.named(word).is_some(),
                false => self.state.bygone.sorts().any(|sort| could_be(sort, word)),
            };
            self.only_fit(word).is_some_and(|only| only.id == who.id)
                && !may_be_bygone
                && !matches!(best_fits(word, roster.iter().zip(keys.iter().map(String::as_str)))[..], [other] if other.id != who.id)
        };
        let handle = |who: &Creature| {
            let is_free = |word: &String| !is_verb(word) && word.parse::<Dice>().is_err();
            let is_shortened = who.is_in_play() && self.rivals.len() <= MOST;
            let short =
                is_shortened.then(|| Short::of(&who.name).forms().filter(is_free).find(|word| means_only(word, who)));
            // A hyphen makes no difference to a name, and all the difference to a verb.
            short
                .flatten()
                .unwrap_or_else(|| format!("{}{}", who.name.key(), if is_verb(who.name.key()) { "-" } else { "" }))
        };
        roster.iter().map(handle).collect()
    }
}
