//! The `add` that brings in an entry's creatures.

use super::{Words, event::marker, preparation::defences};
use crate::rules::{
    AtZero, Kind, Name, State,
    event::{Added, Sheet},
};

pub(super) fn add(added: &Added, state: &State) -> Words {
    let sheets = &added.creatures;
    let (mut add, mut others, mut done) = (Words::new("add"), Vec::new(), 0);
    while done < sheets.len() {
        let (name, band) = band(state, &sheets[..done], &sheets[done..]);
        let statistics = added.statistics(band[0].id);
        if done == 0 {
            add = described(add.word(name), band).flag("--statistics", statistics);
        } else {
            others.push(described(Words::new("").word(name), band).flag("--statistics", statistics));
        }
        done += band.len();
    }
    add.flag("--and", others)
}

/// The first of `sheets` that one name would have added, and that name.
fn band<'a>(state: &State, earlier: &[Sheet], sheets: &'a [Sheet]) -> (Name, &'a [Sheet]) {
    let first = &sheets[0];
    let alone = (first.name.clone(), &sheets[..1]);
    let Some(stem) = first.name.stem() else { return alone };
    let is_alike = |sheet: &Sheet| {
        // A list of hit points makes monsters.
        let could_be_listed = sheet.kind == Kind::Monster && sheet.roll.is_none() && first.roll.is_none();
        (could_be_listed || maximum(sheet) == maximum(first))
            && (sheet.count_roll.is_none() || sheet.id == first.id)
            && (sheet.id == first.id
                || (sheet.statistics.is_none()
                    && sheet.same_statistics == (first.statistics.is_some() || first.same_statistics)))
            && figures(Words::new(""), sheet).to_string() == figures(Words::new(""), first).to_string()
    };
    let numbered = sheets.iter().zip(state.next_names(&stem, earlier.iter().map(|sheet| &sheet.name)));
    let count = numbered.take_while(|(sheet, name)| Some(&sheet.name) == name.as_ref() && is_alike(sheet)).count();
    match first.count_roll.as_ref().and_then(|roll| roll.total()) {
        Some(rolled) if rolled as usize <= count => (stem, &sheets[..rolled as usize]),
        _ if count > 1 => (stem, &sheets[..count]),
        _ => alone,
    }
}

fn described(words: Words, band: &[Sheet]) -> Words {
    let mut each: Vec<_> = band.iter().map(maximum).collect();
    if each.iter().all(|maximum| *maximum == each[0]) {
        each.truncate(1);
    }
    let count = band[0]
        .count_roll
        .as_ref()
        .map(|roll| roll.dice.to_string())
        .or((band.len() > 1).then(|| band.len().to_string()));
    figures(words.flag("--hp", [each.join(",")]), &band[0]).flag("--count", count)
}

fn maximum(sheet: &Sheet) -> String {
    sheet.roll.as_ref().map_or(sheet.max_hp.to_string(), |roll| roll.dice.to_string())
}

fn figures(words: Words, sheet: &Sheet) -> Words {
    defences(words, [&sheet.resists, &sheet.immune, &sheet.vulnerable])
        .flag("--hit-die", sheet.hit_die)
        .flag("--ac", &sheet.ac)
        .flag("--xp", sheet.xp)
        .flag("--convalescent", sheet.convalescent)
        .flag("--current", sheet.hp)
        .flag("--level", Some(sheet.level).filter(|level| level.get() != 1))
        .flag("--con", sheet.con)
        .flag("--con-mod", sheet.con_mod)
        .flag("--class", &sheet.class)
        .flag("--vitality", sheet.vitality)
        .switch("--monster", sheet.kind == Kind::Monster && !sheet.large)
        .switch("--large", sheet.large)
        .switch("--ally", sheet.ally)
        .flag("--at-zero", Some(sheet.at_zero).filter(|at_zero| *at_zero != AtZero::Usual))
        .flag("--rested", sheet.rested)
        .flag("--mark", sheet.markers.iter().map(|mark| marker(Words::new(""), mark)))
}
