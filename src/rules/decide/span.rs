//! Deciding how much time passes.

use super::{Result, Table, action, ids};
use crate::rules::{
    Change, Creature, Doom, Event, Length, Outcome, Refusal, Rounds, Seq, State, Vitals, apply,
    command::{self, Goal, Until},
    event::{Passed, Rested},
    limits::Text,
};

pub(super) fn passing(state: &State, length: Length, note: Option<Text>) -> Result<Event> {
    Ok(Event::Passed(Passed { length: within_limit(state, length)?, note }))
}

pub(super) fn rest(state: &State, rest: &command::Rest) -> Result<Event> {
    let mut rested = Rested {
        length: Length::exactly(Length::longest(state.rules.settings.month())),
        only: ids(state, &rest.only)?,
        except: ids(state, &rest.except)?,
        coma: action::coma(state, rest.coma)?,
        note: rest.note.clone(),
    };
    rested.length = match rest.until {
        Until::Reached(goal) => just_long_enough(state, &rested, goal)?,
        Until::After(length) => within_limit(state, length)?,
    };
    Ok(Event::Rested(rested))
}

pub(super) fn within_limit(state: &State, length: Length) -> Result<Length> {
    let month = state.rules.settings.month();
    if length.in_rounds(month) > Length::longest(month) { Err(Refusal::SpanTooLong) } else { Ok(length) }
}

/// Tries the `longest` rest on a copy, and sees when the last of the party reaches the goal.
fn just_long_enough(state: &State, longest: &Rested, goal: Goal) -> Result<Length> {
    let reached: fn(Vitals) -> bool = match goal {
        Goal::Fit => |vitals| vitals.condition.can_act(),
        Goal::Whole => Vitals::is_whole,
    };
    let is_awaited = |who: &&Creature| {
        let counts = !who.is_monster() || !longest.only.is_empty();
        counts && longest.includes(who.id) && !who.is_dead() && !reached(who.vitals(&state.rules))
    };
    let outcome = trial(state, &Event::Rested(longest.clone()));
    let (mut end, mut doomed) = (state.clock, Vec::new());
    for who in state.roster.iter().filter(is_awaited) {
        match outcome
            .effects
            .iter()
            .find(|effect| effect.creature == who.id && (reached(effect.after) || effect.is_death()))
        {
            Some(effect) if effect.is_death() => doomed.push(who.name.to_string()),
            Some(effect) => end = end.max(effect.at),
            None => return Err(Refusal::GoalOutOfReach { name: who.name.to_string(), goal }),
        }
    }
    match end - state.clock {
        Rounds::ZERO if doomed.is_empty() => Err(Refusal::GoalAlreadyMet { goal }),
        Rounds::ZERO => Err(Refusal::WouldNotRecover { names: doomed }),
        span => Ok(Length::exactly(span)),
    }
}

/// It is easy to forget someone on the floor when the party makes camp.
pub(super) fn unless_someone_dies(state: &State, event: Event, table: &Table) -> Result<Event> {
    if table.confirmed || !state.roster.iter().any(|who| who.is_dying() && !who.is_monster()) {
        return Ok(event);
    }
    let deaths: Vec<Doom> = trial(state, &event)
        .effects
        .iter()
        .filter(|effect| effect.change == Change::Bled && effect.is_death())
        .filter_map(|effect| {
            let who = state.creature(effect.creature).filter(|who| !who.is_monster())?;
            Some(Doom { name: who.name.to_string(), rounds: (effect.at - state.clock).0 })
        })
        .collect();
    if deaths.is_empty() { Ok(event) } else { Err(Refusal::WouldDie { deaths }) }
}

fn trial(state: &State, event: &Event) -> Outcome {
    let mut outcome = Outcome::default();
    apply(&mut state.clone(), Seq::ZERO, event, &mut outcome);
    outcome
}
