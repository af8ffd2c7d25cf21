//! The Cyllian vitality rules: scratches pass in a night, and wounds take weeks.

mod clause;
mod mend;
mod settings;
mod short_rest;
mod sleep;
mod wound;

use serde::{Deserialize, Serialize};

use super::{
    Change, Clause, Condition, Creature, Event, Family, Obstacle, Offer, RoundLength, Rounds, Rules, Spell,
    engine::{blow::Blow, subject::Subject},
    event::{Cast, Sheet},
    family::{Cycle, Declaration, Magic, Reducer},
    input::spell::FIRST_EDITION_CURES,
    model::preset::PresetData,
};

pub(super) const DECLARATION: Declaration = Declaration {
    title: "Cyllian",
    offers: &[
        Offer::BelowZero,
        Offer::Drain,
        Offer::SubdualPoints,
        Offer::TenMinuteTurns,
        Offer::Vitality,
        Offer::VitalityOnSheets,
    ],
    presets: &[PresetData {
        key: "cyllian",
        name: "Cyllian vitality rules",
        title: "Cyllian",
        gist: "Nobody bleeds. The hit points of first level are vitality, which mends slowly. Those above it are luck \
               and breath, and come back with a short rest and sleep.",
        family: Family::Cyllian,
        since: 1,
        round: RoundLength::seconds(60),
        departures: &[],
        spells: &FIRST_EDITION_CURES,
        raised_rest: None,
    }],
    settings: settings::ALL,
    clauses: clause::ALL,
    helpless: &[],
    markers: &["poisoned"],
};

/// A creature's vitality, and its progress toward each way of healing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Own {
    first_level_hp: i32,
    battle_loss: i32,
    /// Unbroken rest with vitality whole.
    asleep: Rounds,
    /// Time without damage, with vitality whole.
    unharmed: Rounds,
    /// What remains of the period that ends in the next point of vitality.
    mend_left: Rounds,
}

impl Own {
    pub fn new(sheet: &Sheet) -> Self {
        // Exact at level 1. Above it, only a classic history that is replayed under these rules needs the estimate.
        let estimate = (sheet.max_hp.get() - 1) / sheet.level.get().max(1) + 1;
        Self { first_level_hp: sheet.vitality.map_or(estimate, |vitality| vitality.get()), ..Self::default() }
    }
}

fn vitality(who: &Creature) -> i32 {
    if who.is_monster() { who.max_hp } else { who.cyllian().first_level_hp.min(who.max_hp) }
}

pub(super) struct Cyllian;

impl Reducer for Cyllian {
    fn condition(&self, who: &Creature, rules: &Rules) -> Condition {
        wound::condition(who, rules)
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        wound::death_line(who.rank(), rules.settings.reading())
    }

    fn hurt(&self, subject: &mut Subject, lost: i32, _: Blow) {
        subject.who.cyllian_mut().unharmed = Rounds::ZERO;
        mend::restart(subject);
        wound::suffer(subject, lost);
        short_rest::count_loss(subject, lost);
    }

    fn clear_timers(&self, who: &mut Creature) {
        let own = who.cyllian_mut();
        *own = Own { first_level_hp: own.first_level_hp, ..Own::default() };
    }

    fn vitality(&self, who: &Creature) -> Option<i32> {
        Some(vitality(who))
    }

    fn heals_by_dice(&self, who: &Creature, _: &Rules) -> bool {
        who.large
    }

    fn least_maximum(&self, who: &Creature) -> i32 {
        if who.is_monster() { 1 } else { vitality(who) }
    }

    fn clause(&self, change: Change) -> Option<Clause> {
        clause::behind(change)
    }

    fn obstacle(&self, event: &Event, _: &Creature, _: &Rules) -> Option<Obstacle> {
        matches!(event, Event::Aided(_) | Event::Cast(Cast { spell: Spell::DeathsDoor, .. }))
            .then_some(Obstacle::NothingBleeds)
    }

    fn placed(&self, subject: &mut Subject) {
        mend::restart(subject);
    }

    fn healed(&self, subject: &mut Subject, before: i32, _: Magic) {
        subject.by_project_ruling();
        mend::after_magic(subject, before);
        wound::cite_condition(subject, before);
    }

    fn break_streak(&self, who: &mut Creature, _: &Rules) {
        who.cyllian_mut().asleep = Rounds::ZERO;
    }

    fn battle_starts(&self, who: &mut Creature) {
        who.cyllian_mut().battle_loss = 0;
    }

    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds> {
        short_rest::wait(subject, resting)
    }

    fn next_healing(&self, subject: &Subject, resting: bool) -> Option<Cycle> {
        // Sleep needs vitality whole, and mending needs it not to be.
        sleep::wait(subject, resting).or_else(|| mend::wait(subject, resting))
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

    fn is_idle(&self, _: &Creature) -> bool {
        true
    }

    fn healing_time(&self, rules: &Rules, _: Rounds, span: Rounds, resting: bool) -> Rounds {
        if mend::counts(rules, resting) { span } else { Rounds::ZERO }
    }
}
