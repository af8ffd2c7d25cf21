//! The monsters of 5etools.

use serde::Deserialize;
use serde_json::Value;

use super::{fields, joined, labelled, list, text, with_aside, without_markup};
use crate::import::printed::Printed;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Monster {
    name: String,
    size: Value,
    r#type: Value,
    ac: Value,
    hp: Points,
    speed: Value,
    str: Value,
    dex: Value,
    con: Value,
    int: Value,
    wis: Value,
    cha: Value,
    save: Value,
    skill: Value,
    vulnerable: Value,
    resist: Value,
    immune: Value,
    condition_immune: Value,
    senses: Value,
    languages: Value,
    cr: Value,
    r#trait: Value,
    action: Value,
    bonus: Value,
    reaction: Value,
    legendary: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Points {
    average: Value,
    formula: Value,
    special: Value,
}

impl From<Monster> for Printed {
    fn from(monster: Monster) -> Self {
        let Monster { str, dex, con, int, wis, cha, hp, .. } = &monster;
        // Many a value is either itself, or an object that has it under the same key.
        let own = |value: &Value, key: &str| text(value.get(key).unwrap_or(value));
        let size = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"]
            .into_iter()
            .find(|size| text(&monster.size).starts_with(&size[..1]));
        let armour = monster.ac.get(0).unwrap_or(&monster.ac);
        let entries =
            |all: &Value| list(all).iter().map(|entry| (words(&entry["name"]), words(&entry["entries"]))).collect();
        Self {
            kind: joined([size.unwrap_or_default().into(), own(&monster.r#type, "type")], " "),
            ac: with_aside(own(armour, "ac"), &words(&armour["from"])),
            hp: joined([text(&hp.average), text(&hp.special)], " "),
            dice: text(&hp.formula),
            speed: text(&monster.speed),
            abilities: [str, dex, con, int, wis, cha].map(text),
            fields: fields([
                text(&monster.save),
                text(&monster.skill),
                defences(&monster.vulnerable, "vulnerable"),
                defences(&monster.resist, "resist"),
                defences(&monster.immune, "immune"),
                defences(&monster.condition_immune, "conditionImmune"),
                text(&monster.senses),
                text(&monster.languages),
            ]),
            rating: own(&monster.cr, "cr"),
            sections: vec![
                ("", entries(&monster.r#trait)),
                ("Actions", entries(&monster.action)),
                ("Bonus Actions", entries(&monster.bonus)),
                ("Reactions", entries(&monster.reaction)),
                ("Legendary Actions", entries(&monster.legendary)),
            ],
            name: monster.name,
            ..Self::default()
        }
    }
}

/// Those with a condition are in an object, with the list under `key` again.
fn defences(all: &Value, key: &str) -> String {
    let limited = list(all).iter().filter(|item| item.is_object()).map(|item| {
        let condition = joined([text(&item["preNote"]), text(&item["note"]), text(&item["special"])], " ");
        let condition = if condition.is_empty() { "at times" } else { condition.trim_matches(['(', ')']) };
        with_aside(defences(&item[key], key).replace(';', ","), &condition.replace([',', ';'], ""))
    });
    joined([joined(list(all).iter().filter(|item| item.is_string()).map(text), ", ")].into_iter().chain(limited), "; ")
}

/// Entries nest, and their text has tags such as `{@hit 4}` and `{@condition prone|XPHB}`.
fn words(entry: &Value) -> String {
    match entry {
        Value::Array(entries) => joined(entries.iter().map(words), " "),
        Value::Object(_) => joined(["name", "entry", "entries", "items"].map(|key| words(&entry[key])), " "),
        _ => without_markup(&text(entry), ("{@", "}"), |tag| {
            let (name, inside) = tag.split_once(' ').unwrap_or((tag, ""));
            let shown = inside.split('|').nth(2).or(inside.split('|').next()).unwrap_or_default();
            match name {
                "atk" | "atkr" => format!("{} Attack:", if shown.starts_with('m') { "Melee" } else { "Ranged" }),
                "h" => "Hit: ".into(),
                "hit" if !shown.starts_with('-') => format!("+{shown}"),
                "dc" => labelled("DC", shown),
                "recharge" => {
                    format!("(Recharge {})", if shown.is_empty() { "6".into() } else { format!("{shown}-6") })
                }
                _ => shown.into(),
            }
        }),
    }
}
