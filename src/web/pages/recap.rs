//! A session in a few lines.

use maud::{Markup, html};
use serde::Deserialize;

use crate::{error::Result, export::recap_for, history::Record, rules::Event, views::Audience, web::visit::Visit};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    /// The session's number.
    id: u32,
    /// The recap is wanted even if the session has not ended.
    unended: bool,
}

/// A session's seal and recap, which stay beside the page until they are put away or its end is struck.
/// The recap is the players' copy, since it is made to be passed on.
pub fn keepsake(visit: &Visit) -> Result<Markup> {
    let (Asked { id: session, unended }, horizon) = (visit.asked()?, visit.viewpoint.horizon);
    let last = visit.ledger.entry(visit.ledger.session_span(session, horizon)?.1)?;
    let has_ended = matches!(last.record, Record::Event(Event::SessionEnded(_)))
        && visit.ledger.timeline(last.seq, last.seq, horizon, &[])?.struck_by(&last).is_none();
    if !has_ended && !unended {
        return Ok(html! {});
    }
    Ok(html! {
        div.heading { h2 { "Session " (session) } button.small data-put-away { "Put away" } }
        @if has_ended {
            div.heading { p { "Seal " code #seal { (visit.ledger.seal(last.seq)?) } } button.small data-copy="#seal" aria-label="Copy the seal" { "Copy" } }
        }
        div.heading { p { "Recap, for the group" } button.small data-copy="#recap" aria-label="Copy the recap" { "Copy" } }
        pre.recap #recap { (recap_for(visit.ledger, session, Audience::Players)?) }
    })
}
