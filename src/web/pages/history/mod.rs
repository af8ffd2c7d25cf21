//! History: what happened, why, and putting it right.

pub mod audit;
mod chart;
pub mod disputes;
pub mod entries;
pub mod entry;
pub mod sessions;
pub mod why;

use maud::{Markup, html};

use super::{
    roster,
    screen::{Screen, Tab},
};
use crate::{error::Result, views::Enacting, web::visit::Visit};

const PARTS: [(&str, &str); 4] =
    [("history", "Entries"), ("sessions", "Sessions"), ("disputes", "Disputes"), ("audit", "Audit")];

/// `content` under History's tabs, beside the table as it stands at the point shown.
fn page(visit: &Visit, part: &str, content: &Markup) -> Result<Markup> {
    let (status, moment) = (visit.status()?, visit.moment);
    let main = html! {
        nav.tabs aria-label="History" {
            @for (address, label) in PARTS { a href=(moment.link(address)) aria-current=[(address == part).then_some("page")] { (label) } }
        }
        div.reading { (content) }
    };
    let mut present: Vec<_> = status.creatures.iter().filter(|who| who.in_play).collect();
    present.sort_by_key(|who| who.is_foe());
    let aside = html! {
        h2.label { @if moment.is_past() { "The table then" } @else { "The table now" } }
        ul.creatures #figures { @for who in present { (roster::linked(who, &status, moment)) } }
    };
    Screen { tab: Tab::History, status: &status, main, aside, owed: html! {} }.page(visit)
}

/// The address of the form that asks why a ruling is back-dated.
fn back_dating(enacting: &Enacting) -> Option<String> {
    let (ruling, since) = enacting.back_dates.as_ref()?;
    // In an address, the `+` of dice would be a space.
    Some(format!("form?name=back-date&entry={}&key={}", since.0, ruling.to_string().replace('+', "%2B")))
}
