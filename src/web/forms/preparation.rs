//! Encounters, spells, settings and the calendar.

use maud::{Markup, html};
use serde::Deserialize;

use super::{Context, Form, field::*, fight, quoted};
use crate::{
    error::{Error, Result},
    rules::{Months, Setting},
    web::{pages::panel_heading, upload, visit::Visit},
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "encounter", title: "Prepare an encounter", verb: "encounter add", fields: encounter },
    Form { name: "define", title: "Define a spell", verb: "define", fields: define },
    Form { name: "setting", title: "Change a setting", verb: "rules set", fields: setting },
    Form { name: "calendar", title: "Set the calendar", verb: "calendar set", fields: |_| Ok(calendar(WORD, true)) },
];

fn encounter(context: &Context) -> Result<Markup> {
    Ok(html! {
        (needed("Its name, or the room's number", WORD, "guardroom"))
        label.field {
            span { "Stat lines as printed, one to a line" }
            textarea name="lines" rows="4" placeholder="4 orcs (AC 6; HD 1; hp 7, 5, 4, 3)" spellcheck="false" required {}
        }
        (switch("Replace one of the same name", "--replace"))
        (more(&html! { (context.at_zero("as the rules say")) (switch("Unseen: not shown to the players", "--unseen")) }))
    })
}

/// A choice among the prepared encounters, with a search that `assets/sift.js` narrows it by.
pub(super) fn prepared(context: &Context) -> Result<Markup> {
    let encounters = context.ledger.encounters(context.ledger.head()?)?;
    Ok(html! {
        label.field { span { "Encounter" } input type="search" data-sifts="#encounter-names" data-first placeholder="Search by name or number"; }
        fieldset aria-label="Encounter" {
            div.chips #encounter-names {
                @for name in encounters.iter().map(|ready| &ready.encounter.name) {
                    label { input type="radio" name="raw encounter" value=(quoted(name.as_str())) required; (name) }
                }
            }
        }
        @if encounters.is_empty() { p.quiet { "None is ready yet. " a href="prepare#encounters" { "Prepare" } " is where they are made." } }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Upload {
    /// What they are, where the button that opens the form has said.
    into: String,
}

/// The one form that spells no line, since a roster may be far longer than one.
pub fn upload(visit: &Visit) -> Result<Markup> {
    let places = [("party", "the party"), ("foes", "foes, on the roster now"), ("encounters", "encounters, for later")];
    let (Upload { into }, unplaced) = (visit.asked()?, "Choose what they are, and this will show how they are read.");
    Ok(html! {
        (panel_heading("Paste or upload"))
        form.fields #upload data-most-bytes=(upload::MOST_BYTES) data-too-large=(upload::TOO_LARGE) data-unplaced=(unplaced) autocomplete="off" {
            fieldset {
                legend { "They are" }
                div.chips { @for (value, label) in places { label { input type="radio" name="into" value=(value) checked[into == value] required; (label) } } }
            }
            label.field { span { "An adventure, stat blocks, or rows from a spreadsheet" } textarea name="pasted" rows="4" spellcheck="false" {} }
            label.field { span { "Or else files: text, Markdown, spreadsheets or JSON" } input type="file" multiple; }
            p.buttons { button.small type="button" data-unpick hidden { "Remove the files" } }
            (more(&optional("The sheet, if a workbook has several", "sheet", "")))
        }
    })
}

fn define(context: &Context) -> Result<Markup> {
    let amount = |example| needed("How much", WORD, example);
    Ok(html! {
        (needed("Its name", WORD, "fireball"))
        (choice("It", [("deals damage", "damage"), ("heals", "heal"), ("grants temporary points", "temp"), ("places a marker", "mark")]))
        (when("deals damage", &html! { (pair(&amount("Ld6"), &damage_type())) (fight::nature(context)) }))
        (when("heals", &amount("1d6+1")))
        (when("grants temporary points", &pair(&amount("1d8"), &optional("They last", "--for", "1+L rounds"))))
        (when("places a marker", &fight::marker(context, "5*L rounds", &html! {})))
        p.quiet { "In an amount or a length, L is the caster's level." }
    })
}

/// The fields of `calendar set`, whose months go by the name `months`.
pub fn calendar(months: &str, is_needed: bool) -> Markup {
    html! {
        label.field {
            span { "A calendar by name, or your own months with their days" }
            input name=(months) list="calendars" placeholder="greyhawk, or Thaw 30, Sowing 30, Feast 5" autocapitalize="none" required[is_needed];
        }
        datalist #calendars { @for name in Months::known() { option value=(name) {} } }
        label.field { span { "Today's date in the game" } input name="--today" placeholder="12 Planting 576" required[is_needed]; }
    }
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
