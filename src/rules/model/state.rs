//! Everything that a replay derives.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    str::FromStr,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{former_names::FormerNames, settings::Settings};
use crate::{
    error::{Error, Result},
    rules::{
        Bygone, Creature, CreatureId, Family, Group, Name, Preset, Refusal, Rounds, Rulings, Setting,
        engine::{battle::Battle, fate::Fate},
        limits::Text,
    },
};

/// An entry's number. The first is 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Seq(pub u32);

impl Seq {
    /// Before the first entry.
    pub const ZERO: Self = Self(0);
    pub const FIRST: Self = Self(1);

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub fn back(self, entries: u32) -> Self {
        Self(self.0.saturating_sub(entries))
    }
}

impl FromStr for Seq {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        typed
            .strip_prefix('#')
            .unwrap_or(typed)
            .parse()
            .map(Self)
            .map_err(|_| Refusal::NotAnEntry { typed: typed.into() }.into())
    }
}

impl fmt::Display for Seq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub preset: Preset,
    pub family: Family,
    pub settings: Settings,
    pub(in crate::rules) fate: Fate,
    /// The entry that last changed each setting, where that is not the first entry.
    changed_in: BTreeMap<Setting, Seq>,
}

impl Rules {
    pub fn set_in(&self, setting: Setting) -> Seq {
        self.changed_in.get(&setting).copied().unwrap_or(Seq::FIRST)
    }

    pub fn adopt(&mut self, rulings: &Rulings, entry: Seq) {
        for ruling in &rulings.0 {
            self.settings.set(ruling.clone());
            if entry > Seq::FIRST {
                self.changed_in.insert(ruling.setting(), entry);
            }
        }
    }

    /// Every setting of the family, as it is in force.
    pub fn rulings(&self) -> Rulings {
        Rulings(Setting::of(self.family).map(|setting| self.settings.get(setting)).collect())
    }

    pub fn seed(&self) -> Option<u64> {
        self.fate.seed()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub title: Option<Text>,
    pub rules: Rules,
    pub clock: Rounds,
    /// But for the `bygone`.
    pub roster: Vec<Creature>,
    /// A snapshot keeps them in pages of their own.
    #[serde(skip)]
    pub bygone: Bygone,
    /// The streak of somebody who is never named, and rests when everybody does.
    pub(in crate::rules) common_streak: Rounds,
    /// How much has counted toward such a one's natural healing, since a hurt foe was first set aside.
    pub(in crate::rules) healing_time: Rounds,
    /// How many have been added or recalled, and the highest of their ids.
    pub(in crate::rules) arrivals: (u32, Option<CreatureId>),
    /// The session in progress.
    pub session: Option<u32>,
    pub battle: Option<Battle>,
    pub groups: Vec<Group>,
    /// Names that were in play earlier in this fight, whose handles must not pass to anyone else.
    pub retired_names: Vec<(CreatureId, Name)>,
    pub former_names: FormerNames,
    /// Kept only for as long as a replay has use for them, so that cost follows the creatures in play.
    #[serde(skip)]
    pub dismissed: Vec<Departed>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Departed {
    pub creature: Creature,
    pub at: Rounds,
    /// The rules that have been replaced since, each with when.
    pub(in crate::rules) past_rules: Vec<(Rules, Rounds)>,
}

impl State {
    #[inline]
    pub fn creature(&self, id: CreatureId) -> Option<&Creature> {
        self.place_of(id).map(|place| &self.roster[place]).or_else(|| self.bygone.get(id))
    }

    /// The whole roster, in its order.
    pub fn everyone(&self) -> Vec<&Creature> {
        let mut everyone: Vec<_> = self.roster.iter().chain(self.bygone.iter()).collect();
        everyone.sort_by_key(|who| who.arrival);
        everyone
    }

    /// Everybody on either roster who may stand otherwise on the other, as this one has them if it does.
    pub fn unlike<'a>(&'a self, other: &'a Self) -> Vec<&'a Creature> {
        let candidates = |one: &'a Self, other: &'a Self| one.roster.iter().chain(one.bygone.unlike(&other.bygone));
        let mut unlike: Vec<_> = candidates(self, other).collect();
        unlike.sort_by_key(|who| who.arrival);
        let ids: HashSet<_> = unlike.iter().map(|who| who.id).collect();
        unlike.extend(candidates(other, self).filter(|who| !ids.contains(&who.id)));
        unlike
    }

    pub fn named(&self, key: &str) -> Option<&Creature> {
        self.roster.iter().find(|who| who.name.key() == key).or_else(|| self.bygone.named(key))
    }

    /// Takes each name that it is given, and tells whether that was free: unlike any on the roster, or taken before.
    pub fn name_taker(&self) -> impl FnMut(&Name) -> bool {
        let mut taken: HashSet<_> = self.roster.iter().map(|who| who.name.look()).collect();
        move |name| {
            let look = name.look();
            self.bygone.named(&look).is_none() && taken.insert(look)
        }
    }

    /// Enough of the names on the roster to go on numbering from.
    pub fn highest_names(&self) -> impl Iterator<Item = &Name> {
        self.roster.iter().map(|who| &who.name).chain(self.bygone.last_names())
    }

    /// Never false for one who has been dismissed by now.
    pub fn may_have_dismissed(&self, id: CreatureId) -> bool {
        Some(id) <= self.arrivals.1 && self.creature(id).is_none()
    }

    #[inline]
    pub(in crate::rules) fn place_of(&self, id: CreatureId) -> Option<usize> {
        // The party mostly heads the roster and the latest foes end it, each with ids that run on.
        let (first, last) = (self.roster.first()?.id.0, self.roster.last()?.id.0);
        let guesses = [id.0.wrapping_sub(first), id.0.wrapping_sub(last).wrapping_add(self.roster.len() as u32 - 1)];
        let is_at = |place: &usize| self.roster.get(*place).is_some_and(|who| who.id == id);
        guesses.into_iter().map(|guess| guess as usize).find(is_at).or_else(|| self.search(id))
    }

    fn search(&self, id: CreatureId) -> Option<usize> {
        // Only a recall or a correction puts ids out of order.
        let guess = (self.roster.len() > 64).then(|| self.roster.binary_search_by_key(&id, |who| who.id).ok());
        guess.flatten().or_else(|| self.roster.iter().position(|who| who.id == id))
    }

    pub(in crate::rules) fn enrol(&mut self, who: Creature) {
        self.arrivals = (self.arrivals.0 + 1, self.arrivals.1.max(Some(who.id)));
        self.roster.push(Creature { arrival: self.arrivals.0, ..who });
    }

    /// Drops foes of earlier fights. One that no entry will name again has no bearing on how the others stand.
    pub fn forget(&mut self, is_done_with: impl Fn(&Creature) -> bool) {
        self.roster.retain(|who| who.is_in_play() || !is_done_with(who));
    }

    /// On the roster or lately off it.
    pub fn anyone(&self, id: CreatureId) -> Option<&Creature> {
        self.creature(id).or_else(|| self.departed().find(|creature| creature.id == id))
    }

    /// The latest first.
    pub fn departed(&self) -> impl Iterator<Item = &Creature> {
        self.dismissed.iter().rev().map(|departed| &departed.creature)
    }

    /// Of several dismissed under one name, the last to leave.
    pub fn last_to_leave(&self) -> Vec<Creature> {
        let mut seen = HashSet::new();
        self.departed().filter(|who| seen.insert(who.name.key())).cloned().collect()
    }

    pub(in crate::rules) fn creature_mut(&mut self, id: CreatureId) -> Option<&mut Creature> {
        self.place_of(id).map(|place| &mut self.roster[place])
    }
}
