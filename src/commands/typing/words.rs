//! A typed line as words. Quoting is a shell's, except where that would spoil what people write.

use super::{
    Grammar,
    place::{Place, Role, gives_hit_points},
};
use crate::{commands::line, error::Result};

const QUOTES: [char; 2] = ['\'', '"'];

impl Grammar {
    pub(super) fn split(&self, line: &str) -> Result<Vec<String>> {
        Ok(self.scan(line)?.0)
    }

    /// The words in an order that the parser takes, which would otherwise read text such as `- 4 orcs` as a flag.
    pub(super) fn split_for_parser(&self, line: &str) -> Result<Vec<String>> {
        let (words, has_dashed_text) = self.scan(line)?;
        if !has_dashed_text || words.iter().any(|word| word == "--") {
            return Ok(words);
        }
        let (mut ordered, mut positionals, mut place) = (Vec::new(), Vec::new(), Place::start(&self.root));
        for word in words {
            let (is_flag, command) = (place.awaits_value() || place.flag_called(&word).is_some(), place.command);
            place.step(&word);
            if !std::ptr::eq(command, place.command) {
                ordered.append(&mut positionals);
                ordered.push(word);
            } else if is_flag {
                ordered.push(word);
            } else {
                positionals.push(word);
            }
        }
        Ok([ordered, vec!["--".into()], positionals].concat())
    }

    /// The words, and whether any is free text that starts with a dash.
    fn scan(&self, line: &str) -> Result<(Vec<String>, bool)> {
        line::check_length(line)?;
        let (mut words, mut place) = (Vec::<String>::new(), Place::start(&self.root));
        // The word before was free text outside quotes, and so this one is too.
        let mut is_in_prose = false;
        let mut has_dashed_text = false;
        let mut rest = after_slash(line).unwrap_or(line).trim_ascii_start();
        while !rest.is_empty() {
            let (flag, role) = next_role(&place, first_word(rest));
            let text = &rest[flag.len()..];
            if flag.is_empty() && is_comment(text, role, is_in_prose) {
                break;
            }
            let (word, after) = match role {
                Role::StatLine => stat_line(text, &place).or_else(|| shell_word(text)),
                Role::Plain => shell_word(text),
                Role::Prose if is_in_prose => free_word(text, role).or_else(|| Some(as_typed(text))),
                Role::Text | Role::Prose | Role::Path => free_word(text, role),
            }
            .ok_or_else(line::unclosed_quotation)?;
            let word = flag.to_owned() + &if role == Role::Path { self.with_home(word) } else { word };
            let is_quoted_argument = text.starts_with(QUOTES) && !place.is_first_word() && !place.is_verbless();
            let is_text = (role != Role::Plain || is_quoted_argument)
                && !place.awaits_value()
                && place.flag_called(&word).is_none();
            place.step(&word);
            let is_bare_prose = role == Role::Prose && !text.starts_with(QUOTES) && word != "--";
            match words.last_mut() {
                // "down to -3" names no flag.
                Some(before) if is_in_prose && is_bare_prose && word.starts_with('-') => {
                    before.extend([" ", &word]);
                }
                _ => {
                    has_dashed_text |= is_text && word.starts_with('-');
                    words.push(word);
                }
            }
            (is_in_prose, rest) = (is_bare_prose, after.trim_ascii_start());
        }
        // A line pasted from the manual may start with the program's name.
        words.drain(..usize::from(words.first().is_some_and(|word| word == "hpledger")));
        Ok((words, has_dashed_text))
    }

    fn with_home(&self, path: String) -> String {
        match (path.strip_prefix('~'), &self.home) {
            (Some(rest), Some(home)) if rest.chars().next().is_none_or(std::path::is_separator) => {
                format!("{}{rest}", home.display())
            }
            _ => path,
        }
    }
}

/// The rest of a line that starts with `/`, which makes its first word a verb.
pub(super) fn after_slash(line: &str) -> Option<&str> {
    line.trim_ascii_start().strip_prefix('/')
}

/// The `--source=` that `word` starts with, if any, and how the rest of it is read.
fn next_role<'a>(place: &Place, word: &'a str) -> (&'a str, Role) {
    match (place.flag_called(word), word.find('=')) {
        (Some(flag), Some(equals)) => (&word[..=equals], Role::of_value(flag)),
        _ if is_like_a_flag(word) => ("", Role::Plain),
        _ => ("", place.role()),
    }
}

fn is_like_a_flag(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| c.is_ascii_whitespace()).next().unwrap_or_default()
}

fn as_typed(text: &str) -> (String, &str) {
    let (word, rest) = text.split_at(first_word(text).len());
    (word.to_owned(), rest)
}

/// `#14` is an entry's number, and in free text `#b` is a word like any other.
fn is_comment(text: &str, role: Role, is_in_prose: bool) -> bool {
    match first_word(text).strip_prefix('#') {
        None => false,
        Some("") => !is_in_prose,
        Some(rest) => role == Role::Plain && !rest.starts_with(|c: char| c.is_ascii_digit()),
    }
}

/// Everything up to the next flag, unless that is a name or is in quotes.
fn stat_line<'a>(text: &'a str, place: &Place) -> Option<(String, &'a str)> {
    let mut word_starts = text.match_indices(char::is_whitespace).map(|(index, space)| index + space.len());
    let is_flag = |word: &str| (word.starts_with("--") && is_like_a_flag(word)) || place.flag_called(word).is_some();
    let end = word_starts.find(|start| text[*start..].starts_with('-') && is_flag(first_word(&text[*start..])));
    let (printed, flags) = text.split_at(end.unwrap_or(text.len()));
    let printed = printed.trim_end();
    let is_name = !printed.contains(char::is_whitespace)
        || place.has_hit_points
        || flags.split_whitespace().any(gives_hit_points);
    let is_quoted = printed.starts_with(QUOTES)
        && shell_word(printed)
            .is_some_and(|(_, rest)| rest.trim_start().chars().next().is_none_or(|c| "'\"#".contains(c)));
    (!is_name && !is_quoted).then(|| (printed.to_owned(), flags))
}

/// A word of free text or a path, in which a quotation opens only at the start, and a backslash
/// is itself unless it guards a quote or a space.
fn free_word(text: &str, role: Role) -> Option<(String, &str)> {
    // As Explorer copies a path. In `"\\attic\My Games"` no backslash is an escape.
    if let Some(quoted) = text.strip_prefix('"').filter(|_| cfg!(windows) && role == Role::Path) {
        return quoted.split_once('"').map(|(path, rest)| (path.to_owned(), rest));
    }
    let is_partly_quoted = |text: &str| text.match_indices(QUOTES).any(|(index, _)| text[..index].ends_with('/'));
    if text.starts_with(QUOTES) || (role == Role::Path && is_partly_quoted(first_word(text))) {
        return shell_word(text);
    }
    let is_guarded = |&(_, c): &(usize, char)| QUOTES.contains(&c) || (c == ' ' && role != Role::Prose);
    let (mut word, mut chars) = (String::new(), text.char_indices().peekable());
    while let Some((index, c)) = chars.next() {
        match c {
            '\\' => word.push(chars.next_if(is_guarded).map_or(c, |(_, guarded)| guarded)),
            _ if c.is_ascii_whitespace() => return Some((word, &text[index..])),
            _ => word.push(c),
        }
    }
    Some((word, ""))
}

/// A word as a shell reads it, but that the apostrophe in `Mira's` is no quote. `None` if one is left open.
fn shell_word(text: &str) -> Option<(String, &str)> {
    let is_apostrophe = |index: usize| {
        text[..index].ends_with(char::is_alphabetic) && text[index + 1..].starts_with(char::is_alphabetic)
    };
    let (mut word, mut open, mut chars) = (String::new(), None, text.char_indices().peekable());
    while let Some((index, c)) = chars.next() {
        match (open, c) {
            (_, '\'') if is_apostrophe(index) => word.push(c),
            (None, '\'' | '"') => open = Some(c),
            (None, '\\') => word.push(chars.next()?.1),
            (None, _) if c.is_ascii_whitespace() => return Some((word, &text[index..])),
            (Some('"'), '\\') => {
                word.push(chars.next_if(|(_, next)| "\"\\$`".contains(*next)).map_or(c, |next| next.1))
            }
            (Some(quote), _) if quote == c => open = None,
            _ => word.push(c),
        }
    }
    open.is_none().then_some((word, ""))
}
