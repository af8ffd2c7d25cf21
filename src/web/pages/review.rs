//! An adventure or a bestiary that was pasted or uploaded: each reading beside its source.
//!
//! `assets/upload.js` sends back what is changed here, by the `data-finding` of each row.

use maud::{Markup, html};

use super::arrivals;
use crate::{
    english::{count, grouped},
    import::{Encounters, Finding},
};

/// Of the unread, and of the rest. A longer page would be too slow to type in.
const MOST_ROWS: usize = 500;

/// `has_rooms` says that they are to be prepared, and so that it matters which encounter each is in.
pub fn of(read: &Encounters, replaced: &[String], has_rooms: bool) -> Markup {
    // A row stays where it is while it is mended.
    let (unread, sure): (Vec<_>, Vec<_>) =
        read.findings.iter().enumerate().partition(|(_, finding)| finding.was_unread);
    let waiting = unread.iter().filter(|(_, finding)| finding.reason().is_some() && !finding.is_left_out);
    let waiting: Vec<_> = waiting.map(|(index, _)| index.to_string()).collect();
    let rows = |id: &str, rows: &[(usize, &Finding)]| {
        html! {
            ul.review id=(id) { @for (index, finding) in rows.iter().take(MOST_ROWS) { (row(*index, finding, has_rooms)) } }
            @if rows.len() > MOST_ROWS { p.quiet { "There are " (grouped((rows.len() - MOST_ROWS) as u64)) " more." } }
        }
    };
    html! {
        div #review {
            div #review-notes { (arrivals::replacing(replaced)) (arrivals::notes(&read.notes)) }
            @if !unread.is_empty() {
                div.heading #unread-heading {
                    h3.label { "Not read as written: " (count(unread.len(), "passage")) }
                    button.small data-leave-out=(waiting.join(" ")) disabled[waiting.is_empty()] { "Leave out all that are unread" }
                }
                (rows("unread", &unread))
            }
            @if !sure.is_empty() { h3.label #read-heading { "Read" } (rows("read", &sure)) }
        }
    }
}

fn row(index: usize, finding: &Finding, has_rooms: bool) -> Markup {
    let Finding { place, text, encounter, is_left_out, .. } = finding;
    let height = text.lines().map(|line| line.len() / 40 + 1).sum::<usize>().clamp(1, 4);
    html! {
        li.left-out[*is_left_out] id={ "finding-" (index) } data-finding=(index) {
            label.field { span { (place) } textarea name="text" rows=(height) spellcheck="false" { (text) } }
            div {
                @if has_rooms { label.field { span { "Encounter" } input name="encounter" value=(encounter) placeholder="named after its creature"; } }
                div.reading-of {
                    @if let Some(reason) = finding.reason() { p.warning { (super::refusal::sentence(reason)) } }
                    @for who in finding.creatures() { p { (arrivals::creature(who)) } }
                }
                label.switch { input type="checkbox" name="is_left_out" checked[*is_left_out]; "Leave out" }
            }
        }
    }
}
