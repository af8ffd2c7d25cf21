//! The slow return of vitality: `cyllian.mend` and `cyllian.large`.

use super::{
    clause,
    settings::{LargeHealing, MendingNeeds, ZeroMends},
    vitality, wound,
};
use crate::rules::{
    Change, Rounds, Rules,
    engine::subject::Subject,
    family::Cycle,
    markers,
    model::settings::{Value, common::MonthDays},
};

fn period(hp: i32, rules: &Rules) -> Rounds {
    match (hp, rules.settings.reading()) {
        (1.., _) | (0, ZeroMends::Weekly) => rules.round().week(),
        _ => rules.month(),
    }
}

pub(super) fn restart(subject: &mut Subject) {
    subject.who.cyllian_mut().mend_left = period(subject.who.hp, subject.rules);
}

pub(super) fn after_magic(subject: &mut Subject, before: i32) {
    let (hp, rules) = (subject.who.hp, subject.rules);
    if period(before, rules) != period(hp, rules) || hp >= vitality(subject.who) {
        restart(subject);
    }
}

pub(super) fn counts(rules: &Rules, resting: bool) -> bool {
    resting || rules.settings.reading::<MendingNeeds>() == MendingNeeds::Time
}

fn is_mending(subject: &Subject, resting: bool) -> bool {
    subject.who.hp < vitality(subject.who) && counts(subject.rules, resting)
}

pub(super) fn wait(subject: &Subject, resting: bool) -> Option<Cycle> {
    is_mending(subject, resting)
        .then(|| Cycle { wait: subject.who.cyllian().mend_left, period: period(subject.who.hp, subject.rules) })
}

pub(super) fn count(subject: &mut Subject, span: Rounds, resting: bool) {
    if is_mending(subject, resting) {
        subject.who.cyllian_mut().mend_left = subject.who.cyllian().mend_left - span;
    }
}

pub(super) fn finish(subject: &mut Subject, resting: bool) {
    if is_mending(subject, resting) && subject.who.cyllian().mend_left == Rounds::ZERO {
        if markers::forbid_rest(subject) {
            return restart(subject);
        }
        subject.effect(Change::Mended, |subject| mend(subject, resting));
    }
}

fn mend(subject: &mut Subject, resting: bool) {
    let (before, rules) = (subject.who.hp, subject.rules);
    if before == 0 {
        subject.turns_on(ZeroMends::SETTING);
    }
    if period(before, rules) != subject.rules.round().week() {
        subject.turns_on(MonthDays::SETTING);
    }
    if !resting || rules.settings.reading::<MendingNeeds>() == MendingNeeds::Rest {
        subject.turns_on(MendingNeeds::SETTING);
    }
    let mut points = 1;
    if subject.who.large {
        subject.cite(clause::LARGE);
        subject.turns_on(LargeHealing::SETTING);
        points = subject.rules.fate.reversed().roll(&subject.reading::<LargeHealing>().0, subject.who);
    }
    subject.who.hp = (before + points).min(vitality(subject.who));
    wound::note_threshold(subject);
    restart(subject);
}
