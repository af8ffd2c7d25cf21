//! A session in a few lines.

use maud::{Markup, html};

use crate::{
    error::Result,
    export::recap_for,
    views::Audience,
    web::visit::{Subject, Visit},
};

/// It stays beside the page until it is put away. The recap is the players' copy, since it is made to be passed on.
pub fn keepsake(visit: &Visit) -> Result<Markup> {
    let session = visit.asked::<Subject>()?.id;
    let (_, end) = visit.ledger.session_span(session, visit.viewpoint.horizon)?;
    Ok(html! {
        div.heading { h2 { "Session " (session) } button.small data-put-away { "Put away" } }
        div.heading { p { "Seal " code #seal { (visit.ledger.seal(end)?) } } button.small data-copy="#seal" aria-label="Copy the seal" { "Copy" } }
        div.heading { p { "Recap, for the group" } button.small data-copy="#recap" aria-label="Copy the recap" { "Copy" } }
        pre.recap #recap { (recap_for(visit.ledger, session, Audience::Players)?) }
    })
}
