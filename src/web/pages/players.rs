//! The players' view. All of it has been through `views::secrecy`, and nothing that is not shown is sent.

use maud::{Markup, html};

use super::{fight, plain, roster, title, told};
use crate::{
    error::{ErrorKind, Result},
    export::recap_for,
    history::Sort,
    ledger::{At, Ledger},
    rules::{Seq, Who},
    views,
    views::{Audience, EntryView, LogFilter, Status, players::Table},
    web::{
        claims::{self, Standing},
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
        &views::players::table(visit.ledger)?.status,
        &html! { p { a href="." { "← The table" } } (main) },
    )))
}

pub fn table(visit: &Visit) -> Result<Markup> {
    let Table { status, foes } = views::players::table(visit.ledger)?;
    let filter = LogFilter { last: Some(LATELY), audience: Audience::Onlookers, ..LogFilter::default() };
    let log = views::log(visit.ledger, At::NOW, &filter)?;
    let earlier: Vec<_> =
        visit.ledger.session_numbers()?.into_iter().rev().filter(|session| status.session != Some(*session)).collect();
    let main = html! {
        @if !status.order.is_empty() {
            section #order {
                h2.label { "The order of the fight" }
                ol.foes { (fight::places(&status)) }
            }
        }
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
        (own_claims(visit)?)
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
        section #archive {
            h2.label { "Check the record" }
            p { a.button href="archive.jsonl" download { "Download the players' archive" } }
            p.quiet {
                "With a seal from the end of a session, your own copy of hpledger can check it: "
                code { "hpledger proof campaign-players.jsonl --seal SEAL" }
            }
        }
    };
    Ok(frame(visit, &status, &main))
}

fn own_claims(visit: &Visit) -> Result<Markup> {
    let Some(claimant) = &visit.claimant else { return Ok(html! {}) };
    let own = visit.host.claims(visit.ledger)?.made_by(claimant, visit.ledger)?;
    Ok(html! {
        @if !own.is_empty() {
            section #own-claims {
                h2.label { "Your claims" }
                ol.entries {
                    @for (claim, standing) in own.iter().rev() {
                        li id={ "claim-" (claim.number) } {
                            span.number { (claim.entry) }
                            div.told { q { (claim.text) } span.remark { (in_words(standing)) } }
                        }
                    }
                }
            }
        }
    })
}

fn in_words(standing: &Standing) -> String {
    match standing {
        Standing::Waiting => "Waiting for the game master".into(),
        Standing::Dropped => "Dropped by the game master".into(),
        Standing::TakenUp(case) => match &case.ruling {
            None => format!("Open as dispute {}", case.entry),
            Some(ruling) => format!("Ruled on in {}: {}", ruling.entry, ruling.text),
        },
    }
}

fn objection(entry: &EntryView) -> Markup {
    html! {
        @if can_be_disputed(entry) {
            a.button.small href={ "dispute?id=" (entry.entry.0) } aria-label={ "Dispute " (entry.entry) } { "Dispute" }
        }
    }
}

fn can_be_disputed(entry: &EntryView) -> bool {
    matches!(entry.sort, Sort::Event(_) | Sort::Correction(_)) && !entry.is_aside
}

pub fn why(visit: &Visit) -> Result<Option<Markup>> {
    let Subject { id, all } = visit.asked()?;
    let why = match views::why(visit.ledger, visit.viewpoint, &Who::Id(id), all, Audience::Onlookers) {
        Err(error) if error.kind() == ErrorKind::Refused => return Ok(None),
        why => why?,
    };
    let main = html! {
        article.card #why {
            h2 { (why.verdict()) }
            ol.entries {
                @for (index, link) in why.trail.iter().enumerate() {
                    @if let Some(scene) = why.new_scene(index) { li.scene.label { (scene) } }
                    li {
                        span.number { (link.numbers()) }
                        div.told {
                            @if link.entry.needs_headline() { span.struck[link.entry.struck.is_some()] { (link.entry.text) } }
                            @for view in &link.entry.effects {
                                (told::effect(view, false))
                                @for ruling in &view.settings { small { "under " (ruling) } }
                            }
                            (told::remarks(&link.entry))
                        }
                        (objection(&link.entry))
                    }
                }
            }
            @for line in why.closing_words() { p.quiet { (line) } }
            @if !all { p { a.button href={ "why?id=" (id) "&all=true" } { "From the beginning" } } }
        }
    };
    inner(visit, &main)
}

pub fn recap(visit: &Visit) -> Result<Option<Markup>> {
    let session = visit.asked::<Subject>()?.id;
    if !visit.ledger.session_numbers()?.contains(&session) {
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
