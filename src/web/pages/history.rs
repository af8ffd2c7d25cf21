//! Entries, a creature's `why`, and the audit.

use maud::{Markup, html};

use crate::{
    commands,
    error::{Error, Result},
    ledger::{Ledger, Viewpoint},
    rules::{CreatureId, Kind, Seq, Who},
    views,
    views::{EffectView, EntryView, Finding, Summary},
};

/// An entry in a line or two. It opens the entry.
pub(super) fn brief(entry: &EntryView) -> Markup {
    html! {
        button.entry id={ "entry-" (entry.entry.0) } data-entry=(entry.entry.0) {
            span.number { (entry.entry) }
            span.told {
                @if !entry.told_by_effects { span.struck[entry.struck.is_some()] { (entry.text) } }
                @for summary in entry.summaries().iter().take(8) {
                    (sentence(summary))
                }
                (remarks(entry))
            }
        }
    }
}

/// A change in a character's condition stands out.
pub(super) fn sentence(summary: &Summary) -> Markup {
    let is_news = summary.consequence.is_some() && summary.first.kind == Kind::Character;
    html! { span class=[is_news.then(|| summary.last.condition.word())] { (summary.sentence()) } }
}

fn remarks(entry: &EntryView) -> Markup {
    html! { @for remark in entry.remarks() { span.remark { (remark.text) } } }
}

fn effect(effect: &EffectView, with_name: bool) -> Markup {
    html! {
        span.(if effect.changes_condition() { effect.condition.word() } else { "" }) {
            @if with_name { (effect.name) " " } (effect.text)
            @if let Some((before, after)) = effect.movement() { " " span.movement { (before) " → " (after) } }
        }
        small { (effect.when) " · " (effect.citation()) @if let Some(roll) = &effect.roll { " · " (roll) } }
    }
}

pub fn why(ledger: &Ledger, viewpoint: Viewpoint, id: CreatureId, all: bool) -> Result<Markup> {
    let state = ledger.state(viewpoint)?;
    let who = state.creature(id).ok_or_else(|| Error::refused("that creature is not on the roster"))?;
    let why = views::why(ledger, viewpoint, &Who::Id(who.id.0), all)?;
    Ok(html! {
        div #sheet-body {
            h2 tabindex="-1" { (why.verdict()) }
            div.trail {
                @for link in &why.trail {
                    button.entry data-entry=(link.entry.entry.0) {
                        span.number { (link.numbers()) }
                        span.told {
                            @if link.entry.effects.is_empty() { span.struck[link.entry.struck.is_some()] { (link.entry.text) } }
                            @for view in &link.entry.effects { (effect(view, false)) }
                            @for ruling in why.decisive_in(link) { small { "under " (ruling) } }
                            (remarks(&link.entry))
                        }
                    }
                }
            }
            @for line in why.closing_words() { p { (line) } }
            @if !all { p.buttons { button data-why=(id) data-all { "Its whole life" } } }
        }
    })
}

pub fn entry(ledger: &Ledger, seq: Seq) -> Result<Markup> {
    let (entry, command) = (views::told(ledger, seq)?, commands::as_command(ledger, seq)?);
    let reason = html! { label { "Reason" input name="--reason" required; } };
    let form = |words: String, fields: Markup, submit: &str| {
        html! { form.fields data-words=(words) autocomplete="off" { (fields) p.buttons { button { (submit) } } } }
    };
    Ok(html! {
        div #sheet-body {
            h2 tabindex="-1" { (entry.entry) " " (entry.text) }
            p.quiet { (entry.when) " · recorded by " (entry.author) " on " (entry.time.with_timezone(&chrono::Local).date_naive()) }
            div.told { @for view in &entry.effects { (effect(view, true)) } (remarks(&entry)) }
            @for case in entry.disputes.iter().filter(|case| case.ruling.is_none()) {
                details name="remedy" {
                    summary { "Rule on the dispute " (case.entry) }
                    (form(format!("dispute rule {}", case.entry.0), html! { label { "Ruling" input name="word" required; } }, "Record the ruling"))
                }
            }
            details #dispute name="remedy" {
                summary { "Dispute" }
                (form(format!("dispute open {}", seq.0), html! { label { "Claim" input name="word" required; } }, "Open the dispute"))
            }
            details #amend name="remedy" data-preview {
                summary { "Amend" }
                (form(format!("amend {}", seq.0), html! {
                    label { "It should have been" input name="line" value=(command) autocapitalize="none" spellcheck="false" required; }
                    (reason)
                }, "Show the consequences"))
            }
            details #void name="remedy" data-preview {
                summary { "Void" }
                (form(format!("void {}", seq.0), reason, "Show the consequences"))
            }
            div.answer role="status" {}
        }
    })
}

pub fn audit(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Markup> {
    let review = views::review(ledger, viewpoint, None)?;
    Ok(html! {
        div #sheet-body {
            h2 tabindex="-1" { "Audit" }
            p.quiet { (review.scope()) }
            (findings("Rulings that decide a death", &review.deaths))
            (findings("Rulings that change only hit points or condition", &review.hit_points))
            @for (title, items) in review.irregularities() {
                h3 { (title) @if items.is_empty() { small { " none" } } }
                div.trail { @for (entry, text) in items { (reference(entry, &text)) } }
            }
        }
    })
}

fn findings(title: &str, findings: &[Finding]) -> Markup {
    html! {
        h3 { (title) @if findings.is_empty() { small { " none" } } }
        @for finding in findings {
            p { code { (finding.title()) } }
            div.trail { @for divergence in &finding.creatures { (reference(Some(divergence.entry), &divergence.sentence())) } }
        }
    }
}

fn reference(entry: Option<Seq>, text: &str) -> Markup {
    html! {
        @if let Some(entry) = entry {
            button.entry data-entry=(entry.0) { span.number { (entry) } span.told { (text) } }
        } @else {
            p { (text) }
        }
    }
}
