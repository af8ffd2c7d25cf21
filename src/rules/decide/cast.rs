//! Deciding which spell is meant, and what casting it records.

use std::collections::BTreeMap;

use super::{Among, Result, Table, action, marking, offers};
use crate::{
    english::nearest,
    rules::{
        CreatureId, Definition, Dice, Event, Formula, Marking, Offer, Preset, Refusal, Roll, Span, Spell, State, Who,
        Work,
        command::{Cast, Cause, Damage, Deed, Heal, Temp},
        event,
        input::spell::letters,
        limits::Amount,
    },
};

pub(super) fn cast(state: &State, cast: &Cast, table: &mut Table) -> Result<Event> {
    let key = meant(&cast.spell, state.rules.preset, table.spells)?;
    let own = table.spells.iter().find(|spell| spell.key() == key);
    match (own, Spell::called(&key)) {
        (Some(Definition { name, work: Some(work) }), _) => defined(state, name.as_str(), work, cast, table),
        (_, Some(spell)) => built_in(state, spell, cast, table),
        (_, None) => Err(Refusal::UnknownSpell { typed: cast.spell.clone(), nearest: None }),
    }
}

/// The key of the spell that has the name `typed`, or else of the only one with a name that starts so.
fn meant(typed: &str, preset: Preset, own: &[Definition]) -> Result<String> {
    let key = Spell::key_of(typed);
    let known = Spell::called(typed);
    if preset.built_in_spells().any(|spell| Some(spell) == known) || own.iter().any(|spell| spell.key() == key) {
        return Ok(key);
    }
    let built_in =
        preset.built_in_spells().flat_map(|spell| spell.names().iter().map(move |name| (*name, spell.name())));
    // The whole name of another preset's spell, such as heal, is never the start of healing potion.
    let names =
        built_in.filter(|_| known.is_none()).chain(own.iter().map(|spell| (spell.name.as_str(), spell.name.as_str())));
    let started = names.clone().filter(|(name, _)| key.chars().count() > 2 && letters(name).starts_with(&key));
    let mut started: BTreeMap<_, _> = started.map(|(_, spell)| (Spell::key_of(spell), spell.to_owned())).collect();
    match started.len() {
        0 if known.is_some() => Ok(key),
        0 => Err(Refusal::UnknownSpell {
            typed: typed.into(),
            nearest: nearest(typed, names.map(|(_, spell)| spell)).map(String::from),
        }),
        1 => Ok(started.pop_first().unwrap_or_default().0),
        _ => Err(Refusal::AmbiguousSpell { typed: typed.into(), candidates: started.into_values().collect() }),
    }
}

fn built_in(state: &State, spell: Spell, cast: &Cast, table: &mut Table) -> Result<Event> {
    // Where nobody is ever dying, the target's obstacle says better why death's door is refused.
    let is_left_to_obstacle = spell == Spell::DeathsDoor && !state.rules.family.offers(Offer::Aid);
    if state.rules.preset.built_in_spells().all(|own| own != spell) && !is_left_to_obstacle {
        return Err(offers::lacking(state, &format!("spell called {spell}, unless you define one")));
    }
    nobody_saves(spell.name(), cast)?;
    let (target, cause) = (single_target(state, spell.name(), cast, table)?, action::cause(state, &cast.cause, table)?);
    let kept = if let Some(Event::Cast(old)) = table.keeps_dice_of
        && old.spell == spell
    {
        old.total.map(|total| (total, old.roll.clone()))
    } else {
        None
    };
    let (total, roll) = match (state.rules.preset.dice_of(spell), cast.roll) {
        (Some(dice), Some(total)) => {
            can_give(spell.name(), &dice, total)?;
            (Some(total), Some(Roll { dice: dice.to_string().into(), faces: Box::default() }))
        }
        (Some(dice), None) => {
            let (total, roll) = kept.unwrap_or_else(|| {
                let (total, roll) = table.roll(&dice);
                (Amount::clamped(total), roll)
            });
            (Some(total), roll)
        }
        (None, None) if spell.needs_roll() => return Err(Refusal::RollNeeded { spell: spell.to_string() }),
        (None, total) if spell.needs_roll() => (total, None),
        (None, Some(_)) => return Err(Refusal::SpellRollsNoDice { spell: spell.to_string() }),
        (None, None) if spell.goes_by_caster_level() && cast.caster_level.is_none() && cause.by.is_none() => {
            return Err(Refusal::CasterLevelNeeded { spell: spell.to_string() });
        }
        (None, None) => (None, None),
    };
    let coma = action::coma(state, cast.coma)?;
    Ok(Event::Cast(event::Cast { spell, target, total, roll, caster_level: cast.caster_level, coma, cause }))
}

/// An ordinary entry with the spell as its source, so that no later definition can change it.
fn defined(state: &State, spell: &str, work: &Work, cast: &Cast, table: &mut Table) -> Result<Event> {
    let caster = cast.cause.by.as_ref().map(|by| table.one(state, by)).transpose()?;
    let level = cast.caster_level.map(|level| level.get()).or(caster.map(|caster| caster.rank()));
    let source = cast.cause.source.as_ref().map_or(spell.into(), |source| format!("{spell}, {source}"));
    let (targets, cause) = (
        cast.targets.clone(),
        Cause { source: source.parse().ok().or(cast.cause.source.clone()), ..cast.cause.clone() },
    );
    let thrown = |amount: &Formula| match (amount.at(level)?, cast.roll) {
        (dice, None) => Ok(dice),
        (dice, Some(_)) if dice.sides().is_empty() => Err(Refusal::SpellRollsNoDice { spell: spell.into() }),
        (dice, Some(total)) => can_give(spell, &dice, total).map(|()| total.into()),
    };
    if !matches!(work, Work::Damage { .. }) {
        nobody_saves(spell, cast)?;
    }
    let event = match work {
        Work::Heal { amount } => thrown(amount)
            .and_then(|amount| action::heal(state, &Heal { targets, amount, coma: cast.coma, cause }, table)),
        &Work::Damage { ref amount, burns, subdual, kind } => thrown(amount).and_then(|amount| {
            let (half, resisted) = (cast.half.clone(), cast.resisted.clone());
            action::damage(
                state,
                &Damage { half, resisted, burns, subdual, kind, ..Damage::plain(targets, amount, cause) },
                table,
            )
        }),
        Work::Temp { amount, length } => thrown(amount).and_then(|amount| {
            let who = Who::Id(single_target(state, spell, cast, table)?.0);
            action::temp(state, &Temp { who, amount, length: length.clone(), cause }, level, table)
        }),
        Work::Mark(marking) => match (&marking.length, cast.roll) {
            (length, None) => Ok(length.clone()),
            (Some(Span::Rolled { count, unit }), Some(total)) => {
                thrown(count).map(|_| Some(unit.counting(total.get()).into()))
            }
            (_, Some(_)) => Err(Refusal::SpellRollsNoDice { spell: spell.into() }),
        }
        .and_then(|length| {
            marking::mark(
                state,
                &Marking { length, ..Marking::clone(marking) },
                None,
                &Deed { targets, cause },
                level,
                table,
            )
        }),
    };
    event.map_err(|refusal| match refusal {
        Refusal::CasterLevelNeeded { .. } => Refusal::CasterLevelNeeded { spell: spell.into() },
        refusal => refusal,
    })
}

fn single_target(state: &State, spell: &str, cast: &Cast, table: &mut Table) -> Result<CreatureId> {
    match (&table.targets(state, &cast.targets, Among::Living)?[..], &cast.targets.named[..]) {
        ([only], _) => Ok(*only),
        (_, [wildcard]) => {
            Err(state.find_one(wildcard, Among::Living).err().unwrap_or(Refusal::OneTargetOnly { spell: spell.into() }))
        }
        _ => Err(Refusal::OneTargetOnly { spell: spell.into() }),
    }
}

fn nobody_saves(spell: &str, cast: &Cast) -> Result<()> {
    if cast.half.is_empty() && cast.resisted.is_empty() {
        Ok(())
    } else {
        Err(Refusal::NothingToHalve { spell: spell.into() })
    }
}

fn can_give(spell: &str, dice: &Dice, total: Amount) -> Result<()> {
    let (total, (lowest, highest)) = (total.get(), dice.range().into_inner());
    if dice.range().contains(&total) {
        return Ok(());
    }
    Err(Refusal::ImpossibleRoll { spell: spell.into(), dice: dice.to_string(), total, lowest, highest })
}
