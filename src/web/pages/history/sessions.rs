//! The evenings of play, and taking them away as files.

use maud::{Markup, html};

use crate::{
    english::{count, list},
    error::Result,
    export::{Export, Format},
    ledger::Point,
    views,
    web::visit::{Moment, Visit},
};

const FORMATS: [(&str, Format, &str); 4] = [
    ("Web page", Format::Html, "html"),
    ("Markdown", Format::Markdown, "markdown"),
    ("Spreadsheet", Format::ExcelCsv, "excel-csv"),
    ("Recap", Format::Recap, "recap"),
];

pub fn page(visit: &Visit) -> Result<Markup> {
    let (sessions, moment) = (views::sessions(visit.ledger, visit.viewpoint)?.sessions, visit.moment);
    let content = html! {
        section.card #exports { h2.label { "Export the whole story" } (exports(moment, None)) }
        section.card {
            h2.label { "Sessions" @if sessions.is_empty() { small { " · none yet" } } }
            ol.rows {
                @for session in sessions.iter().rev() {
                    @let number = session.session;
                    li id={ "session-" (number) } {
                        div {
                            b.struck[session.struck_by.is_some()] { "Session " (number) @if let Some(title) = &session.title { ": " (title) } }
                            @if let Some(by) = session.struck_by { @if session.rewound { " rewound by " } @else { " struck by " } a href=(moment.link(format!("entry?id={}", by.0))) { (by) } }
                            @if let Some(by) = session.partly_rewound_by { " partly rewound by " a href=(moment.link(format!("entry?id={}", by.0))) { (by) } }
                            small {
                                (session.date) " · " @if let Some(dates) = session.dates() { (dates) " · " } (session.first_entry) " to " (session.last_entry) " · " (count(session.monsters_slain, "foe")) " slain"
                                @if !session.casualties.is_empty() { " · " (list(&session.casualties, "and")) " died" }
                                @if let Some(seal) = &session.seal { " · seal " code { (seal) } }
                            }
                            @if let Some(corrected) = views::corrected_since(&session.corrected_since) { small { (corrected) } }
                        }
                        p.buttons {
                            a.button.small href=(moment.link(format!("history?session={number}"))) { "Entries" }
                            a.button.small href=(moment.with(Point::Session(number)).link(".")) { "The table at its end" }
                            @if !moment.is_past() { button.small data-keep={ "recap?id=" (number) "&unended=true" } { "Recap" } }
                        }
                        details { summary { "Export" } (exports(moment, Some(number))) }
                    }
                }
            }
        }
    };
    super::page(visit, "sessions", &content)
}

fn exports(moment: Moment, session: Option<u32>) -> Markup {
    let address = |format, name: &str, players: bool| {
        let file = Export { session, players, ..Export::new(format) }.file_name();
        let only = session.map(|session| format!("&session={session}")).unwrap_or_default();
        moment.link(format!("export/{file}?format={name}&players={players}{only}"))
    };
    html! {
        ul.rows {
            @for (audience, players) in [("For you", false), ("For the players, without what they may not know", true)] {
                li { span { (audience) } p.buttons { @for (label, format, name) in FORMATS { a.button.small href=(address(format, name, players)) download { (label) } } } }
            }
        }
    }
}
