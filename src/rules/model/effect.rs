//! What an event did, creature by creature.

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::{Clause, Condition, Conflict, CreatureId, DamageType, DeathSaves, Marker, Rounds, SettingSet};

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

#[derive(Debug, Clone, PartialEq, Eq)]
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
    pub detail: Detail,
    /// How a blow was worked out, if it had a type or several parts, was resisted, or is more than was lost.
    pub working: Option<Box<Working>>,
    /// A marker did it during a turn of the round that begins `at`, and not as a round ended.
    pub mid_round: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Working(pub Vec<Part>);

/// One part of a blow, as it was worked out for one target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Part {
    pub rolled: i32,
    #[serde(rename = "type")]
    pub kind: Option<DamageType>,
    /// What a save left of it, or all of it.
    pub saved: i32,
    pub resisted: bool,
    pub vulnerable: bool,
    pub immune: bool,
    pub dealt: i32,
}

impl Part {
    pub(in crate::rules) fn plain(rolled: i32, kind: Option<DamageType>) -> Self {
        Self { rolled, kind, saved: rolled, resisted: false, vulnerable: false, immune: false, dealt: rolled }
    }

    fn manner(&self) -> (Option<DamageType>, [bool; 3]) {
        (self.kind, [self.resisted, self.vulnerable, self.immune])
    }

    /// A defence or a weakness bore on it.
    pub fn is_changed(&self) -> bool {
        self.resisted || self.vulnerable || self.immune
    }
}

/// What there is to tell of an effect besides its figures.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    None,
    /// The marker that it is about, or that was behind it.
    Marker(Box<Marker>),
    /// The rest that was lost.
    Rest { length: Rounds, in_bed: bool },
    /// How long it had been dead.
    Death(Rounds),
    /// The saving throw that keeps a marker.
    Save { needs: i32, keeps: Box<Marker> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Vitals {
    pub hp: i32,
    pub max_hp: i32,
    pub temp_hp: i32,
    pub condition: Condition,
    pub subdual: i32,
    pub burns: i32,
    /// A marker keeps it from acting.
    pub helpless: bool,
    /// Only for the dying, in fifth edition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death_saves: Option<DeathSaves>,
}

impl Vitals {
    pub fn is_whole(self) -> bool {
        self.hp == self.max_hp && self.condition == Condition::Ok && self.subdual == 0 && !self.helpless
    }

    pub fn can_act(self) -> bool {
        self.condition.can_act() && !self.helpless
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
    TempEnded,
    Restored,
    Marked,
    Unmarked,
    MarkerRanOut,
    MarkerKilled,
    MarkerDamaged,
    MarkerHealed,
    RestBlocked,
    SubdualFaded,
    Aided,
    DeathSaved,
    CameTo,
    DiceSpent,
    LongRested,
    RestInterrupted,
    HealingSkipped,
    ConcentrationTested,
    ConcentrationLost,
}

/// What brings a change about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Timing {
    Action,
    /// It comes along with another change, or with acting at all.
    SideEffect,
    /// A timer, as a round ends.
    Once,
    /// A timer that goes off again and again, so that a run is told as one.
    Recurring,
}

impl Change {
    fn nature(self) -> (Clause, Timing) {
        use Timing::*;
        match self {
            Self::Arrived | Self::Recalled => (Clause::Arrival, Action),
            Self::Damaged => (Clause::Damage, Action),
            Self::Healed => (Clause::Magic, Action),
            Self::Cured => (Clause::Spells, Action),
            Self::Killed => (Clause::Kill, Action),
            Self::RestBroken => (Clause::Resting, SideEffect),
            Self::Bled => (Clause::Damage, Recurring),
            Self::AidBegun | Self::Bound => (Clause::Damage, Action),
            Self::AidSpoiled => (Clause::Damage, SideEffect),
            Self::ScarDue => (Clause::Damage, SideEffect),
            Self::ScarSettled => (Clause::Damage, Action),
            Self::ComaEnded => (Clause::Resting, Once),
            Self::ConvalescenceEnded => (Clause::Resting, Once),
            Self::DoorOpened => (Clause::Spells, Action),
            Self::DoorClosed => (Clause::Spells, Once),
            Self::Rested => (Clause::Resting, Recurring),
            Self::ShortRested => (Clause::Resting, Once),
            Self::Slept => (Clause::Resting, Once),
            Self::Mended => (Clause::Resting, Recurring),
            Self::Levelled => (Clause::LevelUp, Action),
            Self::Drained => (Clause::Drain, Action),
            Self::TempGranted => (Clause::Temporary, Action),
            Self::TempExpired => (Clause::Temporary, Once),
            Self::Raised => (Clause::Raise, Action),
            Self::Overridden | Self::Edited => (Clause::Override, Action),
            Self::Reassessed => (Clause::Override, Action),
            Self::TempEnded => (Clause::Temporary, Action),
            Self::Restored => (Clause::Restore, Action),
            Self::Marked | Self::Unmarked => (Clause::Marker, Action),
            Self::MarkerRanOut => (Clause::Marker, Once),
            Self::MarkerKilled => (Clause::Fatal, Once),
            Self::MarkerDamaged => (Clause::MarkerDamage, Recurring),
            Self::MarkerHealed => (Clause::MarkerHeal, Recurring),
            Self::RestBlocked => (Clause::Blocks, Recurring),
            Self::SubdualFaded => (Clause::SubdualFades, Recurring),
            Self::Aided | Self::DeathSaved => (Clause::Damage, Action),
            Self::CameTo | Self::LongRested => (Clause::Resting, Once),
            Self::DiceSpent => (Clause::Resting, Action),
            Self::RestInterrupted => (Clause::Resting, SideEffect),
            Self::HealingSkipped => (Clause::MarkerHeal, Once),
            Self::ConcentrationTested | Self::ConcentrationLost => (Clause::Marker, SideEffect),
        }
    }

    /// The common clause behind the change itself, which a family may have one of its own for.
    pub(crate) fn clause(self) -> Clause {
        self.nature().0
    }

    /// Time brings it about, as a round ends.
    pub(crate) fn is_timed(self) -> bool {
        matches!(self.nature().1, Timing::Once | Timing::Recurring)
    }

    pub(crate) fn is_side_effect(self) -> bool {
        self.nature().1 == Timing::SideEffect
    }

    pub(crate) fn is_damage(self) -> bool {
        matches!(self, Self::Damaged | Self::MarkerDamaged)
    }

    pub(crate) fn recurs(self) -> bool {
        self.nature().1 == Timing::Recurring
    }
}

impl Effect {
    pub fn changes_condition(&self) -> bool {
        self.before.condition != self.after.condition
    }

    pub fn is_death(&self) -> bool {
        self.changes_condition() && self.after.condition == Condition::Dead
    }

    pub fn marker(&self) -> Option<&Marker> {
        if let Detail::Marker(marker) | Detail::Save { keeps: marker, .. } = &self.detail { Some(marker) } else { None }
    }

    /// Hit points gained, or if negative lost, temporary ones included.
    pub fn points(&self) -> i32 {
        // Death takes the temporary points away, which is no loss unless a blow went through them.
        let went_through = self.change.is_damage() && self.after.hp != self.before.hp;
        let temp_hp = if self.is_death() && !went_through { self.before.temp_hp } else { self.after.temp_hp };
        self.after.hp - self.before.hp + temp_hp - self.before.temp_hp
    }

    /// The parts of the blow, if there is any working to show.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.working.iter().flat_map(|working| &working.0)
    }

    /// The end of the round in which a timer brought it about.
    pub fn due_at(&self) -> Rounds {
        self.at + Rounds(self.mid_round.into())
    }

    /// Hit points gained or lost, as the players reckon them for a foe: a blow is what was rolled, whatever its defences left.
    pub fn points_as_rolled(&self) -> i32 {
        if self.working.is_some() { -self.parts().map(|part| part.saved).sum::<i32>() } else { self.points() }
    }

    /// Adds the parts of a like blow to those of this one.
    pub fn add_working(&mut self, next: &Self) {
        for (sum, part) in self.working.iter_mut().flat_map(|working| &mut working.0).zip(next.parts()) {
            for (sum, more) in
                [(&mut sum.rolled, part.rolled), (&mut sum.saved, part.saved), (&mut sum.dealt, part.dealt)]
            {
                *sum = sum.saturating_add(more);
            }
        }
    }

    /// Folds `next` into this effect if it is more of the same.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let alike = self.change.recurs()
            && (self.creature, self.change, self.clause, self.after)
                == (next.creature, next.change, next.clause, next.before)
            && self.marker().map(|marker| &marker.name) == next.marker().map(|marker| &marker.name)
            && self.mid_round == next.mid_round
            && self.parts().map(Part::manner).eq(next.parts().map(Part::manner))
            && self.before.death_saves == next.after.death_saves
            && !self.changes_condition()
            && !next.changes_condition();
        if alike {
            self.settings.extend(next.settings);
            self.add_working(next);
            (self.at, self.after, self.times) = (next.at, next.after, self.times.saturating_add(next.times));
        }
        alike
    }
}
