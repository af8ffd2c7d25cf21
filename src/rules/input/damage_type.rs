//! The kinds of damage.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    english::{quoted, suggest},
    error::{Error, Result},
};

/// A kind of damage, which a creature may resist, be immune to, or be vulnerable to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the game's own")]
pub enum DamageType {
    Acid,
    Bludgeoning,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Piercing,
    Poison,
    Psychic,
    Radiant,
    Slashing,
    Thunder,
}

impl DamageType {
    pub(crate) const ALL: [Self; 13] = {
        use DamageType::*;
        [
            Acid,
            Bludgeoning,
            Cold,
            Fire,
            Force,
            Lightning,
            Necrotic,
            Piercing,
            Poison,
            Psychic,
            Radiant,
            Slashing,
            Thunder,
        ]
    };

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Acid => "acid",
            Self::Bludgeoning => "bludgeoning",
            Self::Cold => "cold",
            Self::Fire => "fire",
            Self::Force => "force",
            Self::Lightning => "lightning",
            Self::Necrotic => "necrotic",
            Self::Piercing => "piercing",
            Self::Poison => "poison",
            Self::Psychic => "psychic",
            Self::Radiant => "radiant",
            Self::Slashing => "slashing",
            Self::Thunder => "thunder",
        }
    }

    pub(crate) fn burns(self) -> bool {
        matches!(self, Self::Fire | Self::Acid)
    }

    /// Reads `fire,cold`, or `none` for the empty list.
    pub(crate) fn list(typed: &str) -> Result<Vec<Self>> {
        if typed.trim().eq_ignore_ascii_case("none") {
            return Ok(Vec::new());
        }
        let mut types = typed.trim_end_matches([',', ' ']).split(',').map(str::parse).collect::<Result<Vec<_>>>()?;
        types.sort();
        types.dedup();
        Ok(types)
    }
}

impl FromStr for DamageType {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| kind.word().eq_ignore_ascii_case(typed.trim())).ok_or_else(|| {
            Error::usage(format!("{} is not a type of damage", quoted(typed)))
                .try_this(suggest(typed, Self::ALL.map(Self::word)))
        })
    }
}

impl fmt::Display for DamageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}
