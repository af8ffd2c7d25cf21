//! The `add` that brings in an entry's creatures.

use super::Words;
use crate::rules::{Kind, Name, State, event::Sheet};

pub(super) fn add(sheets: &[Sheet], state: &State) -> Words {
    let (mut add, mut rest, mut bands) = (Words::new("add"), sheets, Vec::new());
    while let Some(first) = rest.first() {
        let known = state
            .roster
            .iter()
            .map(|who| &who.name)
            .chain(sheets[..sheets.len() - rest.len()].iter().map(|sheet| &sheet.name));
        let (name, count) = band(rest, known).unwrap_or((first.name.clone(), 1));
        let described =
            |words: Words| figures(words.word(&name), first).flag("--count", Some(count).filter(|count| *count > 1));
        if rest.len() == sheets.len() {
            add = described(add);
        } else {
            bands.push(described(Words::new("")));
        }
        rest = &rest[count..];
    }
    add.flag("--and", bands)
}

/// The stem and number of those at the front that one `--count` would have added, if several.
fn band<'a>(sheets: &[Sheet], known: impl Iterator<Item = &'a Name>) -> Option<(Name, usize)> {
    let stem: Name = sheets[0].name.as_str().rsplit_once(' ')?.0.parse().ok()?;
    let described = |sheet| figures(Words::new(""), sheet).to_string();
    let alike = sheets.iter().zip(stem.numbered_after(known));
    let count = alike
        .take_while(|(sheet, name)| Some(&sheet.name) == name.as_ref() && described(sheet) == described(&sheets[0]))
        .count();
    (count > 1).then_some((stem, count))
}

fn figures(words: Words, sheet: &Sheet) -> Words {
    words
        .flag("--hp", [sheet.roll.as_ref().map_or(sheet.max_hp.to_string(), |roll| roll.dice.to_string())])
        .flag("--current", sheet.hp)
        .flag("--level", Some(sheet.level).filter(|level| level.get() != 1))
        .flag("--con", sheet.con)
        .flag("--con-mod", sheet.con_mod)
        .flag("--class", &sheet.class)
        .flag("--vitality", sheet.vitality)
        .switch("--monster", sheet.kind == Kind::Monster && !sheet.large)
        .switch("--large", sheet.large)
}
