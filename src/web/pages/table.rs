//! The creatures and the latest entries, now or at a point in the past.

use maud::{Markup, html};

use super::{controls, history, masthead};
use crate::{
    english::count,
    error::Result,
    ledger::{At, Ledger, Point, Viewpoint},
    rules::Kind,
    views,
    views::{CreatureStatus, LogFilter, Status, chart},
};

const RECENT: usize = 25;

pub fn table(ledger: &Ledger, viewpoint: Viewpoint, is_past: bool) -> Result<Markup> {
    let (status, head) = (views::status(ledger, viewpoint, &[])?, ledger.head()?);
    Ok(html! {
        div #past hidden[!is_past] data-entry=(viewpoint.end.0) {
            span {
                strong { "This is the past: " } "the table after " (viewpoint.end) " of " (head.0) ", "
                @if viewpoint.horizon < head { "as recorded then" } @else { "as since corrected" } "."
            }
            button data-act="now" { "Return to now" kbd { "Esc" } }
        }
        (masthead(&status))
        (roster(&status))
        (controls::markers(&status))
        (entries(ledger, viewpoint)?)
    })
}

pub(super) fn roster(status: &Status) -> Markup {
    let mut shown: Vec<_> = status.creatures.iter().filter(|who| who.in_play).collect();
    shown.sort_by_key(|who| who.kind == Kind::Monster);
    html! {
        div #roster {
            @for (index, who) in shown.iter().enumerate() {
                @if index == 0 || shown[index - 1].kind != who.kind { h2 { @if who.kind == Kind::Monster { "Monsters" } @else { "Party" } } }
                div.creature.(who.condition).monster[who.kind == Kind::Monster] data-name=(who.name) {
                    label.pick {
                        input.selected id={ "pick-" (who.id) } type="checkbox" aria-label={ "Select " (who.name) };
                        kbd { @if index < 9 { (index + 1) } }
                    }
                    span.who {
                        button.name id={ "why-" (who.id) } data-why=(who.id) title="Why?" { (who.name) }
                        label.half { input id={ "half-" (who.id) } type="checkbox"; " saved" }
                    }
                    (figures(who))
                }
            }
            @if shown.is_empty() { p.quiet { "Nobody is here yet. Add the party to begin." } }
            @if shown.len() < status.creatures.len() {
                p.quiet { "And " (count(status.creatures.len() - shown.len(), "monster")) " from earlier fights." }
            }
        }
    }
}

pub(super) fn figures(who: &CreatureStatus) -> Markup {
    html! {
        span.hp { strong { (who.hp) } "/" (who.max_hp) @if who.temp_hp > 0 { " +" (who.temp_hp) } }
        span.gauge { (chart::bar(who)) }
        span.state { span.condition { (who.condition) } " " span.next { (who.reminders().join("; ")) } }
    }
}

pub(super) fn entries(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Markup> {
    let at = At::new(Point::Entry(viewpoint.end.0), viewpoint.horizon == viewpoint.end);
    let log = views::log(ledger, at, &LogFilter { last: Some(RECENT), ..LogFilter::default() })?;
    Ok(html! { div #entries.trail { @for entry in log.entries.iter().rev() { (history::brief(entry)) } } })
}
