//! What some families tell of a creature's way back: death saves, Hit Dice and long rests.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    english::count,
    rules::{Condition, Name, Rounds},
};

/// The tallies of one who is dying. Three of either end it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeathSaves {
    /// Toward being stable.
    pub successes: u8,
    /// Toward death.
    pub failures: u8,
}

/// "1 success, 2 failures".
impl fmt::Display for DeathSaves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.successes == 1 { "" } else { "es" };
        write!(f, "{} success{plural}, {}", self.successes, count(self.failures, "failure"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HitDicePool {
    pub sides: i32,
    pub left: i32,
    /// A short rest is just over, so they may be spent.
    pub has_rested: bool,
}

/// Why a creature has yet to have the good of a long rest. `needs` is how much more rest would give it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unrested {
    /// No length of rest would do.
    Cannot(Condition),
    Blocked(Name),
    /// It is at 0, and its count starts when it comes to.
    Down {
        needs: Rounds,
    },
    TooShort {
        needs: Rounds,
    },
    /// It has rested long enough, but had a long rest less than a day ago.
    TooSoon {
        needs: Rounds,
    },
}
