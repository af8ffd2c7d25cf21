//! Checking a players' archive, which needs no ledger.

use std::io::Read;

use super::Explanation;
use crate::{
    error::Result,
    export::evidence,
    rules::Who,
    store::Seal,
    text::Show,
    views::{self, Unexplained},
};

/// A players' archive that matches the seals that it was checked against, and what its open entries explain.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// How many of the entries up to the latest seal can be read.
    pub open: u32,
    /// How many of them have only their hash.
    pub closed: u32,
    /// Where a session's end announced something that the open entries do not give. A secret is no fault.
    pub unexplained: Vec<Unexplained>,
    /// The trail of the character that was asked about, from the open entries alone.
    pub explanation: Option<Explanation>,
    /// The answer as the program prints it. The wording may change.
    pub text: String,
}

impl Proof {
    /// Checks what an [`Export`](crate::Export) for the players wrote as [`Format::Jsonl`](crate::Format::Jsonl).
    ///
    /// Each of `seals` must be that of a session's end. An archive that has been changed is
    /// [`Damaged`](crate::ErrorKind::Damaged).
    pub fn check(archive: impl Read, seals: &[Seal], who: Option<Who>) -> Result<Self> {
        let proof = views::prove(evidence(archive, seals)?, who.as_ref())?;
        let (text, views::Proof { open, closed, unexplained, why, .. }) = (proof.plain(), proof);
        Ok(Self { open, closed, unexplained, explanation: why.map(Explanation::new), text })
    }
}
