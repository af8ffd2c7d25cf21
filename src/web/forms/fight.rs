//! Blows, cures and markers.

use maud::{Markup, html};

use super::{Context, Form, field::*, quoted};
use crate::{
    error::Result,
    rules::{Offer, Spell, UNSEEN},
};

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
        (context.targets("To"))
        (pair(&amount("How much", "7, or 6d6"), &damage_type()))
        (context.savers()) (context.cause()) (nature(context))
        @if context.offers(Offer::DeathSaves) { (switch("Critical hit: two failures at 0", "--crit")) }
        (more(&html! {
            (optional("And another part", "--plus", "1d6 fire"))
            (context.among_targets("Who resists this blow", "--resisted"))
            @if context.offers(Offer::DeathSaves) { (switch("It leaves at 1, as a death ward does", "--spares")) }
            @if context.offers(Offer::Withering) { (switch("It lowers the maximum too", "--withers")) }
            (switch("Tied initiative: it lands as its dealer falls", "--simultaneous"))
            (note())
        }))
    })
}

pub(super) fn nature(context: &Context) -> Markup {
    let gently = if context.offers(Offer::SubdualPoints) { "To subdue" } else { "To knock out" };
    pair(&switch("Fire or acid", "--burns"), &switch(gently, "--subdual"))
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
    Ok(
        html! { (context.targets("Who")) (marker(context, "2d4 rounds", &context.creature("Of", "--of", "its bearer"))) (context.actor_and_source()) },
    )
}

/// `whose` asks whose turn the marker counts, where that can be known.
pub(super) fn marker(context: &Context, length: &str, whose: &Markup) -> Markup {
    html! {
        div.pair {
            label.field { span { "Marker" } input name=(WORD) list="markers" placeholder="asleep" autocapitalize="none" required; }
            (optional("Lasts", "--for", length))
        }
        datalist #markers { @for name in context.preset.family.markers().chain([UNSEEN]) { option value=(name) {} } }
        (pair(&switch("Cannot act", "--helpless"), &switch("Secret", "--secret")))
        details {
            summary { "It hurts, heals or kills" }
            div {
                (pair(&optional("Deals", "--damage", "1d4"), &optional("Or heals", "--heal", "1")))
                (pair(&optional("Every", "--every", "1 round"), &optional("First after", "--after", "the same")))
                (pair(&damage_type(), &switch("Fire or acid", "--burns")))
                (switch("Fatal when it runs out", "--fatal"))
                (switch("Stops healing by rest", "--blocks rest"))
                (switch("Stops healing by magic", "--blocks magic"))
                (switch("Keeps the dying stable", "--blocks bleeding"))
            }
        }
        details {
            summary { "It counts a turn, or lends a defence" }
            div {
                div.pair { (list("It counts", "--on", "the ends of rounds", &[("the start of a turn", "start"), ("the end of a turn", "end")])) (whose) }
                (defences())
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
