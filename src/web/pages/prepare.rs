//! Prepare: the party, encounters, spells and settings.

use maud::{Markup, html};
use serde::Deserialize;

use super::{
    arrivals,
    screen::{Screen, Tab},
    table,
};
use crate::{
    english::count,
    error::{Error, Result},
    ledger::Ready,
    rules::Name,
    views,
    views::Status,
    web::{forms::quoted, host::Place, visit::Visit},
};

pub fn page(visit: &Visit) -> Result<Markup> {
    if visit.moment.is_past() {
        return Err(Error::usage("there is no preparing in the past"));
    }
    let status = visit.status()?;
    let main = html! { div.reading { (party(&status)) (encounters(visit)?) (spells(visit)?) (calendar(visit)?) (settings(visit)?) (safekeeping(visit)) } };
    let aside = table::lately(visit, &table::latest(visit)?);
    Screen { tab: Tab::Prepare, status: &status, main, aside, owed: html! {} }.page(visit)
}

fn card(title: &str, buttons: &[(&str, &str)], content: &Markup) -> Markup {
    html! {
        section.card id=(title.to_lowercase()) {
            div.heading { h2 { (title) } p.buttons { @for (label, address) in buttons { button data-panel=(address) { (label) } } } }
            (content)
        }
    }
}

fn party(status: &Status) -> Markup {
    let party: Vec<_> = status.creatures.iter().filter(|who| !who.is_foe()).collect();
    let rows = html! {
        @if party.is_empty() { p.quiet { "Add the characters one by one, or all at once from a spreadsheet." } }
        ul.rows {
            @for who in party {
                li id={ "member-" (who.id) } {
                    span { b { (who.name) } span.quiet { " · " @if who.ally { "ally · " } "level " (who.level) " · " (who.hp) " of " (who.max_hp) " · " (who.condition) } }
                    p.buttons {
                        button.small data-panel={ "form?name=edit&who=" (who.id) } aria-label={ "Edit " (who.name) } { "Edit" }
                        button.small data-panel={ "menu?id=" (who.id) } aria-label={ "More for " (who.name) } { "More" }
                    }
                }
            }
        }
    };
    card(
        "Party",
        &[
            ("Add a character", "form?name=character"),
            ("Add an ally", "form?name=ally"),
            ("Paste or upload", "upload?into=party"),
        ],
        &rows,
    )
}

/// A bestiary is searched, and not scrolled through.
const MOST_ENCOUNTERS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Search {
    q: String,
}

fn encounters(visit: &Visit) -> Result<Markup> {
    let (all, Search { q }) = (visit.ledger.encounters(visit.viewpoint.horizon)?, visit.asked()?);
    let (total, sought) = (all.len(), Name::key_of(&q));
    let ready: Vec<_> =
        all.into_iter().filter(|ready| Name::key_of(ready.encounter.name.as_str()).contains(&sought)).collect();
    let rows = html! {
        @if total == 0 { p.quiet { "An encounter waits, unseen by the players, until it is met." } }
        @if total > 12 || !q.is_empty() {
            form.search #encounter-search role="search" action="prepare#encounters" {
                input type="search" name="q" value=(q) placeholder={ "Search " (count(total, "encounter")) } aria-label="Search the encounters";
                button { "Search" }
            }
            @if ready.is_empty() { p.quiet { "None has that in its name." } }
        }
        ul.rows {
            @for Ready { encounter, .. } in ready.iter().take(MOST_ENCOUNTERS) {
                @let name = quoted(encounter.name.as_str());
                li {
                    span { b { (encounter.name) } @for who in &encounter.creatures { small { (arrivals::creature(who)) } } }
                    p.buttons {
                        button.small data-order={ "/show " (name) } aria-label={ "Statistics of " (encounter.name) } { "Statistics" }
                        button.small data-line={ "meet " (name) } aria-label={ "Meet " (encounter.name) } { "Meet" }
                        button.small data-line={ "meet " (name) " --unseen" } aria-label={ "Meet unseen: " (encounter.name) } { "Meet unseen" }
                        button.small data-line={ "encounter drop " (name) } aria-label={ "Drop " (encounter.name) } { "Drop" }
                    }
                }
            }
        }
        @if ready.len() > MOST_ENCOUNTERS { p.quiet { "A search finds the other " (ready.len() - MOST_ENCOUNTERS) "." } }
    };
    Ok(card(
        "Encounters",
        &[("Prepare one", "form?name=encounter"), ("Paste or upload", "upload?into=encounters")],
        &rows,
    ))
}

fn spells(visit: &Visit) -> Result<Markup> {
    let spells = visit.ledger.spells(visit.viewpoint.horizon)?;
    let rows = html! {
        @if spells.is_empty() { p.quiet { "The cures and potions are built in. Define the table's others, such as sleep or fireball." } }
        ul.rows {
            @for spell in &spells {
                li {
                    span { b { (spell.name) } @if let Some(work) = &spell.work { small { (work) } } }
                    button.small data-line={ "define " (quoted(spell.name.as_str())) " --none" } aria-label={ "Forget " (spell.name) } { "Forget" }
                }
            }
        }
    };
    Ok(card("Spells", &[("Define one", "form?name=define")], &rows))
}

fn calendar(visit: &Visit) -> Result<Markup> {
    let calendar = views::calendar(visit.ledger)?;
    let content = html! {
        @match calendar.sentence() {
            Some(sentence) => { p { (sentence) } p.quiet { (calendar.year()) } }
            None => p.quiet { "The days have only numbers. A calendar gives each a date, past days included." },
        }
    };
    Ok(card("Calendar", &[("Set it", "form?name=calendar")], &content))
}

fn settings(visit: &Visit) -> Result<Markup> {
    let rulebook = views::rulebook(visit.ledger, visit.viewpoint)?;
    let rows = html! {
        p.quiet { "The campaign began under the " (rulebook.preset) " rules." }
        ul.rows {
            @for setting in &rulebook.settings {
                @let (key, value) = (setting.ruling.key, &setting.ruling.value);
                li id={ "setting-" (key) } {
                    span {
                        (key) ": " b { (value) }
                        @if let Some(reading) = setting.readings.iter().find(|reading| reading.value == value) { small { (reading.meaning) } }
                    }
                    button.small data-panel={ "form?name=setting&key=" (key) } aria-label={ "Change " (key) } { "Change" }
                }
            }
        }
    };
    Ok(card("Settings", &[], &rows))
}

fn safekeeping(visit: &Visit) -> Markup {
    let rows = html! {
        ul.rows {
            li { span { "A verified copy of the ledger, which opens as the ledger does." } a.button #download-backup href="backup" { "Download a backup" } }
            li { span { "Every entry as text, which can be imported again." } a.button href="export/campaign.jsonl" download { "Download the archive" } }
            li { span { "What the players see on their phones." } a.button href=(visit.host.players_view()) { "The players' view" } }
            @if let Place::Shelved { page, .. } = &visit.host.place {
                li { span { "Let phones in, restore a backup, verify, rename or fork." } a.button href=(page) { "Phones and copies" } }
            }
        }
    };
    card("Copies", &[], &rows)
}
