//! Encounters, spells and settings.

use maud::{Markup, html};

use super::{Context, Form, field::*, fight, quoted};
use crate::{
    error::{Error, Result},
    rules::Setting,
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "encounter", title: "Prepare an encounter", verb: "encounter add", fields: encounter },
    Form { name: "define", title: "Define a spell", verb: "define", fields: define },
    Form { name: "setting", title: "Change a setting", verb: "rules set", fields: setting },
];

fn encounter(_: &Context) -> Result<Markup> {
    Ok(html! {
        (needed("Its name, or the room's number", WORD, "guardroom"))
        label.field {
            span { "Stat lines as printed, one to a line" }
            textarea name="lines" rows="4" placeholder="4 orcs (AC 6; HD 1; hp 7, 5, 4, 3)" spellcheck="false" required {}
        }
        (more(&html! { (at_zero("as the rules say")) (switch("Replace one of the same name", "--replace")) }))
    })
}

fn define(_: &Context) -> Result<Markup> {
    let amount = |example| needed("How much", WORD, example);
    Ok(html! {
        (needed("Its name", WORD, "fireball"))
        (choice("It", [("deals damage", "damage"), ("heals", "heal"), ("grants temporary points", "temp"), ("places a marker", "mark")]))
        (when("deals damage", &html! { (amount("Ld6")) (fight::nature()) }))
        (when("heals", &amount("1d6+1")))
        (when("grants temporary points", &pair(&amount("1d8"), &optional("They last", "--for", "1+L rounds"))))
        (when("places a marker", &fight::marker("5*L rounds")))
        p.quiet { "In an amount or a length, L is the caster's level." }
    })
}

fn setting(context: &Context) -> Result<Markup> {
    const OTHER: &str = "another value";
    const THROUGHOUT: &str = "for all history";
    const SINCE: &str = "from a point in the past";
    let setting = Setting::of(context.preset.family).find(|setting| setting.key() == context.asked.key);
    let setting = setting.ok_or_else(|| Error::usage("there is no such setting"))?;
    let key = setting.key();
    let named = setting
        .readings()
        .iter()
        .map(|(value, meaning)| (format!("{value}: {meaning}"), quoted(&format!("{key}={value}"))));
    let why = optional("The reason, which is kept", "--reason", "");
    Ok(html! {
        (choice(key, named.chain(setting.otherwise().map(|_| (OTHER.into(), String::new())))))
        @if let Some(otherwise) = setting.otherwise() { (when(OTHER, &needed(otherwise, &format!("{key}="), ""))) }
        (choice("It holds", [("from now on", ""), (THROUGHOUT, "--since 1 --throughout"), (SINCE, "")]))
        (when(THROUGHOUT, &why))
        (when(SINCE, &html! { (needed("From just after", "--since", "an entry's number, or session:2:start")) (why) }))
    })
}
