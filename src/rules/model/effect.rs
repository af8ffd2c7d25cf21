//! What an event did, creature by creature.

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::{Clause, Condition, Conflict, CreatureId, Rounds, SettingSet};

#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// In the order of game time.
    pub effects: Vec<Effect>,
    pub conflicts: Vec<Conflict>,
}

impl Outcome {
    pub fn clear(&mut self) {
        self.effects.clear();
        self.conflicts.clear();
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effect {
    pub creature: CreatureId,
    pub change: Change,
    pub at: Rounds,
    /// When the first of a folded run happened.
    pub since: Rounds,
    /// How many like effects are folded into this one.
    pub times: u32,
    pub before: Vitals,
    pub after: Vitals,
    /// The clause that had the last word.
    pub clause: Clause,
    /// The settings under whose other readings this would have gone differently.
    pub settings: SettingSet,
    /// The sentence that decided it is this project's ruling (†), not one of the house rules.
    pub project_ruling: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Vitals {
    pub hp: i32,
    pub max_hp: i32,
    pub temp_hp: i32,
    pub condition: Condition,
}

impl Vitals {
    pub fn is_whole(self) -> bool {
        self.hp == self.max_hp && self.condition == Condition::Ok
    }
}

/// What happened, before any consequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Arrived,
    Damaged,
    Healed,
    Cured,
    Killed,
    RestBroken,
    Bled,
    AidBegun,
    AidSpoiled,
    Bound,
    ScarDue,
    ScarSettled,
    ComaEnded,
    ConvalescenceEnded,
    DoorOpened,
    DoorClosed,
    Rested,
    ShortRested,
    Slept,
    Mended,
    Levelled,
    Drained,
    TempGranted,
    TempExpired,
    Raised,
    Overridden,
    Edited,
    Reassessed,
    Recalled,
}

impl Change {
    /// The clause behind the change itself.
    pub fn clause(self) -> Clause {
        match self {
            Self::Arrived | Self::Recalled => Clause::Arrival,
            Self::Damaged => Clause::Damage,
            Self::Healed => Clause::Magic,
            Self::Cured => Clause::Spells,
            Self::Killed => Clause::Kill,
            Self::RestBroken => Clause::Resting,
            Self::Bled => Clause::Bleed,
            Self::AidBegun | Self::AidSpoiled | Self::Bound => Clause::Aid,
            Self::ScarDue | Self::ScarSettled => Clause::Scar,
            Self::ComaEnded => Clause::Coma,
            Self::ConvalescenceEnded => Clause::Convalescence,
            Self::DoorOpened | Self::DoorClosed => Clause::DeathsDoor,
            Self::Rested => Clause::RestDay,
            Self::ShortRested => Clause::ShortRest,
            Self::Slept => Clause::Sleep,
            Self::Mended => Clause::Mend,
            Self::Levelled => Clause::LevelUp,
            Self::Drained => Clause::Drain,
            Self::TempGranted | Self::TempExpired => Clause::Temporary,
            Self::Raised => Clause::Raise,
            Self::Overridden | Self::Edited => Clause::Override,
            Self::Reassessed => Clause::Wounded,
        }
    }

    /// Time brings it about, as a round ends.
    pub fn is_timed(self) -> bool {
        self.recurs()
            || matches!(
                self,
                Self::ComaEnded
                    | Self::ConvalescenceEnded
                    | Self::DoorClosed
                    | Self::ShortRested
                    | Self::Slept
                    | Self::TempExpired
            )
    }

    fn recurs(self) -> bool {
        matches!(self, Self::Bled | Self::Rested | Self::Mended)
    }
}

impl Effect {
    pub fn changes_condition(&self) -> bool {
        self.before.condition != self.after.condition
    }

    pub fn is_death(&self) -> bool {
        self.changes_condition() && self.after.condition == Condition::Dead
    }

    /// Hit points gained, or if negative lost, temporary ones included.
    pub fn points(&self) -> i32 {
        // Death takes the temporary points away, which is not damage.
        let temp_hp =
            if self.is_death() && self.after.hp == self.before.hp { self.before.temp_hp } else { self.after.temp_hp };
        match self.change {
            Change::Damaged | Change::TempGranted | Change::TempExpired => {
                self.after.hp - self.before.hp + temp_hp - self.before.temp_hp
            }
            _ => self.after.hp - self.before.hp,
        }
    }

    /// Folds `next` into this effect if it is more of the same.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let alike = self.change.recurs()
            && (self.creature, self.change, self.clause, self.after)
                == (next.creature, next.change, next.clause, next.before)
            && !self.changes_condition()
            && !next.changes_condition();
        if alike {
            next.settings.iter().for_each(|setting| self.settings.insert(setting));
            (self.at, self.after, self.times) = (next.at, next.after, self.times.saturating_add(next.times));
        }
        alike
    }
}
