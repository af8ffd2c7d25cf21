//! The points that the source rules leave open, and each table's reading of them.
//!
//! A setting is declared as the type of its value, in the folder of the family that has it or else in [`common`].

pub mod common;
mod value;

use std::{borrow::Cow, cmp::Ordering, collections::BTreeMap, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;
pub(in crate::rules) use value::{Value, choices, dice_from_one, dice_settings};

use crate::{
    english::{nearest, quoted},
    error::{Error, Result},
    rules::{Family, Refusal, Version, Versioned, stored_as_text},
};

#[derive(Debug, Clone, Copy)]
pub struct Setting(&'static value::Description);

stored_as_text!(Setting);

impl Setting {
    pub fn of(family: Family) -> impl Iterator<Item = Self> + Clone {
        family.declaration().settings.iter().copied()
    }

    /// One that several families have comes once for each.
    fn all() -> impl Iterator<Item = Self> {
        Family::ALL.iter().copied().flat_map(Self::of)
    }

    pub fn key(self) -> &'static str {
        self.0.key
    }

    /// The values that the rules name, with their meanings. The first holds unless a preset or a table says otherwise.
    pub fn readings(self) -> &'static [(&'static str, &'static str)] {
        self.0.readings
    }

    /// What else its value may be.
    pub fn otherwise(self) -> Option<&'static str> {
        self.0.otherwise
    }

    pub fn ruled(self, value: &str) -> Result<Ruling> {
        (self.0.rule)(value).map_err(|error| error.within(self.key()))
    }

    pub fn named_rulings(self) -> impl Iterator<Item = Ruling> {
        self.readings().iter().filter_map(move |(value, _)| self.ruled(value).ok())
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Setting {}

impl PartialOrd for Setting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Setting {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(other.key())
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(key: &str) -> Result<Self> {
        Self::all().find(|setting| setting.key() == key).ok_or_else(|| {
            Refusal::UnknownSetting { typed: key.into(), nearest: nearest(key, Self::all().map(Self::key)) }.into()
        })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key())
    }
}

/// A setting with a valid value: `aid-timing=instant`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ruling {
    setting: Setting,
    value: SmolStr,
    /// The version of an entry that holds it.
    pub version: Version,
}

impl Ruling {
    pub fn setting(&self) -> Setting {
        self.setting
    }

    pub fn value(&self) -> String {
        self.value.to_string()
    }
}

impl FromStr for Ruling {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.to_lowercase();
        let Some((key, value)) = text.split_once('=') else {
            return Err(Error::usage(format!("{} is not KEY=VALUE", quoted(typed)))
                .try_this("write it like aid-timing=instant"));
        };
        key.trim().parse::<Setting>()?.ruled(value.trim())
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.setting.key(), self.value)
    }
}

/// Rulings, stored as a JSON object from key to value. Of two for one key, the later wins.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rulings(pub Vec<Ruling>);

impl Rulings {
    pub fn all_belong_to(&self, family: Family) -> Result<(), Refusal> {
        match self.0.iter().map(Ruling::setting).find(|setting| Setting::of(family).all(|own| own != *setting)) {
            Some(stray) => Err(Refusal::ForeignSetting { key: stray.key(), rules: family.to_string() }),
            None => Ok(()),
        }
    }
}

impl Versioned for Rulings {
    fn version(&self) -> Version {
        self.0.iter().map(|ruling| ruling.version).max().unwrap_or(1)
    }
}

impl Serialize for Rulings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let latest: BTreeMap<_, _> = self.0.iter().map(|ruling| (ruling.setting().key(), ruling.value())).collect();
        latest.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rulings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pairs = BTreeMap::<String, String>::deserialize(deserializer)?;
        let ruling = |(key, value): (&String, &String)| {
            let known = key.parse().and_then(|setting: Setting| setting.ruled(value));
            known.map_err(|_| serde::de::Error::custom(format_args!("unknown setting `{key}={value}`")))
        };
        pairs.iter().map(ruling).collect::<Result<_, _>>().map(Self)
    }
}

impl JsonSchema for Rulings {
    fn schema_name() -> Cow<'static, str> {
        "Settings".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, String>::json_schema(generator)
    }
}

/// The rulings in force. They may be of any family, so that one history can be replayed under another.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Only those that are not their setting's first reading, in the order of their keys.
    departures: Rulings,
}

impl Settings {
    pub fn get(&self, setting: Setting) -> Ruling {
        setting.ruled(self.text(setting)).expect("a ruling's value is valid")
    }

    #[inline]
    pub(in crate::rules) fn reading<T: Value>(&self) -> T {
        self.text(T::SETTING).parse().expect("a ruling's value is valid")
    }

    #[inline]
    fn text(&self, setting: Setting) -> &str {
        let departure = self.departures.0.iter().find(|ruling| ruling.setting == setting);
        departure.map_or(setting.readings()[0].0, |ruling| &ruling.value)
    }

    pub fn set(&mut self, ruling: Ruling) {
        let departures = &mut self.departures.0;
        departures.retain(|other| other.setting != ruling.setting);
        if ruling.value != ruling.setting.readings()[0].0 {
            departures.insert(departures.partition_point(|other| other.setting < ruling.setting), ruling);
        }
    }
}

/// Some of one family's settings, each as the bit of its place in that family's list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SettingSet(u64);

impl SettingSet {
    pub fn insert(&mut self, family: Family, setting: Setting) {
        self.0 |= Setting::of(family).position(|own| own == setting).map_or(0, |place| 1 << place);
    }

    pub fn extend(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn iter(self, family: Family) -> impl Iterator<Item = Setting> {
        Setting::of(family).zip(0..).filter(move |(_, place)| self.0 >> place & 1 == 1).map(|(setting, _)| setting)
    }
}
