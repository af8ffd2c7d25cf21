//! Deciding initiative and turns.

use std::collections::HashSet;

use super::{Result, Table};
use crate::rules::{
    Creature, CreatureId, Event, Offer, Place, Refusal, State, Who,
    command::Figure,
    engine::order,
    event::{Initiative, Placing, Turn},
    limits::{Hp, Text},
};

pub(super) fn initiative(
    state: &State,
    given: &[(Vec<Who>, Figure)],
    note: Option<Text>,
    table: &mut Table,
) -> Result<Event> {
    if given.is_empty() && state.order.is_empty() {
        return Err(no_order(state));
    }
    let old = if let Some(Event::Initiative(old)) = table.keeps_dice_of { &old.places[..] } else { &[] };
    let (mut places, mut named_outright) = (Vec::new(), HashSet::new());
    for (named, figure) in given {
        let creatures = table.ids(state, named)?;
        for who in named.iter().flat_map(Who::listed).filter_map(|who| state.named_outright(&who)) {
            if !named_outright.insert(who.id) {
                return Err(Refusal::GivenTwice { name: who.name.to_string() });
            }
        }
        let (figure, roll) = match figure {
            Figure::Number(number) => (*number, None),
            Figure::Dice(dice) => {
                let (_, roll) = table.roll_or_keep(dice, old.get(places.len()).and_then(|old| old.roll.as_ref()));
                (Hp::clamped(dice.signed_total(roll.as_ref().map_or(&[], |roll| &roll.faces))), roll)
            }
        };
        places.push(Placing { creatures, figure, roll });
    }
    let mut given_later = HashSet::new();
    places.iter_mut().rev().for_each(|place| place.creatures.retain(|id| given_later.insert(*id)));
    places.retain(|place| !place.creatures.is_empty());
    Ok(Event::Initiative(Initiative { places, note }))
}

pub(super) fn turn(state: &State, note: Option<Text>) -> Result<Event> {
    let (mut place, ends_round) = order::next_turn(state, |_| true).ok_or_else(|| no_order(state))?;
    place.creatures.retain(|id| state.creature(*id).is_some_and(|who| !who.is_dead()));
    Ok(Event::Turn(Turn { creatures: place.creatures, figure: Hp::clamped(place.figure), ends_round, note }))
}

fn no_order(state: &State) -> Refusal {
    Refusal::NoTurnToTake {
        has_order: !state.order.is_empty(),
        turn_is_a_length: state.rules.family.offers(Offer::TenMinuteTurns),
    }
}

impl State {
    /// Those whose turn `turn` would start, were there no places but those with somebody `in_sight`.
    pub fn next_to_go(&self, in_sight: impl Fn(&Creature) -> bool) -> Vec<CreatureId> {
        let is_seen = |place: &Place| place.creatures.iter().filter_map(|id| self.creature(*id)).any(&in_sight);
        order::next_turn(self, is_seen).map(|(place, _)| place.creatures).unwrap_or_default()
    }
}
