//! The players' view. Monsters get a word, and nothing that is not shown is sent.

use maud::{Markup, html};

use super::{document, history::sentence, masthead, table::figures, title};
use crate::{
    error::Result,
    ledger::{At, Ledger},
    rules::Kind,
    views,
    views::{Audience, LogFilter, Status},
};

pub fn page(ledger: &Ledger) -> Result<Markup> {
    let status = views::status(ledger, ledger.now()?, &[])?;
    Ok(document(
        title(&status),
        "players",
        &status.seal,
        &html! { header { (masthead(&status)) } (main(ledger, &status)?) },
    ))
}

pub fn table(ledger: &Ledger) -> Result<Markup> {
    let status = views::status(ledger, ledger.now()?, &[])?;
    Ok(html! { (masthead(&status)) (main(ledger, &status)?) })
}

fn main(ledger: &Ledger, status: &Status) -> Result<Markup> {
    let (party, monsters): (Vec<_>, Vec<_>) =
        status.creatures.iter().filter(|who| who.in_play).partition(|who| who.kind == Kind::Character);
    let log = views::log(
        ledger,
        At::NOW,
        &LogFilter { last: Some(40), audience: Audience::Players, ..LogFilter::default() },
    )?;
    // Only what befell the party: even the damage dealt to a monster is one of its numbers.
    let summaries = log
        .entries
        .iter()
        .rev()
        .flat_map(|entry| entry.summaries())
        .filter(|summary| summary.first.kind == Kind::Character);
    Ok(html! {
        main #live {
            h2 { "Party" }
            @for who in party { div.creature.(who.condition) { span.who { span.name { (who.name) } } (figures(who)) } }
            @if !monsters.is_empty() {
                h2 { "Monsters" }
                ul.foes { @for who in monsters { li.(who.appearance().replace(' ', "-")) { span.name { (who.name) } " " span { (who.appearance()) } } } }
            }
            h2 { "Lately" }
            div.told {
                @for summary in summaries.take(8) { (sentence(&summary)) }
            }
        }
    })
}
