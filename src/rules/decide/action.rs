//! Deciding blows, cures and the other things done to a creature.

use super::{Table, ids, one, span};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{
        Among, Creature, CreatureId, Dice, Event, Family, Length, Roll, State, command, event, find_one,
        limits::{Amount, Level, MaxHp},
    },
};

pub(super) fn damage(state: &State, damage: &command::Damage, table: &mut Table) -> Result<Event> {
    let (targets, dice) = targets_and_amount(state, &damage.words)?;
    let mut half = Vec::new();
    for word in &damage.half {
        let saved = ids(state, std::slice::from_ref(word))?;
        if !saved.iter().any(|id| targets.contains(id)) {
            return Err(Error::refused(format!("--half names {}, who is not a target", quoted(word)))
                .try_this("list everyone who was hit before the amount, those who saved too"));
        }
        half.extend(saved);
    }
    let half = targets.iter().copied().filter(|id| half.contains(id)).collect();
    let (amount, roll) = table.roll(&dice);
    let (amount, simultaneous, cause) = (Amount::clamped(amount), damage.simultaneous, cause(state, &damage.cause)?);
    Ok(Event::Damaged(event::Damaged { targets, amount, roll, half, simultaneous, cause }))
}

pub(super) fn heal(state: &State, heal: &command::Heal, table: &mut Table) -> Result<Event> {
    let (targets, dice) = targets_and_amount(state, &heal.words)?;
    let (amount, roll) = table.roll(&dice);
    let (coma, cause) = (coma(state, &heal.coma)?, cause(state, &heal.cause)?);
    Ok(Event::Healed(event::Healed { targets, amount: Amount::clamped(amount), roll, coma, cause }))
}

fn targets_and_amount(state: &State, words: &[String]) -> Result<(Vec<CreatureId>, Dice)> {
    match words {
        [who @ .., amount] if !who.is_empty() => {
            let dice = amount.parse().map_err(|error: Error| match one(state, amount) {
                Ok(_) => error.try_this("the amount comes last, after the targets"),
                Err(_) => error,
            })?;
            Ok((ids(state, who)?, dice))
        }
        _ => Err(Error::usage("both a target and an amount are needed")
            .try_this("name the targets, then the amount: Aldric 7")),
    }
}

pub(super) fn aid(state: &State, aid: &command::Aid) -> Result<Event> {
    let (target, coma, cause) = (one(state, &aid.who)?.id, coma(state, &aid.coma)?, cause(state, &aid.cause)?);
    Ok(Event::Aided(event::Aided { target, coma, cause }))
}

pub(super) fn cast(state: &State, cast: &command::Cast, table: &mut Table) -> Result<Event> {
    let (spell, target, cause) = (cast.spell, one(state, &cast.who)?.id, cause(state, &cast.cause)?);
    let kept = match table.keeps_dice_of {
        Some(Event::Cast(old)) if old.spell == spell => old.total.map(|total| (total, old.roll.clone())),
        _ => None,
    };
    let (total, roll) = match (spell.dice(), cast.roll) {
        (Some(dice), Some(total)) => {
            can_roll(&dice, total.get(), &format!("{spell} rolls"))?;
            (Some(total), Some(Roll { dice: dice.to_string().into(), faces: Box::default() }))
        }
        (Some(dice), None) => {
            let (total, roll) = kept.unwrap_or_else(|| {
                let (total, roll) = table.roll(&dice);
                (Amount::clamped(total), roll)
            });
            (Some(total), roll)
        }
        (None, Some(_)) => {
            return Err(Error::refused(format!("{spell} rolls no dice"))
                .try_this("leave out --roll; --caster-level sets its strength"));
        }
        (None, None) if cast.caster_level.is_none() && cause.by.is_none() => {
            return Err(Error::refused(format!("{spell} depends on the caster's level"))
                .try_this("add --by WHO or --caster-level N"));
        }
        (None, None) => (None, None),
    };
    let coma = coma(state, &cast.coma)?;
    Ok(Event::Cast(event::Cast { spell, target, total, roll, caster_level: cast.caster_level, coma, cause }))
}

pub(super) fn act(state: &State, act: &command::Act) -> Result<Event> {
    let typed = command::Cause {
        by: Some(act.who.clone()),
        source: act.source.clone(),
        remark: act.remark.clone(),
        force: act.force.clone(),
    };
    Ok(Event::Acted(event::Acted { text: act.text.join(" ").parse()?, cause: cause(state, &typed)? }))
}

pub(super) fn deed(state: &State, who: &[String], typed: &command::Cause) -> Result<event::Deed> {
    Ok(event::Deed { targets: ids(state, who)?, cause: cause(state, typed)? })
}

pub(super) fn noted_deed(state: &State, noted: &command::Noted) -> Result<event::Deed> {
    deed(state, &noted.who, &command::Cause { remark: noted.remark.clone(), ..Default::default() })
}

pub(super) fn level_up(state: &State, level: &command::LevelUp, table: &mut Table) -> Result<Event> {
    let who = one(state, &level.who)?;
    let (gain, roll) = table.roll(&level.gain);
    Level::try_from(i64::from(who.level) + 1).map_err(|error| error.within("the new level"))?;
    MaxHp::try_from(i64::from(who.max_hp + gain)).map_err(|error| error.within("the new maximum"))?;
    Ok(Event::Levelled(event::Levelled {
        target: who.id,
        gain: Amount::clamped(gain),
        roll,
        note: level.remark.note.clone(),
    }))
}

pub(super) fn drain(state: &State, drain: &command::Drain) -> Result<Event> {
    Ok(Event::Drained(event::Drained {
        target: one(state, &drain.who)?.id,
        hp: drain.hp,
        cause: cause(state, &drain.cause)?,
    }))
}

pub(super) fn temp(state: &State, temp: &command::Temp, table: &mut Table) -> Result<Event> {
    let length: Option<Length> = (!temp.length.is_empty()).then(|| span::length(state, &temp.length)).transpose()?;
    let (target, cause) = (one(state, &temp.who)?.id, cause(state, &temp.cause)?);
    let (amount, roll) = table.roll(&temp.amount);
    Ok(Event::TempGranted(event::TempGranted { target, amount: Amount::clamped(amount), roll, length, cause }))
}

pub(super) fn raise(state: &State, raise: &command::Raise) -> Result<Event> {
    let who = find_one(&state.roster, &raise.who, Among::Everyone)?;
    within_maximum(who, raise.hp.map_or(1, MaxHp::get))?;
    Ok(Event::Raised(event::Raised { target: who.id, hp: raise.hp, cause: cause(state, &raise.cause)? }))
}

pub(super) fn set(state: &State, set: &command::Set) -> Result<Event> {
    let who = one(state, &set.who)?;
    within_maximum(who, set.hp.get())?;
    Ok(Event::Overridden(event::Overridden { target: who.id, hp: set.hp, reason: set.reason.clone() }))
}

fn within_maximum(who: &Creature, hp: i32) -> Result<()> {
    if hp > who.max_hp {
        return Err(Error::refused(format!("{hp} is above {}'s maximum of {}", who.name, who.max_hp))
            .try_this("`edit --max` changes the maximum; `temp` grants points above it"));
    }
    Ok(())
}

fn cause(state: &State, typed: &command::Cause) -> Result<event::Cause> {
    if typed.force.force && typed.by.is_none() {
        return Err(Error::usage("--force lets a creature act, and none is named")
            .try_this("add --by WHO; `set` overrides hit points"));
    }
    Ok(event::Cause {
        by: typed.by.as_ref().map(|by| one(state, by)).transpose()?.map(|actor| actor.id),
        source: typed.source.clone(),
        note: typed.remark.note.clone(),
        forced: typed.force.reason.clone(),
    })
}

pub(super) fn coma(state: &State, coma: &command::Coma) -> Result<Option<MaxHp>> {
    let Some(turns) = coma.turns else { return Ok(None) };
    if state.rules.family == Family::Cyllian {
        return Err(Error::refused("there is no coma under the Cyllian rules").try_this("leave out --coma"));
    }
    can_roll(&state.rules.settings.coma_turns.0, turns.get(), "coma-turns is")?;
    Ok(Some(turns))
}

fn can_roll(dice: &Dice, total: i32, subject: &str) -> Result<()> {
    let range = dice.range();
    if range.contains(&total) {
        return Ok(());
    }
    Err(Error::refused(format!("{subject} {dice}, which cannot give {total}")).try_this(format!(
        "give the total, from {} to {}",
        range.start(),
        range.end()
    )))
}
