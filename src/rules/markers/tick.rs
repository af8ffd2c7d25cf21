//! Markers that act as rounds end: `marker.tick`, `marker.damage` and `marker.heal`.

use crate::rules::{
    Block, Change, Creature, Marker, Part, Rounds,
    engine::{blow, life, subject::Subject},
    family::Magic,
    limits::MARKER_BLOWS,
    model::marker::{Action, Tick},
};

/// How many points a marker could give back.
fn healable(who: &Creature) -> i32 {
    if who.blocker(Block::Magic).is_some() { 0 } else { who.max_hp - who.burns - who.hp }
}

/// A marker with nothing to heal, or nothing to heal with, sets no timer: it would go off for ever and change nothing.
fn is_idle(who: &Creature, marker: &Marker) -> bool {
    let is_futile = |tick: &Tick| healable(who) <= 0 || *tick.amount.range().end() == 0;
    marker.heals() && marker.tick.as_ref().is_some_and(is_futile) && !who.family().will_forestall(who, marker)
}

pub(super) fn wait(who: &Creature, marker: &Marker) -> Option<Rounds> {
    marker.tick.as_ref().filter(|_| !is_idle(who, marker)).map(|tick| tick.left)
}

/// Counts a `span` in which none of the markers acts, and then the one round at whose end they may.
pub(super) fn end_span(subject: &mut Subject, span: Rounds) {
    if span > Rounds::ONE {
        (0..subject.who.markers.len()).for_each(|index| count(subject.who, index, span - Rounds::ONE));
    }
    let mut index = 0;
    // A death takes all the markers away.
    while let Some(marker) = subject.who.markers.get(index) {
        let has_counted = marker.counts.is_some_and(|counts| counts.is_done);
        index += usize::from(has_counted || count_one(subject, index));
    }
}

/// Counts one round for the marker at `index`, which may act. False if that was the last of its blows.
pub(super) fn count_one(subject: &mut Subject, index: usize) -> bool {
    count(subject.who, index, Rounds::ONE);
    let is_spent = act(subject, index) == Some(MARKER_BLOWS);
    if is_spent {
        super::end(subject, index, Change::MarkerRanOut);
    }
    !is_spent
}

fn count(who: &mut Creature, index: usize, span: Rounds) {
    let is_idle = is_idle(who, &who.markers[index]);
    if let Some(tick) = &mut who.markers[index].tick {
        tick.left = if is_idle { tick.after } else { tick.left - span };
    }
}

/// Gives how many blows the marker has dealt, if it has just dealt one that its bearer survived.
fn act(subject: &mut Subject, index: usize) -> Option<u32> {
    let tick = subject.who.markers[index].tick.as_mut().filter(|tick| tick.left == Rounds::ZERO)?;
    tick.left = tick.every;
    tick.blows += u32::from(tick.action != Action::Heal);
    let (tick, marker) = (tick.clone(), subject.who.markers[index].clone());
    if marker.heals() && subject.family().forestalls(subject, &marker) {
        return None;
    }
    let fate = if marker.heals() { subject.rules.fate.reversed() } else { subject.rules.fate.clone() };
    let amount = fate.roll_for(&marker.name, &tick.amount, subject.who);
    subject.because_of(marker);
    if tick.action == Action::Heal {
        life::heal(subject, Change::MarkerHealed, amount.min(healable(subject.who)), Magic::Marker);
        // If it has left nothing to heal, this starts its count over.
        count(subject.who, index, Rounds::ZERO);
        return None;
    }
    subject.round_is_ending = !subject.mid_round;
    subject.effect(Change::MarkerDamaged, |subject| {
        let blow = blow::work_out(subject, &mut [Part::plain(amount, tick.kind)], tick.action == Action::Burn);
        blow::wound(subject, blow);
    });
    subject.round_is_ending = false;
    (!subject.who.is_dead()).then_some(tick.blows)
}
