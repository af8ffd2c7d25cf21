//! The passing of time, from one timer straight to the next.

use super::{Change, Length, Outcome, Rounds, State, case::Case, event::Rested, settings::MonthDays};

pub(super) fn pass(state: &mut State, length: Length, rest: Option<&Rested>, outcome: &mut Outcome) {
    let month = state.rules.settings.month();
    // No calendar allows a longer span, so only a forged entry is cut.
    let end = state.clock + length.in_rounds(month).min(Length::longest(Rounds::DAY * MonthDays::HIGHEST.get()));
    // Nothing that time does to one creature touches another, so each can live the span alone.
    for who in &mut state.roster {
        let included = rest.filter(|rest| rest.includes(who.id));
        let mut case = Case::new(who, &state.rules, state.clock, &mut outcome.effects);
        case.coma_turns = included.and_then(|rest| rest.coma);
        live(&mut case, end, included.is_some());
    }
    outcome.effects.sort_by_key(|effect| effect.at);
    state.clock = end;
}

pub(super) fn live(case: &mut Case, end: Rounds, in_rest: bool) {
    while case.now < end {
        step(case, end, in_rest);
    }
}

/// Moves on to the creature's next timer, or to `end` if that comes first.
pub(super) fn step(case: &mut Case, end: Rounds, in_rest: bool) {
    (case.who.tending, case.who.just_fell) = (None, false);
    if case.who.is_dead() {
        case.now = end;
        return;
    }
    let resting = in_rest || case.who.bedrest;
    if !resting {
        case.who.break_streak();
    }
    let expiry = case.who.temporary.and_then(|temporary| temporary.until);
    let timer = soonest([case.family().next_timer(case, resting), expiry.map(|until| until - case.now)]);
    // Timers fire when a round ends, even one that a change of rules has made overdue.
    let span = timer.map_or(end - case.now, |wait| wait.clamp(Rounds::ONE, end - case.now));
    case.now += span;
    if resting {
        case.who.streak += span;
    }
    if expiry.is_some_and(|until| until <= case.now) {
        case.effect(Change::TempExpired, |case| case.who.temporary = None);
    }
    case.family().elapse(case, span, resting);
}

pub(super) fn soonest<const N: usize>(waits: [Option<Rounds>; N]) -> Option<Rounds> {
    waits.into_iter().flatten().min()
}
