//! Deciding what is marked and unmarked.

use super::{Among, Result, Table, action, span};
use crate::rules::{
    CreatureId, Event, Flaw, Formula, Marking, Name, Refusal, Roll, Span, State, Who,
    command::Deed,
    event::{Mark, Marked, Unmarked},
};

pub(super) fn mark(
    state: &State,
    marking: &Marking,
    of: Option<&Who>,
    deed: &Deed,
    caster_level: Option<i32>,
    table: &mut Table,
) -> Result<Event> {
    // `mark Ann Bob`, with the marker forgotten, would put Bob on Ann.
    if let Some(namesake) = state.roster.named(marking.name.key()) {
        return Err(Refusal::MarkerIsCreature { name: namesake.name.to_string() });
    }
    let old = if let Some(Event::Marked(old)) = table.keeps_dice_of { old.marker.length_roll.as_ref() } else { None };
    let deed = action::deed(state, deed, table)?;
    let caster_level = caster_level.or(deed.cause.by.and_then(|by| state.creature(by)).map(|by| by.rank()));
    if of.is_some() && marking.on.is_none() {
        return Err(Refusal::FlawedMarker { flaw: Flaw::TurnWithoutMoment });
    }
    let of = of.map(|of| table.one(state, of)).transpose()?.map(|who| who.id);
    Ok(Event::Marked(Marked {
        targets: deed.targets,
        marker: Mark { of, ..rolled(state, marking, caster_level, old, table)? }.into(),
        cause: deed.cause,
    }))
}

pub(super) fn rolled(
    state: &State,
    marking: &Marking,
    caster_level: Option<i32>,
    old: Option<&Roll>,
    table: &mut Table,
) -> Result<Mark> {
    marking.check()?;
    let Marking {
        name,
        length,
        helpless,
        fatal,
        mut blocks,
        secret,
        damage,
        burns,
        heal,
        every,
        after,
        kind,
        resists,
        immune,
        vulnerable,
        on,
    } = marking.clone();
    if name.look().is_empty() {
        return Err(Refusal::InvisibleName);
    }
    let mut roll = |span: Option<Span>, old| {
        span.map(|span| span::rolled(state, &span, caster_level, old, table)).transpose().map(Option::unzip)
    };
    let ((length, length_roll), (every, _), (after, _)) = (roll(length, old)?, roll(every, None)?, roll(after, None)?);
    let is_helpless_by_name = state.rules.family.helpless().any(|own| own == name.key().replace("yzed", "ysed"));
    let amount = |amount: Option<Formula>| amount.map(|amount| amount.at(caster_level)).transpose();
    let (helpless, damage, heal) = (helpless || is_helpless_by_name, amount(damage)?, amount(heal)?);
    blocks.sort();
    blocks.dedup();
    Ok(Mark {
        name,
        length,
        length_roll: length_roll.flatten(),
        helpless,
        fatal,
        blocks,
        secret,
        damage,
        burns,
        heal,
        every,
        after,
        kind,
        resists,
        immune,
        vulnerable,
        on,
        of: None,
    })
}

/// The start of a marker's name is enough, and of several targets only its bearers are meant.
pub(super) fn unmark(state: &State, typed: &Name, deed: &Deed, table: &mut Table) -> Result<Event> {
    let mut targets = table.targets(state, &deed.targets, Among::Living)?;
    let borne =
        targets.iter().filter_map(|id| state.creature(*id)).flat_map(|who| &who.markers).map(|marker| &marker.name);
    let mut names: Vec<&Name> = borne.collect();
    names.sort_by_key(|name| name.key());
    names.dedup_by_key(|name| name.key());
    let started: Vec<_> = names.iter().filter(|name| name.key().starts_with(typed.key())).collect();
    let marker = match started[..] {
        [first, ..] if started.len() == 1 || first.key() == typed.key() => Name::clone(first),
        _ => {
            return Err(Refusal::UnknownMarker {
                typed: typed.to_string(),
                borne: names.iter().map(ToString::to_string).collect(),
            });
        }
    };
    let borne_by = |id: &CreatureId| state.creature(*id)?.marker(marker.key());
    targets.retain(|id| borne_by(id).is_some());
    let secret = targets.iter().filter_map(borne_by).any(|marker| marker.secret);
    Ok(Event::Unmarked(Unmarked { targets, marker, secret, cause: action::cause(state, &deed.cause, table)? }))
}
