//! What the game master makes ready. It is no part of the story, and no state depends on it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    rules::{
        DamageType, Formula, Marking, Months, Name, Newcomer, Span, Spell, Version, Versioned, limits::Text, payloads,
        stored_kinds,
    },
};

stored_kinds! {
    pub enum Preparation of PreparationKind {
        Prepared(Prepared) = "encounters_prepared" by "encounter" since 2,
        Dropped(Dropped) = "encounter_dropped" by "encounter" since 2,
        Defined(Definition) = "spell_defined" by "define" since 2,
        CalendarSet(CalendarSet) = "calendar_set" by "calendar" since 3,
        Retitled(Retitled) = "retitled" by "title" since 3,
    }
}

payloads! {
    Prepared { encounters: Vec<Encounter>, }

    Encounter {
        name: Text,
        creatures: Vec<Newcomer>,
    }

    Dropped { name: Text, }

    /// Game day `day` is the date `today`.
    CalendarSet {
        months: Months,
        today: Text,
        day: u64,
    }

    Retitled { title: Text, }

    /// One of a table's own spells. Without a `work`, the name is given up again.
    Definition {
        name: Name,
        ? { work: Option<Work>, }
    }
}

/// What casting a spell records.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Work {
    Heal {
        amount: Formula,
    },
    Damage {
        amount: Formula,
        burns: bool,
        subdual: bool,
        #[serde(rename = "type", default, skip_serializing_if = "Option::is_none")]
        kind: Option<DamageType>,
    },
    Temp {
        amount: Formula,
        length: Option<Span>,
    },
    Mark(Box<Marking>),
}

impl Versioned for Work {
    fn version(&self) -> Version {
        match self {
            Self::Heal { amount } => amount.version(),
            Self::Temp { amount, length } => amount.version().max(length.version()),
            Self::Damage { amount, kind, .. } => amount.version().max(kind.version()),
            Self::Mark(marking) => marking.version().max(2),
        }
    }
}

impl Definition {
    pub fn new(name: Name, work: Option<Work>) -> Result<Self> {
        let definition = Self { name, work };
        if definition.key().is_empty() {
            Err(Error::usage("a spell's name needs a letter in it"))
        } else {
            Ok(definition)
        }
    }

    /// Two definitions with one key are of the same spell, whichever of a built-in's names they use.
    pub fn key(&self) -> String {
        Spell::key_of(self.name.as_str())
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heal { amount } => write!(f, "heals {amount}"),
            Self::Damage { amount, burns, subdual, kind } => {
                write!(
                    f,
                    "deals {amount}{}{}{}",
                    kind.map(|kind| format!(" {kind}")).unwrap_or_default(),
                    if *subdual { " to subdue" } else { "" },
                    if *burns { " in burns" } else { "" }
                )
            }
            Self::Temp { amount, length: None } => write!(f, "grants {amount} temporary points"),
            Self::Temp { amount, length: Some(length) } => write!(f, "grants {amount} temporary points for {length}"),
            Self::Mark(marking) => write!(f, "marks {marking}"),
        }
    }
}
