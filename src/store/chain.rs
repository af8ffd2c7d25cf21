//! The hash chain, and the seals that pin it.

use std::{fmt, str::FromStr};

use sha2::{Digest, Sha256};

use super::{Row, Store};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Seq, stored_as_text},
};

pub type Hash = [u8; 32];

/// Follows the chain from its start, row by row.
#[derive(Debug, Default)]
pub struct Chain {
    pub last: Seq,
    pub hash: Hash,
}

impl Chain {
    pub fn accept(&mut self, row: &Row) -> Result<()> {
        let expected = self.last.next();
        if row.seq != expected {
            return Err(Error::damaged(format!("entry {expected} is missing or out of order")));
        }
        let hash = row.hash_after(&self.hash);
        if hash != row.hash {
            return Err(Error::damaged(format!("entry {expected} has been altered: its hash does not match")));
        }
        *self = Self { last: expected, hash };
        Ok(())
    }
}

impl Row<'_> {
    /// Hashes the columns as stored, never a re-serialisation. See "The hash chain" in `docs/format.md`.
    pub(super) fn hash_after(&self, previous: &Hash) -> Hash {
        let (seq, version) = (i64::from(self.seq.0).to_be_bytes(), self.version.to_be_bytes());
        let [time, author, kind, payload] = [self.time, self.author, self.kind, self.payload].map(str::as_bytes);
        let mut fields = Vec::with_capacity(192 + payload.len());
        for field in [previous, &seq[..], self.uuid, time, author, kind, &version, payload] {
            fields.extend_from_slice(&(field.len() as u32).to_be_bytes());
            fields.extend_from_slice(field);
        }
        Sha256::digest(fields).into()
    }
}

impl Store {
    pub fn check_chain(&self, upto: Seq) -> Result<()> {
        let mut chain = Chain::default();
        self.scan(Seq::ZERO, upto, |row| chain.accept(&row))
    }

    pub fn seal(&self, seq: Seq) -> Result<Seal> {
        let hash = self.hash(seq)?.ok_or_else(|| Error::damaged(format!("entry {seq} is missing")))?;
        Ok(Seal::new(seq, &hash))
    }

    pub fn check_seal(&self, seal: &Seal) -> Result<()> {
        match self.hash(seal.seq)? {
            Some(hash) if seal.fits(seal.seq, &hash) => Ok(()),
            Some(_) => Err(Error::damaged(format!(
                "the seal does not match entry {}: history up to there has been rewritten, or the seal is another ledger's",
                seal.seq
            ))),
            None => Err(Error::damaged(format!(
                "the ledger has been cut short: the seal is for entry {}, and it ends at {}",
                seal.seq,
                self.head()?.seq
            ))),
        }
    }
}

/// An entry's number and the start of its hash, written `12:9f3c0a17be44d201`.
///
/// Whoever keeps one can later tell whether the ledger up to that entry is still the same.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seal {
    seq: Seq,
    hex: String,
}

stored_as_text!(Seal);

impl Seal {
    const DIGITS: usize = 16;

    pub(crate) fn new(seq: Seq, hash: &Hash) -> Self {
        Self { seq, hex: hex::encode(&hash[..Self::DIGITS / 2]) }
    }

    pub(crate) fn entry(&self) -> Seq {
        self.seq
    }

    pub(crate) fn fits(&self, seq: Seq, hash: &Hash) -> bool {
        self.seq == seq && hex::encode(hash).starts_with(&self.hex)
    }
}

impl FromStr for Seal {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let read = || {
            let (seq, hex) = typed.trim().split_once(':')?;
            let is_hash = (Self::DIGITS..=64).contains(&hex.len()) && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
            let seq = seq.parse().ok().filter(|seq| is_hash && *seq > 0)?;
            Some(Self { seq: Seq(seq), hex: hex.to_ascii_lowercase() })
        };
        read().ok_or_else(|| {
            Error::usage(format!("{} is not a seal", quoted(typed)))
                .try_this("a seal is an entry's number and at least 16 hex digits: 12:9f3c0a17be44d201")
        })
    }
}

impl fmt::Display for Seal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.seq.0, self.hex)
    }
}
