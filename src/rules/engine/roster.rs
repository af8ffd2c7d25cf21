//! Coming and going.

use super::{battle, subject::Subject, time};
use crate::rules::{
    Change, Conflict, Creature, CreatureId, Name, Obstacle, Outcome, State,
    event::{Added, Dismissed},
    model::state::Departed,
};

pub(in crate::rules) fn add(state: &mut State, added: &Added, outcome: &mut Outcome) {
    let Some(first) = added.creatures.first() else { return };
    let presence = battle::make_room(state, added);
    for sheet in &added.creatures {
        let mut who = Creature { presence, ..Creature::new(sheet, first.id) };
        free_name(state, who.id, &mut who.name, outcome);
        Subject::new(&mut who, &state.rules, state.clock, &mut outcome.effects).effect(Change::Arrived, |subject| {
            if subject.who.hp <= 0 {
                subject.by_project_ruling();
            }
            subject.family().placed(subject);
        });
        state.roster.push(who);
    }
}

pub(in crate::rules) fn dismiss(state: &mut State, dismissed: &Dismissed, outcome: &mut Outcome) {
    for creature in state.roster.extract_if(.., |who| dismissed.targets.contains(&who.id)) {
        let lives_after_all = dismissed.dead.contains(&creature.id) && !creature.is_dead();
        let stands_after_all = dismissed.down.contains(&creature.id) && creature.condition(&state.rules).can_act();
        if lives_after_all || stands_after_all {
            outcome.conflicts.push(Conflict { creature: creature.id, obstacle: Obstacle::HidesSurvivor });
        }
        state.former_names.insert(&creature.name);
        state.dismissed.push(Departed { creature, at: state.clock, past_rules: Vec::new() });
    }
}

/// Brings a creature back, with the time that it was away.
pub(in crate::rules) fn recall(state: &mut State, id: CreatureId, outcome: &mut Outcome) {
    let Some(index) = state.dismissed.iter().position(|departed| departed.creature.id == id) else { return };
    let Departed { creature: mut who, mut at, past_rules } = state.dismissed.remove(index);
    free_name(state, id, &mut who.name, outcome);
    for (rules, until) in past_rules {
        time::live(&mut Subject::new(&mut who, &rules, at, &mut outcome.effects), until, false);
        at = until;
    }
    let mut subject = Subject::new(&mut who, &state.rules, at, &mut outcome.effects);
    time::live(&mut subject, state.clock, false);
    subject.effect(Change::Recalled, |_| {});
    state.roster.push(who);
    battle::involve(state, id);
}

pub(in crate::rules) fn rename(state: &mut State, id: CreatureId, name: Option<&Name>, outcome: &mut Outcome) {
    let Some(mut name) = name.cloned() else { return };
    free_name(state, id, &mut name, outcome);
    if let Some(who) = state.creature_mut(id) {
        who.name = name;
    }
}

/// Whoever else on the roster answers to `name`.
pub(in crate::rules) fn namesake<'a>(state: &'a State, id: CreatureId, name: &Name) -> Option<&'a Creature> {
    state.roster.iter().find(|other| other.id != id && other.name.key() == name.key())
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
