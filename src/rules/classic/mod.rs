//! House-ruled first edition: the fallen bleed, and come back through coma and convalescence.

pub(super) mod aid;
mod bleed;
mod coma;
pub(super) mod constitution;
pub(super) mod deaths_door;
mod fall;
mod rest;

use super::{
    Condition, Creature, Rounds, Rules,
    engine::{subject::Subject, time::soonest},
    family::{Cycle, Magic, Reducer},
    model::condition::Standing,
};

pub(super) struct Classic;

impl Reducer for Classic {
    fn has_vitality(&self) -> bool {
        false
    }

    fn has_bleeding(&self) -> bool {
        true
    }

    fn has_coma(&self) -> bool {
        true
    }

    fn condition(&self, who: &Creature, _: &Rules) -> Condition {
        if who.hp > 0 { Condition::Ok } else { Condition::Unconscious }
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        if fall::dies_at_zero(who, rules) { 0 } else { fall::death_at(who, rules) }
    }

    fn least_maximum(&self, _: &Creature) -> i32 {
        1
    }

    fn placed(&self, _: &mut Subject) {}

    fn hurt(&self, subject: &mut Subject, lost: i32) {
        fall::hurt(subject, lost);
    }

    fn healed(&self, subject: &mut Subject, before: i32, magic: Magic) {
        coma::healed(subject, before, magic);
    }

    fn raised(&self, subject: &mut Subject, rest: Option<Rounds>) {
        match rest {
            Some(needs) => subject.who.standing = Standing::Convalescent { needs, rested: Rounds::ZERO },
            None => coma::convalesce(subject, false),
        }
    }

    fn stabilise(&self, subject: &mut Subject) {
        coma::stabilise(subject);
    }

    #[inline]
    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds> {
        let stage = match subject.who.standing {
            Standing::Dying { .. } => Some(bleed::wait(subject)),
            Standing::Coma { until, .. } => Some(until - subject.now),
            Standing::Convalescent { needs, rested } if resting && rested < needs => Some(needs - rested),
            _ => None,
        };
        soonest([subject.who.deaths_door.map(|until| until - subject.now), stage])
    }

    #[inline]
    fn next_healing(&self, subject: &Subject, resting: bool) -> Option<Cycle> {
        rest::next_day(subject.who, resting)
    }

    fn healing_time(&self, _: &Rules, streak: Rounds, span: Rounds, resting: bool) -> Rounds {
        if resting { rest::days_completed(streak, span) } else { Rounds::ZERO }
    }

    #[inline]
    fn count(&self, subject: &mut Subject, span: Rounds, resting: bool) {
        if resting {
            coma::count_rest(subject.who, span);
        }
        if subject.who.is_dying() {
            bleed::count(subject, span);
        }
    }

    #[inline]
    fn end_round(&self, subject: &mut Subject, resting: bool) {
        deaths_door::run_out(subject);
        if subject.who.standing != Standing::Plain {
            bleed::end_round(subject);
            coma::end_stage(subject);
        }
        if resting {
            rest::end_day(subject);
        }
    }
}
