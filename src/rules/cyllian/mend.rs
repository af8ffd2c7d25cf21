//! The slow return of vitality: `cyllian.mend` and `cyllian.large`.

use super::wound;
use crate::rules::{
    Change, Clause, Rounds, Setting,
    case::Case,
    settings::{MendingNeeds, Settings, ZeroMends},
};

fn period(hp: i32, settings: &Settings) -> Rounds {
    match (hp, settings.zero_mends) {
        (1.., _) | (0, ZeroMends::Weekly) => Rounds::WEEK,
        _ => settings.month(),
    }
}

pub(super) fn restart(case: &mut Case) {
    case.who.recovery.mend_left = period(case.who.hp, case.settings());
}

pub(super) fn after_magic(case: &mut Case, before: i32) {
    let (hp, settings) = (case.who.hp, case.settings());
    if period(before, settings) != period(hp, settings) || hp >= case.who.vitality() {
        restart(case);
    }
}

fn is_mending(case: &Case, resting: bool) -> bool {
    case.who.hp < case.who.vitality() && (resting || case.settings().mending_needs == MendingNeeds::Time)
}

pub(super) fn wait(case: &Case, resting: bool) -> Option<Rounds> {
    is_mending(case, resting).then_some(case.who.recovery.mend_left)
}

pub(super) fn count(case: &mut Case, span: Rounds, resting: bool) {
    if !is_mending(case, resting) {
        return;
    }
    case.who.recovery.mend_left = case.who.recovery.mend_left - span;
    if case.who.recovery.mend_left == Rounds::ZERO {
        case.effect(Change::Mended, |case| mend(case, resting));
    }
}

fn mend(case: &mut Case, resting: bool) {
    let (before, settings) = (case.who.hp, case.settings());
    if before == 0 {
        case.turns_on(Setting::ZeroMends);
    }
    if period(before, settings) != Rounds::WEEK {
        case.turns_on(Setting::MonthDays);
    }
    if !resting || settings.mending_needs == MendingNeeds::Rest {
        case.turns_on(Setting::MendingNeeds);
    }
    let mut points = 1;
    if case.who.large {
        case.cite(Clause::Large);
        case.turns_on(Setting::LargeHealing);
        points = case.rules.fate.roll(&settings.large_healing.0, case.who);
    }
    case.who.hp = (before + points).min(case.who.vitality());
    wound::note_threshold(case);
    restart(case);
}
