//! The slow return of vitality: `cyllian.mend` and `cyllian.large`.

use super::wound;
use crate::rules::{
    Change, Clause, Rounds, Setting,
    engine::subject::Subject,
    family::Cycle,
    markers,
    model::settings::{MendingNeeds, Settings, ZeroMends},
};

fn period(hp: i32, settings: &Settings) -> Rounds {
    match (hp, settings.zero_mends) {
        (1.., _) | (0, ZeroMends::Weekly) => Rounds::WEEK,
        _ => settings.month(),
    }
}

pub(super) fn restart(subject: &mut Subject) {
    subject.who.recovery.mend_left = period(subject.who.hp, subject.settings());
}

pub(super) fn after_magic(subject: &mut Subject, before: i32) {
    let (hp, settings) = (subject.who.hp, subject.settings());
    if period(before, settings) != period(hp, settings) || hp >= subject.who.vitality() {
        restart(subject);
    }
}

pub(super) fn counts(settings: &Settings, resting: bool) -> bool {
    resting || settings.mending_needs == MendingNeeds::Time
}

fn is_mending(subject: &Subject, resting: bool) -> bool {
    subject.who.hp < subject.who.vitality() && counts(subject.settings(), resting)
}

pub(super) fn wait(subject: &Subject, resting: bool) -> Option<Cycle> {
    is_mending(subject, resting)
        .then(|| Cycle { wait: subject.who.recovery.mend_left, period: period(subject.who.hp, subject.settings()) })
}

pub(super) fn count(subject: &mut Subject, span: Rounds, resting: bool) {
    if is_mending(subject, resting) {
        subject.who.recovery.mend_left = subject.who.recovery.mend_left - span;
    }
}

pub(super) fn finish(subject: &mut Subject, resting: bool) {
    if is_mending(subject, resting) && subject.who.recovery.mend_left == Rounds::ZERO {
        if markers::forbid_rest(subject) {
            return restart(subject);
        }
        subject.effect(Change::Mended, |subject| mend(subject, resting));
    }
}

fn mend(subject: &mut Subject, resting: bool) {
    let (before, settings) = (subject.who.hp, subject.settings());
    if before == 0 {
        subject.turns_on(Setting::ZeroMends);
    }
    if period(before, settings) != Rounds::WEEK {
        subject.turns_on(Setting::MonthDays);
    }
    if !resting || settings.mending_needs == MendingNeeds::Rest {
        subject.turns_on(Setting::MendingNeeds);
    }
    let mut points = 1;
    if subject.who.large {
        subject.cite(Clause::Large);
        subject.turns_on(Setting::LargeHealing);
        points = subject.rules.fate.reversed().roll(&settings.large_healing.0, subject.who);
    }
    subject.who.hp = (before + points).min(subject.who.vitality());
    wound::note_threshold(subject);
    restart(subject);
}
