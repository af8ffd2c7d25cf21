//! Rest, battles, sessions and notes.

use maud::{Markup, html};

use super::{Context, Form, field::*};
use crate::{
    english::list,
    error::Result,
    rules::{Command, Event, Offer, command::EndBattle},
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "round", title: "Several rounds", verb: "round", fields: rounds },
    Form { name: "rest", title: "Rest", verb: "rest", fields: rest },
    Form { name: "pass", title: "Time without rest", verb: "pass", fields: pass },
    Form { name: "battle-start", title: "Start a battle", verb: "battle start", fields: title },
    Form { name: "battle-end", title: "End the battle", verb: "battle end", fields: end_battle },
    Form { name: "session-start", title: "Start a session", verb: "session start", fields: start_session },
    Form { name: "session-end", title: "End the session", verb: "session end", fields: end_session },
    Form { name: "note", title: "Write a note", verb: "note", fields: write_note },
];

fn rounds(_: &Context) -> Result<Markup> {
    Ok(needed("How many", WORD, "3"))
}

fn rest(context: &Context) -> Result<Markup> {
    let first = match context.offers(Offer::LongRests) {
        true => [("a short rest", "short"), ("a long rest", "long")],
        false => [("a turn", "short"), ("a night", "night")],
    };
    let longer = [
        ("a day", "1 day"),
        ("a week", "1 week"),
        ("until all can act", "--until fit"),
        ("until all are whole", "--until whole"),
    ];
    Ok(html! {
        (how_long(context, first.into_iter().chain(longer)))
        (chips("Only these rest. With none ticked, everybody does.", "--only", &context.present(), |who| context.is_chosen(who)))
        (more(&html! { (chips("These keep watch", "--except", &context.present(), |_| false)) (context.coma()) (note()) }))
        p { button.small type="button" data-panel=(context.asked.address_of("pass")) { "Let time pass without rest instead" } }
    })
}

fn pass(context: &Context) -> Result<Markup> {
    let shortest =
        if context.offers(Offer::TenMinuteTurns) { ("a turn", "1 turn") } else { ("ten minutes", "10 minutes") };
    let lengths = [shortest, ("an hour", "1 hour"), ("a day", "1 day"), ("a week", "1 week")];
    Ok(html! { (how_long(context, lengths.into_iter())) (note()) })
}

fn how_long(context: &Context, lengths: impl Iterator<Item = (&'static str, &'static str)>) -> Markup {
    const OTHER: &str = "another length";
    const DATE: &str = "until a date";
    let today = context.status.game_date.as_deref();
    html! {
        (choice("For", lengths.chain([(OTHER, "")]).chain(today.map(|_| (DATE, "")))))
        (when(OTHER, &needed("How long", WORD, "3 days")))
        @if let Some(today) = today { (when(DATE, &needed(&format!("The date. Today is {today}."), "--until", ""))) }
    }
}

fn start_session(_: &Context) -> Result<Markup> {
    Ok(
        html! { (prose("A title, if you like", false)) (more(&optional("Its number, if not the next", "--number", ""))) },
    )
}

fn title(_: &Context) -> Result<Markup> {
    Ok(prose("A title, if you like", false))
}

fn end_battle(context: &Context) -> Result<Markup> {
    // The rules say whose battle it is. An earlier prisoner who took no part is not among them.
    let clearing = Command::EndBattle(EndBattle { title: None, dismiss: true, keep: Vec::new() });
    let leaving = match context.ledger.rehearse(&context.ledger.state(context.viewpoint)?, &clearing) {
        Ok(Event::BattleEnded(end)) => end.dismissed.targets,
        _ => Vec::new(),
    };
    let foes = context.present().into_iter().filter(|who| who.is_foe());
    let (leaving, staying): (Vec<_>, Vec<_>) = foes.partition(|who| leaving.iter().any(|id| id.0 == who.id));
    Ok(html! {
        @if !leaving.is_empty() {
            (fixed("--dismiss"))
            (chips("Its foes will be cleared away. Keep any, as prisoners?", "--except", &leaving, |_| false))
        }
        @if !staying.is_empty() {
            p.quiet { "Not in this battle, and so staying on the roster: " (list(staying.iter().map(|who| &who.name), "and")) "." }
        }
    })
}

fn end_session(_: &Context) -> Result<Markup> {
    Ok(html! { p { "This stores the results as announced, and gives a seal and a recap for the group to keep." } })
}

fn write_note(_: &Context) -> Result<Markup> {
    Ok(html! {
        (choice("Who may read it", [("only you", "--secret"), ("the players too, in exports", "")]))
        (fixed("--"))
        (prose("The note", true))
    })
}
