//! Foundry VTT actors, as rows.

use serde_json::Value;

use super::grid::Grid;
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::constitution_modifier,
};

const HEADER: [&str; 9] = ["Name", "Kind", "Max HP", "Current HP", "HD", "Level", "Con", "Class", "Vitality"];

const ACCEPTED: &str = "JSON must be an actor of Foundry VTT's ose or ars system, or a list of them, as Export Data saves it; \
                        put anything else in a CSV file with the headers Name and HP";

/// One actor, a list of them, or one after another.
pub(super) fn actors(text: &str) -> Result<Grid> {
    let refused = |problem: String| Error::refused(problem).try_this(ACCEPTED);
    let (mut grid, mut number) = (Grid::default(), 0);
    grid.push("the header".into(), HEADER)?;
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        let actors = match value.map_err(|error| refused(format!("it is not valid JSON: {error}")))? {
            Value::Array(actors) => actors,
            actor => vec![actor],
        };
        for actor in &actors {
            number += 1;
            let label = format!("actor {number}");
            let cells = match actor["_stats"]["systemId"].as_str() {
                Some("ose") => ose(actor),
                Some("ars") => ars(actor),
                Some(other) => return Err(refused(format!("{label} is for the Foundry system {}", quoted(other)))),
                None => {
                    return Err(refused(format!(
                        "item {number} has no _stats.systemId, so it is not an actor from Foundry VTT 10 or later"
                    )));
                }
            };
            match actor["type"].as_str().filter(|kind| *kind != "character" && !is_monster(actor)) {
                Some(kind) => grid.notes.push(format!(
                    "{} is passed over: it is of the type {}, and only characters and NPCs are creatures.",
                    quoted(&cells[0]),
                    quoted(kind)
                )),
                None => grid.push(label, cells)?,
            }
        }
    }
    if number == 0 { Err(refused("it holds no actor".into())) } else { Ok(grid) }
}

fn ose(actor: &Value) -> [String; 9] {
    let (system, is_monster) = (&actor["system"], is_monster(actor));
    let hp = &system["hp"];
    // A character's `hd` is the size of its die, and a monster has no level but its dice.
    let (hit_dice, level) =
        if is_monster { (&hp["hd"], &Value::Null) } else { (&Value::Null, &system["details"]["level"]) };
    let (con, class) = (&system["scores"]["con"]["value"], &system["details"]["class"]);
    [
        text(&actor["name"]),
        side(actor),
        unless_zero(&hp["max"]),
        if hp["max"] == 0 { String::new() } else { text(&hp["value"]) },
        text(hit_dice),
        unless_zero(level),
        unless_zero(con),
        text(class),
        String::new(),
    ]
}

fn ars(actor: &Value) -> [String; 9] {
    let system = &actor["system"];
    let classes: Vec<_> =
        actor["items"].as_array().into_iter().flatten().filter(|item| item["type"] == "class").collect();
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
    let class = classes.iter().map(|class| text(&class["name"])).collect::<Vec<_>>().join("/");
    let name = text(&actor["name"]);
    [name, side(actor), maximum, current, hit_dice, level, unless_zero(con), class, vitality.unwrap_or_default()]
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

fn side(actor: &Value) -> String {
    if is_monster(actor) { "monster" } else { "character" }.into()
}

/// Foundry fills in 0 for what was never set.
fn unless_zero(value: &Value) -> String {
    Some(text(value)).filter(|text| text != "0").unwrap_or_default()
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}
