//! Characters and monsters.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::condition::Standing;
use crate::rules::{
    Condition, Name, Presence, Rounds, Rules, Vitals,
    cyllian::Recovery,
    event::Sheet,
    limits::{Modifier, Score, Text},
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Creature {
    pub id: CreatureId,
    pub name: Name,
    pub kind: Kind,
    pub large: bool,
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
    /// When a running death's door ends.
    pub deaths_door: Option<Rounds>,
    pub(in crate::rules) first_level_hp: i32,
    pub(in crate::rules) standing: Standing,
    /// What each level gained in play added to the maximum, latest last.
    pub(in crate::rules) gains: Vec<i32>,
    pub(in crate::rules) streak: Rounds,
    pub(in crate::rules) recovery: Recovery,
    /// The patient that this round is spent on.
    pub(in crate::rules) tending: Option<CreatureId>,
    /// It could act until something struck it down in this round.
    pub(in crate::rules) just_fell: bool,
    /// How many of its rolls the rules have called for.
    pub(in crate::rules) rolls: u32,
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
            large: sheet.large,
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
            first_level_hp: sheet.vitality.map_or((max_hp + level - 1) / level, |vitality| vitality.get()),
            standing: Standing::Plain,
            gains: Vec::new(),
            streak: Rounds::ZERO,
            recovery: Recovery::default(),
            tending: None,
            just_fell: false,
            rolls: 0,
            band,
        }
    }

    pub fn is_monster(&self) -> bool {
        self.kind == Kind::Monster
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
            Standing::Plain => rules.family.reducer().condition(self, rules),
            Standing::Dying { .. } => Condition::Dying,
            Standing::Coma { .. } => Condition::Coma,
            Standing::Convalescent { .. } => Condition::Convalescent,
            Standing::Dead => Condition::Dead,
        }
    }

    /// The highest hit points at which it dies.
    pub fn death_line(&self, rules: &Rules) -> i32 {
        rules.family.reducer().death_line(self, rules)
    }

    pub fn vitals(&self, rules: &Rules) -> Vitals {
        Vitals { hp: self.hp, max_hp: self.max_hp, temp_hp: self.temp_hp(), condition: self.condition(rules) }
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
        self.streak = Rounds::ZERO;
        self.recovery = Recovery::default();
    }

    pub(in crate::rules) fn die(&mut self) {
        self.clear_timers();
        self.standing = Standing::Dead;
        self.temporary = None;
        self.bedrest = false;
    }
}
