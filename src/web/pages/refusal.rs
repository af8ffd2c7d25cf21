//! Refusals as the browser words them: no flags, and a button where one helps.

use maud::{Markup, html};

use super::reply::{Outcome, Reply};
use crate::{
    commands::{Meant, lacks_an_argument},
    error::{Error, ErrorKind},
    rules::{Claimant, Name, Obstacle, Refusal, Run},
    web::{forms, forms::quoted},
};

const MOST_CHOICES: usize = 12;

/// What may yet be mended by typing on is said quietly.
pub fn reply(line: &str, error: &Error, is_unfinished: bool) -> Reply {
    let offer = match error.refusal() {
        Some(refusal) => way_round(line, refusal),
        None if let Some(meant) = error.facts::<Meant>() => {
            html! { @for line in meant.lines(line) { (writes(&line, &line)) } }
        }
        None => form_for(line, error),
    };
    Reply::new(Outcome::Refused, html! { p.objection[!is_unfinished] { (words(error)) (offer) } })
}

/// A roster's faults are many, one to a line.
pub fn of_upload(error: &Error) -> Reply {
    let faults = html! { h2.label { "It cannot be added" } @for line in words(error).lines() { p { (line) } } };
    Reply::new(Outcome::Refused, html! { "Nothing has been added." }).beside(&faults)
}

/// The review stays, since that is where it is mended.
pub fn of_review(error: &Error, review: &Markup) -> Reply {
    Reply::new(Outcome::Refused, html! { p.objection { (words(error)) } })
        .beside(&html! { h2.label { "Look before you confirm" } (review) })
}

/// The cause, and the advice if it makes sense away from a command line.
pub fn words(error: &Error) -> String {
    let advice = match error.refusal() {
        Some(refusal) => advice(refusal),
        None => error.hint().filter(|hint| !hint.contains("--") && !hint.contains('`')).map(String::from),
    };
    let cause = error.to_string();
    // The grammar's own complaints are all about flags and placeholders.
    let cause = if lacks_an_argument(error) { "the line is not finished" } else { &cause };
    [Some(cause), advice.as_deref()].into_iter().flatten().map(sentence).collect::<Vec<_>>().join(" ")
}

/// A flag that a form's field stands for is named as a plain word.
pub(super) fn sentence(text: &str) -> String {
    let text = format!(" {text}").replace(" --", " ");
    let mut letters = text.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain((!text.ends_with(['.', '?'])).then_some('.')).collect()
}

fn advice(refusal: &Refusal) -> Option<String> {
    Some(match refusal {
        Refusal::BareNumber { .. } => "the names come first, and then one amount".into(),
        Refusal::NameTaken { claimant: Claimant::Newcomer, .. } => {
            "choose another name, or say how many there are".into()
        }
        Refusal::NameTaken { claimant: Claimant::Recalled, .. } => "rename that one first".into(),
        Refusal::ImpossibleRoll { lowest, highest, .. } | Refusal::ImpossibleComa { lowest, highest, .. } => {
            format!("give the total, from {lowest} to {highest}")
        }
        Refusal::CasterLevelNeeded { .. } => "say who casts it".into(),
        Refusal::VitalityNeeded { .. } => "give the hit points of first level".into(),
        Refusal::NoHitPoints { .. } => "give hit points or Hit Dice".into(),
        Refusal::RollNeeded { .. } => "give all that it heals, the caster's modifier included".into(),
        Refusal::SavesOwed { .. } | Refusal::NobodyCanRest => "death saves, aid or a cure come first".into(),
        Refusal::Impossible { obstacle: Obstacle::NoShortRest, .. } => "a short rest comes first".into(),
        Refusal::WouldNotRecover { .. } | Refusal::WouldDie { .. } => "aid or a cure comes first".into(),
        Refusal::Impossible { obstacle: Obstacle::NotDying(_), .. } => "aid is only for the dying".into(),
        _ => return None,
    })
}

fn way_round(line: &str, refusal: &Refusal) -> Markup {
    let instead = |typed: &str, names: &[String], spell: fn(&str) -> String| {
        html! { @for name in names.iter().take(MOST_CHOICES) { (writes(name, &with_word(line, typed, &quoted(&spell(name))))) } }
    };
    let force = html! { button.small data-panel="form?name=force" data-start=(line.trim()) { "Let it act anyway" } };
    match refusal {
        Refusal::Ambiguous { typed, candidates } if Run::are_sorts_of(typed, candidates) => {
            instead(typed, candidates, |run| run.replace(' ', "").to_lowercase())
        }
        Refusal::Ambiguous { typed, candidates } => instead(typed, candidates, Name::key_of),
        Refusal::Unknown { typed, nearest: Some(near), .. } => instead(typed, std::slice::from_ref(near), Name::key_of),
        Refusal::Unknown { roster_is_empty: true, .. } => opens("Add a character", "character"),
        Refusal::AmbiguousSpell { typed, candidates } => instead(typed, candidates, str::to_owned),
        Refusal::UnknownSpell { typed, nearest } => {
            html! { (instead(typed, nearest.as_slice(), str::to_owned)) (opens("Define it", "define")) }
        }
        Refusal::UnknownMarker { typed, borne } => instead(typed, borne, str::to_owned),
        Refusal::JustFell { .. } => {
            html! { (writes("It struck as it fell", &format!("{} --simultaneous", line.trim()))) (force) }
        }
        Refusal::Impossible { obstacle, name } => match obstacle {
            Obstacle::ActorUnable(_) | Obstacle::ActorHelpless | Obstacle::ActorBusy => force,
            Obstacle::Dead => writes("Raise", &format!("raise {}", quoted(&Name::key_of(name)))),
            _ => html! {},
        },
        Refusal::NoTurnToTake { has_order: false, .. } => opens("Give initiative", "initiative"),
        Refusal::NoBattle => opens("Start one", "battle-start"),
        Refusal::NoSession => opens("Start one", "session-start"),
        Refusal::SessionGoesOn { .. } => opens("End it", "session-end"),
        _ => html! {},
    }
}

/// A command that was typed wrongly can be filled in instead.
fn form_for(line: &str, error: &Error) -> Markup {
    let words: Vec<_> = line.trim_start_matches([' ', '/']).split_whitespace().collect();
    let begins = |form: &&forms::Form| words.starts_with(&form.verb.split(' ').collect::<Vec<_>>());
    let Some(form) = forms::all().find(begins).filter(|_| error.kind() == ErrorKind::Usage) else { return html! {} };
    let entry =
        words.get(form.verb.split(' ').count()).and_then(|word| word.trim_start_matches('#').parse::<u32>().ok());
    match (forms::is_about_an_entry(form), entry) {
        (true, Some(entry)) => {
            html! { span.to-form { (opens("Use the form", &format!("{}&entry={entry}", form.name))) } }
        }
        (false, _) if form.name != "setting" => html! { span.to-form { (opens("Use the form", form.name)) } },
        _ => html! {},
    }
}

/// After a name, `d12` is as likely "damage 12" typed without its space as it is a die.
pub fn die_or_damage(line: &str, word: &str) -> Reply {
    let number = &word[1..];
    let choices = html! {
        (writes(&format!("{number} points"), &with_word(line, word, number)))
        (writes(&format!("Roll 1d{number}"), &with_word(line, word, &format!("1d{number}"))))
    };
    Reply::new(Outcome::Refused, html! { p.objection { "Is " (word) " points or a die?" (choices) } })
}

fn with_word(line: &str, old: &str, new: &str) -> String {
    let swap = |part: &str| {
        let word = part.trim_end_matches([' ', ',']);
        if word == old { format!("{new}{}", &part[word.len()..]) } else { part.to_owned() }
    };
    line.split_inclusive([' ', ',']).map(swap).collect()
}

fn writes(label: &str, line: &str) -> Markup {
    html! { button.small data-line=(line) { (label) } }
}

fn opens(label: &str, form: &str) -> Markup {
    html! { button.small data-panel={ "form?name=" (form) } { (label) } }
}
