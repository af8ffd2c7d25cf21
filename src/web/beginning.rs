//! What the Begin page asks for, and the ledger that comes of it.

use std::path::Path;

use clap::Parser;
use serde::Deserialize;

use crate::{
    commands::{Init, set_calendar, understand},
    error::{Error, Result},
    ledger::{Ledger, Operator},
    rules::{Command, limits::SessionNumber},
};

#[derive(Deserialize)]
pub(super) struct Asked {
    words: Vec<String>,
}

/// The words of `init`, and where a campaign that is moving in has got to.
#[derive(Parser)]
#[command(name = "init", no_binary_name = true)]
pub(super) struct Beginning {
    #[command(flatten)]
    pub init: Init,
    #[arg(long)]
    calendar: Option<String>,
    #[arg(long)]
    today: Option<String>,
    #[arg(long)]
    session: Option<SessionNumber>,
}

impl Beginning {
    pub fn read(asked: Asked) -> Result<Self> {
        understand(Self::try_parse_from(asked.words))?.into_line()
    }

    pub fn create(&self, path: &Path, operator: Operator) -> Result<()> {
        Ledger::create(path, operator, |ledger| {
            ledger.begin(&self.init.begin())?;
            match (&self.calendar, &self.today) {
                (Some(months), Some(today)) => drop(set_calendar(ledger, months, today)?),
                (None, None) => {}
                _ => {
                    return Err(
                        Error::usage("a calendar and today's date go together").try_this("give both, or neither")
                    );
                }
            }
            let start = self.session.map(|number| Command::StartSession { title: None, number: Some(number) });
            start.map(|start| ledger.record(&start, false)).transpose().map(drop)
        })
    }
}
