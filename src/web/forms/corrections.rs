//! What is said or done about an earlier entry.

use maud::{Markup, html};

use super::{Context, Form, field::*};
use crate::{
    commands,
    error::Result,
    rules::{Event, Seq},
    views,
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "amend", title: "Amend", verb: "amend", fields: amend },
    Form { name: "retype", title: "Amend by retyping", verb: "amend", fields: retype },
    Form { name: "void", title: "Void", verb: "void", fields: with_reason },
    Form { name: "move", title: "Move", verb: "move", fields: move_after },
    Form { name: "rewind", title: "Rewind", verb: "rewind", fields: rewind },
    Form { name: "return", title: "Reverse the rewind", verb: "rewind", fields: before_rewind },
    Form { name: "dispute", title: "Dispute", verb: "dispute open", fields: claim },
    Form { name: "ruling", title: "Rule on the dispute", verb: "dispute rule", fields: ruling },
    // Its line starts as the one that was refused.
    Form { name: "force", title: "Set the rule aside", verb: "", fields: force },
];

/// These forms have no button. What records them comes after their consequences.
pub(super) const NEED_CONFIRMING: [&str; 4] = ["amend", "void", "move", "rewind"];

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
    let struck: Vec<_> =
        context.status.creatures.iter().filter(|who| targets.iter().any(|id| id.0 == who.id)).collect();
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
        @if matches!(event, Some(Event::Damaged(_))) { (chips("These saved after all", "--half", &struck, |_| false)) }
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

fn move_after(context: &Context) -> Result<Markup> {
    Ok(html! { (context.subject()?) (needed("It came just after entry number", "--after", "")) (reason()) })
}

fn rewind(context: &Context) -> Result<Markup> {
    Ok(html! {
        p.quiet { "Play goes on from just after:" }
        (with_reason(context)?)
        (switch("As the table saw it then, dropping later corrections too", "--as-recorded"))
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
