//! "I dispute this", from a player. A claim is no entry: it waits in memory for the game master.

use serde::Deserialize;

use crate::{
    error::{Error, Result},
    rules::{Seq, limits},
};

pub(super) const MOST_CHARS: usize = 300;
const MOST_WAITING: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Raised {
    pub entry: Seq,
    pub text: String,
}

#[derive(Debug, Clone)]
pub(super) struct Claim {
    pub number: u32,
    pub entry: Seq,
    pub text: String,
}

#[derive(Debug, Default)]
pub(super) struct Claims {
    waiting: Vec<Claim>,
    /// Rises with every change, so that open pages notice. It also numbers the claims.
    revision: u32,
}

impl Claims {
    pub fn waiting(&self) -> &[Claim] {
        &self.waiting
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The same claim made twice waits once.
    pub fn raise(&mut self, Raised { entry, text }: Raised) -> Result<()> {
        limits::at_most(&text, MOST_CHARS, "claim")?;
        let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let text = words.collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            return Err(Error::usage("say what you think happened"));
        }
        if self.waiting.iter().any(|claim| claim.entry == entry && claim.text == text) {
            return Ok(());
        }
        if self.waiting.len() >= MOST_WAITING {
            return Err(Error::refused(format!("{MOST_WAITING} claims are waiting already: speak to the game master")));
        }
        self.revision += 1;
        self.waiting.push(Claim { number: self.revision, entry, text });
        Ok(())
    }

    pub fn settle(&mut self, number: u32) {
        self.waiting.retain(|claim| claim.number != number);
        self.revision += 1;
    }
}
