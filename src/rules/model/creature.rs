//! Characters and monsters.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{bygone::Lull, condition::Standing};
use crate::rules::{
    Block, Condition, Marker, Name, Presence, Rounds, Rules, UNSEEN, Vitals,
    cyllian::Recovery,
    event::Sheet,
    limits,
    limits::{Modifier, Score, Text},
    subdual::Subdual,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct CreatureId(pub u32);

impl CreatureId {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl fmt::Display for CreatureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Which side of the screen a creature belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A player's character or a henchman.
    Character,
    /// A monster or an animal.
    Monster,
}

/// What becomes of a creature at 0 or less.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AtZero {
    /// Whatever the rule family says.
    #[default]
    Usual,
    /// It is dead.
    Dies,
    /// It lies senseless without bleeding, and is up again as soon as it is above 0.
    Drops,
}

impl AtZero {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Usual => "usual",
            Self::Dies => "dies",
            Self::Drops => "drops",
        }
    }
}

impl fmt::Display for AtZero {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    pub id: CreatureId,
    pub name: Name,
    pub kind: Kind,
    /// A monster that stands with the party.
    pub ally: bool,
    pub large: bool,
    /// As on the sheet. The rules go by [`Self::rank`].
    pub level: i32,
    pub max_hp: i32,
    pub hp: i32,
    pub con: Option<Score>,
    pub con_mod: Option<Modifier>,
    pub class: Option<Text>,
    pub temporary: Option<Temporary>,
    pub scar_due: bool,
    pub bedrest: bool,
    pub presence: Presence,
    pub at_zero: AtZero,
    /// In the order placed.
    pub markers: Vec<Marker>,
    /// How many of the missing hit points no marker can heal.
    pub burns: i32,
    /// When a running death's door ends.
    pub deaths_door: Option<Rounds>,
    pub(in crate::rules) first_level_hp: i32,
    pub(in crate::rules) standing: Standing,
    /// What each level gained in play added to the maximum, latest last.
    pub(in crate::rules) gains: Vec<i32>,
    /// What each level that is still drained took from the maximum, latest last.
    pub(in crate::rules) drained: Vec<i32>,
    pub(in crate::rules) subdual: Subdual,
    /// It went down under `zero.drops`.
    pub(in crate::rules) dropped: bool,
    pub(in crate::rules) died_at: Rounds,
    /// How often markers have rolled, by the key of their name.
    pub(in crate::rules) marker_rolls: Vec<(String, u32)>,
    pub(in crate::rules) streak: Rounds,
    pub(in crate::rules) recovery: Recovery,
    /// It is hurt and set aside, and its `streak` and `recovery` are as they were then.
    pub(in crate::rules) lull: Option<Lull>,
    /// The patient that this round is spent on.
    pub(in crate::rules) tending: Option<CreatureId>,
    /// It could act until something struck it down in this round.
    pub(in crate::rules) just_fell: bool,
    /// How many of its rolls the rules have called for.
    pub(in crate::rules) rolls: u32,
    /// Its place in the order of the roster.
    pub(in crate::rules) arrival: u32,
    /// The first creature of the entry that added it.
    pub(in crate::rules) band: CreatureId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Temporary {
    pub points: i32,
    pub until: Option<Rounds>,
}

impl Creature {
    pub(in crate::rules) fn new(sheet: &Sheet, band: CreatureId) -> Self {
        let (max_hp, level) = (sheet.max_hp.get(), sheet.level.get());
        Self {
            id: sheet.id,
            name: sheet.name.clone(),
            kind: sheet.kind,
            ally: sheet.ally,
            large: sheet.large,
            at_zero: sheet.at_zero,
            markers: Vec::new(),
            burns: 0,
            level,
            max_hp,
            hp: sheet.hp.map_or(max_hp, |hp| hp.get().min(max_hp)),
            con: sheet.con,
            con_mod: sheet.con_mod,
            class: sheet.class.clone(),
            temporary: None,
            scar_due: false,
            bedrest: false,
            presence: Presence::Waiting,
            deaths_door: None,
            // Exact at level 1. Above it, an estimate that only a classic history ever needs.
            first_level_hp: sheet.vitality.map_or((max_hp - 1) / level.max(1) + 1, |vitality| vitality.get()),
            standing: Standing::Plain,
            gains: Vec::new(),
            drained: Vec::new(),
            subdual: Subdual::default(),
            dropped: false,
            died_at: Rounds::ZERO,
            marker_rolls: Vec::new(),
            streak: Rounds::ZERO,
            lull: None,
            recovery: Recovery::default(),
            tending: None,
            just_fell: false,
            rolls: 0,
            arrival: 0,
            band,
        }
    }

    pub fn is_monster(&self) -> bool {
        self.kind == Kind::Monster
    }

    pub fn is_foe(&self) -> bool {
        self.is_monster() && !self.ally
    }

    /// False for a foe left behind by an earlier fight.
    pub fn is_in_play(&self) -> bool {
        !self.is_foe() || !matches!(self.presence, Presence::JustPast | Presence::Past)
    }

    /// Level 0 counts as 1 in every rule.
    pub fn rank(&self) -> i32 {
        self.level.max(1)
    }

    pub fn marker(&self, key: &str) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.name.key() == key)
    }

    pub fn is_helpless(&self) -> bool {
        self.markers.iter().any(|marker| marker.helpless)
    }

    pub fn is_unseen(&self) -> bool {
        self.is_foe() && self.marker(UNSEEN).is_some()
    }

    /// The first marker that puts a stop to `what`.
    pub fn blocker(&self, what: Block) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.blocks.contains(&what))
    }

    pub fn subdual(&self) -> i32 {
        self.subdual.points
    }

    pub fn is_subdued(&self) -> bool {
        self.subdual.points >= self.hp.max(1)
    }

    pub fn is_dead(&self) -> bool {
        self.standing == Standing::Dead
    }

    pub fn is_dying(&self) -> bool {
        matches!(self.standing, Standing::Dying { .. })
    }

    pub fn is_being_bound(&self) -> bool {
        matches!(self.standing, Standing::Dying { aid: Some(_), .. })
    }

    pub fn is_hurt(&self) -> bool {
        self.hp < self.max_hp
    }

    pub fn temp_hp(&self) -> i32 {
        self.temporary.map_or(0, |temporary| temporary.points)
    }

    pub fn vitality(&self) -> i32 {
        if self.is_monster() { self.max_hp } else { self.first_level_hp.min(self.max_hp) }
    }

    pub fn condition(&self, rules: &Rules) -> Condition {
        match self.standing {
            Standing::Plain if self.hp > 0 && self.is_subdued() => Condition::Unconscious,
            Standing::Plain => rules.family.reducer().condition(self, rules),
            Standing::Dying { .. } => Condition::Dying,
            Standing::Coma { .. } => Condition::Coma,
            Standing::Convalescent { .. } => Condition::Convalescent,
            Standing::Dead => Condition::Dead,
        }
    }

    /// The highest hit points at which it dies.
    pub fn death_line(&self, rules: &Rules) -> i32 {
        match self.at_zero {
            AtZero::Usual => rules.family.reducer().death_line(self, rules),
            AtZero::Dies => 0,
            AtZero::Drops => -limits::POINTS - 1,
        }
    }

    pub fn vitals(&self, rules: &Rules) -> Vitals {
        Vitals {
            hp: self.hp,
            max_hp: self.max_hp,
            temp_hp: self.temp_hp(),
            condition: self.condition(rules),
            subdual: self.subdual(),
            burns: self.burns,
            helpless: self.is_helpless(),
        }
    }

    pub(in crate::rules) fn gain(&mut self, points: i32) {
        self.hp = (self.hp + points).min(self.max_hp);
    }

    /// Everything that needs unbroken rest starts over. Rest already completed stays completed.
    pub(in crate::rules) fn break_streak(&mut self) {
        self.streak = Rounds::ZERO;
        self.recovery.wake();
        if let Standing::Convalescent { needs, rested } = &mut self.standing
            && rested < needs
        {
            *rested = Rounds::ZERO;
        }
    }

    /// It fought, acted or was hurt.
    pub(in crate::rules) fn disturb(&mut self) {
        self.break_streak();
        self.bedrest = false;
    }

    pub(in crate::rules) fn clear_timers(&mut self) {
        self.standing = Standing::Plain;
        self.deaths_door = None;
        self.subdual = Subdual::default();
        self.dropped = false;
        self.streak = Rounds::ZERO;
        self.recovery = Recovery::default();
    }

    pub(in crate::rules) fn die(&mut self) {
        self.clear_timers();
        self.standing = Standing::Dead;
        self.temporary = None;
        self.markers.clear();
        self.bedrest = false;
    }
}
