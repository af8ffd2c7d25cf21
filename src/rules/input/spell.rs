//! Healing spells and potions.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    english::{quoted, suggest},
    error::{Error, Result},
    rules::Dice,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Spell {
    CureLight,
    CureSerious,
    CureCritical,
    Potion,
    ExtraPotion,
    LayOnHands,
    Heal,
    DeathsDoor,
}

impl Spell {
    pub const ALL: [Self; 8] = [
        Self::CureLight,
        Self::CureSerious,
        Self::CureCritical,
        Self::Potion,
        Self::ExtraPotion,
        Self::LayOnHands,
        Self::Heal,
        Self::DeathsDoor,
    ];

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    fn names(self) -> &'static [&'static str] {
        match self {
            Self::CureLight => &["cure-light", "cure light wounds", "clw"],
            Self::CureSerious => &["cure-serious", "cure serious wounds", "csw"],
            Self::CureCritical => &["cure-critical", "cure critical wounds", "ccw"],
            Self::Potion => &["potion", "potion of healing", "healing potion", "poh"],
            Self::ExtraPotion => {
                &["extra-potion", "potion of extra healing", "extra healing", "extra healing potion", "poeh"]
            }
            Self::LayOnHands => &["lay-on-hands", "laying on of hands", "laying on hands", "lay hands", "loh"],
            Self::Heal => &["heal"],
            Self::DeathsDoor => &["deaths-door", "dd"],
        }
    }

    /// The spells without dice depend on the caster's level instead.
    pub fn dice(self) -> Option<Dice> {
        let dice = match self {
            Self::CureLight => "1d8",
            Self::CureSerious => "2d8+1",
            Self::CureCritical | Self::ExtraPotion => "3d8+3",
            Self::Potion => "2d4+2",
            Self::Heal => "1d4",
            Self::LayOnHands | Self::DeathsDoor => return None,
        };
        dice.parse().ok()
    }
}

impl FromStr for Spell {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        let is_meant = |spell: &Self| spell.names().iter().any(|name| letters(name).eq(letters(typed)));
        Self::ALL.into_iter().find(is_meant).ok_or_else(|| {
            Error::usage(format!("there is no spell called {}", quoted(typed)))
                .try_this(suggest(typed, Self::ALL.map(Self::name)))
        })
    }
}

impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
