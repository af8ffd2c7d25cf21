//! Rows in one buffer, which costs far less than a string for each column.

use super::{Census, Row, bundle, rows::unreadable};
use crate::{error::Result, rules::Seq};

#[derive(Default)]
pub(super) struct Batch {
    text: String,
    rows: Vec<Place>,
    /// Of all the rows up to its last.
    pub census: Census,
}

struct Place {
    seq: Seq,
    /// Around its time, author, kind and payload. SQLite makes no bundle too long for these.
    bounds: [u32; 5],
    version: i64,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        let &Place { seq, version, bounds } = self.rows.get(index)?;
        let column = |index: usize| self.text.get(bounds[index] as usize..bounds[index + 1] as usize);
        let (time, author, kind, payload) = (column(0)?, column(1)?, column(2)?, column(3)?);
        Some(Row { seq, time, author, kind, version, payload, uuid: &[], hash: &[] })
    }
}

/// A batch in the making. Its text is checked all at once, at the end.
pub(super) struct Gathering {
    bytes: Vec<u8>,
    rows: Vec<Place>,
}

impl Gathering {
    pub fn with_room_for(bundle: &[u8]) -> Self {
        Self { bytes: Vec::with_capacity(bundle.len() / 2), rows: Vec::with_capacity(bundle.len().min(1 << 16) / 64) }
    }

    /// `stamp` is the time and the author.
    #[inline]
    pub fn push(&mut self, [seq, kind, version, payload]: [&[u8]; 4], stamp: Option<[&[u8]; 2]>) -> Result<()> {
        let seq = Seq(bundle::integer(seq).and_then(|seq| seq.try_into().ok()).unwrap_or(0));
        let version = bundle::integer(version).ok_or_else(|| unreadable(seq))?;
        let start = self.bytes.len() as u32;
        let mut put = |column| {
            self.bytes.extend_from_slice(column);
            self.bytes.len() as u32
        };
        let [time, author] = stamp.map_or([start; 2], |stamp| stamp.map(&mut put));
        self.rows.push(Place { seq, version, bounds: [start, time, author, put(kind), put(payload)] });
        Ok(())
    }

    pub fn finish(self, census: Census) -> Result<Batch> {
        let text = String::from_utf8(self.bytes).map_err(|error| {
            let culprit = self.rows.iter().rfind(|row| row.bounds[0] as usize <= error.utf8_error().valid_up_to());
            unreadable(culprit.map_or(Seq::ZERO, |row| row.seq))
        })?;
        Ok(Batch { text, rows: self.rows, census })
    }
}
