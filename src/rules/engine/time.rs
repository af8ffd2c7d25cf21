//! The passing of time, from one timer straight to the next.

use super::{order, subject::Subject};
use crate::rules::{
    Block, Change, Creature, Length, Outcome, Rounds, State, event::Rested, family::Reducer, markers,
    model::settings::common::MonthDays, subdual,
};

pub(in crate::rules) fn pass(state: &mut State, length: Length, rest: Option<&Rested>, outcome: &mut Outcome) {
    let longest_month = state.rules.round().day() * MonthDays::HIGHEST.get();
    // No calendar allows a longer span, so only a forged entry is cut.
    let end = state.clock + length.in_rounds(&state.rules).min(Length::longest(longest_month));
    order::finish_round(state, outcome);
    state.pass_for_those_set_aside(end - state.clock, rest.is_some_and(|rest| rest.only.is_empty()));
    // Nothing that time does to one creature touches another, so each can live the span alone.
    for who in state.roster.active_mut() {
        let included = rest.filter(|rest| rest.includes(who.id));
        let mut subject = Subject::new(who, &state.rules, state.clock, &mut outcome.effects);
        (subject.coma_turns, subject.order) = (included.and_then(|rest| rest.coma), Some(&state.order));
        subject.named_rest = included.and_then(|rest| rest.named).map(|name| (name, end));
        live(&mut subject, end, included.is_some());
    }
    outcome.effects.sort_by_key(|effect| effect.at);
    state.clock = end;
}

pub(in crate::rules) fn live(subject: &mut Subject, end: Rounds, in_rest: bool) {
    subject.family().live(subject, end, in_rest);
}

/// Moves on to the creature's next timer, or to `end` if that comes first.
#[inline]
pub(in crate::rules) fn step(family: &(impl Reducer + ?Sized), subject: &mut Subject, end: Rounds, in_rest: bool) {
    if !subject.who.markers.is_empty() {
        markers::turn::play_round(subject);
    }
    subject.who.just_fell = false;
    family.leave_round(subject.who);
    if subject.who.is_dead() {
        subject.now = end;
        return;
    }
    let resting = in_rest || subject.who.bedrest;
    if !resting {
        subject.interrupt(Creature::break_streak);
    }
    let span = wait(family, subject, end - subject.now, resting);
    subject.now += span;
    if resting {
        subject.who.streak += span;
    }
    family.count(subject, span, resting);
    subject.a_round_ago(|subject| subdual::fade(subject, span - Rounds::ONE));

    if !subject.who.markers.is_empty() {
        markers::end_span(subject, span);
    }
    if subject.who.is_dead() {
        return;
    }
    if subject.who.temporary.and_then(|temporary| temporary.until).is_some_and(|until| until <= subject.now) {
        subject.effect(Change::TempExpired, |subject| subject.who.temporary = None);
    }
    subdual::fade(subject, Rounds::ONE);
    family.end_round(subject, resting);
}

/// How far the next step goes, with `left` to go in all.
#[inline]
fn wait(family: &(impl Reducer + ?Sized), subject: &Subject, left: Rounds, resting: bool) -> Rounds {
    let expiry = subject.who.temporary.and_then(|temporary| temporary.until).map(|until| until - subject.now);
    let timers = [family.next_timer(subject, resting), expiry, markers::wait(subject), subdual::wait(subject)];
    // Timers fire when a round ends, even one that a change of rules has made overdue.
    let limit = soonest(timers).map_or(left, |wait| wait.clamp(Rounds::ONE, left));
    let Some(healing) = family.next_healing(subject, resting) else { return limit };
    let first = healing.wait.clamp(Rounds::ONE, limit);
    // Healing that is lost changes nothing, so every time that it falls due is passed in one step.
    let lost = subject.who.blocker(Block::Rest).map_or(0, |_| (limit - first) / healing.period);
    first + Rounds(healing.period.0 * lost)
}

pub(in crate::rules) fn soonest<const N: usize>(waits: [Option<Rounds>; N]) -> Option<Rounds> {
    waits.into_iter().fold(None, |a, b| a.zip(b).map(|(a, b): (Rounds, _)| a.min(b)).or(a).or(b))
}
