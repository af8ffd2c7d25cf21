//! Deciding how much time passes.

use super::{Result, Table, action};
use crate::rules::{
    Creature, Doom, Event, Length, Marker, NamedRest, Offer, Outcome, Refusal, Roll, Rounds, Seq, Span, State, Vitals,
    apply,
    command::{self, Goal, Until},
    event::{Passed, Rested},
    limits::Text,
};

pub(super) fn passing(state: &State, length: &Span, note: Option<Text>, table: &mut Table) -> Result<Event> {
    let (length, length_roll) = rolled(state, length, None, table.keeps_dice_of.and_then(Event::roll), table)?;
    Ok(Event::Passed(Passed { length, note, length_roll }))
}

pub(super) fn rolled(
    state: &State,
    span: &Span,
    caster_level: Option<i32>,
    old: Option<&Roll>,
    table: &mut Table,
) -> Result<(Length, Option<Roll>)> {
    match span {
        Span::Fixed(length) => Ok((within_limit(state, *length)?, None)),
        Span::Rolled { count, unit } => {
            let dice = count.at(caster_level)?;
            within_limit(state, unit.counting(*dice.range().end()))?;
            let (count, roll) = table.roll_or_keep(&dice, old);
            Ok((unit.counting(count), roll))
        }
    }
}

pub(super) fn rest(state: &State, rest: &command::Rest, table: &mut Table) -> Result<Event> {
    let mut rested = Rested {
        length: Length::exactly(Length::longest(state.rules.month()), &state.rules),
        length_roll: None,
        only: table.ids(state, &rest.only)?,
        except: table.ids(state, &rest.except)?,
        coma: action::coma(state, rest.coma)?,
        note: rest.note.clone(),
        named: match rest.until {
            Until::LongRest => Some(NamedRest::Long),
            Until::After(Span::Fixed(Length::SHORT)) if state.rules.family.offers(Offer::LongRests) => {
                Some(NamedRest::Short)
            }
            Until::After(_) | Until::Reached(_) => None,
        },
    };
    (rested.length, rested.length_roll) = match &rest.until {
        Until::Reached(goal) => (just_long_enough(state, &rested, *goal)?, None),
        Until::LongRest => (long_rest(state, &rested)?, None),
        Until::After(span) => rolled(state, span, None, table.keeps_dice_of.and_then(Event::roll), table)?,
    };
    Ok(Event::Rested(rested))
}

pub(super) fn within_limit(state: &State, length: Length) -> Result<Length> {
    let length = length.settled(&state.rules)?;
    if length.in_rounds(&state.rules) > Length::longest(state.rules.month()) {
        Err(Refusal::SpanTooLong)
    } else {
        Ok(length)
    }
}

/// Those whom a rest without a given length waits for.
fn awaited<'a>(state: &'a State, rest: &Rested) -> Vec<&'a Creature> {
    let mut resting = if rest.only.is_empty() {
        state.roster.party().collect()
    } else {
        state.roster.those(rest.only.iter().copied())
    };
    resting.retain(|who| rest.includes(who.id) && !who.is_dead());
    resting
}

fn long_rest(state: &State, rest: &Rested) -> Result<Length> {
    let waits = awaited(state, rest).into_iter().filter_map(|who| who.family().long_rest_in(state, who));
    Ok(Length::exactly(waits.max().ok_or(Refusal::NobodyCanRest)?, &state.rules))
}

/// Tries the `longest` rest on a copy, and sees when the last of the party reaches the goal.
fn just_long_enough(state: &State, longest: &Rested, goal: Goal) -> Result<Length> {
    let reached: fn(Vitals) -> bool = match goal {
        Goal::Fit => Vitals::can_act,
        Goal::Whole => Vitals::is_whole,
    };
    let is_awaited = |who: &&Creature| !reached(who.vitals(&state.rules));
    let outcome = trial(state, &Event::Rested(longest.clone()));
    let (mut end, mut doomed) = (state.clock, Vec::new());
    for who in awaited(state, longest).into_iter().filter(is_awaited) {
        match outcome
            .effects
            .iter()
            .find(|effect| effect.creature == who.id && (reached(effect.after) || effect.is_death()))
        {
            Some(effect) if effect.is_death() => doomed.push(who.name.to_string()),
            Some(effect) => end = end.max(effect.due_at()),
            None => return Err(Refusal::GoalOutOfReach { name: who.name.to_string(), goal }),
        }
    }
    match end - state.clock {
        Rounds::ZERO if doomed.is_empty() => Err(Refusal::GoalAlreadyMet { goal }),
        Rounds::ZERO => Err(Refusal::WouldNotRecover { names: doomed }),
        span => Ok(Length::exactly(span, &state.rules)),
    }
}

/// It is easy to forget someone on the floor, or poisoned, when the party makes camp.
pub(super) fn unless_someone_dies(state: &State, event: Event, table: &Table) -> Result<Event> {
    if table.confirmed || !state.roster.party().any(|who| who.is_dying() || who.markers.iter().any(Marker::can_kill)) {
        return Ok(event);
    }
    let deaths: Vec<Doom> = trial(state, &event)
        .effects
        .iter()
        .filter(|effect| effect.is_death())
        .filter_map(|effect| {
            let who = state.creature(effect.creature).filter(|who| !who.is_foe())?;
            Some(Doom {
                name: who.name.to_string(),
                rounds: (effect.due_at() - state.clock).0,
                marker: effect.marker().map(|marker| marker.name.to_string()),
            })
        })
        .collect();
    let names =
        Vec::from_iter(state.roster.party().filter(|who| who.death_saves().is_some()).map(|who| who.name.to_string()));
    match () {
        () if !deaths.is_empty() => Err(Refusal::WouldDie { deaths }),
        () if !names.is_empty() => Err(Refusal::SavesOwed { names }),
        () => Ok(event),
    }
}

fn trial(state: &State, event: &Event) -> Outcome {
    let mut outcome = Outcome::default();
    apply(&mut state.clone(), Seq::ZERO, event, &mut outcome);
    outcome
}
