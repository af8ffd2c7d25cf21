//! The players' view. All of it comes through the allow-list, and nothing that is not shown is sent.

use maud::{Markup, html};

use super::{plain, roster, title, told};
use crate::{
    error::Result,
    export::recap_for,
    history::Sort,
    ledger::{At, Ledger},
    rules::{CreatureId, Seq},
    views,
    views::{Audience, EffectView, EntryView, LogFilter, Status, players::Table},
    web::{
        claims,
        visit::{Subject, Visit},
    },
};

const LATELY: usize = 30;

fn frame(visit: &Visit, status: &Status, main: &Markup) -> Markup {
    let heading = html! { h1 { a href="." { (title(status)) } } p.quiet { (status.setting().join(" · ")) } };
    plain(title(status), "players", &visit.pulse, &heading, main)
}

fn inner(visit: &Visit, main: &Markup) -> Result<Option<Markup>> {
    Ok(Some(frame(
        visit,
        &views::players::table(visit.ledger, visit.viewpoint)?.status,
        &html! { p { a href="." { "← The table" } } (main) },
    )))
}

pub fn table(visit: &Visit) -> Result<Markup> {
    let Table { status, foes } = views::players::table(visit.ledger, visit.viewpoint)?;
    let filter = LogFilter { last: Some(LATELY), audience: Audience::Onlookers, ..LogFilter::default() };
    let log = views::log(visit.ledger, At::NOW, &filter)?;
    let earlier: Vec<_> =
        (1..=visit.ledger.last_session()?).rev().filter(|session| status.session != Some(*session)).collect();
    let main = html! {
        section #party {
            h2.label { "Party" small { " · open one to see why" } }
            ul.creatures { @for who in &status.creatures { (roster::linked(who, &status, visit.moment)) } }
        }
        @if !foes.is_empty() {
            section #foes {
                h2.label { "Foes" }
                ul.foes {
                    @for foe in foes {
                        li.(foe.appearance.replace(' ', "-")) id={ "creature-" (foe.id) } {
                            b { (foe.name) } " " span { (foe.appearance) } @for marker in foe.markers { " " em.marker { (marker) } }
                        }
                    }
                }
            }
        }
        section #lately {
            h2.label { "Lately" }
            ol.entries {
                @for entry in log.entries.iter().rev() {
                    li id={ "entry-" (entry.entry.0) } { span.number { (entry.entry) } (told::brief(entry)) (objection(entry)) }
                }
            }
        }
        @if !earlier.is_empty() {
            section #recaps {
                h2.label { "Recaps" }
                p.buttons { @for session in earlier { a.button href={ "recap?id=" (session) } { "Session " (session) } } }
            }
        }
    };
    Ok(frame(visit, &status, &main))
}

fn objection(entry: &EntryView) -> Markup {
    html! {
        @if can_be_disputed(entry) {
            a.button.small href={ "dispute?id=" (entry.entry.0) } aria-label={ "Dispute " (entry.entry) } { "Dispute" }
        }
    }
}

fn can_be_disputed(entry: &EntryView) -> bool {
    !matches!(entry.sort, Sort::Dispute(_))
}

pub fn why(visit: &Visit) -> Result<Option<Markup>> {
    let Subject { id, all } = visit.asked()?;
    let Some(account) = views::account(visit.ledger, CreatureId(id), all)? else { return Ok(None) };
    let who = &account.creature;
    let main = html! {
        article.card #why {
            h2 { (who.name) " is " (who.condition.predicate()) " at " (who.hp) " of " (who.max_hp) "." }
            ol.entries {
                @for entry in &account.trail {
                    li {
                        span.number { (entry.entry) }
                        div.told {
                            @if entry.effects.is_empty() { span.struck[entry.struck.is_some()] { (entry.text) } }
                            @for view in &entry.effects {
                                (told::effect(view, false))
                                @for ruling in &view.settings { small { "under " (ruling) } }
                            }
                            (told::remarks(entry))
                        }
                        (objection(entry))
                    }
                }
            }
            @if let Some(footnote) = EffectView::footnote(account.trail.iter().flat_map(|entry| &entry.effects)) { p.quiet { (footnote) } }
            @if !all { p { a.button href={ "why?id=" (id) "&all=true" } { "From the beginning" } } }
        }
    };
    inner(visit, &main)
}

pub fn recap(visit: &Visit) -> Result<Option<Markup>> {
    let session = visit.asked::<Subject>()?.id;
    if !(1..=visit.ledger.last_session()?).contains(&session) {
        return Ok(None);
    }
    inner(visit, &html! { article.card.recap { (typeset(&recap_for(visit.ledger, session, Audience::Onlookers)?)) } })
}

/// The recap's Markdown is no more than lines in bold, a list, code and escapes.
fn typeset(markdown: &str) -> Markup {
    let plain = |text: &str| -> String {
        let mut chars = text.chars();
        std::iter::from_fn(|| chars.find(|c| *c != '`').and_then(|c| if c == '\\' { chars.next() } else { Some(c) }))
            .collect()
    };
    html! {
        @for line in markdown.lines().filter(|line| !line.is_empty()) {
            @match line.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")) {
                Some(heading) => h2 { (plain(heading)) },
                None => p { (plain(line.strip_prefix("- ").unwrap_or(line))) },
            }
        }
    }
}

/// An entry that the players may not know of is answered as one that does not exist.
pub fn disputable(ledger: &Ledger, entry: Seq) -> Result<Option<EntryView>> {
    let head = ledger.head()?;
    if !(Seq::FIRST..=head).contains(&entry) {
        return Ok(None);
    }
    Ok(views::retold(ledger, entry, head, Audience::Onlookers)?.filter(can_be_disputed))
}

pub fn dispute(visit: &Visit) -> Result<Option<Markup>> {
    let Some(entry) = disputable(visit.ledger, Seq(visit.asked::<Subject>()?.id))? else { return Ok(None) };
    let main = html! {
        ol.entries.card { li { span.number { (entry.entry) } (told::brief(&entry)) } }
        form #claim data-own data-entry=(entry.entry.0) {
            fieldset.fields {
                label.field {
                    span { "Who are you, and what do you think happened?" }
                    textarea name="text" rows="3" maxlength=(claims::MOST_CHARS) placeholder="Pell: I made that save" required {}
                }
                p { button.primary { "I dispute this" } }
                p.quiet { "This changes nothing by itself. It waits for the game master." }
            }
            output role="status" {}
        }
    };
    inner(visit, &main)
}
