//! What the prompt and the browser share as a line is typed: its words, how it could go on, and what
//! Enter would do.

mod complete;
mod draft;
mod paste;
mod place;
mod preview;
mod reading;
mod spread;
#[cfg(test)]
mod tests;
mod trial;
mod words;

use std::{path::PathBuf, sync::LazyLock};

use clap::{CommandFactory, Subcommand};
pub use complete::Completions;
pub use draft::{Draft, Part};
pub use preview::{Preview, is_unfinished, preview};
pub use reading::Reading;

use super::{Line, Request};
use crate::{error::Result, ledger::Ledger, rules::State};

static REQUESTS: LazyLock<Grammar> = LazyLock::new(Grammar::of::<Request>);

/// The words of the command that a typed line stands for.
pub fn words(line: &str, state: &State) -> Result<Vec<String>> {
    REQUESTS.read(line, state)?.sure()
}

/// How the word that ends at byte `cursor` could go on.
pub fn complete(ledger: &Ledger, line: &str, cursor: usize) -> Result<Completions> {
    REQUESTS.complete(ledger, line, cursor)
}

/// The commands that can be typed somewhere. The prompt has more of them than the browser.
pub struct Grammar {
    root: clap::Command,
    /// What `~` stands for at the start of a path.
    home: Option<PathBuf>,
}

impl Grammar {
    pub fn of<C: Subcommand>() -> Self {
        let mut root = Line::<C>::command();
        root.build();
        Self { root, home: None }
    }

    pub fn at_home(self, home: Option<PathBuf>) -> Self {
        Self { home, ..self }
    }

    /// Whether `line` is one of this grammar's own commands, of which [`preview`] knows nothing.
    pub fn is_beyond_requests(&self, line: &str) -> bool {
        let words = self.split(line).unwrap_or_default();
        words
            .iter()
            .find(|word| !word.starts_with('-'))
            .is_some_and(|verb| self.has_verb(verb) && !REQUESTS.has_verb(verb))
    }

    fn has_verb(&self, word: &str) -> bool {
        self.root.find_subcommand(word).is_some()
    }
}
