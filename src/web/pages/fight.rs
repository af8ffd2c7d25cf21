//! Whose turn it is, and what the table owes: death saves, and Hit Dice to spend.

use maud::{Markup, html};

use crate::{
    views,
    views::{CreatureStatus, Log, Status},
    web::forms::handle,
};

/// The places of the order, each an item of a list.
pub(super) fn places(status: &Status) -> Markup {
    html! {
        @for place in &status.order {
            @let is_now = place.creatures == status.turn;
            li aria-current=[is_now.then_some("step")] {
                b { (place.text) } " "
                span { (place.figure) @if is_now { " · now" } @else if place.creatures == status.next_turn { " · next" } }
            }
        }
    }
}

pub(super) fn order(status: &Status, is_past: bool) -> Markup {
    html! {
        @if !status.order.is_empty() {
            section #order {
                div.heading {
                    h2.label { "The order" }
                    @if !is_past { button.small data-panel="form?name=initiative" { "Initiative" } }
                }
                ol { (places(status)) }
            }
        }
    }
}

pub(super) fn owed(status: &Status, lately: &Log) -> Markup {
    html! {
        @for who in views::saves_owed(status, lately) { (death_save(who)) }
        @if status.creatures.iter().any(|who| who.may_spend && !who.is_foe()) {
            p #spending { button data-panel="hit-dice" { "Spend Hit Dice" } }
        }
    }
}

/// A success is stored as the least die that makes it, and a failure as the greatest that does not.
fn death_save(who: &CreatureStatus) -> Markup {
    let dice = [("1", " 1"), ("Failure", " 9"), ("Success", " 10"), ("20", " 20"), ("Roll it", "")];
    html! {
        div id={ "save-" (who.id) } {
            p { b { (who.name) " owes a death save" } @if let Some(saves) = who.tallies() { span.quiet { " · " (saves) } } }
            p.buttons { @for (label, die) in dice { button data-order={ "/deathsave " (handle(who)) (die) } { (label) } } }
        }
    }
}
