//! Coming and going.

use super::{battle, subject::Subject, time};
use crate::rules::{
    Change, Conflict, Creature, CreatureId, Name, Obstacle, Outcome, Rounds, Seq, State,
    event::{Added, Dismissed, Sheet},
    markers,
    model::state::Departed,
    zero,
};

pub(in crate::rules) fn add(state: &mut State, entry: Seq, added: &Added, outcome: &mut Outcome) {
    let Some(first) = added.creatures.first() else { return };
    let presence = battle::make_room(state, added);
    state.order.retain(|id| state.roster.get(id).map_or(state.lacks_foes, Creature::is_in_play));
    for sheet in &added.creatures {
        let described_in = (sheet.statistics.is_some() || sheet.same_statistics).then_some(entry);
        let mut who = Creature { presence, described_in, ..Creature::new(sheet, first.id, &state.rules) };
        free_name(state, who.id, &mut who.name, outcome);
        arrive(&mut Subject::new(&mut who, &state.rules, state.clock, &mut outcome.effects), sheet, entry);
        state.roster.enrol(who);
    }
    if let Some(name) = &added.group {
        state.make_group(name, entry, added.creatures.iter().map(|sheet| sheet.id));
    }
}

fn arrive(subject: &mut Subject, sheet: &Sheet, entry: Seq) {
    subject.effect(Change::Arrived, |subject| {
        if subject.who.hp <= 0 {
            subject.by_project_ruling();
        }
        subject.who.streak = sheet.rested.map_or(Rounds::ZERO, |rested| rested.in_rounds(subject.rules));
        zero::placed(subject);
        subject.family().placed(subject);
        if let Some(rest) = sheet.convalescent {
            subject.family().raised(subject, Some(rest.in_rounds(subject.rules)));
        }
        if sheet.fatal && subject.who.hp <= subject.who.death_line(subject.rules) {
            subject.who.die();
        }
    });
    if !subject.who.is_dead() {
        sheet.markers.iter().for_each(|mark| markers::place(subject, mark, entry));
    }
}

pub(in crate::rules) fn dismiss(state: &mut State, dismissed: &Dismissed, outcome: &mut Outcome) {
    let [targets, dead, down] = [&dismissed.targets, &dismissed.dead, &dismissed.down].map(|ids| among(ids));
    state.order.retain(|id| !targets(id));
    for creature in state.roster.remove(targets) {
        let lives_after_all = dead(creature.id) && !creature.is_dead();
        let stands_after_all = down(creature.id) && creature.condition(&state.rules).can_act();
        if lives_after_all || stands_after_all {
            outcome.conflicts.push(Conflict { creature: creature.id, obstacle: Obstacle::HidesSurvivor });
        }
        state.former_names.insert(&creature.name);
        if creature.is_in_play() {
            retire(&mut state.retired_names, &creature);
        }
        state.dismissed.push(Departed { creature, at: state.clock, past_rules: Vec::new() });
    }
}

/// A test for being one of `ids`, of which a clearing-out can have thousands.
fn among(ids: &[CreatureId]) -> impl Fn(CreatureId) -> bool {
    let is_sorted = ids.is_sorted();
    move |id| if is_sorted { ids.binary_search(&id).is_ok() } else { ids.contains(&id) }
}

/// Only the latest names are kept, in case nothing ever marks the end of the fight.
fn retire(names: &mut Vec<(CreatureId, Name)>, who: &Creature) {
    const MOST: usize = 100;
    if names.len() == MOST {
        names.remove(0);
    }
    names.push((who.id, who.name.clone()));
}

/// Brings a creature back into play, from off the roster or from an earlier fight.
pub(in crate::rules) fn recall(state: &mut State, id: CreatureId, name: Option<&Name>, outcome: &mut Outcome) {
    if state.creature(id).is_none() {
        enrol_again(state, id, name, outcome);
    }
    if let Some(mut subject) = Subject::open(state, id, outcome) {
        subject.effect(Change::Recalled, |subject| subject.who.recalled = true);
    }
    battle::involve(state, id);
}

/// Gives one who was dismissed the time that it was away.
fn enrol_again(state: &mut State, id: CreatureId, name: Option<&Name>, outcome: &mut Outcome) {
    let Some(index) = state.dismissed.iter().position(|departed| departed.creature.id == id) else { return };
    let Departed { creature: mut who, mut at, past_rules } = state.dismissed.remove(index);
    who.name = name.cloned().unwrap_or(who.name);
    free_name(state, id, &mut who.name, outcome);
    for (rules, until) in past_rules {
        time::live(&mut Subject::new(&mut who, &rules, at, &mut outcome.effects), until, false);
        at = until;
    }
    time::live(&mut Subject::new(&mut who, &state.rules, at, &mut outcome.effects), state.clock, false);
    state.roster.enrol(who);
}

pub(in crate::rules) fn rename(state: &mut State, id: CreatureId, name: Option<&Name>, outcome: &mut Outcome) {
    let Some(mut name) = name.cloned() else { return };
    free_name(state, id, &mut name, outcome);
    if let Some(who) = state.roster.get_mut(id) {
        retire(&mut state.retired_names, who);
        who.name = name;
    }
}

/// Whoever else on the roster answers to `name`.
fn namesake<'a>(state: &'a State, id: CreatureId, name: &Name) -> Option<&'a Creature> {
    state.roster.named(name.key()).filter(|other| other.id != id)
}

/// A correction can double a name. The later creature gains a suffix, so that both can be named.
fn free_name(state: &State, id: CreatureId, name: &mut Name, outcome: &mut Outcome) {
    if namesake(state, id, name).is_some()
        && let Some(free) = (2..).map(|n| name.with_suffix(n)).find(|name| namesake(state, id, name).is_none())
    {
        *name = free;
        outcome.conflicts.push(Conflict { creature: id, obstacle: Obstacle::NameDoubled });
    }
}
