//! Deciding blows, cures and the other things done to a creature.

use super::{Among, Result, Table, find_one, ids, one, span};
use crate::rules::{
    Creature, Dice, Event, Refusal, Roll, State, command, event,
    limits::{self, Amount, MaxHp, Text},
};

pub(super) fn damage(state: &State, damage: &command::Damage, table: &mut Table) -> Result<Event> {
    let targets = ids(state, &damage.targets)?;
    let mut half = Vec::new();
    for who in &damage.half {
        let saved = ids(state, std::slice::from_ref(who))?;
        if !saved.iter().any(|id| targets.contains(id)) {
            return Err(Refusal::SaverIsNoTarget { typed: who.to_string() });
        }
        half.extend(saved);
    }
    let half = targets.iter().copied().filter(|id| half.contains(id)).collect();
    let (amount, roll) = table.roll(&damage.amount);
    let (amount, simultaneous, cause) = (Amount::clamped(amount), damage.simultaneous, cause(state, &damage.cause)?);
    Ok(Event::Damaged(event::Damaged { targets, amount, roll, half, simultaneous, cause }))
}

pub(super) fn heal(state: &State, heal: &command::Heal, table: &mut Table) -> Result<Event> {
    let (targets, (amount, roll)) = (ids(state, &heal.targets)?, table.roll(&heal.amount));
    let (coma, cause) = (coma(state, heal.coma)?, cause(state, &heal.cause)?);
    Ok(Event::Healed(event::Healed { targets, amount: Amount::clamped(amount), roll, coma, cause }))
}

pub(super) fn cast(state: &State, cast: &command::Cast, table: &mut Table) -> Result<Event> {
    let (spell, target, cause) = (cast.spell, one(state, &cast.who)?.id, cause(state, &cast.cause)?);
    let kept = if let Some(Event::Cast(old)) = table.keeps_dice_of
        && old.spell == spell
    {
        old.total.map(|total| (total, old.roll.clone()))
    } else {
        None
    };
    let (total, roll) = match (spell.dice(), cast.roll) {
        (Some(dice), Some(total)) => (Some(total), Some(rolled_at_the_table(spell, &dice, total)?)),
        (Some(dice), None) => {
            let (total, roll) = kept.unwrap_or_else(|| {
                let (total, roll) = table.roll(&dice);
                (Amount::clamped(total), roll)
            });
            (Some(total), roll)
        }
        (None, Some(_)) => return Err(Refusal::SpellRollsNoDice { spell: spell.to_string() }),
        (None, None) if cast.caster_level.is_none() && cause.by.is_none() => {
            return Err(Refusal::CasterLevelNeeded { spell: spell.to_string() });
        }
        (None, None) => (None, None),
    };
    let coma = coma(state, cast.coma)?;
    Ok(Event::Cast(event::Cast { spell, target, total, roll, caster_level: cast.caster_level, coma, cause }))
}

fn rolled_at_the_table(spell: impl ToString, dice: &Dice, total: Amount) -> Result<Roll> {
    let (total, (lowest, highest)) = (total.get(), dice.range().into_inner());
    if !dice.range().contains(&total) {
        return Err(Refusal::ImpossibleRoll {
            spell: spell.to_string(),
            dice: dice.to_string(),
            total,
            lowest,
            highest,
        });
    }
    Ok(Roll { dice: dice.to_string().into(), faces: Box::default() })
}

pub(super) fn deed(state: &State, deed: &command::Deed) -> Result<event::Deed> {
    Ok(event::Deed { targets: ids(state, &deed.targets)?, cause: cause(state, &deed.cause)? })
}

pub(super) fn level_up(who: &Creature, gain: &Dice, note: Option<Text>, table: &mut Table) -> Result<Event> {
    let (gain, roll) = table.roll(gain);
    for (figure, value, limit) in
        [("level", who.level + 1, limits::LEVEL), ("maximum", who.max_hp + gain, limits::POINTS)]
    {
        if value > limit {
            return Err(Refusal::GrowthPastLimit { figure, value, limit });
        }
    }
    Ok(Event::Levelled(event::Levelled { target: who.id, gain: Amount::clamped(gain), roll, note }))
}

pub(super) fn temp(state: &State, temp: &command::Temp, table: &mut Table) -> Result<Event> {
    let length = temp.length.map(|length| span::within_limit(state, length)).transpose()?;
    let (target, cause) = (one(state, &temp.who)?.id, cause(state, &temp.cause)?);
    let (amount, roll) = table.roll(&temp.amount);
    Ok(Event::TempGranted(event::TempGranted { target, amount: Amount::clamped(amount), roll, length, cause }))
}

pub(super) fn raise(state: &State, raise: &command::Raise) -> Result<Event> {
    let who = within_maximum(find_one(&state.roster, &raise.who, Among::Everyone)?, raise.hp.map_or(1, MaxHp::get))?;
    Ok(Event::Raised(event::Raised { target: who.id, hp: raise.hp, cause: cause(state, &raise.cause)? }))
}

pub(super) fn within_maximum(who: &Creature, hp: i32) -> Result<&Creature> {
    if hp > who.max_hp {
        return Err(Refusal::AboveMaximum { name: who.name.to_string(), hp, max_hp: who.max_hp });
    }
    Ok(who)
}

pub(super) fn cause(state: &State, given: &command::Cause) -> Result<event::Cause> {
    let command::Cause { by, source, note, forced } = given.clone();
    if forced.is_some() && by.is_none() {
        return Err(Refusal::NobodyToForce);
    }
    Ok(event::Cause { by: by.map(|by| one(state, &by)).transpose()?.map(|actor| actor.id), source, note, forced })
}

pub(super) fn coma(state: &State, turns: Option<MaxHp>) -> Result<Option<MaxHp>> {
    let Some(total) = turns.map(MaxHp::get) else { return Ok(None) };
    let (family, dice) = (state.rules.family, &state.rules.settings.coma_turns.0);
    if !family.has_coma() {
        return Err(Refusal::NoComa { rules: family.to_string() });
    }
    if !dice.range().contains(&total) {
        let (lowest, highest) = dice.range().into_inner();
        return Err(Refusal::ImpossibleComa { dice: dice.to_string(), total, lowest, highest });
    }
    Ok(turns)
}
