//! Lines without a verb, as typed at the prompt and in the browser.

use crate::{error::Result, rules::State};

/// The words of the command that `words` stand for.
pub fn expand(words: Vec<String>, _state: &State) -> Result<Vec<String>> {
    Ok(words)
}
