//! Before there is a ledger.

use std::path::Path;

use maud::{Markup, html};

use super::plain;
use crate::{
    rules::{Preset, Setting},
    views::Audience,
    web::{forms, host::Host, shelf::Shelf},
};

pub const PULSE: &str = "unbegun";

pub fn page(host: &Host, audience: Audience) -> Markup {
    if audience != Audience::Master {
        let waiting = html! { p.card { "This page will turn to it as soon as the game master begins." } };
        return plain("hpledger", "players", PULSE, &html! { h1 { "The campaign has not begun" } }, &waiting);
    }
    form(PULSE, &html! {}, &host.ledger)
}

pub fn on_shelf(shelf: &Shelf) -> Markup {
    form(&shelf.pulse(), &html! { p { a href="." { "← Your campaigns" } } }, &shelf.folder)
}

fn form(pulse: &str, way_back: &Markup, kept_in: &Path) -> Markup {
    let heading = html! {
        (way_back)
        h1 { "Begin a campaign" }
        p.quiet { "It will be kept in " code { (kept_in.display()) } ", and saved as it is played." }
    };
    let main = html! {
        form.fields data-own autocomplete="off" {
            label.field { span { "Its title" } input name="--name" placeholder="The Barrow of Hethe"; }
            fieldset.fields {
                legend { "Its game. The settings can be changed later, and the game cannot." }
                @for preset in Preset::all() { (choice(preset)) }
            }
            details #moving-in {
                summary { "It has a calendar, or is already running" }
                div {
                    (forms::calendar("--calendar", false))
                    label.field { span { "The session to start now" } input name="--session" inputmode="numeric" placeholder="41"; }
                }
            }
            p.buttons { button.primary { "Begin" } (demos()) }
            output.warning role="alert" {}
        }
    };
    plain("Begin a campaign", "begin", pulse, &heading, &main)
}

pub(super) fn demos() -> Markup {
    html! {
        button type="button" data-post="demo" { "First edition demo" }
        button type="button" data-post="demo?rules=5e" { "Fifth edition demo" }
    }
}

fn choice(preset: Preset) -> Markup {
    let settings = preset.settings();
    let lets_foes_linger = preset.rulings().0.iter().any(|ruling| ruling.to_string() == "monsters-at-zero=dying")
        && preset.rulings().0.iter().all(|ruling| ruling.to_string() != "death-at=0");
    html! {
        div.card.preset {
            label.switch { input type="radio" name="--rules" value=(preset.key) checked[preset == Preset::default()]; b { (preset.name) } }
            p { (preset.gist) }
            @if lets_foes_linger {
                label.switch.foes-dead {
                    input type="checkbox" name="--set" value="monsters-at-zero=foes-dead";
                    "Foes die at 0. Henchmen and dogs still fall as characters do."
                }
            }
            details {
                summary { "Its settings" }
                dl {
                    @for setting in Setting::of(preset.family) {
                        @let value = settings.get(setting).value();
                        dt { (setting.key()) }
                        dd { (setting.readings().iter().find(|(named, _)| *named == value).map_or(value.as_str(), |(_, meaning)| meaning)) }
                    }
                }
            }
        }
    }
}
