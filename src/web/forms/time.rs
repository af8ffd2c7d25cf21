//! Rest, battles, sessions and notes.

use maud::{Markup, html};

use super::{Context, Form, field::*};
use crate::{
    english::list,
    error::Result,
    rules::{Command, Event, command::EndBattle},
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "round", title: "Several rounds", verb: "round", fields: rounds },
    Form { name: "rest", title: "Rest", verb: "rest", fields: rest },
    Form { name: "pass", title: "Time without rest", verb: "pass", fields: pass },
    Form { name: "battle-start", title: "Start a battle", verb: "battle start", fields: title },
    Form { name: "battle-end", title: "End the battle", verb: "battle end", fields: end_battle },
    Form { name: "session-start", title: "Start a session", verb: "session start", fields: title },
    Form { name: "session-end", title: "End the session", verb: "session end", fields: end_session },
    Form { name: "note", title: "Write a note", verb: "note", fields: write_note },
];

const OTHER: &str = "another length";

fn rounds(_: &Context) -> Result<Markup> {
    Ok(needed("How many", WORD, "3"))
}

fn rest(context: &Context) -> Result<Markup> {
    let lengths = [
        ("a turn", "short"),
        ("a night", "night"),
        ("a day", "1 day"),
        ("a week", "1 week"),
        ("until all can act", "--until fit"),
        ("until all are whole", "--until whole"),
        (OTHER, ""),
    ];
    Ok(html! {
        (choice("For", lengths))
        (when(OTHER, &needed("How long", WORD, "3 days")))
        (chips("Only these rest. With none ticked, everybody does.", "--only", &context.present(), |who| context.is_chosen(who)))
        (more(&html! { (chips("These keep watch", "--except", &context.present(), |_| false)) (context.coma()) (note()) }))
        p { button.small type="button" data-panel=(context.asked.address_of("pass")) { "Let time pass without rest instead" } }
    })
}

fn pass(_: &Context) -> Result<Markup> {
    Ok(html! {
        (choice("For", [("a turn", "1 turn"), ("an hour", "1 hour"), ("a day", "1 day"), ("a week", "1 week"), (OTHER, "")]))
        (when(OTHER, &needed("How long", WORD, "3 days")))
        (note())
    })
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
