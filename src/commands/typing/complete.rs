//! How a word could go on.

use std::collections::BTreeSet;

use clap::Arg;
use serde::Serialize;

use super::{
    Grammar,
    place::{Place, shape},
};
use crate::{
    commands::{is_offered, shorthand::signed},
    error::Result,
    ledger::Ledger,
    rules::{Among, DamageType, FOES, Group, Name, PARTY, Setting, Spell, State, UNSEEN},
};

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Completions {
    /// The byte of the line from which a candidate replaces it, up to the cursor.
    pub start: usize,
    /// Ready to insert. One that ends in `=` wants no space after it.
    pub candidates: Vec<String>,
}

impl Grammar {
    pub fn complete(&self, ledger: &Ledger, line: &str, cursor: usize) -> Result<Completions> {
        let line = &line[..line.floor_char_boundary(cursor)];
        let before = line.trim_end_matches(|c: char| !c.is_whitespace());
        let Ok(earlier) = self.split(before) else { return Ok(Completions { start: line.len(), candidates: vec![] }) };
        let place = Place::after(&self.root, &earlier);
        // Of a list with commas, only the last is being typed.
        let word = line[before.len()..].rsplit(',').next().unwrap_or_default();
        let state = &ledger.state(ledger.now()?)?;
        if let Some(start) = word.strip_prefix('/').filter(|_| before.trim().is_empty()) {
            let candidates = verbs(&place, state).filter(|verb| verb.starts_with(start)).collect();
            return Ok(Completions { start: line.len() - start.len(), candidates });
        }
        let is_flag = !place.awaits_value() && word.starts_with('-');
        let mut candidates = match is_flag {
            true => flags(&place, state),
            false => anything_else(&place, ledger, state, earlier.last(), word)?,
        };
        let unquoted = |word: &str| word.replace(['\'', '"'], "");
        let key = Name::key_of(&unquoted(word));
        candidates.retain(|candidate| match is_flag {
            true => candidate.starts_with(word),
            false => Name::key_of(&unquoted(candidate)).starts_with(&key),
        });
        Ok(Completions { start: line.len() - word.len(), candidates })
    }
}

fn verbs<'a>(place: &'a Place, state: &'a State) -> impl Iterator<Item = String> {
    let all = place.command.get_subcommands().map(|inner| inner.get_name().to_owned());
    all.filter(|verb| is_offered(verb, state.rules.family))
}

fn flags(place: &Place, state: &State) -> Vec<String> {
    let shown = place.verb().get_arguments().filter(|arg| !arg.is_hide_set());
    let all = shown.filter_map(Arg::get_long).map(|long| format!("--{long}"));
    all.filter(|flag| is_offered(flag, state.rules.family)).collect()
}

fn anything_else(
    place: &Place,
    ledger: &Ledger,
    state: &State,
    previous: Option<&String>,
    word: &str,
) -> Result<Vec<String>> {
    let (now, verb) = (ledger.now()?, place.command.get_name());
    let anyone = || creatures(state, word).into_iter().chain(groups(state).filter(|_| !word.is_empty()));
    let Some(arg) = place.arg() else {
        return Ok(verbs(place, state).chain(anyone().filter(|_| place.is_first_word() && !word.is_empty())).collect());
    };
    let settings = || Setting::of(state.rules.family);
    let types = || DamageType::ALL.into_iter().map(|kind| kind.to_string());
    let encounters = || -> Result<Vec<_>> {
        Ok(ledger.encounters(now.end)?.iter().filter_map(|ready| quoted(ready.encounter.name.as_str())).collect())
    };
    let follows_damage = place.verb().get_name() == "damage" && previous.is_some_and(|word| signed(word).is_some());
    Ok(match arg.get_id().as_str() {
        "words" if follows_damage && !word.is_empty() => anyone().chain(types()).collect(),
        "words" if place.follows_a_word() => anyone().chain(markers(verb, state)).collect(),
        "name" if verb == "show" => anyone().chain(encounters()?).collect(),
        "name" if matches!(verb, "meet" | "drop" | "list") && !place.follows_a_word() => encounters()?,
        _ if shape(arg).contains("WHO") => anyone().collect(),
        _ if shape(arg).starts_with("TYPE") => types().collect(),
        "spell" => {
            let own = ledger.spells(now.end)?.into_iter().filter(|own| Spell::called(own.name.as_str()).is_none());
            let own = own.filter_map(|own| quoted(own.name.as_str()));
            state.rules.preset.built_in_spells().map(|spell| spell.name().to_owned()).chain(own).collect()
        }
        "set" | "rulings" if word.contains('=') => {
            settings().flat_map(Setting::named_rulings).map(|ruling| ruling.to_string()).collect()
        }
        "set" | "rulings" => settings().map(|setting| format!("{}=", setting.key())).collect(),
        "at_zero" => state.rules.family.fates_at_zero().map(|fate| fate.to_string()).collect(),
        "until" => {
            let goals = ["fit", "whole"].map(String::from).into_iter().filter(|_| verb == "rest");
            let months = ledger
                .dating()?
                .calendar()
                .map(|calendar| calendar.month_names().filter_map(typable).collect::<Vec<_>>());
            goals.chain(months.into_iter().flatten()).collect()
        }
        _ => arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect(),
    })
}

/// Those in play or, where `word` starts none of their names, the foes of earlier fights.
fn creatures(state: &State, word: &str) -> Vec<String> {
    let start = Name::key_of(&word.replace(['\'', '"'], ""));
    let mut creatures: Vec<_> = state.roster.in_play().filter(|who| who.name.key().starts_with(&start)).collect();
    if creatures.is_empty() && !start.is_empty() {
        creatures = state.roster.matching(&format!("{start}*"), Among::Everyone);
    }
    creatures.iter().filter_map(|who| typable(who.name.as_str())).collect()
}

fn groups(state: &State) -> impl Iterator<Item = String> {
    let own = Group::among(state.roster.recent()).into_iter().map(|group| group.name.as_str());
    [PARTY, FOES].into_iter().chain(own).filter_map(|name| Some(format!("@{}", typable(name)?)))
}

/// Those that somebody bears and, for `mark`, those that the rules know by name.
fn markers(verb: &str, state: &State) -> BTreeSet<String> {
    let borne = state.roster.recent().flat_map(|who| &who.markers).map(|marker| marker.name.as_str());
    let names: Vec<_> = match verb {
        "mark" => borne.chain(state.rules.family.markers().map(|name| -> &str { name })).chain([UNSEEN]).collect(),
        "unmark" => borne.collect(),
        _ => Vec::new(),
    };
    names.into_iter().filter_map(quoted).collect()
}

/// Spaces make no difference to a name, and without them it seldom needs quotes.
fn typable(name: &str) -> Option<String> {
    quoted(&name.replace(' ', ""))
}

fn quoted(word: &str) -> Option<String> {
    if word.chars().all(char::is_alphanumeric) {
        Some(word.into())
    } else {
        shlex::try_quote(word).ok().map(Into::into)
    }
}
