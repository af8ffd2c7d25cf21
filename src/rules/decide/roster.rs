//! Deciding changes to sheets, and who leaves or comes back.

use std::collections::HashSet;

use super::{Among, Result, Table, action};
use crate::rules::{
    Claimant, Creature, CreatureId, Event, Refusal, Roster, State, Who,
    command::{Changes, Deed, Edit, EndBattle},
    engine::battle,
    event::{BattleEnded, Dismissed, Edited, Recalled, Renamed},
    limits::Text,
};

pub(super) fn edit(state: &State, edit: &Edit, table: &mut Table) -> Result<Event> {
    let who = table.one(state, &edit.who)?;
    if edit.changes == Changes::default() {
        return Err(Refusal::NothingToChange);
    }
    let Changes {
        name,
        con,
        con_mod,
        class,
        max_hp,
        level,
        ally,
        at_zero,
        adjust,
        ac,
        xp,
        statistics,
        resists,
        immune,
        vulnerable,
        hit_die,
    } = edit.changes.clone();
    if name.as_ref().is_some_and(|name| name.look().is_empty()) {
        return Err(Refusal::InvisibleName);
    }
    if let Some(other) = name.as_ref().and_then(|name| state.roster.lookalike(name, Some(who.id))) {
        return Err(Refusal::NameTaken { name: other.name.to_string(), claimant: Claimant::Renamed });
    }
    if ally.is_some() && !who.is_monster() {
        return Err(Refusal::CharacterHasNoSide { name: who.name.to_string() });
    }
    let least = who.family().least_maximum(who);
    if max_hp.is_some_and(|max| max.get() < least) {
        return Err(Refusal::MaximumBelowVitality { name: who.name.to_string(), vitality: least });
    }
    Ok(Event::Edited(Edited {
        target: who.id,
        name,
        con,
        con_mod,
        class,
        max_hp,
        note: edit.note.clone(),
        level,
        ally,
        at_zero,
        adjust,
        ac,
        xp,
        statistics,
        resists,
        immune,
        vulnerable,
        hit_die,
    }))
}

pub(super) fn end_battle(state: &State, end: &EndBattle, table: &mut Table) -> Result<Event> {
    state.battle.as_ref().ok_or(Refusal::NoBattle)?;
    let kept = table.ids(state, &end.keep)?;
    let leaving = battle::monsters(state).map(|who| who.id).filter(|id| end.dismiss && !kept.contains(id));
    Ok(Event::BattleEnded(BattleEnded {
        title: end.title.clone(),
        dismissed: dismissal(state, leaving.collect()),
        sat_out: battle::bystanders(state).map(|who| who.id).filter(|id| !kept.contains(id)).collect(),
        kept,
    }))
}

pub(super) fn dismissal(state: &State, targets: Vec<CreatureId>) -> Dismissed {
    let leaving: Vec<_> = targets.iter().filter_map(|id| state.creature(*id)).collect();
    let those = |test: &dyn Fn(&Creature) -> bool| leaving.iter().filter(|who| test(who)).map(|who| who.id).collect();
    let (dead, down) =
        (those(&Creature::is_dead), those(&|who| !who.is_dead() && !who.condition(&state.rules).can_act()));
    Dismissed { targets, dead, down, note: None }
}

pub(super) fn recall(state: &State, recall: &Deed, group: Option<Text>, table: &mut Table) -> Result<Event> {
    let away = state.last_to_leave();
    let mut returning = Vec::new();
    for named in &recall.targets.named {
        let listed = || named.listed().iter().map(|named| find_away(state, &away, named)).collect::<Result<Vec<_>>>();
        returning.extend(find_away(state, &away, named).or_else(|_| listed().map(|found| found.concat()))?);
    }
    let except: Vec<_> = recall.targets.except.iter().flat_map(Who::listed).collect();
    let mut settled: HashSet<_> = away.find_all(&except, Among::Everyone)?.iter().map(|who| who.id).collect();
    returning.retain(|who| settled.insert(who.id));
    let mut renamed: Vec<Renamed> = Vec::new();
    for who in &returning {
        let Some(other) = state.roster.lookalike(&who.name, Some(who.id)) else { continue };
        // Its number has been given to another, so it takes the next that is free.
        let others = returning.iter().map(|who| &who.name).chain(renamed.iter().map(|renamed| &renamed.name));
        let name = who.name.stem().and_then(|stem| state.next_names(&stem, others).next()?);
        let name =
            name.ok_or_else(|| Refusal::NameTaken { name: other.name.to_string(), claimant: Claimant::Recalled })?;
        renamed.push(Renamed { id: who.id, name });
    }
    let targets: Vec<_> = returning.iter().map(|who| who.id).collect();
    if targets.is_empty() {
        return Err(Refusal::NobodyLeft);
    }
    let is_left_behind = |who: &Creature| !who.is_in_play() && !who.is_dead();
    let rejoined = targets.iter().copied().filter(|id| state.creature(*id).is_some_and(is_left_behind)).collect();
    let cause = action::cause(state, &recall.cause, table)?;
    Ok(Event::Recalled(Recalled { targets, cause, renamed, rejoined, group }))
}

/// One who is on the roster is given too, to be refused unless an earlier fight left it behind.
fn find_away<'a>(state: &'a State, away: &'a Roster, named: &Who) -> Result<Vec<&'a Creature>> {
    // Another of its name may have left since.
    if let Who::Id(id) = named
        && let Some(who) = state.anyone(CreatureId(*id))
    {
        return Ok(vec![who]);
    }
    let is_exact = |who: &&Creature| named.is_exactly(who.id, &who.name);
    let present = state.find_one(named, Among::Living).ok();
    match (away.find_all(std::slice::from_ref(named), Among::Living), present) {
        (Ok(found), Some(present)) if is_exact(&present) && !found.iter().any(is_exact) => Ok(vec![present]),
        (Ok(found), _) => Ok(found),
        (Err(ambiguous @ Refusal::Ambiguous { .. }), None) => Err(ambiguous),
        (Err(_), Some(present)) => Ok(vec![present]),
        (Err(_), None) => Err(Refusal::NeverDismissed { typed: named.to_string() }),
    }
}
