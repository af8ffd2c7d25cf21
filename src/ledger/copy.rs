//! Making one ledger from another: backups, forks, and the rows of an archive.

use std::{collections::HashMap, path::Path};

use super::{Ledger, Point, Verification, lookup::decode_stamped};
use crate::{
    error::Result,
    history::{Dispute, Opened, Record, Ruled},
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
    pub fn adopt(&self, chain: &mut Chain, row: Row) -> Result<()> {
        let head = Head { seq: chain.last, hash: chain.hash };
        chain.accept(&row)?;
        decode_stamped(row)?;
        self.store.append(&head, row).map(drop)
    }

    /// Replays what was adopted, which proves it sound and makes its snapshots.
    pub fn finish_adopting(&mut self) -> Result<Seal> {
        let head = self.head()?;
        self.timeline(Seq::ZERO, head, head, &[])?.check_reaches()?;
        self.take_present()?;
        self.seal(head)
    }

    /// Makes a ledger that shares the history up to `point`. Gives that point, and the fork's seal.
    pub fn fork(&self, point: Point, as_recorded: bool, path: &Path) -> Result<(Seq, Seal)> {
        let (end, head) = (self.resolve_whole(point)?, self.head()?);
        Self::fill(NewFile::for_ledger(path)?.no_more_open_than(self.path()), self.operator.clone(), |fork| {
            fork.expect_bulk()?;
            self.rows(end, &mut Chain::default(), |chain, row| fork.adopt(chain, row), |_| Ok(()))?;
            if !as_recorded {
                self.carry_over(end, head, fork)?;
            }
            Ok((end, fork.finish_adopting()?))
        })
    }

    /// Records again, under new numbers, the later corrections and disputes that concern the shared history.
    fn carry_over(&self, end: Seq, head: Seq, fork: &mut Self) -> Result<()> {
        let mut later: Vec<_> = self.timeline(end, head, head, &[])?.corrections().cloned().collect();
        later.extend(self.landmarks("dispute_opened", end, head)?);
        later.extend(self.landmarks("dispute_ruled", end, head)?);
        later.sort_by_key(|entry| entry.seq);
        let (mut numbers, mut tip) = (HashMap::new(), fork.store.head()?);
        for entry in later {
            let new = |seq: Seq| if seq <= end { Some(seq) } else { numbers.get(&seq).copied() };
            let of_dispute = entry.record.concerns_dispute();
            let record = match entry.record {
                Record::Correction(correction) if correction.reach() <= end || of_dispute => new(correction.target())
                    .map(|_| Record::Correction(correction.renumbered(|seq| new(seq).unwrap_or(seq)))),
                Record::Dispute(Dispute::Opened(Opened { target, claim })) => {
                    new(target).map(|target| Record::Dispute(Dispute::Opened(Opened { target, claim })))
                }
                Record::Dispute(Dispute::Ruled(Ruled { dispute, ruling })) => {
                    new(dispute).map(|dispute| Record::Dispute(Dispute::Ruled(Ruled { dispute, ruling })))
                }
                _ => None,
            };
            if let (Some(record), Some(stamp)) = (record, entry.stamp) {
                tip = fork.write(&tip, record, *stamp)?.1;
                numbers.insert(entry.seq, tip.seq);
            }
        }
        Ok(())
    }
}
