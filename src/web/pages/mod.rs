//! Views as HTML. A fragment's top-level elements replace those with the same ids on the page.

mod controls;
pub mod history;
pub mod master;
pub mod players;
pub mod table;
pub mod timeline;

use maud::{DOCTYPE, Markup, html};

use crate::{store::Seal, views::Status};

fn document(title: &str, script: &str, seal: &Seal, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/theme.css";
                link rel="stylesheet" href="/assets/screen.css";
                script type="module" src={ "/assets/" (script) ".js" } {}
            }
            body.(script) data-seal=(seal) {
                p #offline role="alert" hidden { "The server is not answering. This page will catch up by itself." }
                (body)
            }
        }
    }
}

fn title(status: &Status) -> &str {
    status.title.as_deref().unwrap_or("The campaign")
}

fn masthead(status: &Status) -> Markup {
    html! {
        div #masthead {
            h1 { (title(status)) }
            p.quiet { (status.setting().join(" · ")) }
        }
    }
}
