//! What a correction would do: first whatever may not have been meant, then the party, then the foes.

use maud::{Markup, html};

use super::told;
use crate::{
    english::count,
    views::{Changes, CorrectionReceipt},
    web::visit::Moment,
};

pub(super) fn of(receipt: &CorrectionReceipt) -> Markup {
    let CorrectionReceipt { differences, contrast, strikes, conflicts, warnings, .. } = receipt;
    let mut changes = receipt.changes();
    let crowd = changes.split_off_crowd();
    let number = |entry| told::number(entry, Moment::default());
    html! {
        p { (receipt.sentence()) }
        @if let Some(destination) = &receipt.destination { p #destination { b { "It would land " (destination) "." } } }
        @for warning in warnings { p.warning { "Mind: " (warning.on_a_page()) "." } }
        @if !receipt.dropped().is_empty() {
            p.warning { "It drops " (count(receipt.dropped().len(), "later correction")) }
            ol.entries { @for correction in receipt.dropped() { li { (number(correction.entry)) span { (correction.text) } } } }
        }
        @if !conflicts.is_empty() {
            p.warning { (count(conflicts.len(), "new conflict")) }
            ol.entries { @for conflict in conflicts { li { (number(conflict.entry)) span { (conflict.text) } } } }
        }
        @if let Some(strikes) = strikes { p { (strikes.sentence()) } }
        @if receipt.clock != receipt.clock_before { p { "It would be " (receipt.dating.instant(receipt.clock)) "." } }
        @if differences.is_empty() && contrast.meanwhile.is_empty() {
            p { "Nobody's hit points or condition would change." }
        } @else if differences.is_empty() {
            p { "Everybody would stand as now, but the past would change." }
        }
        (one_by_one(&changes))
        @if let Some(crowd) = crowd { details #crowd { summary { "It would change " (crowd.foes_in_brief()) } (one_by_one(&crowd)) } }
    }
}

fn one_by_one(changes: &Changes) -> Markup {
    html! {
        @if !changes.differences.is_empty() {
            table {
                thead { tr { th {} th { "now" } th { "would be" } } }
                @for difference in &changes.differences {
                    @let [before, after] = difference.sides();
                    tr { th { (difference.label()) } td { (before) } td { b { (after) } } }
                }
            }
        }
        @for sentence in changes.fate_sentences() { p { (sentence) } }
        @for stretch in &changes.passing { p { (stretch.sentence("would stand")) } }
    }
}
