//! Dice that are typed with spaces: `2d6 + 3`, `1d20 -5`.

use crate::{error::Result, rules::limits::plain_signs};

/// What `read` makes of `words`. Only if that is nothing are dice joined with what is added to them.
pub fn or_joined<T>(words: &[String], mut read: impl FnMut(&[String]) -> Result<T>) -> Result<T> {
    read(words).or_else(|error| joined(words).map_or(Err(error), |words| read(&words)))
}

/// `words`, with each sum that begins with dice as one of them. `None` if there is no such sum.
///
/// The spaces stay, so that a sum in a note or a stat line is still as it was typed.
pub fn joined(words: &[String]) -> Option<Vec<String>> {
    let (mut joined, mut is_in_sum) = (Vec::<String>::new(), false);
    for (index, word) in words.iter().enumerate() {
        match joined.last_mut() {
            Some(sum) if is_in_sum && goes_on(&words[index - 1], word) => sum.extend([" ", word]),
            _ => {
                is_in_sum = has_dice(word);
                joined.push(word.clone());
            }
        }
    }
    (joined.len() < words.len()).then_some(joined)
}

fn has_dice(word: &str) -> bool {
    let has_sides = |after: &str| after.starts_with(|c: char| c.is_ascii_digit() || c == '%');
    is_arithmetic(word) && word.split(['d', 'D']).skip(1).any(has_sides)
}

/// Two figures with no sign between them stay two words.
fn goes_on(before: &str, word: &str) -> bool {
    const SIGNS: [char; 4] = ['+', '-', '*', '/'];
    let is_flag = word.starts_with("--") || word == "-h";
    (plain_signs(before).ends_with(SIGNS) || plain_signs(word).starts_with(SIGNS)) && is_arithmetic(word) && !is_flag
}

fn is_arithmetic(word: &str) -> bool {
    plain_signs(word).chars().all(|c| c.is_ascii_digit() || "+-*/()%dhklx".contains(c.to_ascii_lowercase()))
}
