//! Some of the bygone, as one value that never changes.

use std::{
    io::Read,
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use flate2::{
    Compression,
    bufread::{DeflateDecoder, DeflateEncoder},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::{Creature, CreatureId, Name, Rounds, input::name::split_number};

/// It follows from a page's contents, so any number of snapshots can share one copy.
pub type PageKey = [u8; 16];

/// A replay makes it from creatures and seldom needs its key. An everyday command is given its key
/// and bytes, and seldom needs the creatures. So each is worked out only when asked for.
#[derive(Debug)]
pub struct Page {
    pub(super) contents: Contents,
    creatures: OnceLock<Vec<Arc<Creature>>>,
    key: OnceLock<PageKey>,
    /// The creatures as they were stored, if it was read back.
    deflated: Vec<u8>,
}

/// Enough to tell that somebody is not on a page.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Contents {
    pub count: usize,
    pub ids: RangeInclusive<CreatureId>,
    pub sorts: Vec<Sort>,
    /// When the first of their lulls is over, if they are hurt.
    pub due: Option<Rounds>,
}

/// Those whose names differ only in their numbers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sort {
    /// The name with the highest number.
    pub last: Name,
    pub numbers: RangeInclusive<u64>,
    pub any_living: bool,
}

impl Sort {
    fn of(who: &Creature) -> Self {
        let number = number(who.name.key());
        Self { last: who.name.clone(), numbers: number..=number, any_living: !who.is_dead() }
    }

    pub fn stem(&self) -> &str {
        split_number(self.last.key()).0
    }

    /// Whether one of them may have the number that `key` ends in.
    pub fn may_be_numbered_as(&self, key: &str) -> bool {
        self.numbers.contains(&number(key))
    }

    fn spanning(alike: &[Self]) -> Self {
        let mut sort = alike[0].clone();
        alike.iter().for_each(|other| sort.widen(other));
        sort
    }

    pub(super) fn widen(&mut self, other: &Self) {
        if other.numbers.end() > self.numbers.end() {
            self.last.clone_from(&other.last);
        }
        self.numbers = *self.numbers.start().min(other.numbers.start())..=*self.numbers.end().max(other.numbers.end());
        self.any_living |= other.any_living;
    }
}

fn number(key: &str) -> u64 {
    split_number(key).1.parse().unwrap_or(0)
}

/// The day that `time` falls in, or is the end of.
pub(super) fn day_of(time: Rounds) -> u64 {
    (time - Rounds::ONE).day()
}

impl Page {
    /// `None` for nobody.
    pub(super) fn of(creatures: Vec<Arc<Creature>>) -> Option<Self> {
        let mut sorts: Vec<_> = creatures.iter().map(|who| Sort::of(who)).collect();
        sorts.sort_by(|a, b| a.stem().cmp(b.stem()));
        let sorts = sorts.chunk_by(|a, b| a.stem() == b.stem()).map(Sort::spanning).collect();
        let ids = creatures.iter().map(|who| who.id);
        let due = creatures.iter().filter_map(|who| Some(who.lull?.until)).min();
        let contents = Contents { count: creatures.len(), ids: ids.clone().min()?..=ids.max()?, sorts, due };
        Some(Self { contents, creatures: creatures.into(), key: OnceLock::new(), deflated: Vec::new() })
    }

    /// Takes `key` on trust: see [`Self::is_true_to_its_key`].
    pub fn unpack(key: PageKey, bytes: &[u8]) -> Option<Self> {
        let (contents, deflated) = postcard::take_from_bytes(bytes).ok()?;
        Some(Self { contents, creatures: OnceLock::new(), key: key.into(), deflated: deflated.into() })
    }

    /// Every command reads every page, and foes are much alike, so they are compressed.
    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = encode(&self.contents);
        let deflating = DeflateEncoder::new(&self.encoded_creatures()[..], Compression::fast()).read_to_end(&mut bytes);
        deflating.expect("memory can be read");
        bytes
    }

    pub fn key(&self) -> PageKey {
        *self.key.get_or_init(|| self.key_with(&self.encoded_creatures()))
    }

    /// For one that was read back.
    pub fn is_true_to_its_key(&self) -> bool {
        self.inflate().is_some_and(|creatures| self.key_with(&creatures) == self.key())
    }

    pub(super) fn due_day(&self) -> Option<u64> {
        self.contents.due.map(day_of)
    }

    pub(super) fn creatures(&self) -> &[Arc<Creature>] {
        self.creatures.get_or_init(|| {
            // Only a forgery cannot be read, and `verify` reports that.
            let decoded = self.inflate().and_then(|bytes| postcard::from_bytes::<Vec<Creature>>(&bytes).ok());
            decoded.into_iter().flatten().map(Arc::new).collect()
        })
    }

    fn encoded_creatures(&self) -> Vec<u8> {
        encode(&self.creatures().iter().map(AsRef::as_ref).collect::<Vec<&Creature>>())
    }

    fn inflate(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        DeflateDecoder::new(&self.deflated[..]).read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// Of the `creatures` as encoded and not as compressed, so that a replay need compress nothing.
    fn key_with(&self, creatures: &[u8]) -> PageKey {
        let digest = Sha256::new().chain_update(encode(&self.contents)).chain_update(creatures).finalize();
        std::array::from_fn(|index| digest[index])
    }
}

fn encode(part: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(part).expect("a page has no part that cannot be encoded")
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Page {}
