//! Prepare: the party, encounters, spells and settings.

use maud::{Markup, html};

use super::{
    screen::{Screen, Tab},
    table,
};
use crate::{
    english::list,
    error::{Error, Result},
    ledger::Ready,
    views,
    views::Status,
    web::{forms::quoted, visit::Visit},
};

pub fn page(visit: &Visit) -> Result<Markup> {
    if visit.moment.is_past() {
        return Err(Error::usage("there is no preparing in the past"));
    }
    let status = visit.status()?;
    let main = html! { div.reading { (party(&status)) (encounters(visit)?) (spells(visit)?) (settings(visit)?) (safekeeping(visit)) } };
    Screen { tab: Tab::Prepare, status: &status, main, aside: table::lately(visit)? }.page(visit)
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
        &[("Add a character", "form?name=character"), ("Add an ally", "form?name=ally"), ("Paste or upload", "upload")],
        &rows,
    )
}

fn encounters(visit: &Visit) -> Result<Markup> {
    let ready = visit.ledger.encounters(visit.viewpoint.horizon)?;
    let rows = html! {
        @if ready.is_empty() { p.quiet { "An encounter waits, unseen by the players, until it is met." } }
        ul.rows {
            @for Ready { encounter, .. } in &ready {
                @let name = quoted(encounter.name.as_str());
                li {
                    span { b { (encounter.name) } small { (list(&encounter.creatures, "and")) } }
                    p.buttons {
                        button.small data-line={ "meet " (name) } aria-label={ "Meet " (encounter.name) } { "Meet" }
                        button.small data-line={ "encounter drop " (name) } aria-label={ "Drop " (encounter.name) } { "Drop" }
                    }
                }
            }
        }
    };
    Ok(card("Encounters", &[("Prepare one", "form?name=encounter"), ("Paste or upload", "upload")], &rows))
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
            li { span { "What the players see on their phones." } a.button href={ "/players/" (visit.host.site.tokens.players) "/" } { "The players' view" } }
        }
    };
    card("Copies", &[], &rows)
}
