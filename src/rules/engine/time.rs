//! The passing of time, from one timer straight to the next.

use super::subject::Subject;
use crate::rules::{Change, Length, Outcome, Rounds, State, event::Rested, model::settings::MonthDays};

pub(in crate::rules) fn pass(state: &mut State, length: Length, rest: Option<&Rested>, outcome: &mut Outcome) {
    let month = state.rules.settings.month();
    // No calendar allows a longer span, so only a forged entry is cut.
    let end = state.clock + length.in_rounds(month).min(Length::longest(Rounds::DAY * MonthDays::HIGHEST.get()));
    // Nothing that time does to one creature touches another, so each can live the span alone.
    for who in &mut state.roster {
        let included = rest.filter(|rest| rest.includes(who.id));
        let mut subject = Subject::new(who, &state.rules, state.clock, &mut outcome.effects);
        subject.coma_turns = included.and_then(|rest| rest.coma);
        live(&mut subject, end, included.is_some());
    }
    outcome.effects.sort_by_key(|effect| effect.at);
    state.clock = end;
}

pub(in crate::rules) fn live(subject: &mut Subject, end: Rounds, in_rest: bool) {
    while subject.now < end {
        step(subject, end, in_rest);
    }
}

/// Moves on to the creature's next timer, or to `end` if that comes first.
pub(in crate::rules) fn step(subject: &mut Subject, end: Rounds, in_rest: bool) {
    (subject.who.tending, subject.who.just_fell) = (None, false);
    if subject.who.is_dead() {
        subject.now = end;
        return;
    }
    let resting = in_rest || subject.who.bedrest;
    if !resting {
        subject.who.break_streak();
    }
    let expiry = subject.who.temporary.and_then(|temporary| temporary.until);
    let timer = soonest([subject.family().next_timer(subject, resting), expiry.map(|until| until - subject.now)]);
    // Timers fire when a round ends, even one that a change of rules has made overdue.
    let span = timer.map_or(end - subject.now, |wait| wait.clamp(Rounds::ONE, end - subject.now));
    subject.now += span;
    if resting {
        subject.who.streak += span;
    }
    if expiry.is_some_and(|until| until <= subject.now) {
        subject.effect(Change::TempExpired, |subject| subject.who.temporary = None);
    }
    subject.family().elapse(subject, span, resting);
}

pub(in crate::rules) fn soonest<const N: usize>(waits: [Option<Rounds>; N]) -> Option<Rounds> {
    waits.into_iter().flatten().min()
}
