//! How a roster that was pasted or uploaded has been understood.

use maud::{Markup, html};

use crate::{
    english::list,
    import::RosterPreview,
    rules::{Kind, Newcomer},
    views::PreparationReceipt,
};

pub fn party(preview: &RosterPreview) -> Markup {
    let columns = preview.columns.iter().map(|column| match column.read_as {
        Some(meaning) => format!("{} as {meaning}", column.header),
        None => format!("{} not at all", column.header),
    });
    html! {
        table {
            thead { tr { th {} th { "level" } th { "hit points" } th {} } }
            @for sheet in &preview.creatures {
                tr {
                    th { (sheet.name) }
                    td { (sheet.level) }
                    td {
                        @if let Some(hp) = sheet.hp { (hp) "/" }
                        @if let Some(roll) = &sheet.roll { (roll.dice) } @else { (sheet.max_hp) }
                    }
                    td { @if sheet.kind == Kind::Character { "character" } @else if sheet.ally { "ally" } @else { "foe" } }
                }
            }
        }
        p.quiet { "It reads " (list(columns, "and")) "." }
        (notes(&preview.notes))
    }
}

pub fn encounters(receipt: &PreparationReceipt) -> Markup {
    html! {
        (replacing(&receipt.replaced))
        ul.consequences { @for who in receipt.encounters.iter().flat_map(|encounter| &encounter.creatures) { li { (creature(who)) } } }
        (notes(&receipt.notes))
    }
}

pub(super) fn replacing(replaced: &[String]) -> Markup {
    html! { @if !replaced.is_empty() { p.warning { "This replaces " (list(replaced, "and")) "." } } }
}

pub(super) fn creature(who: &Newcomer) -> Markup {
    html! {
        (who)
        @if !who.monster { span.warning { " · joins the party" } }
    }
}

/// The notes, without any sentence that is advice about a flag.
pub(super) fn notes(notes: &[String]) -> Markup {
    html! { @for note in notes { p.warning { @for sentence in note.split_inclusive(". ").filter(|sentence| !sentence.contains("--")) { (sentence) } } } }
}
