//! A stretch of rows, read a batch at a time so that writers get their turn in between.

use std::{
    ops::Range,
    sync::mpsc::{Receiver, sync_channel},
    thread::{self, JoinHandle},
};

use super::{Census, Chain, Row, Store};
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
        let reader = Reader { after, upto, depth, chain: Chain::default() };
        // Another connection would not see what this transaction has written.
        let source = if upto.back(LONG) > after && !self.has_uncommitted_changes() {
            Source::Ahead(Ahead::start(Self::connect(&self.path)?, reader))
        } else {
            Source::Here(self, reader)
        };
        Ok(Feed { source, batch: Batch::default(), taken: 0, census: Census::default() })
    }
}

impl Feed<'_> {
    /// The next row, which must be `expected`. Its uuid and hash are empty.
    pub fn next(&mut self, expected: Seq) -> Result<Row<'_>> {
        if self.taken == self.batch.rows.len() {
            self.taken = 0;
            self.batch = match &mut self.source {
                Source::Here(store, reader) => reader.read(store)?,
                Source::Ahead(ahead) => ahead.batches.recv().unwrap_or_else(|_| Ok(Batch::default()))?,
            };
            self.census.add(self.batch.census);
        }
        let row = self.batch.row(self.taken).filter(|row| row.seq == expected);
        self.taken += usize::from(row.is_some());
        row.ok_or_else(|| Error::damaged(format!("entry {expected} is missing")))
    }
}

struct Reader {
    after: Seq,
    upto: Seq,
    depth: Depth,
    chain: Chain,
}

impl Reader {
    fn read(&mut self, store: &Store) -> Result<Batch> {
        let (after, last) = (self.after, self.upto.min(Seq(self.after.0.saturating_add(BATCH))));
        let mut batch = Batch::with_capacity((last.0 - after.0) as usize);
        match self.depth {
            Depth::Payloads => store.scan_payloads(after, last, |row| batch.push(row)),
            Depth::Stamps => store.scan(after, last, |row| batch.push(row)),
            Depth::Proof => store.scan(after, last, |row| {
                self.chain.accept(&row)?;
                row.id().and(row.recorded_at())?;
                batch.census.count_row(&row);
                batch.push(Row { time: "", author: "", ..row })
            }),
        }?;
        self.after = last;
        Ok(batch)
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

/// Rows copied into one buffer, which costs far less than a string for each column.
#[derive(Default)]
struct Batch {
    text: String,
    rows: Vec<(Seq, i64, [Range<usize>; 4])>,
    census: Census,
}

impl Batch {
    fn with_capacity(rows: usize) -> Self {
        Self { text: String::with_capacity(rows * 100), rows: Vec::with_capacity(rows), ..Self::default() }
    }

    fn push(&mut self, row: Row) -> Result<()> {
        let columns = [row.time, row.author, row.kind, row.payload].map(|column| {
            self.text.push_str(column);
            self.text.len() - column.len()..self.text.len()
        });
        self.rows.push((row.seq, row.version, columns));
        Ok(())
    }

    fn row(&self, index: usize) -> Option<Row<'_>> {
        let &(seq, version, ref columns) = self.rows.get(index)?;
        let column = |index: usize| &self.text[columns[index].clone()];
        let (time, author, kind, payload) = (column(0), column(1), column(2), column(3));
        Some(Row { seq, time, author, kind, version, payload, uuid: &[], hash: &[] })
    }
}
