//! Entries and effects, in words.

use maud::{Markup, html};

use crate::{
    english::count,
    rules::{Kind, Seq},
    views::{EffectView, EntryView, Summary},
    web::visit::Moment,
};

/// An entry that touches more creatures than this folds the rest away.
const UNFOLDED: usize = 6;

/// One item in a list of entries. `beside` goes at its far end.
pub(super) fn item(entry: &EntryView, moment: Moment, beside: &Markup) -> Markup {
    // A back-dated ruling is listed twice: where it takes effect, and where it was recorded.
    let place = if entry.inserted.is_some() { "inserted" } else { "entry" };
    html! { li id={ (place) "-" (entry.entry.0) } { (number(entry.entry, moment)) (brief(entry)) (beside) } }
}

pub(super) fn number(entry: Seq, moment: Moment) -> Markup {
    html! { a.number href=(moment.link(format!("entry?id={}", entry.0))) { (entry) } }
}

pub(super) fn brief(entry: &EntryView) -> Markup {
    let mut summaries = entry.summaries();
    // A fall is never among what is folded away.
    if summaries.len() > UNFOLDED {
        summaries.sort_by_key(|summary| !is_news(summary));
    }
    let (shown, folded) = summaries.split_at(if summaries.len() > UNFOLDED { UNFOLDED - 2 } else { summaries.len() });
    html! {
        div.told {
            @if !entry.told_by_effects { span.struck[entry.struck.is_some()] { (entry.text) } }
            @for summary in shown { (sentence(summary)) }
            @if !folded.is_empty() {
                details { summary { "and " (count(folded.len(), "other")) } @for summary in folded { (sentence(summary)) } }
            }
            (remarks(entry))
        }
    }
}

fn sentence(summary: &Summary) -> Markup {
    html! { span class=[is_news(summary).then(|| summary.last.condition.word())] { (summary.sentence().replace(" → ", "\u{a0}→\u{a0}")) } }
}

fn is_news(summary: &Summary) -> bool {
    summary.consequence.is_some() && summary.first.kind == Kind::Character
}

pub(super) fn remarks(entry: &EntryView) -> Markup {
    html! { @for remark in entry.remarks() { span.remark { (remark.text) } } }
}

/// An effect, with its time, its clause and its dice.
pub(super) fn effect(effect: &EffectView, with_name: bool) -> Markup {
    html! {
        span class=[effect.changes_condition().then(|| effect.condition.word())] {
            @if with_name { (effect.name) " " } (effect.text)
            @if let Some((before, after)) = effect.movement() { " " span.movement { (before) " → " (after) } }
        }
        small { (effect.when) " · " (effect.citation()) @if let Some(roll) = &effect.roll { " · " (roll) } }
    }
}
