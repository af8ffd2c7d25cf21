//! What Enter will do.

use std::{cell::RefCell, sync::Arc};

use serde::Serialize;

use super::{REQUESTS, place::PREPOSITIONS, trial};
use crate::{
    commands::{Line, LineParser, Parsed, Request, calendar::CalendarCommand, grammar::RulesCommand, line},
    error::{Error, ErrorKind, Result},
    ledger::{Fix, Intent, Ledger, Pending, Variant},
    rules::{Calendar, Command, Definition, Refusal, Rulings, State},
    store::Seal,
    views::{Audience, Narrator},
};

thread_local! {
    static PARSER: RefCell<LineParser<Request>> = RefCell::new(LineParser::new());
}

/// Dice are given by their range, so that a preview never tells what they will roll.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Preview {
    /// What it would do, in one line: "Goblin 3  7 → 2". Empty for an empty line.
    pub brief: String,
    /// The same in full: "Pell takes 14 from Priest   6 → -8   dying: dead in 3 rounds".
    pub lines: Vec<String>,
    /// The ids of the creatures that it touches.
    pub creatures: Vec<u32>,
    pub warnings: Vec<String>,
    pub records: bool,
    /// Of a correction, only the subject is told here. [`crate::commands::preview`] works out what follows from it.
    pub is_correction: bool,
    /// Whether time would kill one of the party, which a screen asks about before it records.
    pub needs_confirming: bool,
    /// The history that it holds for.
    pub seal: Seal,
}

/// Records nothing, and is quick enough for every key. A line that would be refused is an error.
pub fn preview(ledger: &Ledger, line: &str) -> Result<Preview> {
    let now = ledger.now()?;
    let (state, seal) = (ledger.state(now)?, ledger.seal(now.end)?);
    let words = super::words(line, &state)?;
    if words.is_empty() {
        return Ok(Preview::saying(String::new(), seal));
    }
    let purpose = purpose(&words);
    let Parsed::Command(Line { command: request, flags }) = PARSER.with_borrow_mut(|parser| parser.parse(words))?
    else {
        return Ok(Preview::saying("Show the help".into(), seal));
    };
    let preview = if let Some(fix) = request.fix(ledger)? {
        Preview { is_correction: true, ..Preview::saying(subject(ledger, &state, &fix)?, seal) }
    } else if let Some(intent) = request.intent(ledger)? {
        let preview = trial::between_extremes(ledger, &state, &*intent, seal)?;
        Preview { needs_confirming: preview.needs_confirming && !flags.yes, ..preview }
    } else if let Request::Define(spell) = &request {
        let Definition { name, work } = spell.definition()?;
        Preview::saying(work.map_or(format!("Gives up {name}"), |work| format!("Defines {name}: it {work}")), seal)
    } else if let Request::Calendar { change: Some(CalendarCommand::Set { months, today }) } = &request {
        let day = state.now().day();
        let calendar = Calendar::new(months.join(" ").parse()?, &today.join(" "), day)?;
        Preview::saying(format!("Makes day {day} {}", calendar.date(day)), seal)
    } else {
        Preview::saying(purpose, seal)
    };
    Ok(Preview { records: request.records(), ..preview })
}

/// Whether `error`, from the preview of `line`, may be only because its last word is yet to be finished or typed.
pub fn is_unfinished(ledger: &Ledger, line: &str, error: &Error) -> bool {
    let before = line.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
    // A slip that is there without the last word is not going to be mended by it.
    let is_older = || preview(ledger, before).is_err_and(|earlier| earlier == *error);
    let could_go_on = || {
        let offered = super::complete(ledger, line, line.len()).unwrap_or_default();
        let word = &line[offered.start..];
        let mut longer = offered.candidates.iter().map(String::as_str).filter(|candidate| *candidate != word);
        !word.is_empty() && (longer.next().is_some() || PREPOSITIONS.iter().any(|known| known.starts_with(word)))
    };
    match error.refusal() {
        _ if *error == line::unclosed_quotation() || line::lacks_an_argument(error) => true,
        _ if error.kind() == ErrorKind::Usage => !is_older(),
        Some(Refusal::Ambiguous { typed, .. }) => line.ends_with(typed),
        Some(Refusal::Impossible { .. } | Refusal::JustFell { .. }) => false,
        _ => could_go_on() && !is_older(),
    }
}

impl Request {
    fn intent(&self, ledger: &Ledger) -> Result<Option<Arc<dyn Intent>>> {
        Ok(Some(match self {
            Self::Game(game) => game.intent(ledger)?,
            Self::Meet(meet) => meet.intent(ledger)?,
            Self::Rules { change: Some(RulesCommand::Set { rulings, .. }), .. } => {
                Arc::new(Command::SetRules(Rulings(rulings.clone())))
            }
            _ => return Ok(None),
        }))
    }
}

/// What the help says of the command.
fn purpose(words: &[String]) -> String {
    let command = words.iter().fold(&REQUESTS.root, |command, word| command.find_subcommand(word).unwrap_or(command));
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

/// "Undoes #12: Aldric takes 3".
fn subject(ledger: &Ledger, state: &State, fix: &Fix) -> Result<String> {
    let (draft, narrator) = (ledger.draft(fix, &Variant::default(), true)?, Narrator::new(ledger, Audience::Master));
    let headline = narrator.headline(&draft, state);
    let subject = draft.record.subject().map(|seq| ledger.entry(seq)).transpose()?;
    // The event that it brings in has rolled its dice, so that is left out.
    let deed = headline.split([':', '(']).next().unwrap_or_default().trim_end();
    Ok(match (subject.map(|subject| narrator.headline(&subject, state)), draft.record.event()) {
        (None, _) => deed.into(),
        (Some(subject), None) => format!("{deed}: {subject}"),
        (Some(subject), Some(_)) => format!("{deed} (recorded as: {subject})"),
    })
}

impl Preview {
    pub(super) fn saying(text: String, seal: Seal) -> Self {
        Self {
            lines: (!text.is_empty()).then(|| text.clone()).into_iter().collect(),
            brief: text,
            creatures: Vec::new(),
            warnings: Vec::new(),
            records: false,
            is_correction: false,
            needs_confirming: false,
            seal,
        }
    }
}
