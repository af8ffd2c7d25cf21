//! A stretch of rows, read a batch at a time so that writers get their turn in between.

use std::{
    sync::mpsc::{Receiver, sync_channel},
    thread::{self, JoinHandle},
};

use super::{
    Census, Row, Store,
    batch::{Batch, Gathering},
    bundle,
    proof::Proof,
};
use crate::{
    error::{Error, Result},
    rules::Seq,
};

const BATCH: u32 = 1024;

/// From this many rows on, a second thread reads ahead.
const LONG: u32 = 16 * BATCH;

/// How much of each row is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// What a replay needs.
    Payloads,
    /// The time and author too.
    Stamps,
    /// Payloads, with every other column checked and a census taken. The stretch must start at the first entry.
    Proof,
}

pub struct Feed<'a> {
    source: Source<'a>,
    batch: Batch,
    taken: usize,
    /// Of the rows read so far, at [`Depth::Proof`].
    pub census: Census,
}

enum Source<'a> {
    Here(&'a Store, Reader),
    Ahead(Ahead),
}

impl Store {
    /// The rows in `(after, upto]`.
    pub fn feed(&self, after: Seq, upto: Seq, depth: Depth) -> Result<Feed<'_>> {
        let reader = Reader { after, upto, depth, proof: Proof::default() };
        // Another connection would not see what this transaction has written.
        let source = if upto.back(LONG) > after && !self.has_uncommitted_changes() {
            let store = Self::connect(&self.path)?;
            store.expect_scan()?;
            Source::Ahead(Ahead::start(store, reader))
        } else {
            Source::Here(self, reader)
        };
        Ok(Feed { source, batch: Batch::default(), taken: 0, census: Census::default() })
    }
}

impl Feed<'_> {
    /// The next row, which must be `expected`. Its uuid and hash are empty.
    #[inline]
    pub fn next(&mut self, expected: Seq) -> Result<Row<'_>> {
        if self.taken == self.batch.len() {
            self.refill()?;
        }
        let row = self.batch.row(self.taken).filter(|row| row.seq == expected);
        self.taken += usize::from(row.is_some());
        row.ok_or_else(|| Error::damaged(format!("entry {expected} is missing")))
    }

    fn refill(&mut self) -> Result<()> {
        self.batch = match &mut self.source {
            Source::Here(store, reader) => reader.read(store)?,
            Source::Ahead(ahead) => ahead.batches.recv().unwrap_or_else(|_| Ok(Batch::default()))?,
        };
        (self.taken, self.census) = (0, self.batch.census);
        Ok(())
    }
}

struct Reader {
    after: Seq,
    upto: Seq,
    depth: Depth,
    proof: Proof,
}

impl Reader {
    fn read(&mut self, store: &Store) -> Result<Batch> {
        let columns = match self.depth {
            Depth::Payloads => "seq, kind, version, payload",
            Depth::Stamps => "seq, kind, version, payload, time, author",
            Depth::Proof => Proof::COLUMNS,
        };
        let sql = format!("SELECT bundle({columns}) FROM events WHERE seq > ? AND seq <= ?");
        let last = self.upto.min(Seq(self.after.0.saturating_add(BATCH)));
        let mut query = store.db.prepare_cached(&sql)?;
        let batch = query.query_row([self.after.0, last.0], |row| Ok(self.unpack(row.get_ref(0)?.as_blob()?)))?;
        self.after = last;
        batch
    }

    fn unpack(&mut self, mut rows: &[u8]) -> Result<Batch> {
        let mut batch = Gathering::with_room_for(rows);
        match self.depth {
            Depth::Payloads => {
                while !rows.is_empty() {
                    batch.push(bundle::take(&mut rows), None)?;
                }
            }
            Depth::Stamps => {
                while !rows.is_empty() {
                    batch.push(bundle::take(&mut rows), Some(bundle::take(&mut rows)))?;
                }
            }
            Depth::Proof => self.proof.follow(rows, |row| batch.push(row, None))?,
        }
        batch.finish(self.proof.census)
    }
}

/// The thread ends once nobody listens, and is waited for so that it holds no lock afterwards.
struct Ahead {
    batches: Receiver<Result<Batch>>,
    _thread: Joined,
}

struct Joined(Option<JoinHandle<()>>);

impl Ahead {
    fn start(store: Store, mut reader: Reader) -> Self {
        let (sender, batches) = sync_channel(64);
        let thread = thread::spawn(move || {
            while reader.after < reader.upto {
                let batch = reader.read(&store);
                let has_failed = batch.is_err();
                if sender.send(batch).is_err() || has_failed {
                    break;
                }
            }
        });
        Self { batches, _thread: Joined(Some(thread)) }
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}
