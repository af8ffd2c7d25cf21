//! Commands whose meaning depends on who is on the roster.

use std::fmt::Debug;

use crate::{
    error::Result,
    rules::{Command, State},
};

/// What someone asks to have recorded. Only the ledger knows the state that it will be decided in,
/// which for a correction lies in the past.
pub trait Intent: Debug + Send + Sync {
    fn command(&self, state: &State) -> Result<Command>;

    /// How it was read, where that is not plain from the answer.
    fn understood(&self) -> Option<String> {
        None
    }
}

impl Intent for Command {
    fn command(&self, _: &State) -> Result<Command> {
        Ok(self.clone())
    }
}
