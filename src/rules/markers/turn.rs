//! Markers that count one moment of a creature's turn, and not the ends of rounds: `marker.moment`.
//!
//! Such a marker counts at most once in a round, so its `until` is the end of the round in which its
//! last count falls. A round in which it misses its moment moves that on by one.

use super::tick;
use crate::rules::{Counts, Creature, CreatureId, Marker, Moment, Order, Rounds, engine::subject::Subject};

/// The turn of `whose` has come to this `moment`.
pub(in crate::rules) fn play(subject: &mut Subject, moment: Moment, whose: &[CreatureId]) {
    let is_due = |marker: &Marker| {
        marker.counts.is_some_and(|counts| {
            counts.moment == moment && whose.contains(&counts.of) && !counts.is_done && !counts.placed_mid_turn
        })
    };
    subject.mid_round = true;
    let mut due = Vec::new();
    // A marker may end or kill as it acts, so each is looked for afresh.
    while let Some(index) = subject.who.markers.iter().position(is_due) {
        let marker = &mut subject.who.markers[index];
        marker.counts.iter_mut().for_each(|counts| counts.is_done = true);
        due.push(marker.name.clone());
        tick::count_one(subject, index);
    }
    let round_ends = subject.now + Rounds::ONE;
    super::run_out(subject, |marker| {
        due.contains(&marker.name) && marker.until.is_some_and(|until| until <= round_ends)
    });
    subject.mid_round = false;
    counts(subject.who).for_each(|counts| counts.placed_mid_turn = false);
}

/// The moments of the turns before the place at `next` have gone by, so a marker that has not counted one has missed it.
pub(in crate::rules) fn close_until(who: &mut Creature, order: &Order, next: usize) {
    for Marker { counts, until, .. } in &mut who.markers {
        let Some(counts) = counts.as_mut().filter(|counts| !counts.is_done) else { continue };
        let is_to_come = |index| index + 1 == next && counts.moment == Moment::End && !counts.placed_mid_turn;
        if order.place_of(counts.of).is_some_and(|index| index < next && !is_to_come(index)) {
            (counts.is_done, *until) = (true, until.map(|until| until + Rounds::ONE));
        }
    }
}

/// Plays, for one creature, the turns of the round that is beginning.
pub(in crate::rules) fn play_round(subject: &mut Subject) {
    let Some(order) = subject.order else { return };
    let moments = subject.who.markers.iter().filter_map(|marker| marker.counts.filter(|counts| !counts.is_done));
    let mut moments: Vec<_> = moments.filter_map(|counts| Some((order.place_of(counts.of)?, counts.moment))).collect();
    moments.sort();
    moments.dedup();
    moments.into_iter().for_each(|(index, moment)| play(subject, moment, &order.places()[index].creatures));
}

/// How long until the round in which `marker` next acts or runs out, given how long that would be if
/// it counted the ends of rounds. A step must stop there, so that the next can begin with its moment.
pub(super) fn wait(subject: &Subject, marker: &Marker, acts_in: Option<Rounds>) -> [Option<Rounds>; 2] {
    let runs_out = marker.until.map(|until| until - subject.now);
    match marker.counts.filter(|counts| counts.is_done) {
        None => [acts_in, runs_out],
        Some(counts) if subject.order.is_some_and(|order| order.place_of(counts.of).is_some()) => {
            [acts_in, runs_out.map(|wait| wait - Rounds::ONE)]
        }
        // It has counted this round, and will count the ends of the next ones.
        Some(_) => [Some(Rounds::ONE), None],
    }
}

pub(super) fn begin_round(who: &mut Creature) {
    counts(who).for_each(|counts| (counts.is_done, counts.placed_mid_turn) = (false, false));
}

fn counts(who: &mut Creature) -> impl Iterator<Item = &mut Counts> {
    who.markers.iter_mut().filter_map(|marker| marker.counts.as_mut())
}
