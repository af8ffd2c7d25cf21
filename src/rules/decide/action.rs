//! Deciding blows, cures and the other things done to a creature.

use super::{Among, Result, Table, Warning, span};
use crate::rules::{
    Creature, CreatureId, Dice, Event, Offer, Refusal, State, Who, command, event,
    limits::{self, Amount, Count, MaxHp, Text},
};

pub(super) fn damage(state: &State, damage: &command::Damage, table: &mut Table) -> Result<Event> {
    let targets = table.targets(state, &damage.targets, Among::Living)?;
    let half = some_of(state, &targets, &damage.half, table, |typed| Refusal::SaverIsNoTarget { typed })?;
    let resisted = some_of(state, &targets, &damage.resisted, table, |typed| Refusal::ResisterIsNoTarget { typed })?;
    if damage.plus.len() >= limits::PARTS {
        return Err(Refusal::TooManyParts);
    }
    warn_of_the_fallen(state, &damage.targets.named, &targets, table);
    let (amount, roll) = table.roll(&damage.amount);
    let old = if let Some(Event::Damaged(old)) = table.keeps_dice_of { &old.plus[..] } else { &[] };
    let plus = damage.plus.iter().enumerate().map(|(index, (dice, kind))| {
        let (amount, roll) = table.roll_or_keep(dice, old.get(index).and_then(|old| old.roll.as_ref()));
        event::Plus { amount: Amount::clamped(amount), roll, kind: *kind }
    });
    let plus = plus.collect();
    let (amount, simultaneous, cause) =
        (Amount::clamped(amount), damage.simultaneous, cause(state, &damage.cause, table)?);
    Ok(Event::Damaged(event::Damaged {
        targets,
        amount,
        roll,
        half,
        simultaneous,
        cause,
        burns: damage.burns,
        subdual: damage.subdual,
        kind: damage.kind,
        plus,
        resisted,
        crit: damage.crit,
        spares: damage.spares,
        withers: damage.withers,
    }))
}

/// Those of the `targets` who are `named`. Each word must name at least one.
fn some_of(
    state: &State,
    targets: &[CreatureId],
    named: &[Who],
    table: &mut Table,
    no_target: fn(String) -> Refusal,
) -> Result<Vec<CreatureId>> {
    let mut some = Vec::new();
    for who in named {
        let found = table.ids(state, std::slice::from_ref(who))?;
        if !found.iter().any(|id| targets.contains(id)) {
            return Err(no_target(who.to_string()));
        }
        some.extend(found);
    }
    Ok(targets.iter().copied().filter(|id| some.contains(id)).collect())
}

/// Warns of the fallen whom only a wildcard or a group took in.
fn warn_of_the_fallen(state: &State, named: &[Who], targets: &[CreatureId], table: &mut Table) {
    let is_singled_out = |who: &Creature| {
        named.iter().flat_map(Who::listed).any(|named| state.named_outright(&named).is_some_and(|one| one.id == who.id))
    };
    let down = targets.iter().filter_map(|id| state.creature(*id)).filter(|who| who.hp <= 0 && !is_singled_out(who));
    let names: Vec<_> = down.map(|who| who.name.to_string()).collect();
    if !names.is_empty() {
        table.warnings.push(Warning::AlreadyDown { names });
    }
}

pub(super) fn heal(state: &State, heal: &command::Heal, table: &mut Table) -> Result<Event> {
    let (targets, (amount, roll)) = (table.targets(state, &heal.targets, Among::Living)?, table.roll(&heal.amount));
    let (coma, cause) = (coma(state, heal.coma)?, cause(state, &heal.cause, table)?);
    Ok(Event::Healed(event::Healed { targets, amount: Amount::clamped(amount), roll, coma, cause }))
}

pub(super) fn deed(state: &State, deed: &command::Deed, table: &mut Table) -> Result<event::Deed> {
    Ok(event::Deed {
        targets: table.targets(state, &deed.targets, Among::Living)?,
        cause: cause(state, &deed.cause, table)?,
    })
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

pub(super) fn spend(
    who: &Creature,
    dice: Count,
    total: Option<Amount>,
    note: Option<Text>,
    table: &mut Table,
) -> Result<Event> {
    let (count, sides) = (dice.get(), who.hit_dice().map_or(1, |pool| pool.sides));
    // The dice of a multi-class may be larger than the sheet's.
    let highest = count * sides.max(12);
    let (total, roll) = match total.map(Amount::get) {
        None => table.roll(&Dice::of(count, sides)),
        Some(total) if (count..=highest).contains(&total) => (total, None),
        Some(total) => {
            let dice = Dice::of(count, sides).to_string();
            return Err(Refusal::ImpossibleRoll { spell: who.name.to_string(), dice, total, lowest: count, highest });
        }
    };
    Ok(Event::Spent(event::Spent { target: who.id, dice, total: Amount::clamped(total), roll, note }))
}

pub(super) fn temp(state: &State, temp: &command::Temp, caster_level: Option<i32>, table: &mut Table) -> Result<Event> {
    let (target, cause) = (table.one(state, &temp.who)?.id, cause(state, &temp.cause, table)?);
    let (amount, roll) = table.roll(&temp.amount);
    let old = if let Some(Event::TempGranted(old)) = table.keeps_dice_of { old.length_roll.as_ref() } else { None };
    let (length, length_roll) =
        temp.length.as_ref().map(|length| span::rolled(state, length, caster_level, old, table)).transpose()?.unzip();
    Ok(Event::TempGranted(event::TempGranted {
        target,
        amount: Amount::clamped(amount),
        roll,
        length,
        cause,
        length_roll: length_roll.flatten(),
    }))
}

pub(super) fn raise(state: &State, raise: &command::Raise, table: &mut Table) -> Result<Event> {
    let mut who = state.find_one(&raise.who, Among::Everyone)?.clone();
    who.family().restore_maximum(&mut who);
    within_maximum(&who, raise.hp.map_or(1, MaxHp::get))?;
    if raise.rest.is_some() && !state.rules.family.offers(Offer::Coma) {
        return Err(Refusal::NoConvalescence { rules: state.rules.family.to_string() });
    }
    let usual = state.rules.preset.raised_rest.and_then(|rest| rest.parse().ok());
    let rest = raise.rest.or(usual).map(|rest| span::within_limit(state, rest)).transpose()?;
    Ok(Event::Raised(event::Raised { target: who.id, hp: raise.hp, rest, cause: cause(state, &raise.cause, table)? }))
}

pub(super) fn within_maximum(who: &Creature, hp: i32) -> Result<&Creature> {
    if hp > who.max_hp {
        return Err(Refusal::AboveMaximum { name: who.name.to_string(), hp, max_hp: who.max_hp });
    }
    Ok(who)
}

pub(super) fn cause(state: &State, given: &command::Cause, table: &mut Table) -> Result<event::Cause> {
    let command::Cause { by, source, note, forced, secret } = given.clone();
    if forced.is_some() && by.is_none() {
        return Err(Refusal::NobodyToForce);
    }
    let by = by.map(|by| table.one(state, &by)).transpose()?.map(|actor| actor.id);
    Ok(event::Cause { by, source, note, forced, secret })
}

pub(super) fn coma(state: &State, turns: Option<MaxHp>) -> Result<Option<MaxHp>> {
    let Some(total) = turns.map(MaxHp::get) else { return Ok(None) };
    let family = state.rules.family;
    let dice = family.reducer().coma_dice(&state.rules).ok_or_else(|| Refusal::NoComa { rules: family.to_string() })?;
    if !dice.range().contains(&total) {
        let (lowest, highest) = dice.range().into_inner();
        return Err(Refusal::ImpossibleComa { dice: dice.to_string(), total, lowest, highest });
    }
    Ok(turns)
}
