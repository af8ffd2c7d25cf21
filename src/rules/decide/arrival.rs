//! Deciding who joins the roster, and under what name.

use super::{Result, Table, marking, span};
use crate::rules::{
    AtZero, Claimant, Creature, Dice, Formula, Kind, Marking, Name, Newcomer, Obstacle, Offer, REGENERATING, Refusal,
    Roll, State, UNSEEN,
    event::{Mark, Sheet},
    limits::{self, Count, Level, MaxHp},
};

pub(super) fn sheets(state: &State, newcomers: &[Newcomer], table: &mut Table) -> Result<Vec<Sheet>> {
    let mut take_name = state.name_taker();
    let mut sheets: Vec<Sheet> = Vec::new();
    let amended = table.keeps_dice_of.map_or(&[][..], |old| old.sheets());
    for add in newcomers {
        let first = amended.get(sheets.len());
        let (count, mut count_roll) = count(add, first.and_then(|old| old.count_roll.as_ref()), table)?;
        if state.roster.in_play().count() + sheets.len() + count.unwrap_or(1) > limits::CREATURES {
            return Err(Refusal::RosterFull);
        }
        let markers = markers(state, add, first, table)?;
        for (index, name) in names(state, &add.name, count, &sheets)?.into_iter().enumerate() {
            if !take_name(&name) {
                return Err(Refusal::NameTaken { name: name.to_string(), claimant: Claimant::Newcomer });
            }
            let (max_hp, roll) = maximum(add, &name, index, amended.get(sheets.len()), table)?;
            let mut sheet = Sheet {
                id: table.new_id(),
                name,
                kind: if add.monster || add.large || add.ally || add.unseen || add.each.len() > 1 {
                    Kind::Monster
                } else {
                    Kind::Character
                },
                level: add
                    .levels_added
                    .filter(|_| state.rules.family.offers(Offer::HitDice))
                    .or(add.level)
                    .unwrap_or(Level::clamped(1)),
                max_hp,
                hp: add.current,
                vitality: add.vitality,
                con: add.con,
                con_mod: add.con_mod,
                class: add.class.clone(),
                large: add.large,
                roll,
                fatal: false,
                ally: add.ally,
                at_zero: add.at_zero.unwrap_or(if add.regenerates.is_some() { AtZero::Drops } else { AtZero::Usual }),
                rested: add.rested.map(|rested| span::within_limit(state, rested)).transpose()?,
                markers: markers.clone(),
                count_roll: count_roll.take(),
                hit_die: add.hit_die,
                ac: add.ac.clone(),
                xp: add.xp,
                statistics: add.statistics.clone().filter(|_| index == 0),
                same_statistics: add.statistics.is_some() && index > 0,
                resists: add.resists.clone(),
                immune: add.immune.clone(),
                vulnerable: add.vulnerable.clone(),
                convalescent: add.convalescent.map(|rest| span::within_limit(state, rest)).transpose()?,
            };
            sheet.fatal = sheet
                .hp
                .is_some_and(|hp| hp.get() <= Creature::new(&sheet, sheet.id, &state.rules).death_line(&state.rules));
            check_figures(state, &sheet)?;
            sheets.push(sheet);
        }
    }
    Ok(sheets)
}

/// How many there are, unless it is one that goes without a number.
fn count(add: &Newcomer, old: Option<&Roll>, table: &mut Table) -> Result<(Option<usize>, Option<Roll>)> {
    let listed = Some(add.each.len()).filter(|listed| *listed > 1);
    let Some(dice) = &add.count else { return Ok((listed, None)) };
    let (fewest, most) = dice.range().into_inner();
    if fewest < 1 || most > Count::HIGHEST.get() {
        return Err(Refusal::CountOutOfRange { count: dice.to_string() });
    }
    if let Some(listed) = listed.filter(|listed| fewest != most || fewest as usize != *listed) {
        return Err(Refusal::CountDisagrees { count: dice.to_string(), listed });
    }
    let (count, roll) = table.roll_or_keep(dice, old);
    Ok((Some(count as usize), roll))
}

fn names(state: &State, name: &Name, count: Option<usize>, earlier: &[Sheet]) -> Result<Vec<Name>> {
    match count {
        _ if name.look().is_empty() => Err(Refusal::InvisibleName),
        Some(count) => state
            .next_names(name, earlier.iter().map(|sheet| &sheet.name))
            .take(count)
            .collect::<Option<_>>()
            .ok_or(Refusal::NameTooLong),
        None => Ok(vec![name.clone()]),
    }
}

fn maximum(
    add: &Newcomer,
    name: &Name,
    index: usize,
    old: Option<&Sheet>,
    table: &mut Table,
) -> Result<(MaxHp, Option<Roll>)> {
    match (add.each.get(index).or(add.each.first()), &add.hp) {
        (Some(printed), _) => Ok((*printed, None)),
        (None, None) => Err(Refusal::NoHitPoints { name: name.to_string() }),
        (None, Some(dice)) if *dice.range().end() < 1 => Err(Refusal::MaximumBelowOne { name: name.to_string() }),
        (None, Some(dice)) => {
            let (total, roll) = table.roll_or_keep(dice, old.and_then(|old| old.roll.as_ref()));
            Ok((MaxHp::clamped(total), roll))
        }
    }
}

fn markers(state: &State, add: &Newcomer, old: Option<&Sheet>, table: &mut Table) -> Result<Vec<Mark>> {
    let named = |name: &str| Marking::named(name.parse().expect("it is a valid name"));
    let regenerating = add.regenerates.map(|points| {
        state
            .rules
            .family
            .reducer()
            .regenerating(Marking { heal: Some(Formula::Plain(Dice::from(points))), ..named(REGENERATING) })
    });
    let markings: Vec<_> =
        regenerating.into_iter().chain(add.unseen.then(|| named(UNSEEN))).chain(add.markers.clone()).collect();
    if markings.len() > limits::MARKERS {
        return Err(Refusal::Impossible { name: add.name.to_string(), obstacle: Obstacle::TooManyMarkers });
    }
    let old_roll = |index: usize| old?.markers.get(index)?.length_roll.as_ref();
    markings
        .iter()
        .enumerate()
        .map(|(index, marking)| marking::rolled(state, marking, None, old_roll(index), table))
        .collect()
}

fn check_figures(state: &State, sheet: &Sheet) -> Result<()> {
    let (name, max_hp, family) = (sheet.name.to_string(), sheet.max_hp.get(), state.rules.family);
    if let Some(hp) = sheet.hp.map(|hp| hp.get()).filter(|hp| *hp > max_hp) {
        return Err(Refusal::ArrivesAboveMaximum { name, hp, max_hp });
    }
    if sheet.convalescent.is_some() && !family.offers(Offer::Coma) {
        return Err(Refusal::NoConvalescence { rules: family.to_string() });
    }
    if sheet.convalescent.is_some() && sheet.hp.is_some_and(|hp| hp.get() <= 0) {
        return Err(Refusal::ConvalescentWhileDown { name });
    }
    match (sheet.kind, sheet.vitality.map(MaxHp::get)) {
        (Kind::Monster, Some(_)) => Err(Refusal::MonsterWithVitality { name }),
        (_, Some(vitality)) if vitality > max_hp => Err(Refusal::VitalityAboveMaximum { name, vitality, max_hp }),
        _ if family.offers(Offer::Vitality) && sheet.lacks_vitality() => {
            Err(Refusal::VitalityNeeded { name, rules: family.to_string() })
        }
        _ => Ok(()),
    }
}
