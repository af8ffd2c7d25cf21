//! Before there is a ledger.

use maud::{Markup, html};

use super::plain;
use crate::{
    rules::{Preset, Setting},
    views::Audience,
    web::Site,
};

pub const PULSE: &str = "unbegun";

pub fn page(site: &Site, audience: Audience) -> Markup {
    if audience != Audience::Master {
        let waiting = html! { p.card { "This page will turn to it as soon as the game master begins." } };
        return plain("hpledger", "players", PULSE, &html! { h1 { "The campaign has not begun" } }, &waiting);
    }
    let heading = html! {
        h1 { "Begin a campaign" }
        p.quiet { "It will be kept in " code { (site.ledger.display()) } ", and saved as it is played." }
    };
    let main = html! {
        form.fields data-own autocomplete="off" {
            label.field { span { "Its title" } input name="--name" placeholder="The Barrow of Hethe"; }
            fieldset.fields {
                legend { "Its rules. Settings can be changed later, but classic cannot become Cyllian." }
                @for preset in Preset::all() { (choice(preset)) }
            }
            p.buttons {
                button.primary { "Begin" }
                button type="button" data-post="demo" { "Look around the demo first" }
            }
            output role="alert" {}
        }
    };
    plain("Begin a campaign", "begin", PULSE, &heading, &main)
}

fn choice(preset: Preset) -> Markup {
    let settings = preset.settings();
    html! {
        div.card.preset {
            label.switch { input type="radio" name="--rules" value=(preset.key) checked[preset == Preset::default()]; b { (preset) } }
            p { (preset.gist) }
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
