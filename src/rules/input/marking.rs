//! A marker as it is asked for, with its lengths still to be rolled.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{formula::Formula, name::Name, span::Span};
use crate::{
    english::list,
    rules::{DamageType, Defences, Moment, Refusal, payloads},
};

payloads! {
    Marking {
        name: Name,
        ? {
            length: Option<Span>,
            helpless: bool,
            fatal: bool,
            blocks: Vec<Block>,
            secret: bool,
            damage: Option<Formula>,
            burns: bool,
            heal: Option<Formula>,
            every: Option<Span>,
            after: Option<Span>,
        }
        +3 {
            #[serde(rename = "type")]
            kind: Option<DamageType>,
            resists: Vec<DamageType>,
            immune: Vec<DamageType>,
            vulnerable: Vec<DamageType>,
            on: Option<Moment>,
        }
    }
}

/// What a marker can put a stop to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Block {
    /// Healing by rest.
    Rest,
    /// Healing by magic.
    Magic,
    /// Bleeding, so that the dying are stable.
    Bleeding,
}

impl Block {
    pub(crate) const ALL: [Self; 3] = [Self::Rest, Self::Magic, Self::Bleeding];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Rest => "rest",
            Self::Magic => "magic",
            Self::Bleeding => "bleeding",
        }
    }
}

impl Marking {
    /// Only a reminder, unless its name makes it helpless.
    pub fn named(name: Name) -> Self {
        Self {
            name,
            length: None,
            helpless: false,
            fatal: false,
            blocks: Vec::new(),
            secret: false,
            damage: None,
            burns: false,
            heal: None,
            every: None,
            after: None,
            kind: None,
            resists: Vec::new(),
            immune: Vec::new(),
            vulnerable: Vec::new(),
            on: None,
        }
    }

    pub fn check(&self) -> Result<(), Refusal> {
        let acts = self.damage.is_some() || self.heal.is_some();
        let flaw = match () {
            () if self.damage.is_some() && self.heal.is_some() => Flaw::DamagesAndHeals,
            () if self.fatal && self.length.is_none() => Flaw::FatalWithoutLength,
            () if self.burns && self.damage.is_none() => Flaw::BurnsWithoutDamage,
            () if self.kind.is_some() && self.damage.is_none() => Flaw::TypeWithoutDamage,
            () if !acts && (self.every.is_some() || self.after.is_some()) => Flaw::RhythmWithoutAct,
            () => return Ok(()),
        };
        Err(Refusal::FlawedMarker { flaw })
    }
}

/// What makes a marker's properties contradict each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum Flaw {
    #[error("a marker cannot both damage and heal")]
    DamagesAndHeals,
    #[error("a fatal marker kills when it runs out, so it needs a length")]
    FatalWithoutLength,
    #[error("a marker can burn only if it deals damage")]
    BurnsWithoutDamage,
    #[error("a marker that neither damages nor heals has nothing to do at intervals")]
    RhythmWithoutAct,
    #[error("a marker has a type only if it deals damage")]
    TypeWithoutDamage,
    #[error("a marker can count somebody's turn only if it counts its start or its end")]
    TurnWithoutMoment,
}

/// "poisoned (1d4 damage, every 1 turn, for 3 turns)".
impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = self.blocks.iter().map(|block| block.word());
        let properties = [
            self.damage.as_ref().map(|amount| match self.kind {
                Some(kind) => format!("{amount} {kind}"),
                None => format!("{amount} {}", if self.burns { "in burns" } else { "damage" }),
            }),
            self.heal.as_ref().map(|amount| format!("heals {amount}")),
            self.every.as_ref().map(|every| format!("every {every}")),
            self.after.as_ref().map(|after| format!("after {after}")),
            self.helpless.then(|| "helpless".into()),
            (!self.blocks.is_empty()).then(|| format!("blocks {}", list(blocks, "and"))),
            self.length.as_ref().map(|length| format!("{} {length}", if self.fatal { "fatal in" } else { "for" })),
            self.on.map(|moment| format!("counting the {moment} of a turn")),
            self.secret.then(|| "secret".into()),
        ];
        match properties
            .into_iter()
            .flatten()
            .chain(Defences::of(&self.resists, &self.immune, &self.vulnerable).phrases())
            .collect::<Vec<_>>()
            .join(", ")
            .as_str()
        {
            "" => self.name.fmt(f),
            properties => write!(f, "{} ({properties})", self.name),
        }
    }
}
