//! Commands whose meaning depends on who is on the roster.

use std::{fmt::Debug, sync::Arc};

use super::Ledger;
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

/// An intent that may first have to be looked up, such as an encounter or the entry that it changes.
pub trait Pending: Debug + Send + Sync {
    fn intent(&self, ledger: &Ledger) -> Result<Arc<dyn Intent>>;
}

impl Pending for Command {
    fn intent(&self, _: &Ledger) -> Result<Arc<dyn Intent>> {
        Ok(Arc::new(self.clone()))
    }
}
