//! House-ruled first edition: the fallen bleed, and come back through coma and convalescence.

pub(super) mod aid;
mod bleed;
mod coma;
mod constitution;
pub(super) mod deaths_door;
mod fall;
mod rest;

use super::{
    Condition, Creature, Rounds, Rules,
    case::Case,
    condition::Standing,
    family::{Magic, Reducer},
    time::soonest,
};

pub(super) struct Classic;

impl Reducer for Classic {
    fn condition(&self, who: &Creature, _: &Rules) -> Condition {
        if who.hp > 0 { Condition::Ok } else { Condition::Unconscious }
    }

    fn death_line(&self, who: &Creature, rules: &Rules) -> i32 {
        if fall::dies_at_zero(who, rules) { 0 } else { fall::death_at(who, rules) }
    }

    fn least_maximum(&self, _: &Creature) -> i32 {
        1
    }

    fn placed(&self, _: &mut Case) {}

    fn hurt(&self, case: &mut Case, lost: i32) {
        fall::hurt(case, lost);
    }

    fn healed(&self, case: &mut Case, before: i32, magic: Magic) {
        coma::healed(case, before, magic);
    }

    fn raised(&self, case: &mut Case) {
        coma::convalesce(case, false);
    }

    fn next_timer(&self, case: &Case, resting: bool) -> Option<Rounds> {
        let stage = match case.who.standing {
            Standing::Dying { .. } => Some(Rounds::ONE),
            Standing::Coma { until, .. } => Some(until - case.now),
            Standing::Convalescent { needs, rested } if resting && rested < needs => Some(needs - rested),
            _ => None,
        };
        soonest([case.who.deaths_door.map(|until| until - case.now), stage, rest::next_day(case.who, resting)])
    }

    fn elapse(&self, case: &mut Case, span: Rounds, resting: bool) {
        if resting {
            coma::count_rest(case.who, span);
        }
        deaths_door::run_out(case);
        bleed::end_round(case);
        coma::end_stage(case);
        if resting {
            rest::end_day(case);
        }
    }
}
