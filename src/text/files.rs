//! The answers to commands that check files.

use super::{
    Show,
    page::{Cell, GOOD, Page, WARNING},
};
use crate::{english::count, ledger::Verification, rules::Seq, views::corrected_since};

impl Show for Verification {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(
            format!("Sound: the file, the chain and a replay of {} all agree.", count(self.entries, "entry")),
            GOOD,
        ));
        if let Some(seal) = &self.matched {
            let corrections: Vec<_> = self.corrected_since.iter().copied().map(Seq).collect();
            match corrected_since(&corrections) {
                None => page.line(format!("The seal {seal} matches: nothing up to it has changed.")),
                Some(caveat) => {
                    page.line(format!("The seal {seal} matches: the entries up to it are as they were recorded."));
                    page.line(Cell::new(caveat, WARNING));
                    page.line(format!("`status --at {} --as-recorded` shows what was sealed.", seal.entry().0));
                }
            }
        }
        page.line(format!("Seal {}", self.seal));
        for warning in &self.warnings {
            page.labelled(Cell::new("warning:", WARNING), warning);
        }
    }
}
