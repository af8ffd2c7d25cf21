//! Views as HTML. An open page keeps itself fresh by reading its own address again.

pub mod arrivals;
pub mod begin;
mod consequences;
mod dock;
pub mod failure;
mod fight;
pub mod history;
pub mod menu;
pub mod players;
pub mod prepare;
pub mod recap;
pub mod refusal;
pub mod reply;
pub mod review;
mod roster;
mod screen;
pub mod shelf;
pub mod table;
mod told;

use maud::{DOCTYPE, Markup, html};

use crate::views::Status;

/// A whole page. `body` includes its own tag. The addresses are relative, since a proxy may put a path before them.
fn document(title: &str, script: Option<&str>, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                title { (title) }
                link rel="icon" href="../../assets/icon.svg";
                link rel="stylesheet" href="../../assets/theme.css";
                link rel="stylesheet" href="../../assets/screen.css";
                @if let Some(script) = script { script type="module" src={ "../../assets/" (script) ".js" } {} }
            }
            (body)
        }
    }
}

/// A page of one column that scrolls, which the script of that name keeps fresh.
fn plain(title: &str, script: &str, pulse: &str, heading: &Markup, main: &Markup) -> Markup {
    let body = html! {
        body.plain data-screen=(script) data-pulse=(pulse) {
            (stale_notice())
            header { (heading) }
            main.reading { (main) }
        }
    };
    document(title, Some(script), &body)
}

/// The page's script hides this notice as it starts, so these words are seen only if it never does.
fn stale_notice() -> Markup {
    html! { p.unstarted #stale role="alert" data-own { "This page has not loaded fully, so it records nothing and does not update. Reload it." } }
}

fn title(status: &Status) -> &str {
    status.title.as_deref().unwrap_or("The campaign")
}

/// The top of what is shown beside the page.
pub fn panel_heading(title: &str) -> Markup {
    html! { div.heading { h2 tabindex="-1" { (title) } button.bare type="button" data-close aria-label="Close" { "×" } } }
}
