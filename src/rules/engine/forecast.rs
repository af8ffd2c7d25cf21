//! What lies ahead. Everything here runs the reducer forward on a copy and reads its effects.

use super::{fate::Fate, subject::Subject, time};
use crate::rules::{Change, Condition, Creature, Effect, Length, Rounds, Rules, State, Vitals};

/// The next thing that will happen to a creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Due {
    pub what: Upcoming,
    pub wait: Rounds,
    /// It happens then only if the creature rests.
    pub needs_rest: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Upcoming {
    Death,
    Stabilised,
    Revived,
    ComaEnds,
    Fit,
    DoorCloses,
    Whole,
    /// So many hit points, unless dice will decide.
    Points(Option<i32>),
    TempExpires,
}

pub fn due(state: &State, who: &Creature) -> Option<Due> {
    let now = who.vitals(&state.rules);
    if who.is_dead() || (now.is_whole() && who.temporary.is_none()) {
        return None;
    }
    // Where recovery is a matter of stages, the next stage says more than the next hit point.
    let in_stages = !now.condition.can_act() && state.rules.family.has_coma();
    let news = |effect: &Effect| {
        effect.change == Change::DoorClosed
            || if in_stages { effect.changes_condition() } else { effect.before != effect.after }
    };
    let look = |needs_rest| {
        let effect = first_effect(state, &state.rules, who, needs_rest, news)?;
        Some(Due { what: upcoming(&effect, who)?, wait: effect.at - state.clock, needs_rest })
    };
    [look(false), look(true)].into_iter().flatten().min_by_key(|due| due.wait)
}

/// `None` for what is no news of itself.
fn upcoming(effect: &Effect, who: &Creature) -> Option<Upcoming> {
    if effect.is_death() {
        return Some(Upcoming::Death);
    }
    Some(match effect.change {
        Change::Bound => Upcoming::Stabilised,
        Change::ComaEnded => Upcoming::ComaEnds,
        Change::DoorClosed => Upcoming::DoorCloses,
        Change::TempExpired => Upcoming::TempExpires,
        Change::Slept => Upcoming::Whole,
        Change::Mended if who.large => Upcoming::Points(None),
        Change::Rested if effect.after.condition == Condition::Coma && effect.changes_condition() => Upcoming::Revived,
        Change::Rested | Change::ConvalescenceEnded if effect.changes_condition() => Upcoming::Fit,
        Change::Rested | Change::ConvalescenceEnded | Change::Mended | Change::ShortRested | Change::Bled => {
            Upcoming::Points(Some(effect.points()))
        }
        Change::Arrived
        | Change::Damaged
        | Change::Healed
        | Change::Cured
        | Change::Killed
        | Change::RestBroken
        | Change::AidBegun
        | Change::AidSpoiled
        | Change::ScarDue
        | Change::ScarSettled
        | Change::DoorOpened
        | Change::Levelled
        | Change::Drained
        | Change::TempGranted
        | Change::Raised
        | Change::Overridden
        | Change::Edited
        | Change::Reassessed
        | Change::Recalled => return None,
    })
}

/// How long until something comes about: one figure, or two where dice are still to come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Prospect {
    pub soonest: Rounds,
    pub latest: Rounds,
}

/// With rest from now. `None` is never, and a wait of zero is already.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Forecast {
    pub dies: Option<Prospect>,
    pub wakes: Option<Prospect>,
    pub fit: Option<Prospect>,
    pub whole: Option<Prospect>,
}

pub fn forecast(state: &State, who: &Creature) -> Forecast {
    let ends = [Fate::Lowest, Fate::Highest].map(|fate| {
        let mut rules = state.rules.clone();
        rules.fate = fate;
        rules
    });
    let prospect = |reached: fn(Vitals) -> bool| {
        let [a, b] = ends.each_ref().map(|rules| rest_until(state, rules, who, reached));
        Some(Prospect { soonest: a?.min(b?), latest: a?.max(b?) })
    };
    Forecast {
        dies: prospect(|vitals| vitals.condition == Condition::Dead),
        wakes: prospect(|vitals| vitals.condition.is_awake()),
        fit: prospect(|vitals| vitals.condition.can_act()),
        whole: prospect(Vitals::is_whole),
    }
}

/// How long `who` must rest until `reached`.
fn rest_until(state: &State, rules: &Rules, who: &Creature, reached: fn(Vitals) -> bool) -> Option<Rounds> {
    if reached(who.vitals(rules)) {
        return Some(Rounds::ZERO);
    }
    first_effect(state, rules, who, true, |effect| reached(effect.after)).map(|effect| effect.at - state.clock)
}

fn first_effect(
    state: &State,
    rules: &Rules,
    who: &Creature,
    resting: bool,
    wanted: impl Fn(&Effect) -> bool,
) -> Option<Effect> {
    let (mut who, mut effects, mut now) = (who.clone(), Vec::new(), state.clock);
    let end = now + Length::longest(rules.settings.month());
    while now < end {
        effects.clear();
        let mut subject = Subject::new(&mut who, rules, now, &mut effects);
        time::step(&mut subject, end, resting);
        now = subject.now;
        if let Some(found) = effects.iter().find(|effect| wanted(effect)) {
            return Some(found.clone());
        }
    }
    None
}
