//! Counts, lists and quotations, as messages spell them.

use std::fmt::Display;

/// "1 round", "3 rounds", "2 entries".
pub fn count(n: impl TryInto<u64>, noun: &str) -> String {
    match (n.try_into().unwrap_or(0), noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (n, Some(stem)) => format!("{} {stem}ries", grouped(n)),
        (n, None) => format!("{} {noun}s", grouped(n)),
    }
}

/// "1,000,000".
pub fn grouped(n: u64) -> String {
    match n / 1000 {
        0 => n.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), n % 1000),
    }
}

/// "A, B and C", with a long tail counted instead of listed.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let more = items.split_off(MOST - 1).len();
        items.push(format!("{more} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// What the user typed, in quotes, cut short so that a message stays a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The candidate that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// A hint for a word that is not one of `choices`.
pub fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(typed, choices.clone()) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("choose {}", list(choices, "or")),
    }
}
