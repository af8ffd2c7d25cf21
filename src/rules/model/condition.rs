//! How a creature is doing.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    english::{quoted, suggest},
    error::{Error, Result},
};

/// A creature's condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Condition {
    /// Able to act.
    Ok,
    /// Cyllian: hurt down into its vitality, and still able to act.
    Wounded,
    /// Unconscious, and bleeding or making death saves.
    Dying,
    /// Senseless, and not dying.
    Unconscious,
    /// Classic: revived, but not yet awake.
    Coma,
    /// Classic: awake, but unable to act until it has rested.
    Convalescent,
    /// Cyllian: a monster that is out of play.
    Out,
    /// Dead.
    Dead,
}

impl Condition {
    const ALL: [Self; 8] = [
        Self::Ok,
        Self::Wounded,
        Self::Dying,
        Self::Unconscious,
        Self::Coma,
        Self::Convalescent,
        Self::Out,
        Self::Dead,
    ];

    /// Whether the rules let a creature in this condition fight, cast or give aid.
    pub fn can_act(self) -> bool {
        matches!(self, Self::Ok | Self::Wounded)
    }

    pub(crate) fn is_awake(self) -> bool {
        self.can_act() || self == Self::Convalescent
    }

    pub(crate) fn word(self) -> &'static str {
        ["ok", "wounded", "dying", "unconscious", "coma", "convalescent", "out", "dead"][self as usize]
    }

    /// The words for the condition that follow "is".
    pub(crate) fn predicate(self) -> &'static str {
        if self == Self::Coma { "in a coma" } else { self.word() }
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|condition| condition.word().eq_ignore_ascii_case(typed)).ok_or_else(|| {
            Error::usage(format!("{} is not a condition", quoted(typed)))
                .try_this(suggest(typed, Self::ALL.map(Self::word)))
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}
