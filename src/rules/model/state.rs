//! Everything that a replay derives.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    str::FromStr,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    former_names::FormerNames,
    settings::{Settings, common::MonthDays},
};
use crate::{
    error::{Error, Result},
    rules::{
        Creature, CreatureId, Family, GameTime, Name, Order, Preset, Refusal, Roster, RoundLength, Rounds, Rulings,
        Setting,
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

    #[inline]
    pub fn round(&self) -> RoundLength {
        self.preset.round
    }

    pub fn month(&self) -> Rounds {
        self.round().day() * self.settings.reading::<MonthDays>().get()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub title: Option<Text>,
    pub rules: Rules,
    pub clock: Rounds,
    pub roster: Roster,
    /// The session in progress.
    pub session: Option<u32>,
    pub battle: Option<Battle>,
    pub order: Order,
    /// Names that were in play earlier in this fight, whose handles must not pass to anyone else.
    pub retired_names: Vec<(CreatureId, Name)>,
    pub former_names: FormerNames,
    /// Kept only for as long as a replay has use for them, so that cost follows the creatures in play.
    #[serde(skip)]
    pub dismissed: Vec<Departed>,
    /// It is a replay of the players' archive, so one who is not on the roster may still have a place in the order.
    #[serde(skip)]
    pub lacks_foes: bool,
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
        self.roster.get(id)
    }

    pub fn now(&self) -> GameTime {
        self.rules.round().at(self.clock)
    }

    /// Takes each name that it is given, and tells whether that was free: unlike any on the roster, or taken before.
    pub fn name_taker(&self) -> impl FnMut(&Name) -> bool {
        let mut taken = HashSet::new();
        move |name| self.roster.lookalike(name, None).is_none() && taken.insert(name.look())
    }

    /// "Goblin 4", "Goblin 5" and so on, where Goblin 3 is the highest on the roster or among the `others`.
    pub fn next_names<'a, 'b, I: Iterator<Item = &'b Name>>(
        &self,
        sort: &'a Name,
        others: I,
    ) -> impl Iterator<Item = Option<Name>> + use<'a, I> {
        sort.numbered_after(self.roster.highest_number(sort).max(sort.highest_number(others)))
    }

    /// Somebody on the roster, or lately off it.
    pub fn anyone(&self, id: CreatureId) -> Option<&Creature> {
        self.creature(id).or_else(|| self.departed().find(|creature| creature.id == id))
    }

    /// Those of the dismissed that the replay has kept, the latest first.
    pub fn departed(&self) -> impl Iterator<Item = &Creature> {
        self.dismissed.iter().rev().map(|departed| &departed.creature)
    }

    /// A roster of the dismissed. Of several with one name, it has the last to leave.
    pub fn last_to_leave(&self) -> Roster {
        let mut seen = HashSet::new();
        self.departed().filter(|who| seen.insert(who.name.key())).cloned().collect()
    }
}
