//! The frame around each of the game master's pages: the head, the panel beside it, and the line.

use maud::{Markup, html};

use super::{dock, document, stale_notice, title};
use crate::{
    error::Result,
    ledger::Point,
    rules::Seq,
    views,
    views::Status,
    web::{
        forms::quoted,
        host::{Place, Stage},
        visit::{Moment, Visit},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Table,
    History,
    Prepare,
}

pub(super) struct Screen<'a> {
    pub tab: Tab,
    pub status: &'a Status,
    pub main: Markup,
    /// Beside it, under whatever the panel holds.
    pub aside: Markup,
    /// What the table should record next. Unlike the aside, it stays in sight on a phone.
    pub owed: Markup,
}

impl Screen<'_> {
    pub fn page(&self, visit: &Visit) -> Result<Markup> {
        let (head, is_past) = (visit.ledger.head()?, visit.moment.is_past());
        let body = html! {
            body.master.past[is_past].at-table[self.tab == Tab::Table] data-screen="master" data-pulse=(visit.pulse) data-head=(head.0) {
                (stale_notice())
                (self.masthead(visit))
                div #stage {
                    main #main { (self.main) }
                    aside #side {
                        ul #refused data-own aria-label="Orders to look at" aria-live="assertive" {}
                        section #owed { (self.owed) }
                        section #panel data-own {}
                        section #detail data-own aria-live="polite" {}
                        section #kept data-own {}
                        section #claims { (claims(visit)?) }
                        section #aside tabindex="0" aria-label="Beside the page" { (self.aside) }
                    }
                }
                (dock::dock(self.status, (self.tab == Tab::Table).then_some(visit))?)
                @if is_past { (past(visit, head)) }
            }
        };
        let title = format!("{}{} · {:?}", if is_past { "The past · " } else { "" }, title(self.status), self.tab);
        Ok(document(&title, Some("master"), &body))
    }

    fn masthead(&self, visit: &Visit) -> Markup {
        let (moment, mut setting) = (visit.moment, self.status.setting());
        let round = setting.pop_if(|_| self.status.battle.is_some());
        let tabs =
            [(Tab::Table, moment.link(".")), (Tab::History, moment.link("history")), (Tab::Prepare, "prepare".into())];
        html! {
            header #masthead {
                h1 { (title(self.status)) }
                p #setting { span { (setting.join(" · ")) } @if let Some(round) = round { strong { "\u{a0}· " (round) } } }
                @if visit.host.stage() == Stage::Demo { button.small data-post="demo/leave" { "Leave the demo" } }
                @if let Place::DemoFrom { shelf } = &visit.host.place { a.button.small href=(shelf) { "Leave the demo" } }
                nav aria-label="Pages" {
                    @for (tab, address) in tabs {
                        a href=(address) aria-current=[(tab == self.tab).then_some("page")] { (format!("{tab:?}")) }
                    }
                    @if let Place::Shelved { shelf, .. } = &visit.host.place { a href=(shelf) { "Shelf" } }
                }
            }
        }
    }
}

fn claims(visit: &Visit) -> Result<Markup> {
    let waiting = visit.host.claims(visit.ledger)?.waiting(visit.ledger)?;
    Ok(html! {
        @if !waiting.is_empty() {
            h2.label { "The players dispute" }
            ul {
                @for claim in waiting {
                    li id={ "claim-" (claim.number) } {
                        p.quiet { a href={ "entry?id=" (claim.entry.0) } { (claim.entry) } " " @if let Ok(entry) = views::told(visit.ledger, claim.entry) { (entry.title()) } }
                        p { q { (claim.text) } }
                        p.buttons {
                            button.small data-claim=(claim.number) data-order={ "dispute open " (claim.entry.0) " --from-player -- " (quoted(claim.text.as_str())) } { "Open as a dispute" }
                            button.small data-post={ "claims/" (claim.number) "/drop" } { "Drop it" }
                        }
                    }
                }
            }
        }
    })
}

/// It stands where the line would.
fn past(visit: &Visit, head: Seq) -> Markup {
    let (moment, entry) = (visit.moment, visit.viewpoint.end);
    let step = |to: Seq| visit.at(moment.with(if to < head { Point::Entry(to.0) } else { Point::Now }));
    html! {
        footer #past data-entry=(entry.0) {
            p {
                strong { "This is the past: " } "after " (entry) " of " (head.0) ", "
                @if moment.as_recorded { "as the table saw it then." } @else { "as since corrected." }
            }
            p.buttons {
                a.button href=(step(entry.back(1).max(Seq::FIRST))) data-step="-1" data-key="[" { "Earlier" kbd { "[" } }
                a.button href=(step(entry.next())) data-step="1" data-key="]" { "Later" kbd { "]" } }
                a.button #timeline href=(visit.at(Moment { as_recorded: !moment.as_recorded, ..moment })) {
                    @if moment.as_recorded { "As corrected" } @else { "As recorded" }
                }
                a.button #rewind href={ "entry?id=" (entry.0) "#form?name=rewind" @if moment.as_recorded { "-as-recorded" } "&entry=" (entry.0) } { "Rewind to here" }
                a.button #now href=(visit.at(Moment::default())) data-key="Escape" { "Return to now" kbd { "Esc" } }
            }
        }
    }
}
