//! The Table: the party, the foes, and what has lately befallen them.

use maud::{Markup, html};

use super::{
    fight, roster,
    screen::{Screen, Tab},
    told,
};
use crate::{
    english::count,
    error::Result,
    views,
    views::{CreatureStatus, Log, LogFilter},
    web::visit::Visit,
};

const LATELY: usize = 20;

/// Up to this, each of the party has room for two lines of markers.
const SMALL_PARTY: usize = 8;

/// More than this, and the party gets two columns as the foes do.
const LARGE_PARTY: usize = 12;

pub fn page(visit: &Visit) -> Result<Markup> {
    let (status, is_past) = (visit.status()?, visit.moment.is_past());
    let (foes, party): (Vec<_>, Vec<_>) =
        status.creatures.iter().filter(|who| who.in_play).partition(|who| who.is_foe());
    let left_behind = status.creatures.len() - foes.len() - party.len();
    let row = |who: &CreatureStatus| match is_past {
        true => roster::linked(who, &status, visit.moment),
        false => roster::pickable(who, &status),
    };
    let adds = |form: &str, label: &str| html! { @if !is_past { button.small data-panel={ "form?name=" (form) } { (label) } } };
    let standing = foes.iter().filter(|who| who.condition.is_awake()).count();
    let main = html! {
        div #sides.small-party[party.len() <= SMALL_PARTY].large-party[party.len() > LARGE_PARTY] {
            section.side #party aria-labelledby="party-label" {
                div.heading { h2.label #party-label { "Party" } (adds("character", "Add a character")) }
                ul.creatures {
                    @for who in &party { (row(who)) }
                    @if party.is_empty() { li.quiet { "Nobody is here yet. " a href="prepare" { "Prepare" } " takes a whole party at once." } }
                }
            }
            section.side #foes aria-labelledby="foes-label" {
                div.heading {
                    h2.label #foes-label { "Foes" @if !foes.is_empty() { small { " · " (standing) " of " (foes.len()) " standing" } } }
                    span {
                        @if left_behind > 0 { (adds("clear", &format!("Clear {} left behind", count(left_behind, "foe")))) }
                        (adds("meet", "Meet"))
                        (adds("foes", "Add foes"))
                    }
                }
                ul.creatures {
                    @for who in &foes { (row(who)) }
                    @if foes.is_empty() { li.quiet { "None in sight." } }
                }
            }
        }
    };
    let log = latest(visit)?;
    let (aside, owed) = (html! { (fight::order(&status, is_past)) (lately(visit, &log)) }, fight::owed(&status, &log));
    Screen { tab: Tab::Table, status: &status, main, aside, owed }.page(visit)
}

pub(super) fn latest(visit: &Visit) -> Result<Log> {
    views::log(visit.ledger, visit.moment.at(), &LogFilter { last: Some(LATELY), ..LogFilter::default() })
}

pub(super) fn lately(visit: &Visit, log: &Log) -> Markup {
    html! {
        h2.label { "Lately" }
        ol.entries #lately { @for entry in log.entries.iter().rev() { (told::item(entry, visit.moment, &html! {})) } }
    }
}
