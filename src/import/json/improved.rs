//! Improved Initiative's creatures and players.

use serde::Deserialize;
use serde_json::Value;

use super::{fields, joined, text, with_aside};
use crate::import::printed::{ABILITIES, Printed};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct StatBlock {
    name: String,
    r#type: Value,
    #[serde(rename = "HP")]
    hp: Noted,
    #[serde(rename = "AC")]
    ac: Noted,
    speed: Value,
    abilities: Value,
    saves: Vec<Entry>,
    skills: Vec<Entry>,
    damage_vulnerabilities: Value,
    damage_resistances: Value,
    damage_immunities: Value,
    condition_immunities: Value,
    senses: Value,
    languages: Value,
    /// A player's level is kept here too.
    challenge: Value,
    traits: Vec<Entry>,
    actions: Vec<Entry>,
    bonus_actions: Vec<Entry>,
    reactions: Vec<Entry>,
    legendary_actions: Vec<Entry>,
    player: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Noted {
    value: Value,
    notes: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Entry {
    name: String,
    content: Value,
    modifier: i32,
}

impl From<StatBlock> for Printed {
    fn from(block: StatBlock) -> Self {
        let is_character = block.player == "player";
        let modifiers =
            |all: &[Entry]| joined(all.iter().map(|entry| format!("{} {:+}", entry.name, entry.modifier)), ", ");
        let entries = |all: Vec<Entry>| all.into_iter().map(|entry| (entry.name, text(&entry.content))).collect();
        let either =
            |value: &Value, of_character: bool| if is_character == of_character { text(value) } else { String::new() };
        Self {
            name: block.name,
            is_character,
            kind: text(&block.r#type),
            class: either(&block.r#type, true),
            ac: with_aside(text(&block.ac.value), &text(&block.ac.notes)),
            hp: text(&block.hp.value),
            dice: text(&block.hp.notes).trim_matches(['(', ')']).into(),
            level: either(&block.challenge, true),
            con: either(&block.abilities["Con"], true),
            rating: either(&block.challenge, false),
            speed: text(&block.speed),
            abilities: ABILITIES.map(|name| text(&block.abilities[name])),
            fields: fields([
                modifiers(&block.saves),
                modifiers(&block.skills),
                text(&block.damage_vulnerabilities),
                text(&block.damage_resistances),
                text(&block.damage_immunities),
                text(&block.condition_immunities),
                text(&block.senses),
                text(&block.languages),
            ]),
            sections: vec![
                ("", entries(block.traits)),
                ("Actions", entries(block.actions)),
                ("Bonus Actions", entries(block.bonus_actions)),
                ("Reactions", entries(block.reactions)),
                ("Legendary Actions", entries(block.legendary_actions)),
            ],
            ..Self::default()
        }
    }
}
