//! The JSON of other programs, as rows. Each format is known by keys that only it has.

mod etools;
mod foundry;
mod improved;
mod srd;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

pub(super) use self::srd::Srd;
use super::{grid::Grid, printed::Printed};
use crate::error::{Error, Result};

const ACCEPTED: &str = "JSON must be an actor of Foundry VTT's ose or ars system or of its dnd5e, or the creatures of \
                        5e-database, Open5e, 5etools or Improved Initiative; put anything else in a CSV file with the \
                        headers Name and HP";
/// A value takes many times its length in memory, so a file is unpacked one creature at a time.
const MOST_VALUES: usize = 4_000_000;
const LONGEST_ITEM: usize = 4 << 20;

pub(super) fn unknown(problem: impl Into<String>) -> Error {
    Error::refused(problem).try_this(ACCEPTED)
}

/// One creature, a list of them, or one after another.
pub(super) fn grid(text: &str) -> Result<Grid> {
    if text.bytes().filter(|byte| matches!(byte, b',' | b'{' | b'[')).count() > MOST_VALUES {
        return Err(Error::refused("it is past the limit of 4,000,000 values for a JSON file"));
    }
    let (mut grid, mut number, mut open5e) = (Printed::grid()?, 0, srd::Fixtures::default());
    for whole in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        for item in items(whole.map_err(invalid)?)? {
            number += 1;
            if item.get().len() > LONGEST_ITEM {
                return Err(Error::refused(format!("item {number} is past the limit of 4 MiB for one creature")));
            }
            let item: Value = serde_json::from_str(item.get()).map_err(invalid)?;
            // Improved Initiative's backup holds each creature as a string of JSON.
            let item = item.as_str().and_then(|inner| serde_json::from_str(inner).ok()).unwrap_or(item);
            let within = |error: Error| error.within(format!("item {number}"));
            if open5e.take(number, &item).map_err(within)? {
                continue;
            }
            if let Some(printed) = creature(&item, &mut grid.notes).map_err(within)? {
                printed.add_to(&mut grid, number)?;
            }
        }
    }
    open5e.add_to(&mut grid)?;
    if number == 0 { Err(unknown("it holds no creature")) } else { Ok(grid) }
}

/// The items of a list, which may be wrapped as 5etools, Open5e's service or Improved Initiative's backup wraps it.
fn items(whole: &RawValue) -> Result<Vec<&RawValue>> {
    if whole.get().starts_with('[') {
        return serde_json::from_str(whole.get()).map_err(invalid);
    }
    let Ok(keys) = serde_json::from_str::<BTreeMap<String, &RawValue>>(whole.get()) else { return Ok(vec![whole]) };
    if let Some(list) =
        ["monster", "results"].iter().filter_map(|key| keys.get(*key)).find(|list| list.get().starts_with('['))
    {
        return items(list);
    }
    let is_saved = |key: &str| ["Creatures.", "PersistentCharacters."].iter().any(|store| key.contains(store));
    let saved: Vec<_> = keys.into_iter().filter(|(key, _)| is_saved(key)).map(|(_, item)| item).collect();
    Ok(if saved.is_empty() { vec![whole] } else { saved })
}

/// `None` for what its program holds beside creatures.
fn creature(item: &Value, notes: &mut Vec<String>) -> Result<Option<Printed>> {
    let has = |path: &str| item.pointer(path).is_some();
    Ok(Some(match () {
        () if has("/_stats/systemId") => return foundry::actor(item, notes),
        () if has("/hit_points") && has("/armor_class") => parsed::<Srd>(item)?.into(),
        () if has("/HP/Value") => parsed::<improved::StatBlock>(item)?.into(),
        () if has("/StatBlock/HP/Value") => {
            Printed { current: text(&item["CurrentHP"]), ..parsed::<improved::StatBlock>(&item["StatBlock"])?.into() }
        }
        () if ["/hp/average", "/hp/formula", "/hp/special", "/_copy"].into_iter().any(has) => {
            parsed::<etools::Monster>(item)?.into()
        }
        () => {
            return Err(unknown(
                "it is in no format that is read (an actor of Foundry VTT would have _stats.systemId)",
            ));
        }
    }))
}

fn parsed<'a, T: Deserialize<'a>>(item: &'a Value) -> Result<T> {
    T::deserialize(item).map_err(|error| unknown(format!("it is not as its program saves it: {error}")))
}

fn invalid(error: serde_json::Error) -> Error {
    unknown(format!("it is not valid JSON: {error}"))
}

/// Any value as a stat block would print it. One format's number is the next one's string, list or named object.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), |number| number.to_string()),
        Value::Array(items) => joined(items.iter().map(text), ", "),
        Value::Object(keys) if keys.contains_key("name") => text(&keys["name"]),
        Value::Object(keys) => {
            joined(keys.iter().map(|(key, value)| labelled(&key.replace('_', " "), &text(value))), ", ")
        }
    }
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// Nothing, if there is no `value`.
fn labelled(label: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{label} {value}") }
}

/// "15 (natural armor)".
fn with_aside(figure: String, aside: &str) -> String {
    match aside.trim_matches(['(', ')', ' ']) {
        "" => figure,
        aside => format!("{figure} ({aside})"),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The lines from saving throws to languages, in the order of a stat block.
fn fields(values: [String; 8]) -> Vec<(String, String)> {
    const LABELS: [&str; 8] = [
        "Saving Throws",
        "Skills",
        "Damage Vulnerabilities",
        "Damage Resistances",
        "Damage Immunities",
        "Condition Immunities",
        "Senses",
        "Languages",
    ];
    LABELS.into_iter().map(String::from).zip(values).collect()
}

/// A list of defences that a flag beside it limits to weapons without magic.
fn unless_magical(types: &Value) -> String {
    let (weapons, others): (Vec<_>, Vec<_>) = list(types)
        .iter()
        .map(text)
        .partition(|kind| ["bludgeoning", "piercing", "slashing"].contains(&&*kind.to_lowercase()));
    let weapons = if weapons.is_empty() { String::new() } else { weapons.join(", ") + " from nonmagical attacks" };
    joined([others.join(", "), weapons], "; ")
}

/// `text` with each `open … close` in it, innermost first, replaced by what `words` makes of its inside.
fn without_markup(text: &str, (open, close): (&str, &str), words: impl Fn(&str) -> String) -> String {
    let (mut plain, mut starts) = (String::new(), Vec::new());
    for part in text.split_inclusive(close) {
        starts.extend(
            part.match_indices(open).map(|(start, _)| plain.len() + start).take(8_usize.saturating_sub(starts.len())),
        );
        plain.push_str(part);
        if let Some(start) = starts.pop().filter(|_| part.ends_with(close)) {
            let inside = plain.split_off(start);
            plain.push_str(&words(inside.get(open.len()..inside.len() - close.len()).unwrap_or_default()));
        }
    }
    plain
}
