//! Deciding who joins the roster, and under what name.

use std::collections::HashSet;

use super::{Among, Result, Table, action, find_one, one};
use crate::rules::{
    Claimant, Event, Kind, Name, Refusal, State, Who,
    command::{self, Changes, Edit, Newcomer},
    engine::roster::namesake,
    event::{Added, Deed, Edited, Sheet},
    limits::{self, Level, MaxHp, Text},
};

pub(super) fn add(state: &State, newcomers: &[Newcomer], note: Option<Text>, table: &mut Table) -> Result<Event> {
    let arriving: usize = newcomers.iter().map(|add| add.count.map_or(1, |count| count.get() as usize)).sum();
    if state.roster.len() + arriving > limits::CREATURES {
        return Err(Refusal::RosterFull);
    }
    let mut taken: HashSet<String> = state.roster.iter().map(|who| who.name.key().to_owned()).collect();
    let mut creatures: Vec<Sheet> = Vec::new();
    for add in newcomers {
        let known = state.roster.iter().map(|who| &who.name).chain(creatures.iter().map(|sheet| &sheet.name));
        for name in names(add, known)? {
            if !taken.insert(name.key().to_owned()) {
                return Err(name_taken(&name, Claimant::Newcomer));
            }
            creatures.push(sheet(state, add, name, creatures.len(), table)?);
        }
    }
    Ok(Event::Added(Added { creatures, note }))
}

fn names<'a>(add: &Newcomer, known: impl Iterator<Item = &'a Name>) -> Result<Vec<Name>> {
    let Some(count) = add.count else { return Ok(vec![add.name.clone()]) };
    add.name.numbered_after(known).take(count.get() as usize).collect::<Option<_>>().ok_or(Refusal::NameTooLong)
}

fn sheet(state: &State, add: &Newcomer, name: Name, index: usize, table: &mut Table) -> Result<Sheet> {
    let Some(dice) = add.hp.as_ref().or(add.hd.as_ref().map(|hd| &hd.hit_points)) else {
        return Err(Refusal::NoHitPoints { name: name.to_string() });
    };
    if *dice.range().end() < 1 {
        return Err(Refusal::MaximumBelowOne { name: name.to_string() });
    }
    let old_roll = table.keeps_dice_of.and_then(|old| old.sheets().get(index)?.roll.as_ref());
    let (total, roll) = table.roll_or_keep(dice, old_roll);
    let sheet = Sheet {
        id: table.new_id(),
        name,
        kind: if add.monster || add.large || add.hd.is_some() { Kind::Monster } else { Kind::Character },
        level: add.level.or(add.hd.as_ref().map(|hd| hd.level)).unwrap_or(Level::clamped(1)),
        max_hp: MaxHp::clamped(total),
        hp: add.current,
        vitality: add.vitality,
        con: add.con,
        con_mod: add.con_mod,
        class: add.class.clone(),
        large: add.large,
        roll,
    };
    check_figures(state, &sheet)?;
    Ok(sheet)
}

fn check_figures(state: &State, sheet: &Sheet) -> Result<()> {
    let (name, max_hp, family) = (sheet.name.to_string(), sheet.max_hp.get(), state.rules.family);
    if let Some(hp) = sheet.hp.map(|hp| hp.get()).filter(|hp| *hp > max_hp) {
        return Err(Refusal::ArrivesAboveMaximum { name, hp, max_hp });
    }
    match (sheet.kind, sheet.vitality.map(MaxHp::get)) {
        (Kind::Monster, Some(_)) => Err(Refusal::MonsterWithVitality { name }),
        (_, Some(vitality)) if vitality > max_hp => Err(Refusal::VitalityAboveMaximum { name, vitality, max_hp }),
        _ if family.has_vitality() && sheet.lacks_vitality() => {
            Err(Refusal::VitalityNeeded { name, rules: family.to_string() })
        }
        _ => Ok(()),
    }
}

pub(super) fn edit(state: &State, edit: &Edit) -> Result<Event> {
    let who = one(state, &edit.who)?;
    if edit.changes == Changes::default() {
        return Err(Refusal::NothingToChange);
    }
    let Changes { name, con, con_mod, class, max_hp } = edit.changes.clone();
    if let Some(other) = name.as_ref().and_then(|name| namesake(state, who.id, name)) {
        return Err(name_taken(&other.name, Claimant::Renamed));
    }
    let least = state.rules.family.reducer().least_maximum(who);
    if max_hp.is_some_and(|max| max.get() < least) {
        return Err(Refusal::MaximumBelowVitality { name: who.name.to_string(), vitality: least });
    }
    Ok(Event::Edited(Edited { target: who.id, name, con, con_mod, class, max_hp, note: edit.note.clone() }))
}

pub(super) fn recall(state: &State, recall: &command::Deed) -> Result<Event> {
    let away = state.last_to_leave();
    let find = |named: &Who| {
        let who = match (find_one(&away, named, Among::Living), one(state, named)) {
            (Ok(who), _) | (Err(_), Ok(who)) => who,
            (Err(ambiguous @ Refusal::Ambiguous { .. }), _) => return Err(ambiguous),
            _ => return Err(Refusal::NeverDismissed { typed: named.to_string() }),
        };
        namesake(state, who.id, &who.name).map_or(Ok(who.id), |other| Err(name_taken(&other.name, Claimant::Recalled)))
    };
    let targets = recall.targets.iter().map(find).collect::<Result<_>>()?;
    Ok(Event::Recalled(Deed { targets, cause: action::cause(state, &recall.cause)? }))
}

fn name_taken(name: &Name, claimant: Claimant) -> Refusal {
    Refusal::NameTaken { name: name.to_string(), claimant }
}
