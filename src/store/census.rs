//! Proof that the indexes on `events` hold exactly what its rows say.
//!
//! SQLite's own check looks every row up in every index, which takes as long as replaying them all.
//! Here each side is summed in one pass instead, the table's while it is being hashed anyway.

use std::sync::LazyLock;

use rusqlite::functions::{Aggregate, Context};
use serde::Deserialize;

use super::{
    Store, bundle,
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
    /// Counts the keys that a row should have.
    pub(super) fn count_row(&mut self, seq: Seq, uuid: &[u8], kind: &[u8], payload: &[u8]) {
        let (seq, indexed) = (seq.0.into(), || serde_json::from_slice::<Indexed>(payload).unwrap_or_default());
        self.count(uuid, None, seq);
        if CORRECTIONS.holds_since(kind).is_some() {
            self.count(&[], indexed().reach, seq);
        } else if LANDMARKS.holds_since(kind).is_some() {
            self.count(kind, indexed().session, seq);
        }
    }

    fn add(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }

    #[inline]
    fn count(&mut self, bytes: &[u8], number: Option<i64>, seq: i64) {
        let mix = |sum: u64, word: i64| {
            let product = u128::from(sum ^ word.cast_unsigned()) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let (words, rest) = bytes.as_chunks();
        let sum = words.iter().fold(*SALT, |sum, word| mix(sum, i64::from_le_bytes(*word)));
        let sum = rest.iter().fold(sum, |sum, byte| mix(sum, (*byte).into()));
        self.add(Self(mix(mix(sum, number.unwrap_or(i64::MIN)), seq)));
    }

    pub fn agrees_with(self, other: Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(wrong_index()) }
    }
}

impl Store {
    /// Each counts an index's keys in order, as bytes, a number and the entry.
    fn key_queries(&self) -> Result<[String; 3]> {
        let (landmarks, corrections) = (self.indexed_by(&LANDMARKS)?, self.indexed_by(&CORRECTIONS)?);
        Ok([
            "SELECT census(uuid, NULL, seq) FROM events INDEXED BY sqlite_autoindex_events_1".into(),
            format!(
                "SELECT census(kind, session, seq) FROM (SELECT kind, {SESSION} AS session, seq FROM events {landmarks} ORDER BY 1, 2, 3)"
            ),
            // This index holds `seq` twice, as key and as row number. Seeking one from the other proves both.
            format!(
                "SELECT census('', reach, seq) FROM (SELECT {REACH} AS reach, seq FROM events AS scanned {corrections}
                 AND uuid = (SELECT uuid FROM events NOT INDEXED WHERE seq = scanned.seq)
                 AND EXISTS (SELECT 1 FROM events {corrections} AND seq = scanned.seq) ORDER BY seq)"
            ),
        ])
    }

    /// Counts the keys that the indexes have for the entries up to `head`, and checks their order.
    pub fn index_census(&self, head: Seq) -> Result<Census> {
        self.db.create_aggregate_function("census", 3, bundle::FLAGS, Counting { head })?;
        let mut census = Census::default();
        for sql in self.key_queries()? {
            let sum: Option<i64> = self.db.query_row(&sql, [], |row| row.get(0))?;
            census.add(Census(sum.ok_or_else(wrong_index)?.cast_unsigned()));
        }
        Ok(census)
    }
}

/// The aggregate `census(bytes, number, seq)`. It is null unless the keys are well formed and in order.
struct Counting {
    head: Seq,
}

#[derive(Default)]
struct Count {
    census: Census,
    last_bytes: Vec<u8>,
    last_place: (Option<i64>, i64),
    is_spoiled: bool,
}

impl Aggregate<Count, Option<i64>> for Counting {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Count> {
        Ok(Count::default())
    }

    fn step(&self, key: &mut Context, count: &mut Count) -> rusqlite::Result<()> {
        let (Ok(bytes), Ok(number), Ok(seq)) =
            (key.get_raw(0).as_bytes(), key.get_raw(1).as_i64_or_null(), key.get_raw(2).as_i64())
        else {
            count.is_spoiled = true;
            return Ok(());
        };
        // Corrections are in order of entry alone.
        let place = (if bytes.is_empty() { None } else { number }, seq);
        count.is_spoiled |= (bytes, place) <= (&count.last_bytes, count.last_place);
        bytes.clone_into(&mut count.last_bytes);
        count.last_place = place;
        if seq <= self.head.0.into() {
            count.census.count(bytes, number, seq);
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context, count: Option<Count>) -> rusqlite::Result<Option<i64>> {
        let Count { census, is_spoiled, .. } = count.unwrap_or_default();
        Ok((!is_spoiled).then_some(census.0.cast_signed()))
    }
}

fn wrong_index() -> Error {
    Error::damaged("the file is damaged: an index does not match the entries")
        .try_this("`export --format jsonl` and `import` make the ledger again from its entries")
}
