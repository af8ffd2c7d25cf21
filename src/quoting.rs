//! How to write a word so that the user's shell hands it over as it is.

use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    /// That of sh and its kin, and of scripts, the prompt and the browser on every system.
    Posix,
    /// What cmd.exe and PowerShell agree on. To one a single quote is a letter, and the other swallows `#14` and `@foes`.
    Windows,
}

impl Quoting {
    /// The quoting of the shells on this system.
    pub const SHELL: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// In quotes only where they are needed: `2d6+1` and `aid-timing=instant` read better without.
    pub fn word(self, word: &str) -> Cow<'_, str> {
        let holds_only =
            |signs: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || signs.contains(c));
        match self {
            Self::Posix if holds_only("+-=/,.:%@_") => word.into(),
            Self::Posix => shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default(),
            Self::Windows if holds_only("+-=/.:_\\") => word.into(),
            // Within double quotes PowerShell acts on these, so no one spelling serves both shells.
            Self::Windows if word.contains(['$', '`', '“', '”', '„']) => in_single_quotes(word).into(),
            Self::Windows => in_double_quotes(word).into(),
        }
    }

    /// As [`Self::word`], unless the prompt would read that differently. For commands that may be given to either.
    pub fn word_for_prompt_too(self, word: &str) -> Cow<'_, str> {
        let is_read_back = |quoted: &Cow<str>| shlex::split(quoted).is_some_and(|read| read == [word]);
        let usual = self.word(word);
        // The prompt would take a bare backslash for an escape.
        let usual = if usual == word && word.contains('\\') { in_double_quotes(word).into() } else { usual };
        let spellings = [usual, in_single_quotes(word).into()];
        spellings.into_iter().find(is_read_back).unwrap_or_else(|| Self::Posix.word(word))
    }

    /// A hint or an example, with each `'quotation'` and `@group` in it as this shell needs it.
    pub fn retold(self, text: &str) -> String {
        if self == Self::Posix {
            return text.into();
        }
        let (mut told, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let starts_word = told.is_empty() || told.ends_with([' ', '(', '`']);
            let word = match next {
                '\'' if starts_word => rest[1..].split_once('\''),
                '@' if starts_word => Some(rest.split_at(rest.find([' ', ',', ';', '`']).unwrap_or(rest.len()))),
                _ => None,
            };
            match word {
                Some((word, _)) => told.push_str(&self.word(word)),
                None => told.push(next),
            }
            rest = word.map_or(&rest[next.len_utf8()..], |(_, after)| after);
        }
        told
    }
}

/// Quotes a word for PowerShell, to which curly quotes are quotes too.
fn in_single_quotes(word: &str) -> String {
    let doubled = |c| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 });
    format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
}

fn in_double_quotes(word: &str) -> String {
    // A backslash would otherwise escape the quote that follows it.
    let piece = |text: &str| format!("\"{text}{}\"", &text[text.trim_end_matches('\\').len()..]);
    word.split('"').map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::Quoting::{Posix, Windows};

    #[test]
    fn a_word_is_quoted_as_each_shell_needs() {
        for (word, posix, windows) in [
            ("2d6+1", "2d6+1", "2d6+1"),
            ("", "''", r#""""#),
            ("gob*", "'gob*'", r#""gob*""#),
            ("@foes", "@foes", r#""@foes""#),
            ("#14", "'#14'", r##""#14""##),
            ("a,b", "a,b", r#""a,b""#),
            ("Mira's mace", r#""Mira's mace""#, r#""Mira's mace""#),
            (r#"the "Fox" & co"#, r#"'the "Fox" & co'"#, r#""the ""Fox"" & co""#),
            ("$5 a head", "'$5 a head'", "'$5 a head'"),
            ("the “Fox” inn", "'the “Fox” inn'", "'the “Fox” inn'"),
            ("Mira’s $5", "'Mira’s $5'", "'Mira’’s $5'"),
        ] {
            assert_eq!([Posix.word(word), Windows.word(word)], [posix, windows]);
        }
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for (path, quoted) in [
            (r"C:\Games\demo.hpl", r"C:\Games\demo.hpl"),
            (r"\\attic\My Games\demo.hpl", r#""\\attic\My Games\demo.hpl""#),
            (r"My Games\", r#""My Games\\""#),
        ] {
            assert_eq!(Windows.word(path), quoted);
        }
    }

    #[test]
    fn the_prompt_reads_back_what_is_meant_for_it_too() {
        for (word, quoted) in [("a club", r#""a club""#), (r"maps\b", r#""maps\b""#), (r#"a "b""#, r#"'a "b"'"#)] {
            assert_eq!(Windows.word_for_prompt_too(word), quoted);
        }
        for word in [r"a\b", r#"the "Fox""#, "Mira's $5", r"\\ \", "@foes", ""] {
            assert_eq!(shlex::split(&Windows.word_for_prompt_too(word)).unwrap(), [word]);
        }
    }

    #[test]
    fn hints_are_retold_for_windows_and_their_apostrophes_kept() {
        for (hint, told) in [
            ("name one (goblin1), or all of them ('gob*')", r#"name one (goblin1), or all of them ("gob*")"#),
            ("there are @party and @foes; `dismiss @foes`", r#"there are "@party" and "@foes"; `dismiss "@foes"`"#),
            ("`define 'hold person' ...` lists the table's", r#"`define "hold person" ...` lists the table's"#),
            ("the players' view, and 'Éowyn", "the players' view, and 'Éowyn"),
        ] {
            assert_eq!([Posix.retold(hint), Windows.retold(hint)], [hint, told]);
        }
    }
}
