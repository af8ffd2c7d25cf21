//! Fifth edition: hit points stop at 0, the dying roll for their lives, and a night's rest heals everything.

pub(super) mod clause;
mod concentration;
mod death_save;
mod fall;
mod hit_dice;
mod long_rest;
mod presets;
mod regeneration;
mod settings;
mod withering;

use serde::{Deserialize, Serialize};

use self::{long_rest::Count, settings::Rests};
use super::{
    Change, Clause, Condition, Creature, CreatureId, DeathSaves, Event, HitDicePool, Length, Marker, Marking, Obstacle,
    Offer, Outcome, Rounds, Rules, Seq, Spell, State, Unrested,
    engine::{blow::Blow, life, subject::Subject, time::soonest},
    event::{Cast, Sheet},
    family::{Cycle, Declaration, FamilyState, Magic, Reducer},
};

pub(super) const DECLARATION: Declaration = Declaration {
    title: "fifth edition",
    offers: &[Offer::Aid, Offer::DeathSaves, Offer::HitDice, Offer::LongRests, Offer::Withering],
    presets: presets::ALL,
    settings: settings::ALL,
    clauses: clause::ALL,
    helpless: &["incapacitated", "paralyzed", "unconscious"],
    markers: &[
        "blinded",
        "charmed",
        concentration::MARKER,
        "deafened",
        "exhaustion",
        "frightened",
        "grappled",
        "invisible",
        "poisoned",
        "prone",
        "restrained",
    ],
};

/// What the heal spell gives.
const HEAL: i32 = 70;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Own {
    stage: Stage,
    spent_dice: i32,
    /// Its streak was a short rest or more when time last passed.
    has_rested: bool,
    count: Count,
    /// What its maximum has lost, until a long rest.
    withered: i32,
    /// The entry that placed its regeneration, if that is to skip its next act.
    burnt: Option<Seq>,
    /// The blow of the effect in progress, if that tests its concentration.
    shaken_by: Option<i32>,
}

impl Own {
    pub fn new(_: &Sheet) -> Self {
        Self::default()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    /// On its feet, or at 0 because it drops.
    #[default]
    Plain,
    Dying(DeathSaves),
    Stable {
        until: Rounds,
    },
    /// Senseless at 1 hit point.
    KnockedOut {
        until: Rounds,
    },
}

pub(super) struct Fifth;

impl Reducer for Fifth {
    fn condition(&self, who: &Creature, _: &Rules) -> Condition {
        match who.fifth().stage {
            Stage::Plain if who.hp > 0 => Condition::Ok,
            Stage::Dying(_) => Condition::Dying,
            Stage::Plain | Stage::Stable { .. } | Stage::KnockedOut { .. } => Condition::Unconscious,
        }
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        if who.hp > 0 && fall::dies_at_zero(who, rules) { 0 } else { -1 }
    }

    fn hurt(&self, subject: &mut Subject, lost: i32, blow: Blow) {
        regeneration::burn(subject.who, blow);
        concentration::shake(subject.who, blow);
        fall::hurt(subject, lost, blow);
        withering::wither(subject, blow);
    }

    fn clear_timers(&self, who: &mut Creature) {
        let own = who.fifth_mut();
        (own.stage, own.count) = (Stage::Plain, own.count.emptied());
    }

    fn is_dying(&self, who: &Creature) -> bool {
        self.death_saves(who).is_some()
    }

    fn death_saves(&self, who: &Creature) -> Option<DeathSaves> {
        if let Stage::Dying(saves) = who.fifth().stage { Some(saves) } else { None }
    }

    fn hit_dice(&self, who: &Creature) -> Option<HitDicePool> {
        Some(hit_dice::pool(who))
    }

    fn withered(&self, who: &Creature) -> i32 {
        who.fifth().withered
    }

    fn restore_maximum(&self, who: &mut Creature) {
        withering::restore(who);
    }

    fn short_rest(&self, rules: &Rules) -> Length {
        rules.settings.reading::<Rests>().short()
    }

    fn long_rest_in(&self, state: &State, who: &Creature) -> Option<Rounds> {
        long_rest::complete_in(state, who)
    }

    fn unrested(&self, state: &State, who: &Creature) -> Option<Unrested> {
        long_rest::unrested(state, who)
    }

    fn regenerating(&self, marking: Marking) -> Marking {
        regeneration::timed(marking)
    }

    fn will_forestall(&self, who: &Creature, marker: &Marker) -> bool {
        regeneration::will_skip(who, marker)
    }

    fn forestalls(&self, subject: &mut Subject, marker: &Marker) -> bool {
        regeneration::skip(subject, marker)
    }

    fn clause(&self, change: Change) -> Option<Clause> {
        clause::behind(change)
    }

    fn obstacle(&self, event: &Event, who: &Creature, rules: &Rules) -> Option<Obstacle> {
        match event {
            Event::Edited(edit) if edit.adjust.is_some_and(|points| who.hp + points.get() < 0) => {
                Some(Obstacle::CannotAdjust)
            }
            _ if who.is_dead() => None,
            Event::Aided(_) if matches!(who.fifth().stage, Stage::KnockedOut { .. }) => None,
            Event::Aided(_) if !who.is_dying() => Some(Obstacle::NotDying(who.condition(rules))),
            Event::DeathSaved(_) if !who.is_dying() => Some(Obstacle::NoSaveOwed(who.condition(rules))),
            Event::Spent(spent) => hit_dice::obstacle(who, spent.dice.get(), rules),
            _ => None,
        }
    }

    fn perform(&self, state: &mut State, event: &Event, target: CreatureId, outcome: &mut Outcome) {
        let Some(subject) = &mut Subject::open(state, target, outcome) else { return };
        match event {
            Event::Aided(_) => fall::aid(subject),
            Event::DeathSaved(save) => death_save::roll(subject, save),
            Event::Spent(spent) => hit_dice::spend(subject, spent),
            _ => {}
        }
    }

    fn cast(&self, subject: &mut Subject, cast: &Cast, caster_level: i32) {
        match cast.spell {
            Spell::Heal => life::heal(subject, Change::Cured, HEAL, Magic::Cure),
            _ => life::cure(subject, cast, caster_level),
        }
    }

    fn placed(&self, subject: &mut Subject) {
        subject.who.fifth_mut().has_rested |= hit_dice::has_rested(subject);
        fall::placed(subject);
    }

    fn healed(&self, subject: &mut Subject, _: i32, _: Magic) {
        fall::healed(subject);
    }

    fn raised(&self, subject: &mut Subject, _: Option<Rounds>) {
        subject.who.fifth_mut().has_rested = false;
    }

    fn stabilise(&self, subject: &mut Subject) {
        fall::stabilise(subject);
    }

    fn break_streak(&self, who: &mut Creature, rules: &Rules) {
        long_rest::break_streak(who, rules);
    }

    fn side_effects(&self, subject: &mut Subject, before: FamilyState) {
        let FamilyState::Fifth(before) = before else { return };
        long_rest::report_interruption(subject, before.count);
        concentration::test(subject);
    }

    #[inline]
    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds> {
        soonest([fall::wait(subject), long_rest::wait(subject, resting)])
    }

    /// A long rest is more than healing, so it is one of the timers.
    #[inline]
    fn next_healing(&self, _: &Subject, _: bool) -> Option<Cycle> {
        None
    }

    #[inline]
    fn count(&self, subject: &mut Subject, span: Rounds, resting: bool) {
        long_rest::count(subject, span, resting);
    }

    #[inline]
    fn end_round(&self, subject: &mut Subject, resting: bool) {
        subject.who.fifth_mut().has_rested = hit_dice::has_rested(subject);
        fall::come_to(subject);
        long_rest::end_round(subject, resting);
    }
}
