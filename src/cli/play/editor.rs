//! The line being typed: its completion, and the hint of what Enter will do.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use anstyle::Style;
use rustyline::{
    Context, Helper,
    completion::{Completer, Pair},
    highlight::Highlighter,
    hint::{Hint, Hinter},
    validate::{ValidationContext, ValidationResult, Validator},
};
use textwrap::core::display_width;

use crate::{
    commands::{
        advised,
        typing::{self, Completions, Grammar, Preview},
    },
    error::Result,
    ledger::{Ledger, Operator},
    printable::printable,
    text::WIDTH,
};

pub(super) struct Assistant<'a> {
    ledger: PathBuf,
    grammar: &'a Grammar,
}

impl<'a> Assistant<'a> {
    pub fn new(ledger: &Path, grammar: &'a Grammar) -> Self {
        Self { ledger: ledger.to_owned(), grammar }
    }

    /// Afresh for every key, so that a hint never rests on a ledger that has since been replaced.
    fn open(&self) -> Result<Ledger> {
        Ledger::open(&self.ledger, Operator::from_env()?)
    }

    fn outlook(&self, typed: &str) -> Option<String> {
        let line = match &self.grammar.lines(typed)[..] {
            [] => return None,
            [line] => line.clone(),
            several => return Some(format!("{} lines", several.len())),
        };
        let ledger = self.open().ok().filter(|_| !self.grammar.is_beyond_requests(&line))?;
        match typing::preview(&ledger, &line) {
            Ok(Preview { records: false, creatures, .. }) if creatures.is_empty() => None,
            // The warnings come first, since the end may be cut off.
            Ok(Preview { brief, warnings, .. }) => {
                Some(warnings.iter().map(|warning| format!("careful: {warning} · ")).chain([brief]).collect())
            }
            Err(error) if typing::is_unfinished(&ledger, &line, &error) => None,
            Err(error) => Some(format!("no: {}", advised(error))),
        }
    }
}

impl Helper for Assistant<'_> {}

impl Completer for Assistant<'_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Completions { start, candidates } =
            self.open().and_then(|ledger| self.grammar.complete(&ledger, line, cursor)).unwrap_or_default();
        let pair = |candidate: String| Pair {
            display: printable(&candidate).into_owned(),
            replacement: if candidate.ends_with('=') { candidate } else { candidate + " " },
        };
        Ok((start, candidates.into_iter().map(pair).collect()))
    }
}

/// Shown after the line, and never part of it.
pub(super) struct Aside(String);

impl Hint for Aside {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant<'_> {
    type Hint = Aside;

    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<Aside> {
        let width = terminal_size::terminal_size().map_or(WIDTH, |(width, _)| width.0.into());
        let text = format!("   {}", printable(&self.outlook(line)?).replace('\n', " "));
        Some(Aside(cut(text, width)))
    }
}

pub(super) fn cut(text: String, width: usize) -> String {
    let mut ends = text.char_indices().map(|(end, _)| end);
    match ends.find(|end| display_width(&text[..*end]) + 1 >= width) {
        Some(end) => format!("{}…", &text[..end]),
        None => text,
    }
}

impl Highlighter for Assistant<'_> {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let has_colour = anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        let quiet = if has_colour { Style::new().dimmed() } else { Style::new() };
        format!("{quiet}{hint}{quiet:#}").into()
    }
}

impl Validator for Assistant<'_> {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let wants_more = self.grammar.wants_more(context.input());
        Ok(if wants_more { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
