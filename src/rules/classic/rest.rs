//! Natural healing: `classic.rest-day`, `classic.con-penalty`, `classic.con-bonus` and `classic.four-weeks`.

use super::{coma, constitution};
use crate::rules::{
    Change, Clause, Creature, Rounds, Setting,
    case::Case,
    settings::{ConBonus, ConPenalty, DailyHealing},
};

const FOUR_WEEKS: u64 = 28;

pub(super) fn next_day(who: &Creature, resting: bool) -> Option<Rounds> {
    (resting && who.is_hurt()).then(|| Rounds::DAY - who.streak.into_day())
}

pub(super) fn end_day(case: &mut Case) {
    if case.who.streak.into_day() != Rounds::ZERO || !case.who.is_hurt() || case.who.is_dead() {
        return;
    }
    case.effect(Change::Rested, |case| {
        let before = case.who.hp;
        let points = healing(case, case.who.streak.whole_days());
        case.who.gain(points);
        if before <= 0 {
            case.by_project_ruling();
        }
        coma::risen(case, before);
    });
}

/// What `day` of the streak heals. The first day is 1.
fn healing(case: &mut Case, day: u64) -> i32 {
    if day >= FOUR_WEEKS {
        case.cite(Clause::FourWeeks);
        return case.who.max_hp - case.who.hp;
    }
    let base = match case.settings().daily_healing {
        DailyHealing::Level => case.who.level,
        DailyHealing::One => 1,
    };
    let points = match constitution::modifier(case.who) {
        0 => base,
        penalty @ ..0 => with_penalty(case, day, base, -penalty),
        bonus => base + with_bonus(case, day, bonus),
    };
    if points > 0 && case.who.level > 1 {
        case.turns_on(Setting::DailyHealing);
    }
    points
}

fn with_penalty(case: &mut Case, day: u64, base: i32, penalty: i32) -> i32 {
    let first_week = day <= 7;
    let is_lost_day = (day - 1) % 7 < u64::from(penalty.unsigned_abs());
    let points = match case.settings().con_penalty {
        reading if is_lost_day && (first_week || reading == ConPenalty::Weekly) => {
            case.by_project_ruling();
            0
        }
        ConPenalty::Daily if !first_week => (base - penalty).max(0),
        _ => base,
    };
    if !first_week {
        case.turns_on(Setting::ConPenalty);
    }
    if points < base {
        case.cite(Clause::ConPenalty);
    }
    points
}

fn with_bonus(case: &mut Case, day: u64, bonus: i32) -> i32 {
    if day >= 8 {
        case.turns_on(Setting::ConBonus);
    }
    match (case.settings().con_bonus, day) {
        (ConBonus::Daily, 8..) | (ConBonus::Weekly, 14 | 21) | (ConBonus::Once, 8) => {
            case.cite(Clause::ConBonus);
            bonus
        }
        _ => 0,
    }
}
