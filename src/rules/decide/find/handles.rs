//! The shortest words that mean one creature, and what a line without a verb may use.
//!
//! Nothing is stored. A name that has left the fight still counts as a rival until the fight is over,
//! so a handle can only grow, and never comes to mean somebody else. One of the party has no rival in the foes who
//! came after it.

use super::{
    Among, Miss, Result, ambiguous,
    spelling::{Fit, Short, fit, plain},
};
use crate::rules::{
    Creature, CreatureId, Dice, Name, Refusal, State, Who,
    input::name::{joins_numbers, split_number, unaccented},
    is_verb,
};

/// With more than this in play nobody is typing handles, and finding them would take noticeably long.
const MOST: usize = 300;

pub struct Handles<'a> {
    state: &'a State,
    /// Those in play, and then the names that have left this fight, in order of their numbers.
    rivals: Vec<(CreatureId, &'a Name, Short)>,
    party: usize,
}

impl<'a> Handles<'a> {
    pub fn of(state: &'a State) -> Self {
        let in_play = state.roster.in_play().map(|who| (who.id, &who.name));
        let retired = state.retired_names.iter().map(|(id, name)| (*id, name));
        let mut rivals: Vec<_> = in_play.chain(retired).map(|(id, name)| (id, name, Short::of(name))).collect();
        rivals.sort_by(|a, b| a.2.number.cmp(&b.2.number));
        Self { state, rivals, party: state.roster.party().count() }
    }

    /// The creatures whose names start with `typed`, or have it as their initials.
    fn fitting(&self, typed: &str) -> Vec<(CreatureId, &'a Name)> {
        let word = plain(&Name::key_of(typed));
        let number = split_number(&word).1;
        let same_number = &self.rivals[self.rivals.partition_point(|rival| *rival.2.number < *number)..];
        let rivals = same_number.iter().take_while(|rival| number.is_empty() || rival.2.number == number);
        let fitting = rivals.filter(|(_, name, short)| short.fits(&word) && !joins_numbers(typed, name));
        fitting.map(|(id, name, _)| (*id, *name)).collect()
    }

    /// The names that `stem` would fit, were it followed by their own number.
    pub(super) fn with_stem(&self, stem: &str) -> impl Iterator<Item = &'a Name> {
        let stem = plain(stem);
        let fitting = self.rivals.iter().filter(move |(.., short)| short.fits(&format!("{stem}{}", short.number)));
        fitting.map(|(_, name, _)| *name)
    }

    /// The one creature that `word` fits, or the one of the party whose handle it is.
    pub(super) fn only_fit(&self, word: &str) -> Option<&'a Creature> {
        let (fitting, key) = (self.fitting(word), plain(&Name::key_of(word)));
        let is_alone = fitting.iter().all(|(id, _)| *id == fitting[0].0);
        let mut bearers =
            fitting.iter().filter_map(|(id, name)| self.state.creature(*id).filter(|who| who.name == **name));
        bearers.find(|who| is_alone || (!who.is_foe() && self.short(who).as_ref() == Some(&key)))
    }

    /// Somebody other than `found` whom `word`, as initials, points at or did in this fight.
    pub(in crate::rules) fn rival(&self, word: &str, found: &Creature) -> Option<&'a Name> {
        let is_its_own =
            || Name::key_of(word) == found.name.key() || self.only_fit(word).is_some_and(|who| who.id == found.id);
        self.fitting(word).into_iter().find(|(id, _)| *id != found.id).filter(|_| !is_its_own()).map(|(_, name)| name)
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
    pub fn shortest(&self, who: &Creature) -> String {
        // A hyphen makes no difference to a name, and all the difference to a verb.
        let whole = || format!("{}{}", who.name.key(), if is_verb(who.name.key()) { "-" } else { "" });
        self.short(who).unwrap_or_else(whole)
    }

    fn short(&self, who: &Creature) -> Option<String> {
        if !who.is_in_play() || (if who.is_foe() { self.rivals.len() } else { self.party }) > MOST {
            return None;
        }
        let short = Short::of(&who.name);
        // Initials would not stay put: `sa` is a part of Assassin, and a name comes before a handle.
        let forms = short.initials().filter(|_| who.is_foe()).into_iter().chain(short.starts());
        forms.filter(|word| !is_verb(word) && word.parse::<Dice>().is_err()).find(|word| self.means_only(word, who))
    }

    /// A name comes before a handle, so `word` must not be the one best fit of somebody else's.
    fn means_only(&self, word: &str, who: &Creature) -> bool {
        let own = fit(word, &unaccented(who.name.key()));
        let better = Fit::ALL.split(|way| Some(*way) == own).next().unwrap_or_default();
        let fitting = self.fitting(word);
        fitting.iter().any(|(id, _)| *id == who.id)
            && fitting.iter().all(|(id, _)| *id == who.id || self.gives_way(*id, who))
            && self.state.roster.best_fits(word, better, 2).len() != 1
    }

    /// Whether `rival` leaves `who` its handle: it came later, and is a foe or has left again.
    fn gives_way(&self, rival: CreatureId, who: &Creature) -> bool {
        let came_later = || match self.state.creature(rival) {
            Some(rival) => rival.is_foe() && rival.arrival > who.arrival,
            None => rival > who.id,
        };
        // A new name must not take the handle that a foe has had.
        !who.is_foe() && came_later() && self.state.retired_names.iter().all(|(id, _)| *id != who.id)
    }
}
