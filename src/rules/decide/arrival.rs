//! Deciding who joins the roster, and under what name.

use std::collections::HashSet;

use super::{Table, one};
use crate::{
    english::{grouped, quoted},
    error::{Error, Result},
    rules::{
        Among, Creature, Event, Family, Kind, Name, State,
        command::{Add, Edit, Recall},
        engine::roster::namesake,
        event::{Added, Cause, Deed, Edited, Sheet},
        find_one, limits,
        limits::{Level, MaxHp},
    },
};

pub(super) fn add(state: &State, adds: &[Add], table: &mut Table) -> Result<Event> {
    let newcomers: usize = adds.iter().map(|add| add.count.map_or(1, |count| count.get() as usize)).sum();
    if state.roster.len() + newcomers > limits::CREATURES {
        let limit = grouped(limits::CREATURES as u64);
        return Err(Error::refused(format!("that is past the limit of {limit} creatures on the roster"))
            .try_this("`dismiss` those who are out of play"));
    }
    let mut taken: HashSet<String> = state.roster.iter().map(|who| who.name.key().to_owned()).collect();
    let mut creatures: Vec<Sheet> = Vec::new();
    for add in adds {
        let known = state.roster.iter().map(|who| &who.name).chain(creatures.iter().map(|sheet| &sheet.name));
        for name in names(add, known)? {
            if !taken.insert(name.key().to_owned()) {
                return Err(
                    name_taken(&name).try_this("choose another name, number them with --count, or `dismiss` the first")
                );
            }
            creatures.push(sheet(state, add, name, creatures.len(), table)?);
        }
    }
    Ok(Event::Added(Added { creatures, note: adds.first().and_then(|add| add.remark.note.clone()) }))
}

fn names<'a>(add: &Add, known: impl Iterator<Item = &'a Name>) -> Result<Vec<Name>> {
    let Some(count) = add.count else { return Ok(vec![add.name.clone()]) };
    let highest = known.filter_map(|name| name.number_after(&add.name)).max().unwrap_or(0);
    (1..=count.get().unsigned_abs()).map(|n| add.name.numbered(u64::from(highest) + u64::from(n))).collect()
}

fn sheet(state: &State, add: &Add, name: Name, index: usize, table: &mut Table) -> Result<Sheet> {
    let Some(dice) = add.hp.as_ref().or(add.hd.as_ref().map(|hd| &hd.hit_points)) else {
        return Err(Error::usage(format!("{name} has no hit points")).try_this("add --hp or --hd"));
    };
    if *dice.range().end() < 1 {
        return Err(Error::refused(format!("{name} needs a maximum of at least 1 hit point"))
            .try_this("give the maximum with --hp, and hit points now with --current"));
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
    let Sheet { name, max_hp, .. } = sheet;
    if let Some(hp) = sheet.hp.filter(|hp| hp.get() > max_hp.get()) {
        return Err(Error::refused(format!("{name}'s current hit points ({hp}) are above the maximum ({max_hp})"))
            .try_this("lower --current; `temp` grants points above the maximum"));
    }
    match (sheet.kind, sheet.vitality) {
        (Kind::Monster, Some(_)) => {
            Err(Error::refused(format!("{name} is a monster, so all its hit points are vitality"))
                .try_this("leave out --vitality"))
        }
        (_, Some(vitality)) if vitality > *max_hp => {
            Err(Error::refused(format!("{name}'s vitality ({vitality}) is above the maximum ({max_hp})"))
                .try_this("vitality is the hit points rolled at first level"))
        }
        (Kind::Character, None) if state.rules.family == Family::Cyllian && sheet.level.get() > 1 => {
            Err(Error::refused(format!("{name} is above level 1, so the Cyllian rules need a vitality"))
                .try_this("give the first-level hit points with --vitality N"))
        }
        _ => Ok(()),
    }
}

pub(super) fn edit(state: &State, edit: &Edit) -> Result<Event> {
    let who = one(state, &edit.who)?;
    let Edit { name, con, con_mod, class, max: max_hp, remark, .. } = edit.clone();
    if name.is_none() && con.is_none() && con_mod.is_none() && class.is_none() && max_hp.is_none() {
        return Err(
            Error::usage("there is nothing to change").try_this("add --name, --con, --con-mod, --class or --max")
        );
    }
    if let Some(other) = name.as_ref().and_then(|name| namesake(state, who.id, name)) {
        return Err(name_taken(&other.name).try_this("choose another name"));
    }
    let least = state.rules.family.reducer().least_maximum(who);
    if max_hp.is_some_and(|max| max.get() < least) {
        return Err(Error::refused(format!("{}'s maximum cannot be below the vitality of {least}", who.name))
            .try_this("if the vitality is wrong, `amend` the entry that added the character"));
    }
    Ok(Event::Edited(Edited { target: who.id, name, con, con_mod, class, max_hp, note: remark.note }))
}

pub(super) fn recall(state: &State, recall: &Recall) -> Result<Event> {
    // Of several that went by one name, the last to leave is meant.
    let mut seen = HashSet::new();
    let away: Vec<Creature> = state.departed().filter(|who| seen.insert(who.name.key())).cloned().collect();
    let who = match (find_one(&away, &recall.who, Among::Living), one(state, &recall.who)) {
        (Ok(who), _) | (Err(_), Ok(who)) => who,
        (Err(error), _) if away.iter().any(|who| who.name.key().contains(&Name::key_of(&recall.who))) => {
            return Err(error);
        }
        _ => {
            return Err(Error::refused(format!("nobody called {} has been dismissed", quoted(&recall.who)))
                .try_this("`log --kind dismiss` shows who has"));
        }
    };
    if let Some(other) = namesake(state, who.id, &who.name) {
        return Err(name_taken(&other.name).try_this("first rename that one with `edit --name`"));
    }
    Ok(Event::Recalled(Deed {
        targets: vec![who.id],
        cause: Cause { note: recall.remark.note.clone(), ..Cause::default() },
    }))
}

fn name_taken(name: &Name) -> Error {
    Error::refused(format!("{name} is already on the roster"))
}
