//! How a creature stands in one of two stories that are compared.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::{Creature, CreatureId, State, Vitals};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Side {
    #[serde(flatten)]
    pub vitals: Vitals,
    pub level: i32,
    pub scar_due: bool,
}

impl Side {
    pub(super) fn new(state: &State, who: &Creature) -> Self {
        Self { vitals: who.vitals(&state.rules), level: who.level, scar_due: who.scar_due && !who.is_dead() }
    }

    pub(super) fn of(state: &State, id: CreatureId) -> Option<Self> {
        state.anyone(id).map(|who| Self::new(state, who))
    }

    /// In words, with the level and scar only where those differ from the `other` side's.
    pub(super) fn beside(&self, other: Option<&Self>) -> String {
        let level = other.filter(|other| other.level != self.level).map(|_| format!(", level {}", self.level));
        let scar = other.filter(|other| self.scar_due && !other.scar_due).map(|_| ", scar due");
        format!("{self}{}{}", level.unwrap_or_default(), scar.unwrap_or_default())
    }
}

/// "-3/20 dying".
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Vitals { hp, max_hp, temp_hp, condition } = self.vitals;
        match temp_hp {
            0 => write!(f, "{hp}/{max_hp} {condition}"),
            _ => write!(f, "{hp}/{max_hp} +{temp_hp} {condition}"),
        }
    }
}
