//! Proof that the indexes on `events` hold exactly what its rows say.
//!
//! SQLite's own check looks every row up in every index, which takes as long as replaying them all.
//! Here each side is summed in one pass instead, the table's while it is being hashed anyway.

use std::sync::LazyLock;

use rusqlite::types::ValueRef;
use serde::Deserialize;

use super::{
    Row, Store,
    rows::{REACH, SESSION},
    schema::{CORRECTIONS, LANDMARKS},
};
use crate::{
    error::{Error, Result},
    rules::Seq,
};

/// New for each run, so that no forged index can be made to give the right sum.
static SALT: LazyLock<u64> = LazyLock::new(rand::random);

/// A sum over index keys, which their order does not change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Census(u64);

/// The parts of a payload that are indexed.
#[derive(Default, Deserialize)]
struct Indexed {
    reach: Option<i64>,
    session: Option<i64>,
}

impl Census {
    /// Counts the keys that `row` should have.
    pub(super) fn count_row(&mut self, row: &Row) {
        let (seq, indexed) = (row.seq.0.into(), || serde_json::from_str::<Indexed>(row.payload).unwrap_or_default());
        self.count(row.uuid, None, seq);
        if CORRECTIONS.holds_since(row.kind).is_some() {
            self.count(&[], indexed().reach, seq);
        } else if LANDMARKS.holds_since(row.kind).is_some() {
            self.count(row.kind.as_bytes(), indexed().session, seq);
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }

    fn count(&mut self, bytes: &[u8], number: Option<i64>, seq: i64) {
        let (words, rest) = bytes.as_chunks();
        let words = words.iter().map(|word| i64::from_le_bytes(*word)).chain(rest.iter().map(|byte| i64::from(*byte)));
        let mix = |sum: u64, word: i64| {
            let product = u128::from(sum ^ word.cast_unsigned()) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        self.add(Self(words.chain([number.unwrap_or(i64::MIN), seq]).fold(*SALT, mix)));
    }

    pub fn agrees_with(self, other: Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(wrong_index()) }
    }
}

impl Store {
    /// Each gives an index's keys in order, as bytes, a number and the entry.
    fn key_queries(&self) -> Result<[String; 3]> {
        let (landmarks, corrections) = (self.indexed_by(&LANDMARKS)?, self.indexed_by(&CORRECTIONS)?);
        Ok([
            "SELECT uuid, NULL, seq FROM events INDEXED BY sqlite_autoindex_events_1 ORDER BY uuid".into(),
            format!("SELECT kind, {SESSION}, seq FROM events {landmarks} ORDER BY 1, 2, 3"),
            // This index holds `seq` twice, as key and as row number. Seeking one from the other proves both.
            format!(
                "SELECT '', {REACH}, seq FROM events AS scanned {corrections}
                 AND uuid = (SELECT uuid FROM events NOT INDEXED WHERE seq = scanned.seq)
                 AND EXISTS (SELECT 1 FROM events {corrections} AND seq = scanned.seq) ORDER BY seq"
            ),
        ])
    }

    /// Counts the keys that the indexes have for the entries up to `head`, and checks their order.
    pub fn index_census(&self, head: Seq) -> Result<Census> {
        let mut census = Census::default();
        for sql in self.key_queries()? {
            let mut query = self.db.prepare(&sql)?;
            let (mut keys, mut last_bytes, mut last_place) = (query.query([])?, Vec::new(), (None, 0));
            while let Some(key) = keys.next()? {
                let (ValueRef::Blob(bytes) | ValueRef::Text(bytes)) = key.get_ref(0)? else {
                    return Err(wrong_index());
                };
                let (number, seq) = (key.get(1)?, key.get(2)?);
                // Corrections are in order of entry alone.
                let place = (if bytes.is_empty() { None } else { number }, seq);
                if (bytes, place) <= (&last_bytes, last_place) {
                    return Err(wrong_index());
                }
                bytes.clone_into(&mut last_bytes);
                last_place = place;
                if seq <= head.0.into() {
                    census.count(bytes, number, seq);
                }
            }
        }
        Ok(census)
    }
}

fn wrong_index() -> Error {
    Error::damaged("the file is damaged: an index does not match the entries")
        .try_this("`export --format jsonl` and `import` make the ledger again from its entries")
}
