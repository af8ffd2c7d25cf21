//! Taking turns: `order`, `order.turn` and `order.round`.

use super::{apply::affect, battle, time};
use crate::rules::{
    Conflict, Creature, CreatureId, Length, Moment, Obstacle, Order, Outcome, Place, State,
    event::{Initiative, Turn},
    markers::turn,
};

pub(super) fn give(state: &mut State, initiative: &Initiative) {
    if initiative.places.is_empty() {
        state.order = Order::default();
    }
    for place in &initiative.places {
        let present: Vec<_> =
            place.creatures.iter().copied().filter(|id| state.lacks_foes || state.creature(*id).is_some()).collect();
        present.iter().for_each(|id| battle::involve(state, *id));
        state.order.give(present, place.figure.get());
    }
}

pub(super) fn take_turn(state: &mut State, turn: &Turn, outcome: &mut Outcome) {
    if turn.ends_round {
        time::pass(state, Length::rounds(1), None, outcome);
    }
    // A correction may have changed the figure, or who shares the place.
    let places = turn.creatures.iter().filter_map(|id| state.order.place_of(*id));
    match places.min_by_key(|index| state.order.places()[*index].figure != turn.figure.get()) {
        Some(index) => play_until(state, Some(index), outcome),
        None => {
            let conflict = |&creature| Conflict { creature, obstacle: Obstacle::NoPlace };
            outcome.conflicts.extend(turn.creatures.first().map(conflict));
            end_turn(state, outcome);
            state.order.hand_to(None);
        }
    }
}

/// Plays out what is left of the round's turns.
#[inline]
pub(super) fn finish_round(state: &mut State, outcome: &mut Outcome) {
    if !state.order.is_empty() {
        play_until(state, None, outcome);
        state.roster.active_mut().for_each(|who| turn::close_until(who, &state.order, usize::MAX));
    }
}

/// The place that `turn` would reach among those that are `wanted`, and whether the round would end on the way.
pub(in crate::rules) fn next_turn(state: &State, wanted: impl Fn(&Place) -> bool) -> Option<(Place, bool)> {
    state.order.places().iter().find(|place| takes_its_turn(state, place))?;
    // What happens on the way may fell those who would have been next.
    let (mut state, mut outcome) = (state.clone(), Outcome::default());
    let first = end_turn(&mut state, &mut outcome);
    if let Some(place) = pass_over(&mut state, first, &wanted, &mut outcome) {
        return Some((place, false));
    }
    // The turns have all been played, and no marker counts twice in a round.
    time::pass(&mut state, Length::rounds(1), None, &mut outcome);
    Some((pass_over(&mut state, 0, &wanted, &mut outcome)?, true))
}

/// Plays the turns from the place at `first` until one is not to be passed over, and gives that one.
fn pass_over(state: &mut State, first: usize, wanted: impl Fn(&Place) -> bool, outcome: &mut Outcome) -> Option<Place> {
    (first..state.order.places().len()).find_map(|index| {
        let place = &state.order.places()[index];
        let stop = (wanted(place) && takes_its_turn(state, place)).then(|| place.clone());
        if stop.is_none() {
            [Moment::Start, Moment::End].into_iter().for_each(|moment| play(state, index, moment, outcome));
        }
        stop
    })
}

fn takes_its_turn(state: &State, place: &Place) -> bool {
    let counts_it = |who: &Creature| {
        who.markers.iter().filter_map(|marker| marker.counts).any(|counts| place.creatures.contains(&counts.of))
    };
    let mut living = place.creatures.iter().filter_map(|id| state.creature(*id)).filter(|who| !who.is_dead());
    living.any(|who| !who.is_foe() || who.hp > 0 || counts_it(who))
}

/// Ends the turn under way, and plays those before the place at `next`, whose turn then starts.
fn play_until(state: &mut State, next: Option<usize>, outcome: &mut Outcome) {
    for index in end_turn(state, outcome)..next.unwrap_or(state.order.places().len()) {
        [Moment::Start, Moment::End].into_iter().for_each(|moment| play(state, index, moment, outcome));
    }
    next.into_iter().for_each(|index| play(state, index, Moment::Start, outcome));
    state.order.hand_to(next);
}

/// Gives the index of the first place that has yet to have its turn.
fn end_turn(state: &mut State, outcome: &mut Outcome) -> usize {
    let Some(index) = state.order.under_way() else { return 0 };
    play(state, index, Moment::End, outcome);
    index + 1
}

fn play(state: &mut State, index: usize, moment: Moment, outcome: &mut Outcome) {
    let bearers = state.roster.active_mut().filter(|who| who.markers.iter().any(|marker| marker.counts.is_some()));
    let bearers: Vec<CreatureId> = bearers.map(|who| who.id).collect();
    let whose = if bearers.is_empty() { Vec::new() } else { state.order.places()[index].creatures.clone() };
    for id in bearers {
        affect(state, id, outcome, |subject| turn::play(subject, moment, &whose));
    }
}
