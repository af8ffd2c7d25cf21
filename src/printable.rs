//! Keeping what people typed from acting on a terminal.

use std::borrow::Cow;

/// `text` with anything that a terminal would obey, or that reorders a line, made visible instead.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_code =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_code) {
        return Cow::Borrowed(text);
    }
    let show = |c: char| match c {
        '\t' => " ".to_owned(),
        _ if is_code(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.replace("\r\n", "\n").chars().map(show).collect()
}

/// JSON that says the same, with the control codes that JSON allows escaped as well.
pub fn printable_json(json: String) -> String {
    let is_code = |c: char| c.is_control() && c > ' ';
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    json.chars().map(|c| if is_code(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() }).collect()
}
