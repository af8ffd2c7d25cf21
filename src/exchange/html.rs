//! The chronicle with charts and tallies, as one file that needs no network.

use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    Scope, THEME, chronicle,
    chronicle::{Passage, Weight},
    unwritable,
};
use crate::{
    error::Result,
    printable::printable,
    rules::State,
    views::{Course, CreatureStatus, Tallies, Tally, chart},
};

/// Past this width the one chart is only an overview, and each session gets its own.
const LEGIBLE: u32 = 900;

pub(super) fn write(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    let mut replay = scope.replay()?;
    let (mut course, mut tallies) = (Course::starting(replay.state(), scope.after), Tallies::default());
    while let Some(step) = replay.advance()? {
        course.follow(&step);
        tallies.count(&step);
    }
    let mut put = |markup: Markup| writeln!(out, "{}", printable(&markup.0)).map_err(unwritable);
    put(html! { (DOCTYPE) (PreEscaped("<html lang=\"en\">")) (head(replay.state())) (PreEscaped("<body><main>")) })?;
    put(overview(scope, replay.state(), &course, &tallies.finish())?)?;
    let mut session_start = scope.after;
    chronicle::tell(scope, |passage| {
        match passage {
            Passage::Session { position, .. } => session_start = position.back(1),
            Passage::Party { position, .. } if course.width > LEGIBLE => {
                put(chart::chart(
                    &course,
                    course.x_of(std::mem::replace(&mut session_start, position))..course.x_of(position),
                ))?;
            }
            _ => {}
        }
        put(set(&passage))
    })?;
    put(PreEscaped("</main></body></html>".into()))
}

fn head(state: &State) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { (chronicle::title(state)) }
            style { (PreEscaped(THEME)) (PreEscaped(include_str!("style/chronicle.css"))) }
        }
    }
}

fn overview(scope: &Scope, state: &State, course: &Course, tallies: &[Tally]) -> Result<Markup> {
    let is_past = scope.viewpoint.horizon < scope.ledger.head()?;
    Ok(html! {
        header {
            h1 { (chronicle::title(state)) }
            p.quiet {
                "Entries " (scope.after.next()) " to " (scope.viewpoint.end) @if is_past { " as recorded" }
                ", up to " (state.clock.as_instant()) ", under the " (state.rules.family) " rules"
            }
        }
        @if !course.lines.is_empty() {
            h2 { "Hit points" }
            (chart::chart(course, 0..course.width))
            (chart::legend(course))
            h2 { "Tallies" }
            table {
                thead { tr { th { "Character" } @for title in ["Damage dealt", "Damage taken", "Healing given", "Closest call"] { th.figure { (title) } } } }
                tbody {
                    @for tally in tallies {
                        tr {
                            th { (tally.name) @if tally.deaths > 0 { " " span.death { "died" } } }
                            @for figure in [tally.dealt, tally.taken, tally.healing_given] { td.figure { (figure) } }
                            td.figure { @if let Some(hp) = tally.lowest_hp { (hp) " hp" } @else { "none" } }
                        }
                    }
                }
            }
        }
        h2 { "Chronicle" }
    })
}

fn set(passage: &Passage) -> Markup {
    html! {
        @match passage {
            Passage::Session { number, title, date, .. } => {
                h2.session id={ "session-" (number) } { "Session " (number) @if let Some(title) = title { ": " (title) } " " small { (date) } }
            }
            Passage::Battle { title, when } => h3 { (title) " " small { (when) } }
            Passage::Afterwards => h3 { "Afterwards" }
            Passage::Entry { entry, when, sentences, remarks } => {
                div.entry id={ "entry-" (entry.0) } {
                    span.when { (when) }
                    div {
                        @for sentence in sentences { p class=[class(sentence.weight)] { (sentence.text) } }
                        @for remark in remarks { p.remark { (remark.text) } }
                    }
                    span.number { (entry) }
                }
            }
            Passage::Party { heading, party, seal, .. } => {
                section.party { h3 { (heading) } (party_table(party)) p.quiet { "Seal " code { (seal) } } }
            }
        }
    }
}

fn class(weight: Weight) -> Option<&'static str> {
    match weight {
        Weight::Plain => None,
        Weight::Struck => Some("struck"),
        Weight::Fall => Some("fall"),
        Weight::Rescue => Some("rescue"),
        Weight::Death => Some("death"),
    }
}

fn party_table(party: &[CreatureStatus]) -> Markup {
    html! {
        table {
            @for who in party {
                tr {
                    th { (who.name) }
                    td.figure { (who.hp) "/" (who.max_hp) }
                    td.gauge { (chart::bar(who)) }
                    td { (who.condition) @if who.awaits_scar() { ", scar due" } }
                }
            }
        }
    }
}
