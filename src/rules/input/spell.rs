//! Healing spells and potions.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::Dice;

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

    /// The built-in spell that `name` is one of the names of.
    pub fn called(name: &str) -> Option<Self> {
        let name = letters(name);
        Self::ALL.into_iter().find(|spell| spell.names().iter().any(|own| letters(own) == name))
    }

    /// The same for all the names of one spell, built in or not.
    pub fn key_of(name: &str) -> String {
        letters(Self::called(name).map_or(name, |spell| spell.name()))
    }

    pub fn names(self) -> &'static [&'static str] {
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

/// Only letters and digits count in a spell's name.
pub fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
