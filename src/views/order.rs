//! The order of a fight, and whose turn it is.

use schemars::JsonSchema;
use serde::Serialize;

use super::wording::gathered;
use crate::rules::{Creature, CreatureId, State};

/// The order of a fight, as `initiative --json` gives it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct OrderView {
    /// The places, from the first to go. Empty unless initiative has been given.
    pub order: Vec<Place>,
    /// Those whose turn is under way.
    pub turn: Vec<u32>,
    /// Those whose turn comes next.
    pub next_turn: Vec<u32>,
}

/// Those who take their turn together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// Their initiative.
    pub figure: i32,
    /// Their ids.
    pub creatures: Vec<u32>,
    /// In words, without the dead unless they all are. The wording may change.
    pub text: String,
}

impl OrderView {
    pub fn new(state: &State) -> Self {
        Self::of_those(state, |_| true)
    }

    /// The order as someone knows it who can see only those `in_sight`.
    pub fn of_those(state: &State, in_sight: impl Fn(&Creature) -> bool) -> Self {
        let seen = |ids: &[CreatureId]| {
            Vec::from_iter(ids.iter().filter_map(|id| state.creature(*id)).filter(|who| in_sight(who)))
        };
        let ids = |creatures: Vec<&Creature>| Vec::from_iter(creatures.iter().map(|who| who.id.0));
        let places = state.order.places();
        let order =
            places.iter().map(|place| (place.figure, seen(&place.creatures))).filter(|(_, seen)| !seen.is_empty());
        let order = order.map(|(figure, creatures)| {
            let any_lives = creatures.iter().any(|who| !who.is_dead());
            let named = creatures.iter().filter(|who| !any_lives || !who.is_dead()).map(|who| who.name.to_string());
            Place { figure, text: gathered(named), creatures: ids(creatures) }
        });
        Self {
            order: order.collect(),
            turn: state.order.under_way().map(|index| ids(seen(&places[index].creatures))).unwrap_or_default(),
            next_turn: ids(seen(&state.next_to_go(&in_sight))),
        }
    }

    /// The place whose turn is under way.
    pub fn now(&self) -> Option<&Place> {
        self.order.iter().find(|place| place.creatures == self.turn)
    }

    pub fn next(&self) -> Option<&Place> {
        self.order.iter().find(|place| place.creatures == self.next_turn)
    }

    /// "Turn: Aldric. Next: Orc ×3."
    pub fn sentence(&self) -> Option<String> {
        let parts = [("Turn", self.now()), ("Next", self.next())];
        let parts = parts.into_iter().filter_map(|(label, place)| Some(format!("{label}: {}.", place?.text)));
        parts.reduce(|first, second| first + " " + &second)
    }
}
