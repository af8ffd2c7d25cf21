//! A command from a program, answered in the words of the command line.

use serde::{Deserialize, Serialize};

use super::order_id::OrderId;
use crate::{
    commands,
    commands::{LineParser, Parsed, Request, split_typed},
    error::Result,
    ledger::Ledger,
    store::Seal,
    text::Show,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    id: OrderId,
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
    order.id.once(ledger, order.previewed_at.as_ref(), execute, |ledger, entry| {
        answer(ledger, format!("Already recorded as {entry}.\n"))
    })
}

fn answer(ledger: &Ledger, text: String) -> Result<Answer> {
    Ok(Answer { text, seal: ledger.seal(ledger.head()?)? })
}
