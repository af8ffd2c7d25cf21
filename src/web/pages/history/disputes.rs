//! The disputes, each of which is ruled on from its own page.

use maud::{Markup, html};

use crate::{
    error::Result,
    views,
    views::DisputeView,
    web::{pages::told, visit::Visit},
};

pub fn page(visit: &Visit) -> Result<Markup> {
    let (disputes, moment) = (views::disputes(visit.ledger, visit.viewpoint)?.disputes, visit.moment);
    let content = html! {
        section.card {
            @if disputes.is_empty() { p.quiet { "Nothing has been disputed. An entry's own page is where a dispute is opened." } }
            ol.entries {
                @for DisputeView { case, about } in disputes.iter().rev() {
                    li {
                        (told::number(case.entry, moment))
                        div.told {
                            b { (case.claim) }
                            small { "about " (case.target) ": " (about) }
                            @if let Some(ruling) = &case.ruling { span.remark { "ruled in " (ruling.entry) ": " (ruling.text) } }
                        }
                        @if case.ruling.is_none() { span { a.button.small href=(moment.link(format!("entry?id={}", case.entry.0))) { "Open: rule on it" } } }
                    }
                }
            }
        }
    };
    super::page(visit, "disputes", &content)
}
