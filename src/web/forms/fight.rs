//! Blows, cures and markers.

use maud::{Markup, html};

use super::{Context, Form, field::*, quoted};
use crate::{error::Result, rules::Spell};

pub(super) const FORMS: &[Form] = &[
    Form { name: "damage", title: "Damage", verb: "damage", fields: damage },
    Form { name: "heal", title: "Heal", verb: "heal", fields: heal },
    Form { name: "cast", title: "Cast a spell", verb: "cast", fields: cast },
    Form { name: "aid", title: "Bind wounds", verb: "aid", fields: aid },
    Form { name: "mark", title: "Mark", verb: "mark", fields: mark },
    Form { name: "unmark", title: "End a marker", verb: "unmark", fields: unmark },
    Form { name: "temp", title: "Temporary points", verb: "temp", fields: temp },
    Form { name: "act", title: "Act", verb: "act", fields: act },
    Form { name: "kill", title: "Kill outright", verb: "kill", fields: kill },
];

fn damage(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.targets("To")) (amount("How much", "7, or 6d6")) (context.savers()) (context.cause()) (nature())
        (more(&html! { (switch("Tied initiative: it lands as its dealer falls", "--simultaneous")) (note()) }))
    })
}

pub(super) fn nature() -> Markup {
    pair(&switch("Fire or acid", "--burns"), &switch("To subdue", "--subdual"))
}

fn heal(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.targets("Who")) (amount("How much", "5, or 2d4")) (context.cause()) (more(&html! { (context.coma()) (note()) }))
    })
}

fn cast(context: &Context) -> Result<Markup> {
    let mut spells: Vec<_> =
        context.ledger.spells(context.ledger.head()?)?.iter().map(|spell| spell.name.to_string()).collect();
    let built_in = context.preset.built_in_spells();
    let built_in: Vec<_> =
        built_in.filter(|spell| spells.iter().all(|own| Spell::called(own) != Some(*spell))).collect();
    let has_own = !spells.is_empty();
    spells.extend(built_in.iter().map(ToString::to_string));
    Ok(html! {
        (choice("Spell or potion", spells.iter().map(|spell| (spell, quoted(spell)))))
        (context.targets("On"))
        (pair(&context.creature("By", "--by", "nobody"), &optional("Real dice gave", "--roll", "roll for me")))
        @if has_own { (context.savers()) }
        (more(&html! { (optional("Caster's level", "--caster-level", "the caster's own")) (context.coma()) (note()) }))
    })
}

fn aid(context: &Context) -> Result<Markup> {
    Ok(
        html! { (context.target()) (context.creature("By", "--by", "nobody")) (more(&html! { (context.coma()) (note()) })) },
    )
}

fn mark(context: &Context) -> Result<Markup> {
    Ok(html! { (context.targets("Who")) (marker("2d4 turns")) (context.actor_and_source()) })
}

pub(super) fn marker(length: &str) -> Markup {
    html! {
        div.pair {
            label.field { span { "Marker" } input name=(WORD) list="markers" placeholder="asleep" autocapitalize="none" required; }
            (optional("Lasts", "--for", length))
        }
        datalist #markers { @for name in ["asleep", "held", "paralysed", "petrified", "stunned", "poisoned", "unseen"] { option value=(name) {} } }
        (pair(&switch("Cannot act", "--helpless"), &switch("Secret", "--secret")))
        details {
            summary { "It hurts, heals or kills" }
            div {
                (pair(&optional("Deals", "--damage", "1d4"), &optional("Or heals", "--heal", "1")))
                (pair(&optional("Every", "--every", "1 round"), &optional("First after", "--after", "the same")))
                (switch("Its damage is fire or acid", "--burns"))
                (switch("Fatal when it runs out", "--fatal"))
                (switch("Stops healing by rest", "--blocks rest"))
                (switch("Stops healing by magic", "--blocks magic"))
                (switch("Stops bleeding", "--blocks bleeding"))
            }
        }
    }
}

fn unmark(context: &Context) -> Result<Markup> {
    let mut bearers = context.present();
    bearers.retain(|who| !who.markers.is_empty());
    let mut markers: Vec<_> = bearers.iter().flat_map(|who| &who.markers).map(|marker| &marker.name).collect();
    markers.sort();
    markers.dedup();
    Ok(html! {
        (chips("Who", "", &bearers, |who| context.is_chosen(who)))
        (choice("Marker", markers.into_iter().map(|marker| (marker, quoted(marker)))))
        (context.cause())
    })
}

fn temp(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.target()) (pair(&amount("How many", "1d8"), &optional("Last", "--for", "until lost"))) (context.cause())
    })
}

fn act(context: &Context) -> Result<Markup> {
    Ok(
        html! { (context.target()) (needed("What it does, which breaks its rest", WORD, "casts bless")) (switch("Secret", "--secret")) },
    )
}

fn kill(context: &Context) -> Result<Markup> {
    Ok(html! { (context.targets("Who")) (context.cause()) (note()) })
}
