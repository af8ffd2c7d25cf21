//! What the end of a session says of the entries before it, so that its seal vouches for them without showing them.

use std::mem;

use super::{
    Ledger,
    lookup::{collect, decode},
};
use crate::{
    error::{Error, Result},
    history::{Entry, Record},
    rules::{Event, Seq, event::SessionEnded},
    store::{Chain, Covers, Row},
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
        let follows = last.map(|last| self.entry(last)).transpose()?.as_ref().and_then(covering).and(last);
        let since = collect(|visit| self.store.corrections(follows.unwrap_or_default(), seq, seq, visit))?;
        let corrections = since.iter().filter_map(listed).collect();
        Ok(SessionEnded { covers: Some(self.store.covers(seq)?), follows, corrections, ..end })
    }
}

/// How a session's end lists `entry`, if that is a correction of the story.
fn listed(entry: &Entry) -> Option<(Seq, Seq)> {
    entry.record.correction().filter(|_| !entry.record.is_aside()).map(|correction| (entry.seq, correction.reach()))
}

fn covering(entry: &Entry) -> Option<&SessionEnded> {
    let Record::Event(Event::SessionEnded(end)) = &entry.record else { return None };
    end.covers.is_some().then_some(end)
}

/// Takes a ledger's rows from the first on, and refuses one that misstates what came before it.
#[derive(Default)]
pub struct Prover {
    pub chain: Chain,
    covers: Covers,
    /// The last session's end that has `covers`, and the corrections since.
    follows: Option<Seq>,
    corrections: Vec<(Seq, Seq)>,
}

impl Prover {
    pub(super) fn accept(&mut self, row: Row) -> Result<Entry> {
        self.chain.accept(&row)?;
        row.recorded_at()?;
        let entry = decode(row)?;
        entry.check()?;
        self.corrections.extend(listed(&entry));
        if let Some(end) = covering(&entry) {
            let truth = (Some(self.covers.hex()), self.follows.replace(row.seq), mem::take(&mut self.corrections));
            if (&end.covers, end.follows, &end.corrections) != (&truth.0, truth.1, &truth.2) {
                return Err(Error::damaged(format!(
                    "entry {} misstates the hashes or the corrections before it",
                    row.seq
                )));
            }
        }
        self.covers.add(&self.chain.hash);
        Ok(entry)
    }
}
