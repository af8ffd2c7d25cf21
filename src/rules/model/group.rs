//! Creatures that can be named together, as `@NAME`.

use serde::{Deserialize, Serialize};

use crate::rules::{CreatureId, Name, limits::Text};

/// These two are worked out whenever they are named.
pub const PARTY: &str = "party";
pub const FOES: &str = "foes";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub name: Text,
    pub members: Vec<CreatureId>,
}

impl Group {
    /// Two groups with one key are the same group.
    pub fn key_of(name: &str) -> String {
        Name::key_of(name.trim_start_matches('@'))
    }

    pub fn key(&self) -> String {
        Self::key_of(self.name.as_str())
    }
}
