//! What the table should do next, or should know, after an entry.

use crate::{
    english::list,
    history::Sort,
    ledger::Step,
    rules::{
        self, Change, Condition, Creature, Effect, Event, EventKind, Name, NamedRest, Offer, State, Unrested,
        event::Rested,
    },
    views::{CreatureStatus, Log, Status},
};

pub(super) fn after(step: &Step) -> Vec<String> {
    let state = step.state;
    match step.event {
        Some(Event::Turn(turn)) => owing(state.roster.those(turn.creatures.iter().copied())),
        Some(Event::Passed(_)) => owing(state.roster.in_play().collect()),
        Some(Event::Rested(rest)) if state.rules.family.offers(Offer::LongRests) => {
            let resting = Vec::from_iter(state.roster.party().filter(|who| rest.includes(who.id) && !who.is_dead()));
            let mut alike: Vec<(String, Vec<&Name>)> = Vec::new();
            for (reason, who) in resting.iter().filter_map(|who| Some((unrested(step, rest, who)?, who))) {
                match alike.iter_mut().find(|(other, _)| *other == reason) {
                    Some((_, names)) => names.push(&who.name),
                    None => alike.push((reason, vec![&who.name])),
                }
            }
            let unrested = alike.into_iter().map(|(reason, names)| format!("{}: {reason}.", list(names, "and")));
            unrested.chain(hit_dice(state, &resting)).collect()
        }
        _ => Vec::new(),
    }
}

/// Those who were told at the latest turn or round that they owe a death save, and have yet to make it.
pub fn saves_owed<'a>(status: &'a Status, lately: &Log) -> Vec<&'a CreatureStatus> {
    let mut owing = Vec::from_iter(status.creatures.iter().filter(|who| who.in_play && who.tallies().is_some()));
    for entry in lately.entries.iter().rev().filter(|entry| entry.struck.is_none()) {
        if entry.sort == Sort::Event(EventKind::Turn) {
            owing.retain(|who| status.turn.contains(&who.id));
            break;
        } else if entry.passes_time {
            break;
        }
        // One who has fallen since waits for its next turn.
        let is_settled =
            |effect: &&Effect| effect.change == Change::DeathSaved || effect.before.condition != Condition::Dying;
        let settled = entry.effects.iter().map(|view| &view.effect).filter(is_settled);
        settled.for_each(|effect| owing.retain(|who| who.id != effect.creature.0));
    }
    owing
}

fn owing(creatures: Vec<&Creature>) -> Vec<String> {
    let dying = creatures.into_iter().filter(|who| who.death_saves().is_some());
    dying.map(|who| format!("{} owes a death save.", who.name)).collect()
}

/// Why `who` got no good of the rest, and how much more it needs.
fn unrested(step: &Step, rest: &Rested, who: &Creature) -> Option<String> {
    let state = step.state;
    let spoken = |span| state.rules.round().spoken(span);
    let has_rested =
        step.outcome.effects.iter().any(|effect| effect.creature == who.id && effect.change == Change::LongRested);
    Some(match rules::unrested(state, who)? {
        Unrested::Cannot(condition) => format!("{condition}, so no rest will help"),
        Unrested::Blocked(marker) => format!("no healing from rest ({marker})"),
        Unrested::Down { needs } => format!("at 0, so a long rest would take {} more", spoken(needs)),
        _ if has_rested || rest.named == Some(NamedRest::Short) => return None,
        Unrested::TooShort { needs } => format!("a long rest needs {} more", spoken(needs)),
        Unrested::TooSoon { needs } => {
            format!("too soon after the last long rest, by {}; `rest long` waits for that", spoken(needs))
        }
    })
}

fn hit_dice(state: &State, resting: &[&Creature]) -> Option<String> {
    let pools = resting.iter().map(|who| CreatureStatus::new(state, who)).filter(|who| who.may_spend);
    let pools =
        list(pools.filter_map(|who| Some(format!("{} {}d{}", who.name, who.hit_dice_left?, who.hit_die?))), "and");
    (!pools.is_empty()).then(|| format!("Hit Dice to spend: {pools}."))
}
