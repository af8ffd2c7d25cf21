//! A trace of the names that have left the roster.

use serde::{Deserialize, Serialize};

use super::filter::{Filter, Token};
use crate::rules::{Name, input::name::split_number};

/// It stays one size however many leave, and spares `why ald` a search of the whole history for
/// somebody once called Ald.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormerNames(Filter);

impl Default for FormerNames {
    fn default() -> Self {
        Self(Filter::of_bytes(256))
    }
}

impl FormerNames {
    pub(in crate::rules) fn insert(&mut self, name: &Name) {
        self.0.insert(token(name.key()));
    }

    /// Never false for a name that was inserted.
    pub fn may_hold(&self, name: &str) -> bool {
        self.0.may_hold(token(&Name::key_of(name)))
    }
}

/// A name's token leaves out its number, since a campaign has far fewer sorts than names.
fn token(key: &str) -> Token {
    Token::of(split_number(key).0)
}
