//! The reducer: one event into the state.

use super::{
    battle,
    conflict::{actor_conflict, target_obstacle},
    fate::Fate,
    life, roster,
    subject::Subject,
    time,
};
use crate::rules::{
    Change, Conflict, CreatureId, Event, Outcome, Rounds, Seq, Setting, Spell, State, classic,
    event::{Begun, Cast, RulesSet},
    family::Magic,
};

/// Applies `event`, recorded as `entry`, and leaves what it did in `outcome`.
///
/// This cannot fail: whatever a correction has made impossible becomes a conflict.
pub fn apply(state: &mut State, entry: Seq, event: &Event, outcome: &mut Outcome) {
    outcome.clear();
    let caster_level = act(state, event, outcome);
    for &target in event.targets() {
        match target_obstacle(state, event, target) {
            Some(obstacle) => outcome.conflicts.push(Conflict { creature: target, obstacle }),
            None => affect(state, event, target, caster_level, outcome),
        }
    }
    match event {
        Event::Begun(begun) => begin(state, begun),
        Event::RulesSet(rules) => set_rules(state, entry, rules, outcome),
        Event::Added(added) => roster::add(state, added, outcome),
        Event::Dismissed(dismissed) => roster::dismiss(state, dismissed, outcome),
        Event::Passed(passed) => time::pass(state, passed.length, None, outcome),
        Event::Rested(rest) => time::pass(state, rest.length, Some(rest), outcome),
        Event::BattleStarted(start) => battle::start(state, entry, start.title.clone()),
        Event::BattleEnded(end) => {
            battle::end(state);
            roster::dismiss(state, &end.dismissed, outcome);
        }
        Event::SessionStarted(start) => state.session = Some(start.session),
        Event::SessionEnded(_) => state.session = None,
        _ => {}
    }
}

fn begin(state: &mut State, begun: &Begun) {
    state.title.clone_from(&begun.title);
    state.rules.preset = begun.rules;
    state.rules.family = begun.rules.family();
    state.rules.fate = Fate::Seeded(begun.seed);
    state.rules.adopt(&begun.settings, Seq::FIRST);
}

fn set_rules(state: &mut State, entry: Seq, change: &RulesSet, outcome: &mut Outcome) {
    let old = state.rules.clone();
    state.rules.adopt(&change.settings, entry);
    for departed in &mut state.dismissed {
        departed.past_rules.push((old.clone(), state.clock));
    }
    // Only `wounded-at` changes a condition without anything happening to the creature.
    for who in &mut state.roster {
        let before = who.vitals(&old);
        if before != who.vitals(&state.rules) {
            let mut subject = Subject::new(who, &state.rules, state.clock, &mut outcome.effects);
            subject.turns_on(Setting::WoundedAt);
            subject.record(Change::Reassessed, before);
        }
    }
}

/// The actor's side of an event. Gives the actor's level.
fn act(state: &mut State, event: &Event, outcome: &mut Outcome) -> Option<i32> {
    let id = event.actor()?;
    outcome.conflicts.extend(actor_conflict(state, event));
    battle::involve(state, id);
    let mut subject = Subject::open(state, id, outcome)?;
    // An unhurt creature's rest is of no consequence, and would only clutter the log.
    if subject.who.is_hurt() && (subject.who.bedrest || subject.who.streak > Rounds::NIGHT) {
        subject.effect(Change::RestBroken, |_| {});
    }
    subject.who.disturb();
    Some(subject.who.level)
}

/// The event's work on one target that qualifies.
fn affect(state: &mut State, event: &Event, target: CreatureId, caster_level: Option<i32>, outcome: &mut Outcome) {
    match event {
        Event::Recalled(_) => return roster::recall(state, target, outcome),
        Event::Edited(edit) => roster::rename(state, target, edit.name.as_ref(), outcome),
        Event::Aided(aid) => return classic::aid::begin(state, aid, outcome),
        Event::Damaged(_) | Event::Killed(_) | Event::Drained(_) | Event::Raised(_) => battle::involve(state, target),
        _ => {}
    }
    let Some(mut subject) = Subject::open(state, target, outcome) else { return };
    let (could_act, was_dying) = (subject.who.condition(subject.rules).can_act(), subject.who.is_dying());
    match event {
        Event::Damaged(blow) => {
            let saved = blow.half.contains(&target);
            life::damage(&mut subject, if saved { blow.amount.get() / 2 } else { blow.amount.get() });
        }
        Event::Healed(heal) => {
            subject.coma_turns = heal.coma;
            life::heal(&mut subject, Change::Healed, heal.amount.get(), Magic::Cure);
        }
        Event::Cast(cast) => self::cast(&mut subject, cast, caster_level),
        Event::Killed(_) => life::kill(&mut subject),
        Event::BedrestBegun(_) => subject.who.bedrest = true,
        Event::Rose(_) => subject.who.bedrest = false,
        Event::Scarred(_) => subject.effect(Change::ScarSettled, |subject| subject.who.scar_due = false),
        Event::Levelled(level) => life::level_up(&mut subject, level.gain.get()),
        Event::Drained(drain) => life::drain(&mut subject, drain.hp.map(|hp| hp.get())),
        Event::TempGranted(grant) => life::grant_temporary(&mut subject, grant.amount.get(), grant.length),
        Event::Raised(raise) => life::raise(&mut subject, raise.hp.map_or(1, |hp| hp.get())),
        Event::Overridden(set) => life::set(&mut subject, set.hp.get()),
        Event::Edited(edit) => life::edit(&mut subject, edit),
        _ => {}
    }
    let fell = !subject.who.condition(subject.rules).can_act();
    subject.who.just_fell |= could_act && fell;
    if was_dying || (fell && subject.who.tending.is_some()) {
        classic::aid::review(state, target, outcome);
    }
}

fn cast(subject: &mut Subject, cast: &Cast, actor_level: Option<i32>) {
    let level = cast.caster_level.map(|level| level.get()).or(actor_level).unwrap_or(1);
    let total = cast.total.map_or(0, |total| total.get());
    subject.coma_turns = cast.coma;
    match cast.spell {
        Spell::DeathsDoor => classic::deaths_door::cast(subject, level),
        Spell::Heal => {
            let shortfall = (subject.who.max_hp - total).max(1) - subject.who.hp;
            life::heal(subject, Change::Cured, shortfall.max(0), Magic::HealSpell);
        }
        Spell::LayOnHands => life::heal(subject, Change::Cured, 2 * level, Magic::Cure),
        _ => life::heal(subject, Change::Cured, total, Magic::Cure),
    }
}
