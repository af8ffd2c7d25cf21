//! Lines that are refused, with what was probably meant.

use crate::{
    english::list,
    error::{Error, ErrorKind},
    quoting::Quoting,
    rules::Dice,
};

/// The facts of such a refusal, for a screen that can offer each line as a button.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Meant {
    cause: String,
    /// The part of the line that is at fault, unless that is all of it.
    part: Option<String>,
    instead: Vec<String>,
}

impl Meant {
    /// A refusal that offers other lines in the place of the whole one.
    pub(super) fn one_of(kind: ErrorKind, cause: String, lines: Vec<String>) -> Error {
        Self { cause, part: None, instead: lines }.refusal(kind)
    }

    /// `error`, offering other words in the place of the `part`.
    pub(super) fn in_place_of(part: &[String], instead: &[String], error: &Error) -> Error {
        Self { cause: error.to_string(), part: Some(part.join(" ")), instead: vec![as_line(instead)] }
            .refusal(error.kind())
    }

    fn refusal(self, kind: ErrorKind) -> Error {
        let hint = format!("did you mean {}?", list(self.instead.iter().map(|line| format!("`{line}`")), "or"));
        Error::with_facts(kind, self).try_this(hint)
    }

    /// What to type instead of the `line` that was refused.
    pub fn lines(&self, line: &str) -> Vec<String> {
        let Some(part) = &self.part else { return self.instead.clone() };
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        self.instead.iter().filter(|_| line.contains(part)).map(|words| line.replacen(part, words, 1)).collect()
    }
}

pub(super) fn as_line(words: &[String]) -> String {
    words.iter().map(|word| Quoting::Posix.word(word)).collect::<Vec<_>>().join(" ")
}

/// `du 2+3+5` for `du 2 3 5`, where the words before the figures `are_names`.
pub(super) fn as_a_sum(words: &[String], are_names: impl Fn(&[String]) -> bool) -> Option<Vec<String>> {
    /// More figures than anybody adds up at the table.
    const MOST: usize = 40;
    // A minus would make a range of them.
    let is_term = |word: &&String| *word == "+" || (!word.contains('-') && Dice::typed(word.trim_matches('+')).is_ok());
    let figures = words.iter().skip(1).rev().take(MOST).take_while(is_term).count();
    (2..=figures).map(|length| words.split_at(words.len() - length)).find_map(|(names, figures)| {
        let terms: Vec<_> = figures.iter().map(|word| word.trim_matches('+')).filter(|term| !term.is_empty()).collect();
        let sum = format!("{}{}", if figures[0].starts_with('+') { "+" } else { "" }, terms.join("+"));
        are_names(names).then(|| [names, &[sum]].concat())
    })
}
