//! Deciding how much time passes.

use super::{Table, action, ids};
use crate::{
    english::{count, list, quoted},
    error::{Error, Result},
    rules::{
        Change, Creature, Event, Length, Outcome, Rounds, Seq, State, Vitals, apply, command,
        command::Goal,
        event::{Passed, Rested},
    },
};

pub(super) fn round(state: &State, round: &command::Round) -> Result<Event> {
    if !round.count.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Error::usage(format!("{} is not a number of rounds", quoted(&round.count)))
            .try_this("give a whole number from 1; `pass` takes other units, and `undo` goes back"));
    }
    let length = length(state, &[format!("{} rounds", round.count)])?;
    Ok(Event::Passed(Passed { length, note: round.remark.note.clone() }))
}

pub(super) fn pass(state: &State, pass: &command::Pass, table: &Table) -> Result<Event> {
    let event = Event::Passed(Passed { length: length(state, &pass.length)?, note: pass.remark.note.clone() });
    unless_someone_bleeds_out(state, event, table)
}

pub(super) fn rest(state: &State, rest: &command::Rest, table: &Table) -> Result<Event> {
    let mut rested = Rested {
        length: Length::exactly(Length::longest(state.rules.settings.month())),
        only: ids(state, &rest.only)?,
        except: ids(state, &rest.except)?,
        coma: action::coma(state, &rest.coma)?,
        note: rest.remark.note.clone(),
    };
    rested.length = match rest.until {
        Some(goal) => just_long_enough(state, &rested, goal)?,
        None => length(state, &rest.length)?,
    };
    unless_someone_bleeds_out(state, Event::Rested(rested), table)
}

pub(super) fn length(state: &State, words: &[String]) -> Result<Length> {
    words.join(" ").parse::<Length>()?.within_limit(state.rules.settings.month())
}

/// Tries the `longest` rest on a copy, and sees when the last of the party reaches the goal.
fn just_long_enough(state: &State, longest: &Rested, goal: Goal) -> Result<Length> {
    let (reached, word): (fn(Vitals) -> bool, _) = match goal {
        Goal::Fit => (|vitals| vitals.condition.can_act(), "able to act"),
        Goal::Whole => (Vitals::is_whole, "whole"),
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
            Some(effect) if effect.is_death() => doomed.push(&who.name),
            Some(effect) => end = end.max(effect.at),
            None => return Err(Error::refused(format!("no rest within the limit would make {} {word}", who.name))),
        }
    }
    match end - state.clock {
        Rounds::ZERO if doomed.is_empty() => Err(Error::refused(format!("everyone who would rest is already {word}"))
            .try_this("give a length to rest anyway")),
        Rounds::ZERO => Err(Error::refused(format!("{} would bleed to death, not recover", list(doomed, "and")))
            .try_this("`aid` or a cure comes first")),
        span => Ok(Length::exactly(span)),
    }
}

/// It is easy to forget someone on the floor when the party makes camp.
fn unless_someone_bleeds_out(state: &State, event: Event, table: &Table) -> Result<Event> {
    if table.confirmed || !state.roster.iter().any(|who| who.is_dying() && !who.is_monster()) {
        return Ok(event);
    }
    let deaths: Vec<String> = trial(state, &event)
        .effects
        .iter()
        .filter(|effect| effect.change == Change::Bled && effect.is_death())
        .filter_map(|effect| {
            let who = state.creature(effect.creature).filter(|who| !who.is_monster())?;
            Some(format!("{} would bleed to death in {}", who.name, count((effect.at - state.clock).0, "round")))
        })
        .collect();
    if deaths.is_empty() {
        return Ok(event);
    }
    Err(Error::unconfirmed(deaths.join("; ")).try_this("`aid` or a cure comes first, or add --yes to let it happen"))
}

fn trial(state: &State, event: &Event) -> Outcome {
    let mut outcome = Outcome::default();
    apply(&mut state.clone(), Seq::ZERO, event, &mut outcome);
    outcome
}
