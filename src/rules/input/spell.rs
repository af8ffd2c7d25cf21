//! The built-in spells and potions, as entries name them. Each preset says which it has, and with what dice.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    CureWounds,
    HealingWord,
    GreaterPotion,
    SuperiorPotion,
    SupremePotion,
}

impl Spell {
    const ALL: [Self; 13] = [
        Self::CureLight,
        Self::CureSerious,
        Self::CureCritical,
        Self::Potion,
        Self::ExtraPotion,
        Self::LayOnHands,
        Self::Heal,
        Self::DeathsDoor,
        Self::CureWounds,
        Self::HealingWord,
        Self::GreaterPotion,
        Self::SuperiorPotion,
        Self::SupremePotion,
    ];

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn goes_by_caster_level(self) -> bool {
        matches!(self, Self::LayOnHands | Self::DeathsDoor)
    }

    /// Its dice depend on the caster and the slot, so the table must roll them.
    pub fn needs_roll(self) -> bool {
        matches!(self, Self::CureWounds | Self::HealingWord)
    }

    /// The built-in spell that `name` is one of the names of.
    pub fn called(name: &str) -> Option<Self> {
        let name = letters(name);
        Self::ALL.into_iter().find(|spell| spell.names().iter().any(|own| letters(own) == name))
    }

    /// A key that all the names of one spell share, whether or not it is built in.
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
            Self::CureWounds => &["cure-wounds"],
            Self::HealingWord => &["healing-word"],
            Self::GreaterPotion => &["greater-potion", "potion of greater healing"],
            Self::SuperiorPotion => &["superior-potion", "potion of superior healing"],
            Self::SupremePotion => &["supreme-potion", "potion of supreme healing"],
        }
    }
}

/// The cures of first edition, which two families share.
pub(in crate::rules) const FIRST_EDITION_CURES: [(Spell, Option<&str>); 7] = [
    (Spell::CureLight, Some("1d8")),
    (Spell::CureSerious, Some("2d8+1")),
    (Spell::CureCritical, Some("3d8+3")),
    (Spell::Potion, Some("2d4+2")),
    (Spell::ExtraPotion, Some("3d8+3")),
    (Spell::LayOnHands, None),
    (Spell::Heal, Some("1d4")),
];

/// Only letters and digits count in a spell's name.
pub fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
