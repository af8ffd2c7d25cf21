//! How a creature stands in one of two stories that are compared.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::wording::deed::hit_dice;
use crate::rules::{Creature, CreatureId, State, Vitals};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Side {
    #[serde(flatten)]
    pub vitals: Vitals,
    pub level: i32,
    pub scar_due: bool,
    pub markers: Vec<String>,
    /// Only in fifth edition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_dice_left: Option<i32>,
}

impl Side {
    pub(super) fn new(state: &State, who: &Creature) -> Self {
        Self {
            vitals: who.vitals(&state.rules),
            level: who.level,
            hit_dice_left: who.hit_dice().map(|pool| pool.left),
            scar_due: who.scar_due() && !who.is_dead(),
            markers: who.markers.iter().map(|marker| marker.name.to_string()).collect(),
        }
    }

    pub(super) fn of(state: &State, id: CreatureId) -> Option<Self> {
        state.anyone(id).map(|who| Self::new(state, who))
    }

    /// In words, with the level, scar and markers only where those differ from the `other` side's.
    pub(super) fn beside(&self, other: Option<&Self>) -> String {
        let level = other.filter(|other| other.level != self.level).map(|_| format!(", level {}", self.level));
        let scar = other.filter(|other| self.scar_due && !other.scar_due).map(|_| ", scar due");
        let markers = self.markers.iter().filter(|name| other.is_some_and(|other| !other.markers.contains(name)));
        let markers: String = markers.map(|name| format!(", {name}")).collect();
        let dice = self.hit_dice_left.filter(|_| other.is_some_and(|other| other.hit_dice_left != self.hit_dice_left));
        let dice = dice.map(|left| format!(", {} left", hit_dice(left))).unwrap_or_default();
        format!("{self}{}{}{dice}{markers}", level.unwrap_or_default(), scar.unwrap_or_default())
    }
}

/// "-3/20 dying".
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Vitals { hp, max_hp, temp_hp, condition, subdual, burns, death_saves, .. } = self.vitals;
        let unless_zero = |points, words: String| if points == 0 { String::new() } else { words };
        let (temp_hp, subdual, burns) = (
            unless_zero(temp_hp, format!(" +{temp_hp}")),
            unless_zero(subdual, format!(", {subdual} subdual")),
            unless_zero(burns, format!(", {burns} in burns")),
        );
        let saves = death_saves.map(|saves| format!(" ({saves})")).unwrap_or_default();
        write!(f, "{hp}/{max_hp}{temp_hp} {condition}{saves}{subdual}{burns}")
    }
}
