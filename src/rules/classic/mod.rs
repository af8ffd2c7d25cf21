//! House-ruled first edition: the fallen bleed, and come back through coma and convalescence.

mod aid;
mod bleed;
mod clause;
mod coma;
pub(super) mod constitution;
mod deaths_door;
mod fall;
mod presets;
mod rest;
mod settings;

use serde::{Deserialize, Serialize};

use super::{
    Change, Clause, Condition, Creature, CreatureId, Dice, Event, Obstacle, Offer, Outcome, Rounds, Rules, Spell,
    State,
    engine::{blow::Blow, life, subject::Subject, time::soonest},
    event::{Cast, Sheet},
    family::{Cycle, Declaration, FamilyState, Magic, Reducer},
    limits::MaxHp,
};

pub(super) const DECLARATION: Declaration = Declaration {
    title: "classic",
    offers: &[
        Offer::Aid,
        Offer::BelowZero,
        Offer::Coma,
        Offer::Drain,
        Offer::Scars,
        Offer::SubdualPoints,
        Offer::TenMinuteTurns,
        Offer::VitalityOnSheets,
    ],
    presets: presets::ALL,
    settings: settings::ALL,
    clauses: clause::ALL,
    helpless: &[],
    markers: &["poisoned"],
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Own {
    stage: Stage,
    scar_due: bool,
    /// When a running death's door ends.
    deaths_door: Option<Rounds>,
    /// The patient that this round is spent on.
    tending: Option<CreatureId>,
}

impl Own {
    pub fn new(_: &Sheet) -> Self {
        Self { stage: Stage::Plain, scar_due: false, deaths_door: None, tending: None }
    }
}

/// A condition with its own timer, so that nobody can be written down as both comatose and bleeding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    /// Nothing is running: the condition follows from hit points.
    Plain,
    Dying {
        first_loss: Rounds,
        aid: Option<Binding>,
    },
    Coma {
        until: Rounds,
        spared_convalescence: bool,
    },
    Convalescent {
        needs: Rounds,
        rested: Rounds,
    },
}

/// Aid that takes effect when the round ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Binding {
    helper: Option<CreatureId>,
    coma_turns: Option<MaxHp>,
}

pub(super) struct Classic;

impl Reducer for Classic {
    fn condition(&self, who: &Creature, _: &Rules) -> Condition {
        match who.classic().stage {
            Stage::Plain if who.hp > 0 => Condition::Ok,
            Stage::Plain => Condition::Unconscious,
            Stage::Dying { .. } => Condition::Dying,
            Stage::Coma { .. } => Condition::Coma,
            Stage::Convalescent { .. } => Condition::Convalescent,
        }
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        if fall::dies_at_zero(who, rules, !who.is_dying()) { 0 } else { fall::death_at(who, rules) }
    }

    fn hurt(&self, subject: &mut Subject, lost: i32, _: Blow) {
        fall::hurt(subject, lost);
    }

    fn clear_timers(&self, who: &mut Creature) {
        let own = who.classic_mut();
        (own.stage, own.deaths_door) = (Stage::Plain, None);
    }

    fn is_dying(&self, who: &Creature) -> bool {
        matches!(who.classic().stage, Stage::Dying { .. })
    }

    fn is_being_bound(&self, who: &Creature) -> bool {
        matches!(who.classic().stage, Stage::Dying { aid: Some(_), .. })
    }

    fn is_busy(&self, who: &Creature) -> bool {
        who.classic().tending.is_some()
    }

    fn scar_due(&self, who: &Creature) -> bool {
        who.classic().scar_due
    }

    fn heals_by_dice(&self, _: &Creature, rules: &Rules) -> bool {
        matches!(rules.settings.reading(), settings::DailyHealing::Dice(dice) if !dice.sides().is_empty())
    }

    fn coma_dice(&self, rules: &Rules) -> Option<Dice> {
        Some(rules.settings.reading::<settings::ComaTurns>().0)
    }

    fn clause(&self, change: Change) -> Option<Clause> {
        clause::behind(change)
    }

    fn obstacle(&self, event: &Event, who: &Creature, rules: &Rules) -> Option<Obstacle> {
        match event {
            Event::Aided(_) if who.is_being_bound() => Some(Obstacle::AlreadyAided),
            Event::Aided(_) if !who.is_dying() && !who.is_dead() => Some(Obstacle::NotDying(who.condition(rules))),
            Event::Cast(cast) if cast.spell == Spell::DeathsDoor && who.hp >= 0 && !who.is_dead() => {
                Some(Obstacle::NotBelowZero)
            }
            _ => None,
        }
    }

    fn perform(&self, state: &mut State, event: &Event, target: CreatureId, outcome: &mut Outcome) {
        match event {
            Event::Aided(aided) => aid::begin(state, aided, outcome),
            Event::Scarred(_) => Subject::open(state, target, outcome).into_iter().for_each(|mut subject| {
                subject.effect(Change::ScarSettled, |subject| subject.who.classic_mut().scar_due = false);
            }),
            _ => {}
        }
    }

    fn cast(&self, subject: &mut Subject, cast: &Cast, caster_level: i32) {
        match cast.spell {
            Spell::DeathsDoor => deaths_door::cast(subject, caster_level),
            _ => life::cure(subject, cast, caster_level),
        }
    }

    fn healed(&self, subject: &mut Subject, before: i32, magic: Magic) {
        coma::healed(subject, before, magic);
    }

    fn raised(&self, subject: &mut Subject, rest: Option<Rounds>) {
        match rest {
            Some(needs) => subject.who.classic_mut().stage = Stage::Convalescent { needs, rested: Rounds::ZERO },
            None => coma::convalesce(subject, false),
        }
    }

    fn stabilise(&self, subject: &mut Subject) {
        coma::stabilise(subject);
    }

    /// Rest already completed stays completed.
    fn break_streak(&self, who: &mut Creature, _: &Rules) {
        if let Stage::Convalescent { needs, rested } = &mut who.classic_mut().stage
            && rested < needs
        {
            *rested = Rounds::ZERO;
        }
    }

    fn side_effects(&self, subject: &mut Subject, before: FamilyState) {
        let (FamilyState::Classic(before), now) = (before, *subject.who.classic()) else { return };
        if let (Stage::Dying { aid: Some(_), .. }, Stage::Dying { aid: None, .. }) = (before.stage, now.stage) {
            subject.by_project_ruling();
            subject.note(Change::AidSpoiled);
        }
        if now.scar_due && !before.scar_due {
            subject.note(Change::ScarDue);
        }
    }

    fn review(&self, state: &mut State, id: CreatureId, outcome: &mut Outcome) {
        aid::review(state, id, outcome);
    }

    #[inline]
    fn leave_round(&self, who: &mut Creature) {
        who.classic_mut().tending = None;
    }

    #[inline]
    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds> {
        let own = subject.who.classic();
        let stage = match own.stage {
            Stage::Dying { .. } => Some(bleed::wait(subject)),
            Stage::Coma { until, .. } => Some(until - subject.now),
            Stage::Convalescent { needs, rested } if resting && rested < needs => Some(needs - rested),
            _ => None,
        };
        soonest([own.deaths_door.map(|until| until - subject.now), stage])
    }

    #[inline]
    fn next_healing(&self, subject: &Subject, resting: bool) -> Option<Cycle> {
        rest::next_day(subject, resting)
    }

    #[inline]
    fn count(&self, subject: &mut Subject, span: Rounds, resting: bool) {
        if resting {
            coma::count_rest(subject.who, span);
        }
        if self.is_dying(subject.who) {
            bleed::count(subject, span);
        }
    }

    #[inline]
    fn end_round(&self, subject: &mut Subject, resting: bool) {
        deaths_door::run_out(subject);
        if subject.who.classic().stage != Stage::Plain {
            bleed::end_round(subject);
            coma::end_stage(subject);
        }
        if resting {
            rest::end_day(subject);
        }
    }

    fn is_idle(&self, who: &Creature) -> bool {
        matches!(who.classic(), Own { stage: Stage::Plain, deaths_door: None, .. })
    }

    fn healing_time(&self, rules: &Rules, streak: Rounds, span: Rounds, resting: bool) -> Rounds {
        if resting { rest::days_completed(rules, streak, span) } else { Rounds::ZERO }
    }
}
