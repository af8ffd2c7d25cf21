//! Creatures' names.

use std::{borrow::Cow, fmt, str::FromStr};

use smol_str::SmolStr;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{limits, stored_as_text},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    text: SmolStr,
    key: SmolStr,
}

stored_as_text!(Name);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Two names with one key are the same name.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Case, spaces and hyphens make no difference to a name.
    pub fn key_of(text: &str) -> String {
        key_of(text).into()
    }

    /// The same for two names that look alike on a screen. Old ledgers may hold such a pair, so the key keeps them apart.
    pub fn look(&self) -> String {
        if self.key.is_ascii() { self.key().into() } else { Self::key_of(&self.key.replace(is_invisible, "")) }
    }

    /// "Goblin", if it is "Goblin 3".
    pub fn stem(&self) -> Option<Self> {
        let stem = self.text.trim_end_matches(|c: char| c.is_ascii_digit());
        stem.parse().ok().filter(|_| stem.len() < self.text.len())
    }

    /// The highest number that follows this name in any of `known`, or 0.
    pub fn highest_number<'a>(&self, known: impl Iterator<Item = &'a Self>) -> u32 {
        known.filter_map(|name| name.key.strip_prefix(self.key())?.parse().ok()).max().unwrap_or(0)
    }

    /// "Goblin 4", "Goblin 5" and so on, where the `highest` is 3. `None` for one that is too long.
    pub fn numbered_after(&self, highest: u32) -> impl Iterator<Item = Option<Self>> {
        (u64::from(highest) + 1..).map(move |number| format!("{self} {number}").parse().ok())
    }

    /// The name for a second creature of this name, cut to stay within the limit.
    pub fn with_suffix(&self, number: usize) -> Self {
        let suffix = format!(" ({number})");
        let text: String = self.text.chars().take(limits::NAME_CHARS - suffix.len()).chain(suffix.chars()).collect();
        Self { key: key_of(&text), text: text.into() }
    }
}

fn key_of(text: &str) -> SmolStr {
    let counts = |c: &char| !c.is_whitespace() && *c != '-';
    if text.is_ascii() {
        text.bytes().map(|byte| char::from(byte.to_ascii_lowercase())).filter(counts).collect()
    } else {
        text.nfc().filter(counts).flat_map(char::to_lowercase).collect()
    }
}

/// Nobody reaches for an accent mid-fight.
pub fn unaccented(key: &str) -> Cow<'_, str> {
    if key.is_ascii() {
        key.into()
    } else {
        key.nfd().filter(|c| !is_combining_mark(*c) && !is_invisible(*c)).collect()
    }
}

/// What Unicode says to draw as nothing, and the blank of Braille.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// A word, and the number at its end.
pub fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// Whether two numbers stand side by side in `typed`, as in `go1 2` or `g1-2`.
pub fn has_numbers_apart(typed: &str) -> bool {
    typed.split(char::is_alphabetic).any(|part| numbers(part).nth(1).is_some())
}

/// Whether taking `typed` for `name` would make one number of two: `go1 2` is never Goblin 12.
pub fn joins_numbers(typed: &str, name: &Name) -> bool {
    has_numbers_apart(typed) && {
        let [typed, own] = [typed, name.as_str()].map(|text| Vec::from_iter(numbers(text)));
        !own.windows(typed.len()).any(|own| own == typed)
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

pub fn is_bare_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['-', '+']);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.trim();
        limits::at_most(text, limits::NAME_CHARS, "name")?;
        let key = key_of(text);
        if key.is_empty() {
            return Err(Error::usage("a name cannot be empty"));
        }
        if is_bare_number(&key) {
            return Err(Error::refused(format!("{} is a bare number, which is never a name", quoted(text)))
                .try_this("put a word with it, as in 'Goblin 1'"));
        }
        if text.contains(char::is_control) {
            return Err(Error::refused(format!("the name {} holds a control character", quoted(text)))
                .try_this("type it on one line, without tabs"));
        }
        Ok(Self { text: text.into(), key })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
