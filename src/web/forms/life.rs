//! Levels, scars, raising, bed rest and changes to a sheet.

use maud::{Markup, html};

use super::{Context, Form, field::*};
use crate::{error::Result, rules::Offer};

pub(super) const FORMS: &[Form] = &[
    Form { name: "level", title: "Gain a level", verb: "level", fields: level },
    Form { name: "drain", title: "Drain a level", verb: "drain", fields: drain },
    Form { name: "restore", title: "Restore what was drained", verb: "restore", fields: restore },
    Form { name: "raise", title: "Raise the dead", verb: "raise", fields: raise },
    Form { name: "scar", title: "Settle a scar", verb: "scar", fields: scar },
    Form { name: "bedrest", title: "Bed rest", verb: "bedrest", fields: bed },
    Form { name: "rise", title: "End bed rest", verb: "rise", fields: bed },
    Form { name: "edit", title: "Edit the sheet", verb: "edit", fields: edit },
    Form { name: "set", title: "Set hit points", verb: "set", fields: set },
    Form { name: "check", title: "Check against paper", verb: "check", fields: check },
];

fn level(context: &Context) -> Result<Markup> {
    Ok(html! { (context.target()) (amount("Hit points gained", "6, or 1d10+2")) (note()) })
}

fn drain(context: &Context) -> Result<Markup> {
    Ok(html! { (context.target()) (optional("The maximum loses", "--hp", "what that level gave")) (context.cause()) })
}

fn restore(context: &Context) -> Result<Markup> {
    Ok(html! { (context.target()) (context.cause()) })
}

fn raise(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.target())
        div.pair {
            (optional("Hit points", "--hp", "1"))
            @if context.offers(Offer::Coma) { (optional("Must then rest", "--rest", "3 days")) }
        }
        (context.cause())
    })
}

fn scar(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.target())
        (choice("It leaves", [("a mark", ""), ("no mark", "--none")]))
        (when("a mark", &needed("The mark", WORD, "loses an ear")))
    })
}

fn bed(context: &Context) -> Result<Markup> {
    Ok(html! { (context.targets("Who")) (note()) })
}

fn edit(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.target())
        p.quiet { "What is left empty stays as it is." }
        (optional("Name", "--name", ""))
        (pair(&optional("Maximum hit points", "--max", ""), &optional("Or move both by", "--adjust", "-3")))
        (pair(&optional("Level", "--level", ""), &optional("Class", "--class", "")))
        (pair(&optional("Constitution", "--con", ""), &optional("Or its modifier", "--con-mod", "")))
        (pair(&list("A monster's side", "raw", "", &[("ally", "--ally"), ("foe", "--foe")]), &context.at_zero("")))
        (printed())
        (more(&html! { (defences()) p.quiet { "The word none empties a list." } (context.hit_die()) }))
    })
}

fn set(context: &Context) -> Result<Markup> {
    Ok(html! { (context.target()) (needed("Hit points, whatever the rules say", WORD, "")) (reason()) })
}

fn check(context: &Context) -> Result<Markup> {
    Ok(
        html! { (context.target()) (pair(&needed("The paper says", WORD, "7"), &optional("And the condition", WORD, "dying"))) },
    )
}
