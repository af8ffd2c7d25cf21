//! Keeping what people typed from acting on a terminal.

use std::borrow::Cow;

/// `text` with anything that a terminal would obey, or that reorders a line, made visible instead.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_code =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    // Whole exports pass through here. In UTF-8 each code has one of these bytes, which a processor can seek many at a time.
    let is_suspect = |byte: u8| (byte < b' ' && byte != b'\n') || matches!(byte, 0x7f..=0x81 | 0xc2);
    if !text.bytes().fold(false, |found, byte| found | is_suspect(byte)) || !text.contains(is_code) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_code_and_change_of_direction_is_made_visible() {
        let codes =
            ['\0'..='\t', '\u{b}'..='\u{1f}', '\u{7f}'..='\u{9f}', '\u{2028}'..='\u{202e}', '\u{2066}'..='\u{2069}'];
        for code in codes.into_iter().flatten() {
            assert!(!printable(&format!("a → {code}")).contains(code), "{code:?}");
        }
    }
}
