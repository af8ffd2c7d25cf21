//! The Cyllian vitality rules: scratches pass in a night, and wounds take weeks.

mod mend;
mod short_rest;
mod sleep;
mod wound;

use serde::{Deserialize, Serialize};

use super::{
    Condition, Creature, Rounds, Rules,
    case::Case,
    family::{Magic, Reducer},
    time::soonest,
};

/// A creature's progress toward each way of healing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery {
    battle_loss: i32,
    /// Unbroken rest with vitality whole.
    asleep: Rounds,
    /// Time without damage, with vitality whole.
    unharmed: Rounds,
    /// What remains of the period that ends in the next point of vitality.
    mend_left: Rounds,
}

impl Recovery {
    pub(super) fn wake(&mut self) {
        self.asleep = Rounds::ZERO;
    }

    pub(super) fn forfeit_battle_loss(&mut self) {
        self.battle_loss = 0;
    }
}

pub(super) struct Cyllian;

impl Reducer for Cyllian {
    fn condition(&self, who: &Creature, rules: &Rules) -> Condition {
        wound::condition(who, rules)
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        wound::death_line(who.level, rules.settings.death_rounding)
    }

    fn least_maximum(&self, who: &Creature) -> i32 {
        if who.is_monster() { 1 } else { who.vitality() }
    }

    fn placed(&self, case: &mut Case) {
        mend::restart(case);
    }

    fn hurt(&self, case: &mut Case, lost: i32) {
        case.who.recovery.unharmed = Rounds::ZERO;
        mend::restart(case);
        wound::suffer(case, lost);
        short_rest::count_loss(case, lost);
    }

    fn healed(&self, case: &mut Case, before: i32, _: Magic) {
        case.by_project_ruling();
        mend::after_magic(case, before);
        wound::cite_condition(case, before);
    }

    fn raised(&self, _: &mut Case) {}

    fn next_timer(&self, case: &Case, resting: bool) -> Option<Rounds> {
        soonest([short_rest::wait(case.who, resting), sleep::wait(case, resting), mend::wait(case, resting)])
    }

    fn elapse(&self, case: &mut Case, span: Rounds, resting: bool) {
        // Sleep is counted before mending can make vitality whole: only time after that is sleep.
        sleep::count(case.who, span, resting);
        mend::count(case, span, resting);
        short_rest::take(case);
        sleep::finish(case);
    }
}
