//! Characters and monsters.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::roster::{Lull, Membership};
use crate::rules::{
    Block, Condition, DeathSaves, Defences, HitDicePool, Marker, Name, Presence, Rounds, Rules, Seq, UNSEEN, Vitals,
    event::Sheet,
    family::FamilyState,
    limits,
    limits::{Modifier, Score, Sides, Text, Xp},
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
    /// Fifth edition: it makes death saves, although others of its side die.
    Dying,
}

impl AtZero {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Usual => "usual",
            Self::Dies => "dies",
            Self::Drops => "drops",
            Self::Dying => "dying",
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
    /// As on the sheet. The rules go by [`Self::hit_dice`].
    pub(in crate::rules) hit_die: Option<Sides>,
    /// Armour class, as printed. No rule reads it, or the two that follow.
    pub ac: Option<Text>,
    pub xp: Option<Xp>,
    /// The entry that holds its statistics, which are too long for a snapshot.
    pub described_in: Option<Seq>,
    /// As on the sheet. The rules go by [`Self::defences`].
    pub own_defences: Defences,
    pub temporary: Option<Temporary>,
    pub bedrest: bool,
    pub presence: Presence,
    pub at_zero: AtZero,
    /// In the order placed.
    pub markers: Vec<Marker>,
    /// How many of the missing hit points no marker can heal.
    pub burns: i32,
    pub(in crate::rules) own: FamilyState,
    pub(in crate::rules) dead: bool,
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
    /// It is hurt and set aside, and its `streak` and its progress toward healing are as they were then.
    pub(in crate::rules) lull: Option<Lull>,
    /// It could act until something struck it down in this round.
    pub(in crate::rules) just_fell: bool,
    /// It has come back by `recall`.
    pub(in crate::rules) recalled: bool,
    /// How many of its rolls the rules have called for.
    pub(in crate::rules) rolls: u32,
    /// Its place in the order of the roster.
    pub(in crate::rules) arrival: u32,
    /// The first creature of the entry that added it.
    pub(in crate::rules) band: CreatureId,
    pub(in crate::rules) groups: Vec<Membership>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Temporary {
    pub points: i32,
    pub until: Option<Rounds>,
}

impl Creature {
    pub(in crate::rules) fn new(sheet: &Sheet, band: CreatureId, rules: &Rules) -> Self {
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
            hit_die: sheet.hit_die,
            ac: sheet.ac.clone(),
            xp: sheet.xp,
            described_in: None,
            own_defences: Defences::of(&sheet.resists, &sheet.immune, &sheet.vulnerable),
            temporary: None,
            bedrest: false,
            presence: Presence::Waiting,
            own: rules.family.state_of(sheet),
            dead: false,
            gains: Vec::new(),
            drained: Vec::new(),
            subdual: Subdual::default(),
            dropped: false,
            died_at: Rounds::ZERO,
            marker_rolls: Vec::new(),
            streak: Rounds::ZERO,
            lull: None,
            just_fell: false,
            recalled: false,
            rolls: 0,
            arrival: 0,
            band,
            groups: Vec::new(),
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

    /// Its own lists, with those that its markers lend.
    pub fn defences(&self) -> Defences {
        self.markers.iter().fold(self.own_defences, |all, marker| all | marker.defences)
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
        self.dead
    }

    pub fn is_dying(&self) -> bool {
        self.family().is_dying(self)
    }

    pub fn is_being_bound(&self) -> bool {
        self.family().is_being_bound(self)
    }

    /// It is spending this round on something, and can do nothing else.
    pub fn is_busy(&self) -> bool {
        self.family().is_busy(self)
    }

    pub fn scar_due(&self) -> bool {
        self.family().scar_due(self)
    }

    pub fn is_hurt(&self) -> bool {
        self.hp < self.max_hp
    }

    pub fn temp_hp(&self) -> i32 {
        self.temporary.map_or(0, |temporary| temporary.points)
    }

    pub fn vitality(&self) -> Option<i32> {
        self.family().vitality(self)
    }

    pub fn death_saves(&self) -> Option<DeathSaves> {
        self.family().death_saves(self)
    }

    pub fn hit_dice(&self) -> Option<HitDicePool> {
        self.family().hit_dice(self)
    }

    /// What its maximum has lost for the time being.
    pub fn withered(&self) -> i32 {
        self.family().withered(self)
    }

    pub fn condition(&self, rules: &Rules) -> Condition {
        if self.dead {
            return Condition::Dead;
        }
        match self.family().condition(self, rules) {
            condition if condition.can_act() && self.is_subdued() => Condition::Unconscious,
            condition => condition,
        }
    }

    /// The highest hit points at which it dies.
    pub fn death_line(&self, rules: &Rules) -> i32 {
        match self.at_zero {
            AtZero::Usual | AtZero::Dying => self.family().death_line(self, rules),
            AtZero::Dies => 0,
            AtZero::Drops => -limits::POINTS - 1,
        }
    }

    pub fn vitals(&self, rules: &Rules) -> Vitals {
        let condition = self.condition(rules);
        Vitals {
            hp: self.hp,
            max_hp: self.max_hp,
            temp_hp: self.temp_hp(),
            condition,
            death_saves: if condition == Condition::Dying { self.death_saves() } else { None },
            subdual: self.subdual(),
            burns: self.burns,
            helpless: self.is_helpless(),
        }
    }

    pub(in crate::rules) fn gain(&mut self, points: i32) {
        self.hp = (self.hp + points).min(self.max_hp);
    }

    /// Everything that needs unbroken rest starts over.
    pub(in crate::rules) fn break_streak(&mut self, rules: &Rules) {
        self.family().break_streak(self, rules);
        self.streak = Rounds::ZERO;
    }

    /// It fought, acted or was hurt.
    pub(in crate::rules) fn disturb(&mut self, rules: &Rules) {
        self.break_streak(rules);
        self.bedrest = false;
    }

    pub(in crate::rules) fn clear_timers(&mut self) {
        self.dead = false;
        self.subdual = Subdual::default();
        self.dropped = false;
        self.streak = Rounds::ZERO;
        self.family().clear_timers(self);
    }

    pub(in crate::rules) fn die(&mut self) {
        self.clear_timers();
        self.dead = true;
        self.temporary = None;
        self.markers.clear();
        self.bedrest = false;
    }
}
