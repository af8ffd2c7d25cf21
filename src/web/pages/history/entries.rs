//! Every entry, newest first, by the page.

use maud::{Markup, html};
use serde::Deserialize;

use super::{chart::timeline, entry};
use crate::{
    commands::is_offered,
    error::Result,
    history::Record,
    rules::{Seq, Who},
    views,
    views::{Log, LogFilter},
    web::{
        pages::{refusal, told},
        visit::Visit,
    },
};

const PAGE: usize = 50;

/// The search form. A field that was left empty arrives empty.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Search {
    q: String,
    who: String,
    by: String,
    kind: String,
    session: String,
    /// How many pages of newer entries come before.
    page: usize,
}

impl Search {
    fn run(&self, visit: &Visit) -> Result<Log> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let filter = LogFilter {
            who: given(&self.who).map(Who::typed).into_iter().collect(),
            by: given(&self.by).map(Who::typed).into_iter().collect(),
            grep: self.words(),
            kinds: given(&self.kind).into_iter().collect(),
            session: self.session.parse().ok(),
            last: Some(self.page.saturating_add(1).saturating_mul(PAGE)),
            ..LogFilter::default()
        };
        let mut log = views::log(visit.ledger, visit.moment.at(), &filter)?;
        log.entries.truncate(log.entries.len().saturating_sub(self.page.saturating_mul(PAGE)));
        Ok(log)
    }

    /// The words to look for, wherever each stands. Those in quotes stay together.
    fn words(&self) -> Vec<String> {
        let parts = self.q.split(['"', '“', '”']).zip([false, true].into_iter().cycle());
        let words = parts.flat_map(|(part, is_quoted)| part.split(move |c: char| c.is_whitespace() && !is_quoted));
        words.filter(|word| !word.is_empty()).map(String::from).collect()
    }

    /// The entry whose number was typed, with or without its `#`.
    fn entry(&self, head: Seq) -> Option<Seq> {
        self.q.trim().trim_start_matches('#').parse().ok().map(Seq).filter(|seq| (Seq::FIRST..=head).contains(seq))
    }

    fn is_blank(&self) -> bool {
        [&self.q, &self.who, &self.by, &self.kind, &self.session].iter().all(|field| field.is_empty()) && self.page == 0
    }
}

pub fn page(visit: &Visit) -> Result<Markup> {
    let search: Search = visit.asked()?;
    let numbered = search.entry(visit.ledger.head()?);
    // A bare number may as well be an amount.
    if let Some(seq) = numbered.filter(|_| search.q.contains('#')) {
        return entry::about(visit, seq);
    }
    let content = html! {
        @if search.is_blank() { (timeline(visit)?) }
        section.card #found {
            (fields(visit, &search)?)
            @if let Some(seq) = numbered { p { "Go to entry " (told::number(seq, visit.moment)) } }
            @match search.run(visit) {
                Ok(log) => (found(visit, &search, &log)),
                Err(error) => p.warning role="alert" { (refusal::words(&error)) },
            }
        }
    };
    super::page(visit, "history", &content)
}

fn fields(visit: &Visit, search: &Search) -> Result<Markup> {
    // An earlier session is chosen from the Sessions tab.
    let mut sessions = visit.ledger.latest_sessions(200)?;
    sessions.extend(search.session.parse().ok().filter(|chosen| !sessions.contains(chosen)));
    let family = visit.ledger.first_rules()?.family;
    let mut verbs: Vec<_> = Record::kinds().map(|(_, verb)| verb).filter(|verb| is_offered(verb, family)).collect();
    verbs.sort_unstable();
    verbs.dedup();
    Ok(html! {
        form.search #search role="search" action="history" data-submits {
            input type="search" name="q" value=(search.q) placeholder="Words, a note, a source, #12" aria-label="Search the entries";
            input type="search" name="who" value=(search.who) placeholder="About whom" aria-label="About whom";
            input type="search" name="by" value=(search.by) placeholder="By whom" aria-label="By whom";
            select name="kind" aria-label="Kind of entry" {
                option value="" { "Any kind" }
                @for verb in verbs { option selected[search.kind == verb] { (verb) } }
            }
            select name="session" aria-label="Session" {
                option value="" { "Any session" }
                @for session in sessions {
                    option value=(session) selected[search.session.parse() == Ok(session)] { "Session " (session) }
                }
            }
            @if visit.moment.is_past() { input type="hidden" name="at" value=(visit.moment.point); }
            @if visit.moment.as_recorded { input type="hidden" name="as_recorded" value="true"; }
            button { "Search" }
        }
    })
}

fn found(visit: &Visit, search: &Search, log: &Log) -> Markup {
    let turn_to = |page: usize| {
        let here = visit.at(visit.moment);
        format!("{here}{}page={page}", if here.contains('?') { '&' } else { '?' })
    };
    html! {
        ol.entries #entries {
            @for entry in log.entries.iter().rev() {
                (told::item(entry, visit.moment, &html! { small.when { @if let Some(session) = entry.session { "session " (session) " · " } (entry.when) } }))
            }
        }
        @if log.entries.is_empty() { p.quiet { "No entry is like that." } }
        nav.buttons.pager aria-label="Pages of entries" {
            span { @if search.page > 0 { a.button rel="prev" href=(turn_to(search.page - 1)) { "Newer" } } }
            @if log.cut { a.button rel="next" href=(turn_to(search.page + 1)) { "Older" } }
        }
    }
}
