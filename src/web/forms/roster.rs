//! Who comes and goes. Each side has a form of its own, so that no slip publishes a foe's hit points.

use std::collections::HashSet;

use maud::{Markup, html};

use super::{Context, Form, field::*};
use crate::{error::Result, rules::Offer};

pub(super) const FORMS: &[Form] = &[
    Form { name: "foes", title: "Add foes", verb: "add", fields: foes },
    Form { name: "character", title: "Add a character", verb: "add", fields: character },
    Form { name: "ally", title: "Add an ally", verb: "add", fields: ally },
    Form { name: "meet", title: "Meet an encounter", verb: "meet", fields: meet },
    Form { name: "group", title: "Name a group", verb: "group", fields: group },
    Form { name: "dismiss", title: "Dismiss", verb: "dismiss", fields: dismiss },
    Form { name: "clear", title: "Clear foes away", verb: "dismiss", fields: clear },
    Form { name: "recall", title: "Recall the dismissed", verb: "recall", fields: recall },
];

fn character(context: &Context) -> Result<Markup> {
    Ok(html! {
        label.field { span { "Name" } input name=(WORD) required; }
        (pair(&needed("Maximum hit points", "--hp", ""), &optional("Now, if hurt", "--current", "")))
        (pair(&optional("Level", "--level", "1"), &optional("Class", "--class", "")))
        @if context.offers(Offer::Vitality) {
            (optional("Vitality: the hit points of first level", "--vitality", ""))
        } @else {
            (pair(&optional("Constitution", "--con", ""), &optional("Or its modifier", "--con-mod", "")))
        }
        (optional("Armour class", "--ac", ""))
        (more(&html! {
            (defences())
            (context.hit_die())
            @if context.offers(Offer::Coma) { (optional("Must still rest", "--convalescent", "4 days")) }
        }))
        p.quiet { "The players will see these numbers." }
    })
}

fn foes(context: &Context) -> Result<Markup> {
    Ok(html! { (monsters(context)) (switch("Unseen: not shown to the players", "--unseen")) })
}

fn ally(context: &Context) -> Result<Markup> {
    Ok(
        html! { (monsters(context)) (fixed("--ally")) p.quiet { "An ally stands with the party, and the players see its numbers." } },
    )
}

fn monsters(context: &Context) -> Markup {
    html! {
        label.field { span { "A name, or a stat line as printed" } input name=(WORD) placeholder="4 orcs (HD 1; hp 7, 5, 4, 3)" required; }
        (fixed("--monster"))
        (pair(&optional("With a name: hit points", "--hp", "7,5,4,3"), &optional("Or Hit Dice", "--hd", "4+1")))
        (optional("How many", "--count", "1, or 2d4"))
        (more(&html! {
            (pair(&context.at_zero("as the rules say"), &optional("Regenerates", "--regenerates", "")))
            (pair(&optional("Level", "--level", "its Hit Dice"), &optional("In a group called", "--group", "")))
            (printed())
            (defences())
            (switch("Large", "--large"))
        }))
    }
}

fn meet(context: &Context) -> Result<Markup> {
    Ok(html! {
        (super::preparation::prepared(context)?)
        (optional("How many, if not as prepared", "--count", "3, or 2d4"))
        (switch("Unseen: not shown to the players", "--unseen"))
        (switch("Resume: bring back the living of its last meeting", "--resume"))
    })
}

fn group(context: &Context) -> Result<Markup> {
    Ok(html! { (needed("Its name, to be typed after @", WORD, "archers")) (context.targets("Who")) })
}

fn dismiss(context: &Context) -> Result<Markup> {
    Ok(html! { (context.targets("Who leaves the roster. Their history stays.")) (note()) })
}

fn clear(context: &Context) -> Result<Markup> {
    let state = context.ledger.state(context.ledger.now()?)?;
    let to_clear: HashSet<_> = state.foes_to_clear().map(|who| who.id.0).collect();
    let foes: Vec<_> = context.status.creatures.iter().filter(|who| to_clear.contains(&who.id)).collect();
    Ok(chips("These are still on the roster. Whom to clear?", "", &foes, |_| false))
}

fn recall(_: &Context) -> Result<Markup> {
    Ok(html! { (needed("The name that it left with", WORD, "Ogre")) (note()) })
}
