//! `covers`: one hash that vouches for the hashes of all earlier entries.

use sha2::{Digest, Sha256};

use super::{Hash, Head, Store};
use crate::{
    error::{Error, Result},
    rules::Seq,
};

/// The running hash of the entries' hashes, from the first entry on.
#[derive(Debug, Clone, Default)]
pub struct Covers {
    last: Head,
    hasher: Sha256,
}

impl Covers {
    pub fn add(&mut self, hash: &Hash) {
        self.hasher.update(hash);
        self.last = Head { seq: self.last.seq.next(), hash: *hash };
    }

    /// The digest, as the entry after the last one added would store it.
    pub fn hex(&self) -> Box<str> {
        hex::encode(self.hasher.clone().finalize()).into()
    }
}

impl Store {
    /// The `covers` of entry `seq`. It goes on from the last one asked for, so asking in order reads each hash once.
    pub fn covers(&self, seq: Seq) -> Result<Box<str>> {
        let mut covers = self.covers.borrow_mut();
        // A transaction that was rolled back may have taken entries away.
        if covers.last.seq >= seq || self.hash(covers.last.seq)? != Some(covers.last.hash) {
            *covers = Covers::default();
        }
        let mut query = self.db.prepare_cached("SELECT hash FROM events WHERE seq > ? AND seq < ? ORDER BY seq")?;
        let mut rows = query.query([covers.last.seq.0, seq.0])?;
        while let Some(row) = rows.next()? {
            let altered = |_| Error::damaged(format!("entry {} has been altered", covers.last.seq.next()));
            let hash = row.get(0).map_err(altered)?;
            covers.add(&hash);
        }
        Ok(covers.hex())
    }
}
