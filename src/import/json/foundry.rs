//! Actors of Foundry VTT, in the systems `ose`, `ars` and `dnd5e`.

use serde_json::Value;

use super::{fields, joined, labelled, list, text, unknown, unless_magical, without_markup};
use crate::{
    english::quoted,
    error::Result,
    import::{
        markdown::without_tags,
        printed::{ABILITIES, Printed},
    },
    rules::constitution_modifier,
};

pub(super) fn actor(actor: &Value, notes: &mut Vec<String>) -> Result<Option<Printed>> {
    let name = text(&actor["name"]);
    let printed = match text(&actor["_stats"]["systemId"]).as_str() {
        "ose" => ose(actor),
        "ars" => ars(actor),
        "dnd5e" => dnd5e(actor, notes),
        other => return Err(unknown(format!("it is for the Foundry system {}", quoted(other)))),
    };
    if let Some(kind) = actor["type"].as_str().filter(|kind| *kind != "character" && !is_monster(actor)) {
        notes.push(format!(
            "{} is passed over: it is of the type {}, and only characters and NPCs are creatures.",
            quoted(&name),
            quoted(kind)
        ));
        return Ok(None);
    }
    Ok(Some(Printed { name, is_character: !is_monster(actor), ..printed }))
}

fn ose(actor: &Value) -> Printed {
    let (system, is_monster) = (&actor["system"], is_monster(actor));
    let (hp, details) = (&system["hp"], &system["details"]);
    // A character's `hd` is the size of its die, and a monster has no level but its dice.
    let (dice, level) = if is_monster { (&hp["hd"], &Value::Null) } else { (&Value::Null, &details["level"]) };
    Printed {
        hp: unless_zero(&hp["max"]),
        current: if hp["max"] == 0 { String::new() } else { text(&hp["value"]) },
        dice: text(dice),
        level: unless_zero(level),
        class: text(&details["class"]),
        ac: text(&system["ac"]["value"]),
        xp: unless_zero(&details["xp"]),
        ..with_con(&system["scores"]["con"]["value"])
    }
}

/// The older games have modifiers of their own, so their scores are not laid out as a block's are.
fn with_con(score: &Value) -> Printed {
    Printed { con: unless_zero(score), ..Printed::default() }
}

fn ars(actor: &Value) -> Printed {
    let system = &actor["system"];
    let classes = classes(actor);
    let (level, hit_dice) = match classes.iter().map(|class| advancement(class).len()).max() {
        None | Some(0) => (String::new(), text(&system["hitdice"])),
        Some(highest) => (highest.to_string(), String::new()),
    };
    let (hp, con) = (&system["attributes"]["hp"], &system["abilities"]["con"]["value"]);
    // Until a token is placed, an NPC has no maximum. Without either of these, its Hit Dice are rolled.
    let (maximum, current) = match [&hp["max"], &hp["value"], &system["hpCalculation"]].map(unless_zero) {
        [maximum, ..] if !maximum.is_empty() => (maximum, text(&hp["value"])),
        [_, value, calculation] => (if value.is_empty() { calculation } else { value }, String::new()),
    };
    let vitality = first_level_points(&classes, con).filter(|_| !is_monster(actor));
    let vitality = vitality.map(|points| points.min(maximum.parse().unwrap_or(points)).to_string());
    Printed {
        hp: maximum,
        current,
        dice: hit_dice,
        level,
        class: class(&classes),
        vitality: vitality.unwrap_or_default(),
        ac: text(&system["attributes"]["ac"]["value"]),
        xp: unless_zero(&system["xp"]["value"]),
        ..with_con(con)
    }
}

fn dnd5e(actor: &Value, notes: &mut Vec<String>) -> Printed {
    const SIZES: [(&str, &str); 6] = [
        ("tiny", "Tiny"),
        ("sm", "Small"),
        ("med", "Medium"),
        ("lg", "Large"),
        ("huge", "Huge"),
        ("grg", "Gargantuan"),
    ];
    let [attributes, details, traits] = ["attributes", "details", "traits"].map(|key| &actor["system"][key]);
    let (hp, armour, classes) = (&attributes["hp"], &attributes["ac"], classes(actor));
    // Foundry works out a character's maximum, and most armour classes, only while it runs.
    let maximum = if hp["max"].is_null() { &hp["value"] } else { &hp["max"] };
    if hp["max"].is_null() && !maximum.is_null() {
        notes.push(format!(
            "{} has no maximum in the file, so its present hit points are taken for it.",
            quoted(&text(&actor["name"]))
        ));
    }
    let is_armour_stated = ["natural", "flat", ""].contains(&text(&armour["calc"]).as_str());
    let listed = |key: &str| {
        let (types, is_limited) = (&traits[key]["value"], !list(&traits[key]["bypasses"]).is_empty());
        joined([if is_limited { unless_magical(types) } else { text(types) }, text(&traits[key]["custom"])], "; ")
    };
    let ranges = |all: &Value| {
        let ranges = all.as_object().into_iter().flatten().filter(|(_, range)| range.is_number());
        joined(ranges.map(|(way, range)| labelled(way, &unless_zero(range))), ", ")
    };
    let items = |kind: &str| list(&actor["items"]).iter().filter(|item| item["type"] == kind).map(item).collect();
    let size = SIZES.iter().find(|(code, _)| traits["size"] == *code).map_or("", |(_, size)| size);
    let levels: u64 =
        classes.iter().filter_map(|class| class["system"]["levels"].as_u64()).fold(0, u64::saturating_add);
    let abilities = ABILITIES.map(|name| text(&actor["system"]["abilities"][name.to_lowercase()]["value"]));
    let none = String::new;
    Printed {
        kind: joined([joined([size.into(), text(&details["type"]["value"])], " "), text(&details["alignment"])], ", "),
        ac: if is_armour_stated { text(&armour["flat"]) } else { none() },
        hp: unless_zero(maximum),
        current: if hp["value"] == *maximum || *maximum == 0 { none() } else { text(&hp["value"]) },
        dice: text(&hp["formula"]),
        level: unless_zero(&levels.into()),
        class: class(&classes),
        speed: ranges(&attributes["movement"]),
        con: if is_monster(actor) { none() } else { abilities[2].clone() },
        abilities,
        fields: fields([
            none(),
            none(),
            listed("dv"),
            listed("dr"),
            listed("di"),
            listed("ci"),
            ranges(&attributes["senses"]),
            listed("languages"),
        ]),
        rating: text(&details["cr"]),
        // A character's features run to pages, and its player has them.
        sections: if is_monster(actor) { vec![("", items("feat")), ("Actions", items("weapon"))] } else { Vec::new() },
        ..Printed::default()
    }
}

/// Its description is HTML, with links such as `[[/item .id]]{bite}` and `[[/healing 10]]` that Foundry fills in.
fn item(item: &Value) -> (String, String) {
    let description = without_tags(&text(&item["system"]["description"]["value"]));
    let linked = without_markup(&description, ("[[", "]]"), |link| {
        link.split(' ')
            .skip(1)
            .filter(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '+'))
            .collect::<Vec<_>>()
            .join(" ")
    });
    let words = without_markup(&linked, ("@UUID[", "]"), |_| String::new()).replace(['{', '}'], "");
    let base = &item["system"]["damage"]["base"];
    let die = base["denomination"]
        .as_u64()
        .map(|sides| format!("Damage {}d{sides} {}.", base["number"], text(&base["types"])));
    (text(&item["name"]), joined([words.trim_start_matches(['.', ' ']).trim().into(), die.unwrap_or_default()], " "))
}

fn classes(actor: &Value) -> Vec<&Value> {
    list(&actor["items"]).iter().filter(|item| item["type"] == "class").collect()
}

fn class(classes: &[&Value]) -> String {
    joined(classes.iter().map(|class| text(&class["name"])), "/")
}

/// The system keeps each class's bare die. It adds the Constitution modifier, and divides by the number of classes.
fn first_level_points(classes: &[&Value], con: &Value) -> Option<i32> {
    let first = |class: &&Value| {
        let die: u16 = unless_zero(&advancement(class).first()?["hp"]).parse().ok()?;
        let modifier = constitution_modifier(unless_zero(con).parse().ok(), &text(&class["name"]));
        Some(i64::from(die) + i64::from(modifier))
    };
    let points = classes.iter().map(first).sum::<Option<i64>>()?.checked_div(classes.len() as i64)?;
    points.max(1).try_into().ok()
}

/// Foundry stores an edited list as an object with numbered keys.
fn advancement(class: &Value) -> Vec<&Value> {
    match &class["system"]["advancement"] {
        Value::Object(levels) => levels.values().collect(),
        levels => levels.as_array().into_iter().flatten().collect(),
    }
}

fn is_monster(actor: &Value) -> bool {
    actor["type"] == "monster" || actor["type"] == "npc"
}

/// Foundry fills in 0 for what was never set.
fn unless_zero(value: &Value) -> String {
    Some(text(value)).filter(|text| text != "0").unwrap_or_default()
}
