//! The reducer: one event into the state.

use super::{
    battle, blow,
    conflict::{actor_conflict, target_obstacle},
    fate::Fate,
    life, order, roster,
    subject::Subject,
    time,
};
use crate::rules::{
    Change, Conflict, Creature, CreatureId, Event, Outcome, Seq, State,
    event::{Begun, RulesSet},
    family::Magic,
    markers,
};

/// Applies `event`, recorded as `entry`, and leaves what it did in `outcome`.
///
/// This cannot fail: whatever a correction has made impossible becomes a conflict.
pub fn apply(state: &mut State, entry: Seq, event: &Event, outcome: &mut Outcome) {
    outcome.clear();
    state.take_up(event.named());
    let actor_level = act(state, event, outcome);
    let mut targets = Targets { state, event, outcome };
    match event {
        Event::Begun(begun) => begin(state, begun),
        Event::RulesSet(rules) => set_rules(state, entry, rules, outcome),
        Event::Added(added) => roster::add(state, entry, added, outcome),
        Event::Dismissed(dismissed) => {
            targets.affect(|_| {});
            roster::dismiss(state, dismissed, outcome);
        }
        Event::Recalled(recall) => {
            targets.each(|state, id, outcome| {
                let renamed = recall.renamed.iter().find(|renamed| renamed.id == id);
                roster::recall(state, id, renamed.map(|renamed| &renamed.name), outcome);
            });
            recall.group.iter().for_each(|name| state.make_group(name, entry, recall.targets.iter().copied()));
        }
        Event::Edited(edit) => targets.each(|state, id, outcome| {
            roster::rename(state, id, edit.name.as_ref(), outcome);
            edit.ally.into_iter().for_each(|ally| battle::change_sides(state, id, ally));
            affect(state, id, outcome, |subject| life::edit(subject, edit, entry));
        }),
        Event::Damaged(blow) => targets.fight(|subject| blow::strike(subject, blow)),
        Event::Healed(heal) => targets.affect(|subject| {
            subject.coma_turns = heal.coma;
            life::heal(subject, Change::Healed, heal.amount.get(), Magic::Cure);
        }),
        Event::Cast(cast) => targets.affect(|subject| {
            let level = cast.caster_level.map(|level| level.get().max(1)).or(actor_level).unwrap_or(1);
            subject.coma_turns = cast.coma;
            subject.family().cast(subject, cast, level);
        }),
        Event::Aided(_) | Event::Scarred(_) | Event::DeathSaved(_) | Event::Spent(_) => {
            targets.each(|state, id, outcome| state.rules.family.reducer().perform(state, event, id, outcome))
        }
        Event::Killed(_) => targets.fight(life::kill),
        Event::Passed(passed) => time::pass(state, passed.length, None, outcome),
        Event::Rested(rest) => time::pass(state, rest.length, Some(rest), outcome),
        Event::BedrestBegun(_) => targets.affect(|subject| subject.who.bedrest = true),
        Event::Rose(_) => targets.affect(|subject| subject.who.bedrest = false),
        Event::Levelled(level) => targets.affect(|subject| life::level_up(subject, level.gain.get())),
        Event::Drained(drain) => targets.fight(|subject| life::drain(subject, drain.hp.map(|hp| hp.get()))),
        Event::TempGranted(grant) => {
            targets.affect(|subject| life::grant_temporary(subject, grant.amount.get(), grant.length))
        }
        Event::Raised(raise) => targets.fight(|subject| life::raise(subject, raise)),
        Event::Overridden(set) => targets.affect(|subject| life::set(subject, set.hp.get())),
        Event::BattleStarted(start) => battle::start(state, entry, start.title.clone()),
        Event::BattleEnded(end) => {
            targets.affect(|_| {});
            battle::end(state, end);
            roster::dismiss(state, &end.dismissed, outcome);
            state.retired_names.clear();
        }
        Event::SessionStarted(start) => state.session = Some(start.session),
        Event::SessionEnded(_) => state.session = None,
        Event::Initiative(initiative) => order::give(state, initiative),
        Event::Turn(turn) => order::take_turn(state, turn, outcome),
        Event::Checked(_) | Event::Saved(_) => targets.affect(|_| {}),
        Event::Grouped(group) => {
            targets.each(|_, _, _| {});
            state.make_group(&group.name, entry, group.members.iter().copied());
        }
        Event::TempEnded(_) => targets.affect(life::end_temporary),
        Event::Marked(mark) => targets.affect(|subject| markers::place(subject, &mark.marker, entry)),
        Event::Unmarked(unmark) => targets.affect(|subject| markers::lift(subject, &unmark.marker)),
        Event::Restored(_) => targets.affect(life::restore),
        Event::Acted(_) | Event::Noted(_) | Event::Rolled(_) => {}
    }
    state.set_aside(event);
}

fn begin(state: &mut State, begun: &Begun) {
    state.title.clone_from(&begun.title);
    state.rules.preset = begun.rules;
    state.rules.family = begun.rules.family;
    state.rules.settings = begun.rules.settings();
    state.rules.fate = Fate::Seeded(begun.seed);
    state.rules.adopt(&begun.settings, Seq::FIRST);
}

fn set_rules(state: &mut State, entry: Seq, change: &RulesSet, outcome: &mut Outcome) {
    let old = state.rules.clone();
    state.rules.adopt(&change.settings, entry);
    for departed in &mut state.dismissed {
        departed.past_rules.push((old.clone(), state.clock));
    }
    // A setting can change a condition without anything happening to the creature.
    for who in state.roster.active_mut() {
        let before = who.vitals(&old);
        if before != who.vitals(&state.rules) {
            let mut subject = Subject::new(who, &state.rules, state.clock, &mut outcome.effects);
            for ruling in &change.settings.0 {
                let mut alone = old.clone();
                alone.settings.set(ruling.clone());
                if before != subject.who.vitals(&alone) {
                    subject.turns_on(ruling.setting());
                }
            }
            subject.record(Change::Reassessed, before);
        }
    }
}

/// The actor's side of an event. Gives the actor's level.
fn act(state: &mut State, event: &Event, outcome: &mut Outcome) -> Option<i32> {
    let id = event.cause()?.by?;
    outcome.conflicts.extend(actor_conflict(state, event));
    battle::involve(state, id);
    let mut subject = Subject::open(state, id, outcome)?;
    subject.interrupt(Creature::disturb);
    Some(subject.who.rank())
}

/// An event's targets. Each is worked on if it qualifies, and is a conflict if not.
struct Targets<'a> {
    state: &'a mut State,
    event: &'a Event,
    outcome: &'a mut Outcome,
}

impl Targets<'_> {
    fn each(&mut self, work: impl Fn(&mut State, CreatureId, &mut Outcome)) {
        for &creature in self.event.targets() {
            match target_obstacle(self.state, self.event, creature) {
                Some(obstacle) => self.outcome.conflicts.push(Conflict { creature, obstacle }),
                None => work(self.state, creature, self.outcome),
            }
        }
    }

    fn affect(&mut self, rule: impl Fn(&mut Subject)) {
        self.each(|state, id, outcome| affect(state, id, outcome, &rule));
    }

    /// Applies to each target a rule that also draws a monster into the fight.
    fn fight(&mut self, rule: impl Fn(&mut Subject)) {
        self.each(|state, id, outcome| {
            battle::involve(state, id);
            affect(state, id, outcome, &rule);
        });
    }
}

/// Runs `rule` on one creature, and sees what that means for any aid that it gives or gets.
pub(super) fn affect(state: &mut State, id: CreatureId, outcome: &mut Outcome, rule: impl Fn(&mut Subject)) {
    let Some(mut subject) = Subject::open(state, id, outcome) else { return };
    let (could_act, was_dying) = (subject.who.vitals(subject.rules).can_act(), subject.who.is_dying());
    rule(&mut subject);
    let fell = !subject.who.vitals(subject.rules).can_act();
    subject.who.just_fell |= could_act && fell;
    if was_dying || (fell && subject.who.is_busy()) {
        state.rules.family.reducer().review(state, id, outcome);
    }
}
