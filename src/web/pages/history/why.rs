//! How a creature came to be as it is.

use maud::{Markup, html};

use crate::{
    error::Result,
    rules::Who,
    views,
    web::{
        pages::told,
        visit::{Subject, Visit},
    },
};

pub fn page(visit: &Visit) -> Result<Markup> {
    let (Subject { id, all }, moment) = (visit.asked()?, visit.moment);
    let why = views::why(visit.ledger, visit.viewpoint, &Who::Id(id), all, views::Audience::Master)?;
    let content = html! {
        article.card #why {
            h2 { (why.verdict()) }
            ol.entries {
                @for (index, link) in why.trail.iter().enumerate() {
                    @if let Some(scene) = why.new_scene(index) { li.scene.label { (scene) } }
                    li {
                        a.number href=(moment.link(format!("entry?id={}", link.entry.entry.0))) { (link.numbers()) }
                        div.told {
                            @if link.entry.effects.is_empty() { span.struck[link.entry.struck.is_some()] { (link.entry.text) } }
                            @for view in &link.entry.effects { (told::effect(view, false)) }
                            @for ruling in why.decisive_in(link) { small { "under " (ruling) } }
                            (told::remarks(&link.entry))
                        }
                    }
                }
            }
            @for line in why.closing_words() { p { (line) } }
            p.buttons {
                @for other in &why.otherwise {
                    @if let Some(form) = super::back_dating(&other.enacting) { button data-panel=(form) { "Rule " (other.key) "=" (other.value) } }
                }
                @if !all { a.button href=(moment.link(format!("why?id={id}&all=true"))) { "Its whole life" } }
                a.button href=(moment.link(format!("audit?id={id}"))) { "Audit it" }
            }
        }
    };
    super::page(visit, "history", &content)
}
