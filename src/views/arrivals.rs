//! Who would be added.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    error::Result,
    ledger::Ledger,
    rules::{Command, Newcomer, event::Sheet},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Arrivals {
    /// Each sort, as it was read.
    pub understood: Vec<String>,
    pub creatures: Vec<Sheet>,
}

impl Arrivals {
    pub fn new(ledger: &Ledger, newcomers: Vec<Newcomer>) -> Result<Self> {
        let understood = newcomers.iter().map(Newcomer::to_string).collect();
        let event =
            ledger.rehearse(&ledger.state(ledger.now()?)?, &Command::Add { newcomers, group: None, note: None })?;
        Ok(Self { understood, creatures: event.sheets().to_vec() })
    }
}
