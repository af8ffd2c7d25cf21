//! Keeping what people typed from acting in a spreadsheet or in Markdown.

use crate::printable::printable;

/// An apostrophe is how a spreadsheet is told that what looks like a formula is text.
///
/// One that splits on semicolons or tabs ignores the quotes around a field, so a cell can also start after one of those.
pub(super) fn cell(text: &str) -> String {
    let (mut cell, mut could_start_cell) = (String::new(), true);
    for c in printable(text).chars() {
        if could_start_cell && matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') {
            cell.push('\'');
        }
        cell.push(c);
        // A tab has become a space by now.
        could_start_cell =
            matches!(c, ';' | '\n' | '\u{2028}' | '\u{2029}') || (could_start_cell && (c.is_whitespace() || c == '"'));
    }
    cell
}

/// Where Markdown will be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    /// It may obey HTML, and not know every backslash escape.
    Wiki,
    /// It shows entities as they are written, and rings everybody's phone at `@everyone`.
    Chat,
}

impl Reader {
    /// On one line, with its addresses as links and nothing else in it that would be acted on.
    pub fn escaped(self, text: &str) -> String {
        let (text, mut escaped) = (printable(text), String::new());
        let mut rest = &*text;
        while let Some((before, address, after)) = split_at_address(rest) {
            escaped += &self.unlinked(before);
            escaped += &self.link(address);
            rest = after;
        }
        escaped + &self.unlinked(rest)
    }

    /// Escapes text for the start of a line, where a dash or a number would begin a list.
    pub fn opening(self, text: &str) -> String {
        let mut escaped = self.escaped(text.trim_start());
        let digits = escaped.len() - escaped.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        if escaped[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
            escaped.insert(digits, '\\');
        }
        escaped
    }

    /// Escapes text for the inside of a link, which can hold no other.
    pub fn unlinked(self, text: &str) -> String {
        let (text, mut escaped) = (printable(text), String::new());
        for (index, c) in text.char_indices() {
            let (before, after) = (&text[..index], &text[index + c.len_utf8()..]);
            match (c, self) {
                ('\n', _) => escaped.push(' '),
                ('<', Self::Wiki) => escaped.push_str("&lt;"),
                ('>', Self::Wiki) => escaped.push_str("&gt;"),
                ('&', Self::Wiki) => escaped.push_str("&amp;"),
                ('@', Self::Chat) if !before.ends_with(char::is_alphanumeric) || calls_everybody(after) => {
                    escaped.push_str("@\u{2060}")
                }
                ('#', _) if after.starts_with(|next: char| next.is_ascii_digit()) => escaped.push(c),
                ('&', _) if after.starts_with(' ') => escaped.push(c),
                // Obsidian hides what is between `%%`, and highlights what is between `==`.
                ('%' | '=', _) if before.ends_with(c) || after.starts_with(c) => escaped.extend(['\\', c]),
                ('\\' | '`' | '*' | '_' | '[' | ']' | '{' | '}' | '|' | '~' | '$' | '#' | '^' | '<' | '>' | '&', _) => {
                    escaped.extend(['\\', c]);
                }
                _ => escaped.push(c),
            }
        }
        escaped
    }

    /// Nothing is escaped between angle brackets, so what would still act there is percent-encoded.
    fn link(self, address: &str) -> String {
        let target = address.replace("%%", "%25%25").replace('|', "%7C").replace('`', "%60").replace('\\', "%5C");
        let target = if self == Self::Chat { target.replace('@', "%40") } else { target };
        if starts_with(address, WWW) {
            format!("[{}](<http://{target}>)", self.unlinked(address))
        } else {
            format!("<{target}>")
        }
    }
}

/// A chat takes these after an `@` for a call to all, even in the middle of a word. Another may be an address.
fn calls_everybody(name: &str) -> bool {
    ["everyone", "here", "channel", "all", "room"].iter().any(|call| starts_with(name, call))
}

const WWW: &str = "www.";

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// The first web address in `text`, without the punctuation of the sentence around it.
fn split_at_address(text: &str) -> Option<(&str, &str, &str)> {
    text.char_indices().find_map(|(index, _)| {
        let (before, rest) = text.split_at(index);
        let start = ["https://", "http://", WWW].into_iter().find(|start| starts_with(rest, start))?;
        let mut address = rest.split(|c: char| c.is_whitespace() || matches!(c, '<' | '>' | '"')).next()?;
        let mut unopened = address.matches(')').count().saturating_sub(address.matches('(').count());
        while let Some(shorter) = address.strip_suffix(['.', ',', ';', ':', '!', '?', '\'', ')']) {
            if address.ends_with(')') {
                let Some(fewer) = unopened.checked_sub(1) else { break };
                unopened = fewer;
            }
            address = shorter;
        }
        // After `!`, a link would be a picture, fetched from whoever it names.
        let is_address = address.len() > start.len()
            && !before.ends_with(|c: char| c.is_alphanumeric() || (c == '!' && start == WWW));
        is_address.then(|| (before, address, &rest[address.len()..]))
    })
}
