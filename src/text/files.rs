//! The answers to commands that check files.

use super::{
    Show,
    page::{Cell, GOOD, Page, WARNING},
};
use crate::{english::count, ledger::Verification};

impl Show for Verification {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(
            format!("Sound: the file, the chain and a replay of {} all agree.", count(self.entries, "entry")),
            GOOD,
        ));
        if let Some(seal) = &self.matched {
            page.line(format!("The seal {seal} matches: nothing up to it has changed."));
        }
        page.line(format!("Seal {}", self.seal));
        for warning in &self.warnings {
            page.labelled(Cell::new("warning:", WARNING), warning);
        }
    }
}
