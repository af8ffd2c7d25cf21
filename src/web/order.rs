//! The one way in which a line from a page or a program is obeyed.

use serde::{Deserialize, Serialize};

use super::order_id::OrderId;
use crate::{
    commands,
    commands::{LineParser, Parsed, Report, Request, as_offered, split_typed},
    error::Result,
    ledger::Ledger,
    rules::Seq,
    store::Seal,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    pub id: OrderId,
    /// Words that need no quoting. They come before the line.
    #[serde(default)]
    pub words: Vec<String>,
    #[serde(default)]
    pub line: String,
    /// The same as `--yes`.
    #[serde(default)]
    pub confirmed: bool,
    /// Asks what a correction would do, and records nothing.
    #[serde(default)]
    pub preview: bool,
    /// The seal that the order's consequences were shown with. On any other history it is refused.
    pub previewed_at: Option<Seal>,
}

pub(super) enum Obeyed {
    Help(String),
    /// The seal is that of the history that the report is about.
    Reported {
        report: Box<dyn Report>,
        wants_json: bool,
        seal: Seal,
    },
    /// An earlier try of the same order was recorded as this entry.
    Already(Seq),
}

/// What a program is told: the words of the command line.
#[derive(Serialize)]
pub(super) struct Answer {
    text: String,
    seal: Seal,
}

impl Order {
    pub fn obey(&self, ledger: &mut Ledger) -> Result<Obeyed> {
        let words = [self.words.clone(), split_typed(&self.line)?].concat();
        let mut parsed = LineParser::<Request>::new().parse(words.clone())?;
        // Fitting the whole grammar to the family is slow, and only help shows the difference.
        if let Parsed::Help(_) = parsed {
            let family = ledger.first_rules()?.family;
            parsed = LineParser::new().adapted(|grammar| as_offered(grammar, family)).parse(words)?;
        }
        let mut line = match parsed {
            Parsed::Command(line) => line,
            Parsed::Help(help) => return Ok(Obeyed::Help(help.render().to_string())),
        };
        line.command.fit_to_screen();
        let execute = |ledger: &mut Ledger| {
            let before = ledger.head()?;
            let report = match self.preview {
                true => Box::new(commands::preview(ledger, &line.command)?),
                false => commands::execute(ledger, &line.command, self.confirmed || line.flags.yes)?,
            };
            let seal = ledger.seal(if self.preview { before } else { ledger.head()? })?;
            Ok(Obeyed::Reported { report, wants_json: line.flags.json && !self.preview, seal })
        };
        if self.preview || !line.command.records() {
            return execute(ledger);
        }
        self.id.once(ledger, self.previewed_at.as_ref(), execute, |_, entry| Ok(Obeyed::Already(entry)))
    }

    pub fn answer(&self, ledger: &mut Ledger) -> Result<Answer> {
        let text = match self.obey(ledger)? {
            Obeyed::Reported { report, wants_json, seal } => {
                return Ok(Answer { text: if wants_json { report.json().to_string() } else { report.plain() }, seal });
            }
            Obeyed::Help(help) => help,
            Obeyed::Already(entry) => format!("Already recorded as {entry}.\n"),
        };
        Ok(Answer { text, seal: ledger.seal(ledger.head()?)? })
    }
}
