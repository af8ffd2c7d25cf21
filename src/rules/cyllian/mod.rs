//! The Cyllian vitality rules: scratches pass in a night, and wounds take weeks.

mod mend;
mod short_rest;
mod sleep;
mod wound;

use serde::{Deserialize, Serialize};

use super::{
    Condition, Creature, Rounds, Rules,
    engine::subject::Subject,
    family::{Cycle, Magic, Reducer},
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
    fn has_vitality(&self) -> bool {
        true
    }

    fn has_bleeding(&self) -> bool {
        false
    }

    fn has_coma(&self) -> bool {
        false
    }

    fn condition(&self, who: &Creature, rules: &Rules) -> Condition {
        wound::condition(who, rules)
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        wound::death_line(who.rank(), rules.settings.death_rounding)
    }

    fn least_maximum(&self, who: &Creature) -> i32 {
        if who.is_monster() { 1 } else { who.vitality() }
    }

    fn placed(&self, subject: &mut Subject) {
        mend::restart(subject);
    }

    fn hurt(&self, subject: &mut Subject, lost: i32) {
        subject.who.recovery.unharmed = Rounds::ZERO;
        mend::restart(subject);
        wound::suffer(subject, lost);
        short_rest::count_loss(subject, lost);
    }

    fn healed(&self, subject: &mut Subject, before: i32, _: Magic) {
        subject.by_project_ruling();
        mend::after_magic(subject, before);
        wound::cite_condition(subject, before);
    }

    fn raised(&self, _: &mut Subject, _: Option<Rounds>) {}

    fn stabilise(&self, _: &mut Subject) {}

    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds> {
        short_rest::wait(subject.who, resting)
    }

    fn next_healing(&self, subject: &Subject, resting: bool) -> Option<Cycle> {
        // Sleep needs vitality whole, and mending needs it not to be.
        sleep::wait(subject, resting).or_else(|| mend::wait(subject, resting))
    }

    fn healing_time(&self, rules: &Rules, _: Rounds, span: Rounds, resting: bool) -> Rounds {
        if mend::counts(&rules.settings, resting) { span } else { Rounds::ZERO }
    }

    fn count(&self, subject: &mut Subject, span: Rounds, resting: bool) {
        sleep::count(subject.who, span, resting);
        mend::count(subject, span, resting);
    }

    fn end_round(&self, subject: &mut Subject, resting: bool) {
        mend::finish(subject, resting);
        short_rest::take(subject);
        sleep::finish(subject);
    }
}
