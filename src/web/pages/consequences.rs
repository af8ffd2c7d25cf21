//! What a correction would do.

use maud::{Markup, html};

use super::told;
use crate::{
    english::count,
    views::{CorrectionReceipt, Fate},
    web::visit::Moment,
};

pub(super) fn of(receipt: &CorrectionReceipt) -> Markup {
    let CorrectionReceipt { differences, contrast, strikes, conflicts, warnings, .. } = receipt;
    // Between a rewind and its point, everybody stood differently.
    let passing = contrast
        .meanwhile
        .iter()
        .filter(|stretch| strikes.is_none() && differences.iter().all(|now| now.id != stretch.id));
    let dropped: Vec<_> = strikes.iter().flat_map(|strikes| &strikes.corrections).collect();
    let number = |entry| told::number(entry, Moment::default());
    html! {
        p { (receipt.sentence()) }
        @for warning in warnings { p.warning { "Mind: " (warning) "." } }
        @if let Some(strikes) = strikes { p { (strikes.sentence()) } }
        @if !differences.is_empty() {
            table {
                thead { tr { th {} th { "now" } th { "would be" } } }
                @for difference in differences {
                    @let [before, after] = difference.sides();
                    tr { th { (difference.label()) } td { (before) } td { b { (after) } } }
                }
            }
        } @else if contrast.meanwhile.is_empty() {
            p { "Nobody's hit points or condition would change." }
        } @else {
            p { "Everybody would stand as now, but the past would change." }
        }
        @for own in contrast.fates.chunk_by(|a, b| a.id == b.id) { p { (Fate::sentence(own)) } }
        @for stretch in passing { p { (stretch.sentence("would stand")) } }
        @if receipt.clock != receipt.clock_before { p { "It would be " (receipt.clock.as_instant()) "." } }
        @if !dropped.is_empty() {
            p.warning { "It drops " (count(dropped.len(), "later correction")) }
            ol.entries { @for correction in dropped { li { (number(correction.entry)) span { (correction.text) } } } }
        }
        @if !conflicts.is_empty() {
            p.warning { (count(conflicts.len(), "new conflict")) }
            ol.entries { @for conflict in conflicts { li { (number(conflict.entry)) span { (conflict.text) } } } }
        }
    }
}
