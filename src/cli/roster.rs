//! `roster`. The doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::Args;

use super::Shell;
use crate::{
    error::Result,
    import::{Presumed, Roster, Source},
    views::Receipt,
};

#[derive(Debug, Clone, Args)]
pub struct Options {
    #[arg(value_name = "FILE")]
    pub source: PathBuf,
    /// They are all monsters
    #[arg(long)]
    pub monster: bool,
    /// Show how each column is read, and record nothing
    #[arg(long)]
    pub dry_run: bool,
    /// The workbook's sheet, if several hold a roster
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

pub(super) fn roster(shell: Shell, options: &Options) -> Result<()> {
    let mut ledger = shell.open()?;
    let presumed = if options.monster { Presumed::Monsters } else { Presumed::Nothing };
    let roster = Roster::read(&Source::open(&options.source)?, options.sheet.as_deref(), presumed)?;
    if options.dry_run {
        return shell.console.answer(&roster.preview(&ledger)?);
    }
    let recorded = ledger.record(&roster.command(&ledger)?, shell.flags.yes)?;
    let mut receipt = Receipt::new(&ledger, &recorded)?;
    receipt.warnings.extend_from_slice(roster.notes());
    shell.console.answer_recorded(&receipt)
}
