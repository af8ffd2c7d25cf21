//! Natural healing: `classic.rest-day`, `classic.con-penalty`, `classic.con-bonus` and `classic.four-weeks`.

use super::{
    clause, coma, constitution,
    settings::{ConBonus, ConPenalty, DailyHealing, FourWeeks},
};
use crate::rules::{Change, Rounds, Rules, engine::subject::Subject, family::Cycle, markers, model::settings::Value};

const FOUR_WEEKS: u64 = 28;

pub(super) fn next_day(subject: &Subject, resting: bool) -> Option<Cycle> {
    (resting && subject.who.is_hurt()).then(|| {
        let day = subject.rules.round().day();
        Cycle { wait: day - subject.who.streak % day, period: day }
    })
}

/// The days of rest that `span` completes. Part of a day counts for nothing, since the streak may yet be broken.
pub(super) fn days_completed(rules: &Rules, streak: Rounds, span: Rounds) -> Rounds {
    let day = rules.round().day();
    let rested = streak % day + span;
    rested - rested % day
}

pub(super) fn end_day(subject: &mut Subject) {
    let day = subject.rules.round().day();
    let is_days_end = subject.who.streak > Rounds::ZERO && subject.who.streak % day == Rounds::ZERO;
    if !is_days_end || !subject.who.is_hurt() || subject.who.is_dead() || markers::forbid_rest(subject) {
        return;
    }
    subject.effect(Change::Rested, |subject| {
        let before = subject.who.hp;
        let points = healing(subject, subject.who.streak / day);
        subject.who.gain(points);
        if before <= 0 {
            subject.by_project_ruling();
        }
        coma::risen(subject, before);
    });
}

/// What `day` of the streak heals. The first day is 1.
fn healing(subject: &mut Subject, day: u64) -> i32 {
    if day >= FOUR_WEEKS {
        subject.turns_on(FourWeeks::SETTING);
        if subject.reading::<FourWeeks>() == FourWeeks::Yes {
            subject.cite(clause::FOUR_WEEKS);
            return subject.who.max_hp - subject.who.hp;
        }
    }
    let base = match subject.reading::<DailyHealing>() {
        DailyHealing::Level => subject.who.rank(),
        DailyHealing::One => 1,
        DailyHealing::Dice(dice) => subject.rules.fate.reversed().roll(&dice, subject.who),
    };
    let points = match constitution::modifier(subject.who) {
        0 => base,
        penalty @ ..0 => with_penalty(subject, day, base, -penalty),
        bonus => base + with_bonus(subject, day, bonus),
    };
    if points > 0 && (subject.who.level > 1 || base > 1) {
        subject.turns_on(DailyHealing::SETTING);
    }
    points
}

fn with_penalty(subject: &mut Subject, day: u64, base: i32, penalty: i32) -> i32 {
    let first_week = day <= 7;
    let is_lost_day = (day - 1) % 7 < u64::from(penalty.unsigned_abs());
    let points = match subject.reading::<ConPenalty>() {
        ConPenalty::None => base,
        reading if is_lost_day && (first_week || reading == ConPenalty::Weekly) => {
            subject.by_project_ruling();
            0
        }
        ConPenalty::Daily if !first_week => (base - penalty).max(0),
        _ => base,
    };
    if !first_week || is_lost_day {
        subject.turns_on(ConPenalty::SETTING);
    }
    if points < base {
        subject.cite(clause::CON_PENALTY);
    }
    points
}

fn with_bonus(subject: &mut Subject, day: u64, bonus: i32) -> i32 {
    if day >= 8 {
        subject.turns_on(ConBonus::SETTING);
    }
    match (subject.reading::<ConBonus>(), day) {
        (ConBonus::Daily, 8..) | (ConBonus::Weekly, 14 | 21) | (ConBonus::Once, 8) => {
            subject.cite(clause::CON_BONUS);
            bonus
        }
        _ => 0,
    }
}
