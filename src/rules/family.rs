//! The two rule families, and the small interface that they share.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Condition, Creature, Rounds, Rules,
    classic::Classic,
    cyllian::Cyllian,
    engine::{subject::Subject, time},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    #[default]
    Classic,
    Cyllian,
}

impl Family {
    pub(super) fn reducer(self) -> &'static dyn Reducer {
        match self {
            Self::Classic => &Classic,
            Self::Cyllian => &Cyllian,
        }
    }

    pub fn has_vitality(self) -> bool {
        self.reducer().has_vitality()
    }

    /// The fallen bleed, so aid and death's door have something to stop.
    pub fn has_bleeding(self) -> bool {
        self.reducer().has_bleeding()
    }

    /// The fallen come back by stages, through coma and convalescence.
    pub fn has_coma(self) -> bool {
        self.reducer().has_coma()
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::Cyllian => "Cyllian",
        })
    }
}

/// What raised a creature's hit points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Magic {
    Cure,
    HealSpell,
    Marker,
}

/// Healing that falls due after a `wait`, and again after each `period`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cycle {
    pub wait: Rounds,
    pub period: Rounds,
}

/// What a family decides. The common rules move hit points; the family says what follows.
pub(super) trait Reducer {
    fn has_vitality(&self) -> bool;
    fn has_bleeding(&self) -> bool;
    fn has_coma(&self) -> bool;

    /// The condition of a living creature that the family has given no timer.
    fn condition(&self, who: &Creature, rules: &Rules) -> Condition;
    /// The highest hit points at which it dies.
    fn death_line(&self, who: &Creature, rules: &Rules) -> i32;
    /// The least that draining can leave of its maximum.
    fn least_maximum(&self, who: &Creature) -> i32;

    /// Its hit points were set outright, and its timers cleared.
    fn placed(&self, subject: &mut Subject);
    /// It took damage, of which `lost` got past its temporary points.
    fn hurt(&self, subject: &mut Subject, lost: i32);
    /// Magic raised its hit points from `before`.
    fn healed(&self, subject: &mut Subject, before: i32, magic: Magic);
    /// It was brought back from the dead, perhaps to a `rest` of a given length.
    fn raised(&self, subject: &mut Subject, rest: Option<Rounds>);
    /// It is dying, and something stops the bleeding.
    fn stabilise(&self, subject: &mut Subject);

    /// How long until something other than its next natural healing happens, if it goes on as it is.
    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds>;
    fn next_healing(&self, subject: &Subject, resting: bool) -> Option<Cycle>;
    /// How much of `span` brings that nearer, for a hurt monster with this `streak` and no other timer.
    fn healing_time(&self, rules: &Rules, streak: Rounds, span: Rounds, resting: bool) -> Rounds;
    /// Counts the `span` that is ending, in which no timer went off.
    fn count(&self, subject: &mut Subject, span: Rounds, resting: bool);
    /// Sets off whatever is due as that span's last round ends.
    fn end_round(&self, subject: &mut Subject, resting: bool);

    /// Lets time pass until `end`. No family overrides it: it is here to be compiled for each, as a replay's hottest loop.
    fn live(&self, subject: &mut Subject, end: Rounds, in_rest: bool) {
        while subject.now < end {
            time::step(self, subject, end, in_rest);
        }
    }
}
