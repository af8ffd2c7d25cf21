//! The rulings that mattered, and everything irregular.

use maud::{Markup, html};

use crate::{
    error::Result,
    rules::Who,
    views,
    views::Finding,
    web::{
        pages::told,
        visit::{Moment, Subject, Visit},
    },
};

pub fn page(visit: &Visit) -> Result<Markup> {
    let who = Some(visit.asked::<Subject>()?.id).filter(|id| *id > 0).map(Who::Id);
    let (review, moment) = (views::review(visit.ledger, visit.viewpoint, who.as_ref())?, visit.moment);
    let content = html! {
        p.quiet { (review.scope()) @if moment.is_past() { " Return to now to rule on any of it." } }
        (findings("Rulings that decide a death", &review.deaths, moment))
        (findings("Rulings that change only hit points or condition", &review.hit_points, moment))
        section.card {
            @for (title, items) in review.irregularities() {
                h2.label { (title) @if items.is_empty() { small { " · none" } } }
                @if !items.is_empty() {
                    ol.entries {
                        @for (entry, text) in items {
                            li { @if let Some(entry) = entry { (told::number(entry, moment)) } @else { span {} } span { (text) } }
                        }
                    }
                }
            }
        }
    };
    super::page(visit, "audit", &content)
}

fn findings(title: &str, findings: &[Finding], moment: Moment) -> Markup {
    html! {
        section.card {
            h2.label { (title) @if findings.is_empty() { small { " · none" } } }
            @for finding in findings {
                div.finding {
                    div.heading {
                        code { (finding.title()) }
                        @if let Some(form) = super::back_dating(&finding.enacting) { button.small data-panel=(form) { "Rule so, for all history" } }
                    }
                    ol.entries { @for divergence in &finding.creatures { li { (told::number(divergence.entry, moment)) span { (divergence.sentence()) } } } }
                }
            }
        }
    }
}
