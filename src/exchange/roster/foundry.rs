//! Foundry VTT actors, as rows.

use serde_json::Value;

use super::grid::Grid;
use crate::{
    english::quoted,
    error::{Error, Result},
};

const HEADER: [&str; 9] = ["Name", "Kind", "Max HP", "Current HP", "HD", "Level", "Con", "Class", "Vitality"];

/// One actor, a list of them, or one after another.
pub(super) fn actors(text: &str) -> Result<Grid> {
    let mut grid = Grid::default();
    grid.push("the header".into(), HEADER)?;
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        let actors = match value.map_err(|error| Error::refused(format!("it is not valid JSON: {error}")))? {
            Value::Array(actors) => actors,
            actor => vec![actor],
        };
        for actor in &actors {
            let label = format!("actor {}", grid.rows.len());
            let cells = match actor["_stats"]["systemId"].as_str() {
                Some("ose") => ose(actor),
                Some("ars") => ars(actor, &mut grid.notes),
                Some(other) => {
                    return Err(Error::refused(format!(
                        "{label} is for the Foundry system {}, and only ose and ars can be read",
                        quoted(other)
                    ))
                    .try_this("put its name and hit points in a CSV file instead"));
                }
                None => {
                    return Err(Error::refused(format!(
                        "{label} has no _stats.systemId, so it is not an actor from Foundry VTT 10 or later"
                    ))
                    .try_this("in Foundry, right-click the actor and choose Export Data"));
                }
            };
            grid.push(label, cells)?;
        }
    }
    Ok(grid)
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
        text(&hp["max"]),
        text(&hp["value"]),
        text(hit_dice),
        unless_zero(level),
        unless_zero(con),
        text(class),
        String::new(),
    ]
}

fn ars(actor: &Value, notes: &mut Vec<String>) -> [String; 9] {
    let (system, name) = (&actor["system"], text(&actor["name"]));
    let classes: Vec<_> =
        actor["items"].as_array().into_iter().flatten().filter(|item| item["type"] == "class").collect();
    let highest = classes.iter().rev().map(|class| advancement(class)).max_by_key(Vec::len).unwrap_or_default();
    let vitality =
        highest.first().filter(|_| !is_monster(actor)).map(|first| unless_zero(&first["hp"])).unwrap_or_default();
    if classes.len() > 1 {
        notes.push(format!("{name} has several classes: the level and vitality are those of the highest."));
    }
    let (level, hit_dice) = if highest.is_empty() {
        (String::new(), text(&system["hitdice"]))
    } else {
        (highest.len().to_string(), String::new())
    };
    let class = classes.iter().map(|class| text(&class["name"])).collect::<Vec<_>>().join("/");
    let (hp, con) = (&system["attributes"]["hp"], &system["abilities"]["con"]["value"]);
    [name, side(actor), text(&hp["max"]), text(&hp["value"]), hit_dice, level, unless_zero(con), class, vitality]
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
        other => other.to_string(),
    }
}
