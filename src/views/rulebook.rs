//! The settings in force, and their other readings.

use schemars::JsonSchema;
use serde::Serialize;

use super::effect::RulingView;
use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules::{Family, Preset, Setting, Spell},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Rulebook {
    pub family: Family,
    /// What the campaign started from.
    pub preset: Preset,
    pub settings: Vec<SettingView>,
    /// The spells and potions that need no definition.
    pub built_in_spells: Vec<&'static str>,
    /// The table's own.
    pub spells: Vec<SpellView>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SpellView {
    pub name: String,
    /// What casting it does. The wording may change.
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SettingView {
    #[serde(flatten)]
    pub ruling: RulingView,
    /// The values that the rules name, the default first.
    pub readings: Vec<NamedReading>,
    /// What else it may be.
    pub otherwise: Option<&'static str>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct NamedReading {
    pub value: &'static str,
    pub meaning: &'static str,
}

pub fn rulebook(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Rulebook> {
    let rules = ledger.state(viewpoint)?.rules;
    let settings = Setting::of(rules.family).map(|setting| SettingView {
        ruling: RulingView::new(&rules, setting),
        readings: setting.readings().iter().map(|&(value, meaning)| NamedReading { value, meaning }).collect(),
        otherwise: setting.otherwise(),
    });
    let spells = ledger.spells(viewpoint.horizon)?.into_iter();
    let spells = spells
        .filter_map(|spell| Some(SpellView { text: spell.work?.to_string(), name: spell.name.to_string() }))
        .collect();
    Ok(Rulebook {
        spells,
        built_in_spells: rules.preset.built_in_spells().map(Spell::name).collect(),
        family: rules.family,
        preset: rules.preset,
        settings: settings.collect(),
    })
}
