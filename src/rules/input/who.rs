//! How a command names a creature.

use std::{convert::Infallible, fmt, str::FromStr};

use super::name::joins_numbers;
use crate::rules::{CreatureId, Name};

/// A creature, or several, as a command names them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Who {
    /// By the id that `status` gives, which no renaming changes.
    Id(u32),
    /// By its whole name and no other, whatever characters that holds. Case, spaces and hyphens do not count.
    Named(String),
    /// As a game master types it: a name, a part that only one name has, a handle, a run, a wildcard or a group.
    Typed(String),
}

impl Who {
    pub(crate) fn typed(word: impl Into<String>) -> Self {
        Self::Typed(word.into())
    }

    /// Each of `a,b,c`.
    pub(crate) fn listed(&self) -> Vec<Self> {
        match self {
            Self::Typed(words) => words.split(',').filter(|word| !word.trim().is_empty()).map(Self::typed).collect(),
            Self::Id(_) | Self::Named(_) => vec![self.clone()],
        }
    }

    pub(crate) fn is_exactly(&self, id: CreatureId, name: &Name) -> bool {
        match self {
            Self::Id(own) => *own == id.0,
            Self::Named(word) => Name::key_of(word) == name.key(),
            Self::Typed(word) => Name::key_of(word) == name.key() && !joins_numbers(word, name),
        }
    }
}

/// As a game master types it.
impl FromStr for Who {
    type Err = Infallible;

    fn from_str(word: &str) -> Result<Self, Infallible> {
        Ok(Self::typed(word))
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "creature {id}"),
            Self::Named(word) | Self::Typed(word) => f.write_str(word),
        }
    }
}
