//! Lines without a verb, as typed at the prompt and in the browser: `g3 7`, `al +5`.

use super::game::is_keyword;
use crate::{
    error::Result,
    rules::{Dice, Handles, Refusal, State, Who, is_bare_number, limits::plain_signs},
    views::is_verb,
};

/// The words of the command that `words` stand for. Any other line is left as it is.
pub fn expand(words: Vec<String>, state: &State) -> Result<Vec<String>> {
    let is_flag = |word: &str| word.starts_with("--") || (word.starts_with('-') && signed(word).is_none());
    let end = words.iter().position(|word| is_flag(word) || is_keyword(word)).unwrap_or(words.len());
    let ([names @ .., amount], rest) = words.split_at(end) else { return Ok(words) };
    let (Some(first), Some((verb, amount))) = (names.first(), signed(amount)) else { return Ok(words) };
    if is_verb(first) {
        return Ok(words);
    }
    let (handles, mut command) = (Handles::of(state), vec![verb.to_owned()]);
    for name in names.chunk_by(|_, next| is_bare_number(next)).map(|name| name.join(" ")) {
        for name in name.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            command.push(match handles.bare(name) {
                Ok(who) => Who::typed(name).keep_numbers_apart(&who.name).map(|()| who.name.key().into())?,
                Err(_) if name.contains('*') || name.starts_with('@') => name.into(),
                // More likely a verb mistyped, which the grammar has a better answer to.
                Err(Refusal::Unknown { .. }) if command.len() == 1 && !name.ends_with(|c: char| c.is_ascii_digit()) => {
                    return Ok(words);
                }
                Err(refusal) => return Err(refusal.into()),
            });
        }
    }
    Ok(command.into_iter().chain([amount]).chain(rest.iter().cloned()).collect())
}

/// The verb that the sign of an amount stands for, and the amount without it.
pub(super) fn signed(word: &str) -> Option<(&'static str, String)> {
    let word = plain_signs(word);
    let (verb, amount) =
        word.strip_prefix('+').map_or(("damage", word.strip_prefix('-').unwrap_or(&word)), |amount| ("heal", amount));
    let looks_like_one = amount.starts_with(|c: char| c.is_ascii_digit()) || Dice::typed(amount).is_ok();
    looks_like_one.then(|| (verb, amount.to_owned()))
}
