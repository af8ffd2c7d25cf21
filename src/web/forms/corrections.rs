//! What is said or done about an earlier entry.

use maud::{Markup, html};

use super::{Context, Form, field::*, handle, quoted};
use crate::{
    commands,
    error::Result,
    rules::{Event, Seq},
    views,
    views::{Audience, CreatureStatus},
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "amend", title: "Amend", verb: "amend", fields: amend },
    Form { name: "retype", title: "Amend by retyping", verb: "amend", fields: retype },
    Form { name: "void", title: "Void", verb: "void", fields: with_reason },
    Form { name: "bring-back", title: "Bring it back", verb: "void", fields: unstrike },
    Form { name: "reverse", title: "Reverse it", verb: "void", fields: unstrike },
    Form { name: "move", title: "Move", verb: "move", fields: destination },
    Form { name: "rewind", title: "Rewind", verb: "rewind", fields: |context| rewind(context, false) },
    Form { name: "rewind-as-recorded", title: "Rewind", verb: "rewind", fields: |context| rewind(context, true) },
    Form { name: "back-date", title: "Back-date a ruling", verb: "rules", fields: back_date },
    Form { name: "return", title: "Reverse the rewind", verb: "rewind", fields: before_rewind },
    Form { name: "dispute", title: "Dispute", verb: "dispute open", fields: claim },
    Form { name: "ruling", title: "Rule on the dispute", verb: "dispute rule", fields: ruling },
    // This form's line starts as the one that was refused.
    Form { name: "force", title: "Set the rule aside", verb: "", fields: force },
];

/// These forms have no button. What records them comes after their consequences.
pub(super) const NEED_CONFIRMING: [&str; 5] = ["amend", "void", "move", "rewind", "rules"];

impl Context<'_> {
    fn entry(&self) -> Seq {
        Seq(self.asked.entry)
    }

    /// The entry in words, and its number in the line.
    fn subject(&self) -> Result<Markup> {
        let told = views::told(self.ledger, self.entry())?;
        Ok(html! { p { b { (told.entry) } " " (told.text) } (fixed(&told.entry.0.to_string())) })
    }
}

fn amend(context: &Context) -> Result<Markup> {
    let entry = context.ledger.entry(context.entry())?;
    let standing = context.ledger.amendment(&entry, context.ledger.head()?)?.unwrap_or(entry);
    let event = standing.record.event();
    let (targets, sheets) = (event.map_or(&[][..], Event::targets), event.map_or(&[][..], Event::sheets));
    let status = views::status_including(context.ledger, context.viewpoint, targets)?;
    let struck: Vec<_> = status.creatures.iter().filter(|who| targets.iter().any(|id| id.0 == who.id)).collect();
    let added: Vec<_> = sheets.iter().map(|sheet| (sheet.name.as_str(), sheet.name.as_str())).collect();
    let number = context.entry().0;
    Ok(html! {
        (context.subject()?)
        (reason())
        @if !targets.is_empty() || !added.is_empty() { p.quiet { "Change only what was wrong." } }
        @if event.is_some_and(|event| event.roll().is_some() || matches!(event, Event::Damaged(_) | Event::Healed(_))) && added.is_empty() {
            (optional("The amount", "--amount", "as it was"))
        }
        div.pair {
            @if targets.len() == 1 { (context.creature("To", "--to", "as it was")) }
            @if event.is_some_and(|event| event.cause().is_some()) { (context.creature("By", "--by", "as it was")) }
        }
        @if let Some(Event::Damaged(blow)) = event {
            @let saved = |who: &CreatureStatus| blow.half.iter().any(|id| id.0 == who.id);
            // An empty box spells nothing, so each save is taken away and then given back by its tick.
            @for who in struck.iter().filter(|who| saved(who)) { (fixed(&format!("--full {}", handle(who)))) }
            (chips("Who saved, and takes half", "--half", &struck, saved))
        }
        @if !added.is_empty() {
            (list("The creature", "--creature", "", &added))
            (pair(&optional("Its hit points", "--hp", "as they were"), &optional("Its level", "--level", "as it was")))
        }
        p.buttons {
            button.small type="button" data-panel={ "more?within=amend&entry=" (number) } { "It was something else" }
            button.small type="button" data-panel={ "form?name=retype&entry=" (number) } { "Retype it" }
        }
    })
}

fn retype(context: &Context) -> Result<Markup> {
    let command = commands::as_command(context.ledger, context.entry())?;
    Ok(html! {
        (context.subject()?)
        (reason())
        (switch("Roll its dice again", "--reroll"))
        label.field { span { "It should have been" } input name="raw" value=(command) autocapitalize="none" spellcheck="false" required; }
    })
}

fn with_reason(context: &Context) -> Result<Markup> {
    Ok(html! { (context.subject()?) (reason()) })
}

/// Voids a void, an undo or a redo.
fn unstrike(context: &Context) -> Result<Markup> {
    let struck = context.ledger.entry(context.entry())?.record.subject();
    let struck = struck.map(|seq| views::told(context.ledger, seq)).transpose()?;
    Ok(html! {
        @if let Some(struck) = struck { p { b { (struck.entry) } " " (struck.text) } }
        p.quiet { "It counts again once this is struck:" }
        (with_reason(context)?)
    })
}

fn destination(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.subject()?)
        (pair(&optional("It came just after entry", "--after", ""), &optional("Or just before entry", "--before", "")))
        (reason())
    })
}

fn rewind(context: &Context, as_recorded: bool) -> Result<Markup> {
    let (ledger, point) = (context.ledger, context.entry());
    let last = views::retold(ledger, point, if as_recorded { point } else { ledger.head()? }, Audience::Master)?;
    let stands_elsewhere = ledger.position(&ledger.entry(point)?, ledger.head()?)? != point;
    Ok(html! {
        p.quiet { "Play goes on from just after" @if stands_elsewhere { " the time when this was recorded" } ":" }
        p { b { (point) } " " @if let Some(last) = last { (last.text) } }
        (fixed(&point.0.to_string()))
        (reason())
        label.switch {
            input type="checkbox" name="raw" value="--as-recorded" checked[as_recorded];
            "As the table saw it then, dropping later corrections too"
        }
    })
}

/// The form's key is a whole ruling, `KEY=VALUE`, and its entry is the point from which that holds.
fn back_date(context: &Context) -> Result<Markup> {
    let (ruling, since) = (&context.asked.key, context.entry());
    Ok(html! {
        p { "Rule " code { (ruling) } @if since == Seq::FIRST { " for all history." } @else { " from just after " (since) " on." } }
        (fixed(&format!("set {} --since {} --throughout", quoted(ruling), since.0)))
        (reason())
    })
}

fn before_rewind(context: &Context) -> Result<Markup> {
    Ok(html! {
        p { "Return to the story as it stood just before " (context.entry()) ". What has been played since is struck." }
        (fixed(&format!("{} --as-recorded", context.entry().back(1).0)))
        (reason())
    })
}

fn claim(context: &Context) -> Result<Markup> {
    Ok(html! { (context.subject()?) (fixed("--")) label.field { span { "The claim" } input name=(WORD) required; } })
}

fn ruling(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.subject()?)
        (fixed("--"))
        label.field { span { "The ruling" } input name=(WORD) placeholder="Upheld: the ring gives +1" required; }
        p.quiet { "A ruling changes no figure. If the claim is upheld, correct the entry too." }
    })
}

fn force(_: &Context) -> Result<Markup> {
    Ok(html! { (fixed("--force")) (needed("Why it may act, shown with the entry for ever", "--reason", "")) })
}
