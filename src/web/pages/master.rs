//! The game master's screen.

use maud::{Markup, html};

use super::{controls, document, masthead, table, timeline::timeline, title};
use crate::{error::Result, ledger::Ledger, views};

pub fn page(ledger: &Ledger) -> Result<Markup> {
    let now = ledger.now()?;
    let status = views::status(ledger, now, &[])?;
    let body = html! {
        div #past hidden {}
        header {
            (masthead(&status))
            nav aria-label="Records" {
                button data-act="audit" { "Audit" }
                button data-open="export" { "Export" }
                button data-open="keys" data-key="?" { "Keys" }
            }
        }
        main {
            section.play aria-label="The table" {
                (table::roster(&status))
                (controls::actions(&status))
            }
            section.record aria-label="Entries" {
                h2 { "Entries" }
                (table::entries(ledger, now)?)
                (controls::command_box())
            }
            section.history aria-label="Timeline" {
                (controls::travel())
                (timeline(ledger, now.end)?)
            }
        }
        (controls::dialogs())
    };
    Ok(document(title(&status), "master", &status.seal, &body))
}
