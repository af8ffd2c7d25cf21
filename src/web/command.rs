//! A command from the page.

use serde::{Deserialize, Serialize};
use uuid::{Builder, Uuid, Version};

use crate::{
    commands,
    commands::{LineParser, Parsed, Request, split_typed},
    error::{Error, Result},
    ledger::Ledger,
    store::Seal,
    text::Show,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    /// Becomes the entry's id, so that a repeat of the request finds it already there.
    id: Uuid,
    /// Words that need no quoting, and then a line as typed.
    #[serde(default)]
    words: Vec<String>,
    #[serde(default)]
    line: String,
    #[serde(default)]
    confirmed: bool,
    /// Say what a correction would do, and record nothing.
    #[serde(default)]
    preview: bool,
    /// The seal that a preview came with. The confirmation is refused if anything has been recorded since.
    previewed_at: Option<Seal>,
}

#[derive(Serialize)]
pub(super) struct Answer {
    text: String,
    seal: Seal,
}

pub(super) fn obey(ledger: &mut Ledger, order: Order) -> Result<Answer> {
    let words = order.words.into_iter().chain(split_typed(&order.line)?).collect();
    let mut line = match LineParser::<Request>::new().parse(words)? {
        Parsed::Command(line) => line,
        Parsed::Help(help) => return answer(ledger, help.render().to_string()),
    };
    line.command.fit_to_screen();
    if order.preview {
        let seal = ledger.seal(ledger.head()?)?;
        return Ok(Answer { text: commands::preview(ledger, &line.command)?.plain(), seal });
    }
    let confirmed = order.confirmed || line.flags.yes;
    let execute = |ledger: &mut Ledger| {
        let report = commands::execute(ledger, &line.command, confirmed)?;
        answer(ledger, if line.flags.json { report.json().to_string() } else { report.plain() })
    };
    if !line.command.records() {
        return execute(ledger);
    }
    let id = Builder::from_bytes(order.id.into_bytes()).with_version(Version::SortRand).into_uuid();
    ledger.transaction(|ledger| {
        if let Some(entry) = ledger.entry_with_id(id)? {
            return answer(ledger, format!("Already recorded as {entry}.\n"));
        }
        if order.previewed_at.is_some_and(|seal| ledger.head() != Ok(seal.entry())) {
            return Err(Error::refused("something has been recorded since the preview")
                .try_this("look at the consequences again"));
        }
        ledger.operator.next_id = Some(id);
        execute(ledger)
    })
}

fn answer(ledger: &Ledger, text: String) -> Result<Answer> {
    Ok(Answer { text, seal: ledger.seal(ledger.head()?)? })
}
