//! The order of a fight: who goes when, and whose turn it is.

use std::{collections::HashSet, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::CreatureId;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// The first to go comes first. Only the place whose turn is under way may be empty.
    places: Vec<Place>,
}

/// Those who take their turn together.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub figure: i32,
    pub creatures: Vec<CreatureId>,
    pub is_under_way: bool,
}

/// One end of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Moment {
    /// As the turn starts.
    Start,
    /// As the turn ends.
    End,
}

impl Moment {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::End => "end",
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

impl Order {
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The index of the place whose turn is under way.
    pub fn under_way(&self) -> Option<usize> {
        self.places.iter().position(|place| place.is_under_way)
    }

    pub fn place_of(&self, id: CreatureId) -> Option<usize> {
        self.places.iter().position(|place| place.creatures.contains(&id))
    }

    pub fn is_turn_of(&self, id: CreatureId) -> bool {
        self.under_way().is_some_and(|index| self.places[index].creatures.contains(&id))
    }

    /// Makes a place for `creatures`, after any of the same figure. They leave their old places.
    pub(in crate::rules) fn give(&mut self, creatures: Vec<CreatureId>, figure: i32) {
        let given: HashSet<_> = creatures.iter().copied().collect();
        let index = self.places.partition_point(|place| place.figure >= figure);
        self.places.iter_mut().for_each(|place| place.creatures.retain(|id| !given.contains(id)));
        self.places.insert(index, Place { figure, creatures, is_under_way: false });
        self.drop_empty_places();
    }

    pub(in crate::rules) fn retain(&mut self, stays: impl Fn(CreatureId) -> bool) {
        self.places.iter_mut().for_each(|place| place.creatures.retain(|id| stays(*id)));
        self.drop_empty_places();
    }

    /// Makes it the turn of the place at `index`, or nobody's. That may shift the indexes.
    pub(in crate::rules) fn hand_to(&mut self, index: Option<usize>) {
        self.places.iter_mut().zip(0..).for_each(|(place, own)| place.is_under_way = index == Some(own));
        self.drop_empty_places();
    }

    fn drop_empty_places(&mut self) {
        if self.places.iter().all(|place| place.creatures.is_empty()) {
            self.places.clear();
        }
        self.places.retain(|place| place.is_under_way || !place.creatures.is_empty());
    }
}
