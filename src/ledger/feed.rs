//! A stretch of entries, read a batch at a time so that writers get their turn in between.

use std::{
    iter,
    sync::mpsc::sync_channel,
    thread::{self, JoinHandle},
};

use super::{
    Ledger, Prover,
    lookup::{decode, decode_stamped},
};
use crate::{
    error::{Error, Result},
    history::Entry,
    rules::Seq,
    store::Store,
};

const BATCH: u32 = 512;

/// From this many entries on, a second thread reads ahead.
const LONG: u32 = 16_384;

/// How much of each row is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// What a replay needs.
    Payloads,
    /// The time and author too.
    Stamps,
    /// Payloads, with every other column checked. The stretch must start at the first entry.
    Proof,
}

pub(super) struct Feed<'a> {
    entries: Box<dyn Iterator<Item = Result<Entry>> + 'a>,
    /// The thread ends once `entries` is dropped, and is waited for so that it holds no lock afterwards.
    _reading_ahead: Option<Joined>,
}

impl Ledger {
    /// The entries in `(after, upto]`.
    pub(super) fn feed(&self, after: Seq, upto: Seq, depth: Depth) -> Result<Feed<'_>> {
        if upto.back(LONG) <= after || self.store.has_uncommitted_changes() {
            return Ok(Feed {
                entries: Box::new(batches(&self.store, after, upto, depth).flatten()),
                _reading_ahead: None,
            });
        }
        let (store, (sender, receiver)) = (self.store.second_reader()?, sync_channel(16));
        let thread = thread::spawn(move || {
            let _ = batches(&store, after, upto, depth).try_for_each(|batch| sender.send(batch));
        });
        Ok(Feed { entries: Box::new(receiver.into_iter().flatten()), _reading_ahead: Some(Joined(Some(thread))) })
    }
}

impl<'a> Feed<'a> {
    /// A feed of entries that are in hand already.
    pub fn of(entries: &'a [Entry]) -> Self {
        Self { entries: Box::new(entries.iter().cloned().map(Ok)), _reading_ahead: None }
    }

    /// The next entry, which must be `expected`.
    pub fn next(&mut self, expected: Seq) -> Result<Entry> {
        match self.entries.next() {
            Some(Ok(entry)) if entry.seq == expected => Ok(entry),
            Some(Err(fault)) => Err(fault),
            _ => Err(Error::damaged(format!("entry {expected} is missing"))),
        }
    }
}

/// A fault takes the place of its entry, so that a replay which stops short of that never meets it.
fn batches(store: &Store, mut after: Seq, upto: Seq, depth: Depth) -> impl Iterator<Item = Vec<Result<Entry>>> {
    let mut prover = Prover::default();
    iter::from_fn(move || {
        let last = upto.min(Seq(after.0.saturating_add(BATCH)));
        let mut batch = Vec::with_capacity(last.0.checked_sub(after.0).filter(|rows| *rows > 0)? as usize);
        let scanned = store.format().and_then(|format| {
            store.scan(after, last, |row| {
                batch.push(Ok(match depth {
                    Depth::Payloads => decode(row),
                    Depth::Stamps => decode_stamped(row),
                    Depth::Proof => row.id().and(row.check_indexed(format)).and_then(|()| prover.accept(row)),
                }?));
                Ok(())
            })
        });
        after = if scanned.is_ok() { last } else { upto };
        batch.extend(scanned.err().map(Err));
        Some(batch)
    })
}

struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}
