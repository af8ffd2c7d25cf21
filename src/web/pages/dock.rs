//! The line, and the buttons that write into it. Each button keeps its place whatever the table holds.

use std::sync::LazyLock;

use clap::CommandFactory;
use maud::{Markup, html};

use crate::{
    commands::{Line, Request},
    error::Result,
    rules::Offer,
    views::Status,
    web::{forms::handle, routes, visit::Visit},
};

static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(|| {
    let mut grammar = Line::<Request>::command();
    grammar.build();
    grammar
});

/// The names and aliases of the verbs that pass `test`, for the script that writes clicks into the line.
fn verbs_that(test: impl Fn(&clap::Command) -> bool) -> String {
    let verbs = GRAMMAR.get_subcommands().filter(|verb| test(verb));
    verbs.flat_map(|verb| verb.get_all_aliases().chain([verb.get_name()])).collect::<Vec<_>>().join(" ")
}

/// Whether a verb takes one creature and then only `by`, as `aid` does, so that a second creature is who does it.
fn takes_one_creature(verb: &clap::Command) -> bool {
    verb.get_positionals().map(clap::Arg::get_id).eq(["who", "tail"])
}

/// The line, with the buttons if the page is the Table.
pub(super) fn dock(status: &Status, table: Option<&Visit>) -> Result<Markup> {
    Ok(html! {
        footer #dock {
            form #typed data-own autocomplete="off" {
                label for="line" { span aria-hidden="true" { ">" } span.unseen { "The line" } }
                input #line data-verbs=(verbs_that(|_| true)) data-verbs-for-one=(verbs_that(takes_one_creature))
                    data-most-bytes=(routes::MOST_BYTES) data-too-long=(routes::TOO_LONG) placeholder=(example(status)) aria-describedby="preview"
                    autocapitalize="none" autocorrect="off" spellcheck="false" enterkeyhint="send";
                button.primary #enter { span { "Record" } kbd aria-hidden="true" { "Enter" } }
            }
            div #preview role="status" data-own {}
            ol #pending data-own aria-label="Pending orders" {}
            @if let Some(visit) = table { (verbs(status, visit)?) (pad()) }
            template #pending-order {
                li { span { "pending" } code {} button.bare data-withdraw aria-label="Stop trying" title="Stop trying. It may have been recorded already." { "×" } }
            }
            template #warned-order {
                li.warned {
                    div.heading { span { b { "Recorded, but mind: " } code {} } button.bare data-forget aria-label="Forget it" { "×" } }
                    div.reason {}
                }
            }
            template #notice {
                li.warned.notice { div.heading { span.reason {} button.bare data-forget aria-label="Forget it" { "×" } } }
            }
            template #waiting-to-end {
                li.warned.notice {
                    p { b { "The " span.ending {} " has not ended: " } code {} " is written, but not recorded." }
                    p.buttons {
                        button.small data-then="record" { span { "Record it, and end the " span.ending {} } }
                        button.small data-then="drop" { span { "Drop it, and end the " span.ending {} } }
                    }
                }
            }
            template #refused-order {
                li {
                    div.heading {
                        span { b { "Not recorded: " } code {} }
                        button.small data-edit { "Edit" }
                        button.bare data-forget aria-label="Forget it" { "×" }
                    }
                    div.reason {}
                }
            }
        }
    })
}

fn example(status: &Status) -> String {
    let mut present = status.creatures.iter().filter(|who| who.in_play);
    match (present.next(), present.next_back()) {
        (Some(first), Some(last)) => format!("{0} 7 wounds, {1} +5 heals, or any command", handle(last), handle(first)),
        _ => "Any command, such as help".into(),
    }
}

fn verbs(status: &Status, visit: &Visit) -> Result<Markup> {
    let family = visit.ledger.state(visit.viewpoint)?.rules.family;
    let turn = |what: &str, is_on: bool| {
        let (verb, label) = if is_on { ("end", "End") } else { ("start", "Start") };
        html! { button id=(what) data-panel={ "form?name=" (what) "-" (verb) } { (label) " " (what) } }
    };
    Ok(html! {
        div #verbs role="group" aria-label="Commands" {
            button data-verb="damage" { "Damage" }
            button data-verb="heal" { "Heal" }
            button data-panel="form?name=cast" { "Cast" }
            @if family.offers(Offer::Aid) { button data-verb="aid" { "Aid" } }
            button data-panel="form?name=mark" { "Mark" }
            button data-panel="more" { "More" }
            @if !status.order.is_empty() { button #next-turn data-ends="turn" title=[status.order_view().sentence()] { "Next turn" } }
            button #next-round data-ends="round" { "Next round" }
            button data-panel="form?name=rest" { "Rest" }
            (turn("battle", status.battle.is_some()))
            (turn("session", status.session.is_some()))
            button #undo data-line="undo" { "Undo" }
        }
    })
}

fn pad() -> Markup {
    html! {
        div #pad role="group" aria-label="Number pad" {
            @for digit in 1..=5 { button.digit data-pad=(digit) { (digit) } }
            button data-pad="+" aria-label="plus, to heal" { "+" }
            button data-pad="erase" aria-label="Erase" { "⌫" }
            @for digit in [6, 7, 8, 9, 0] { button.digit data-pad=(digit) { (digit) } }
            button data-pad="by " { "by" }
            button data-close aria-label="Empty the line" { "×" }
        }
    }
}
