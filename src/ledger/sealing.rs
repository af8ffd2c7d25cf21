//! What the end of a session says of the entries before it, so that its seal vouches for them without showing them.

use super::{Ledger, lookup::collect};
use crate::{
    error::{Error, Result},
    history::Record,
    rules::{Event, Seq, event::SessionEnded},
};

impl Ledger {
    /// Every `session end` up to `horizon` in order, struck or not: a seal was printed for each.
    pub fn session_ends(&self, horizon: Seq) -> Result<Vec<Seq>> {
        let mut ends = self.store.session_ends(horizon)?;
        ends.sort();
        Ok(ends)
    }

    /// `end`, completed for being recorded as entry `seq`.
    pub(super) fn sealing(&self, end: SessionEnded, seq: Seq) -> Result<SessionEnded> {
        let last = self.store.session_ends(seq.back(1))?.into_iter().max();
        // No release that lacks `covers` can record after an entry that has it, so only the last end need be asked.
        let follows = last.map(|last| self.covering_end(last)).transpose()?.flatten().and(last);
        self.sealing_after(follows, end, seq)
    }

    /// Each session's end up to `head` says truly what came before it.
    pub(super) fn check_sealings(&self, head: Seq) -> Result<()> {
        let mut follows = None;
        for seq in self.session_ends(head)? {
            let Some(end) = self.covering_end(seq)? else { continue };
            if self.sealing_after(follows.replace(seq), end.clone(), seq)? != end {
                return Err(Error::damaged(format!("entry {seq} misstates the hashes or the corrections before it")));
            }
        }
        Ok(())
    }

    fn covering_end(&self, seq: Seq) -> Result<Option<SessionEnded>> {
        let Record::Event(Event::SessionEnded(end)) = self.entry(seq)?.record else { return Ok(None) };
        Ok(end.covers.is_some().then_some(end))
    }

    fn sealing_after(&self, follows: Option<Seq>, end: SessionEnded, seq: Seq) -> Result<SessionEnded> {
        let since = collect(|visit| self.store.corrections(follows.unwrap_or_default(), seq, seq, visit))?;
        let corrections = since.iter().filter(|entry| !entry.record.is_aside()).map(|entry| (entry.seq, entry.reach()));
        Ok(SessionEnded { covers: Some(self.store.covers(seq)?), follows, corrections: corrections.collect(), ..end })
    }
}
