//! What a campaign can start from. Each family declares its own presets.

use std::{borrow::Cow, fmt, ops::Deref};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::settings::Settings;
use crate::rules::{Dice, Family, RoundLength, Rulings, Setting, Spell, Version, Versioned};

#[derive(Debug, Clone, Copy)]
pub struct Preset(pub(in crate::rules) &'static PresetData);

#[derive(Debug)]
pub struct PresetData {
    /// As it is typed and stored.
    pub key: &'static str,
    /// As its players know the game.
    pub name: &'static str,
    /// As it stands in "the … rules".
    pub title: &'static str,
    /// For someone choosing between presets: what happens at 0, and how hit points come back.
    pub gist: &'static str,
    pub family: Family,
    pub since: Version,
    pub round: RoundLength,
    /// Where it departs from each setting's first reading, as `key=value`. A campaign that stores no
    /// value for a setting has the one given here, so none may ever change.
    pub departures: &'static [&'static str],
    /// The built-in spells, each with its dice if it rolls any.
    pub spells: &'static [(Spell, Option<&'static str>)],
    /// How long the raised must rest, if that is not left to the settings.
    pub raised_rest: Option<&'static str>,
}

impl Preset {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Family::ALL.iter().flat_map(|family| family.declaration().presets).map(Self)
    }

    pub fn settings(self) -> Settings {
        let mut settings = Settings::default();
        self.departures.iter().for_each(|text| settings.set(text.parse().expect("a preset's rulings are valid")));
        settings
    }

    /// Every setting of the preset's family.
    pub fn rulings(self) -> Rulings {
        let settings = self.settings();
        Rulings(Setting::of(self.family).map(|setting| settings.get(setting)).collect())
    }

    /// It is not the first of its family.
    pub fn is_variant(self) -> bool {
        self.key != self.family.declaration().presets[0].key
    }

    pub fn built_in_spells(self) -> impl Iterator<Item = Spell> + Clone {
        self.0.spells.iter().map(|(spell, _)| *spell)
    }

    pub fn dice_of(self, spell: Spell) -> Option<Dice> {
        self.spells.iter().find(|(own, _)| *own == spell)?.1?.parse().ok()
    }
}

impl Deref for Preset {
    type Target = PresetData;

    fn deref(&self) -> &PresetData {
        self.0
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self(&Family::default().declaration().presets[0])
    }
}

impl PartialEq for Preset {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Preset {}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.title)
    }
}

impl Versioned for Preset {
    fn version(&self) -> Version {
        self.since
    }
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key)
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = String::deserialize(deserializer)?;
        Self::all().find(|preset| preset.key == key).ok_or_else(|| de::Error::custom(format!("unknown preset `{key}`")))
    }
}

impl JsonSchema for Preset {
    fn schema_name() -> Cow<'static, str> {
        "Preset".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Vec::from_iter(Self::all().map(|preset| preset.key)) })
    }
}
