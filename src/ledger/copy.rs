//! Making one ledger from another: backups, and the rows of an archive.

use std::path::Path;

use super::{Ledger, Prover, Verification};
use crate::{
    error::Result,
    rules::Seq,
    store::{Chain, Head, NewFile, Row, Seal},
};

/// Rows are read this many at a time, and writers get their turn in between.
const BATCH: u32 = 4096;

impl Ledger {
    /// Copies the file as it is at one moment, and keeps the copy only if it verifies.
    pub fn backup(&self, path: &Path) -> Result<Verification> {
        let file = NewFile::for_ledger(path)?.no_more_open_than(self.path());
        let verification = Self::on(file.copy_of(&self.store)?, self.operator.clone()).verify(None)?;
        file.finish(false)?;
        Ok(verification)
    }

    /// Visits every row up to `upto`, checked against the chain. `between` is called while no lock is held.
    pub fn rows<S>(
        &self,
        upto: Seq,
        sink: &mut S,
        visit: impl Fn(&mut S, Row) -> Result<()>,
        mut between: impl FnMut(&mut S) -> Result<()>,
    ) -> Result<()> {
        let mut chain = Chain::default();
        for after in (0..upto.0).step_by(BATCH as usize) {
            let last = upto.min(Seq(after.saturating_add(BATCH)));
            self.store.scan(Seq(after), last, |row| chain.accept(&row).and_then(|()| visit(sink, row)))?;
            between(sink)?;
            self.operator.report(last.0, upto.0);
        }
        Ok(())
    }

    /// Appends a row of another ledger, unchanged, to a ledger that is being created.
    pub fn adopt(&self, prover: &mut Prover, row: Row) -> Result<()> {
        let head = Head { seq: prover.chain.last, hash: prover.chain.hash };
        prover.accept(row)?;
        self.store.append(&head, row).map(drop)
    }

    /// Replays what was adopted, which proves it sound and makes its snapshots.
    pub fn finish_adopting(&mut self) -> Result<Seal> {
        let head = self.head()?;
        self.timeline(Seq::ZERO, head, head, &[])?.check_reaches()?;
        self.take_present()?;
        self.seal(head)
    }
}
