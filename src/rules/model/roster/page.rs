//! Some of the foes who are set aside, as one value that never changes.

use std::{
    fmt::Write,
    io::Read,
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

use flate2::{
    Compression,
    bufread::{DeflateDecoder, DeflateEncoder},
};
use memchr::memmem::Finder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Group, Lull};
use crate::rules::{
    Creature, CreatureId,
    input::name::{split_number, unaccented},
    model::filter::{Filter, Token},
};

/// It follows from a page's contents, so any number of snapshots can share one copy.
pub type PageKey = [u8; 16];

/// A replay makes a page from creatures and seldom needs its key. An everyday command is given its key
/// and bytes, and seldom needs the creatures. So each is worked out only when asked for.
#[derive(Debug)]
pub struct Page {
    index: Index,
    creatures: OnceLock<Vec<Arc<Creature>>>,
    key: OnceLock<PageKey>,
    /// The creatures as they were stored, if the page was read back.
    deflated: Vec<u8>,
}

/// Enough to tell that somebody is not on a page. Every command reads every index, so it has no part that needs decoding.
#[derive(Debug, Serialize, Deserialize)]
struct Index {
    count: usize,
    ids: RangeInclusive<CreatureId>,
    /// The lull that is over first, if they are hurt.
    due: Option<Lull>,
    /// Their names without accents, and their groups.
    words: Filter,
    /// A line for each [`Sort`], such as "\ngoblin 1 30 living", to be searched as text.
    sorts: String,
}

/// Those on a page whose names differ only in their numbers.
pub struct Sort<'a> {
    /// Their key without its accents or its number.
    pub stem: &'a str,
    /// A name without a number has 0.
    pub numbers: RangeInclusive<u64>,
    pub any_living: bool,
}

impl<'a> Sort<'a> {
    /// What is in the line of each sort whose stem begins with `start`.
    pub fn line_starting(start: &str) -> String {
        format!("\n{start}")
    }

    pub fn number(digits: &str) -> u64 {
        digits.parse().unwrap_or(0)
    }

    fn read(line: &'a str) -> Option<Self> {
        let mut words = line.split(' ');
        let (stem, first, last) = (words.next()?, words.next()?, words.next()?);
        Some(Self { stem, numbers: Self::number(first)..=Self::number(last), any_living: words.next().is_some() })
    }
}

impl Index {
    fn of(creatures: &[Arc<Creature>]) -> Option<Self> {
        let spellings: Vec<_> = creatures.iter().map(|who| unaccented(who.name.key())).collect();
        let groups = Group::among(creatures.iter().map(AsRef::as_ref));
        // With three bytes a word, the filter has a page opened in vain about once in 20,000 times.
        let mut words = Filter::of_bytes(3 * (spellings.len() + 2 * groups.len()));
        let tokens = spellings.iter().map(|spelling| Token::of(spelling));
        tokens.chain(groups.into_iter().flat_map(Group::tokens)).for_each(|token| words.insert(token));

        let split = spellings.iter().map(|spelling| split_number(spelling)).zip(creatures);
        let mut split: Vec<_> =
            split.map(|((stem, digits), who)| (stem, Sort::number(digits), who.is_dead())).collect();
        split.sort_unstable();
        let mut sorts = String::new();
        for alike in split.chunk_by(|a, b| a.0 == b.0) {
            let living = if alike.iter().all(|(.., is_dead)| *is_dead) { "" } else { " living" };
            write!(sorts, "\n{} {} {}{living}", alike[0].0, alike[0].1, alike.last()?.1).ok()?;
        }

        let ids = creatures.iter().map(|who| who.id);
        let due = creatures.iter().filter_map(|who| who.lull).min_by_key(|lull| lull.until);
        Some(Self { count: creatures.len(), ids: ids.clone().min()?..=ids.max()?, due, words, sorts })
    }
}

impl Page {
    /// `None` for nobody.
    pub(super) fn of(creatures: Vec<Arc<Creature>>) -> Option<Self> {
        let index = Index::of(&creatures)?;
        Some(Self { index, creatures: creatures.into(), key: OnceLock::new(), deflated: Vec::new() })
    }

    /// Takes `key` on trust: see [`Self::is_true_to_its_key`].
    pub fn unpack(key: PageKey, bytes: &[u8]) -> Option<Self> {
        let (index, deflated) = postcard::take_from_bytes(bytes).ok()?;
        Some(Self { index, creatures: OnceLock::new(), key: key.into(), deflated: deflated.into() })
    }

    /// Every command reads every page, and foes are much alike, so they are compressed.
    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = encode(&self.index);
        let deflating = DeflateEncoder::new(&self.encoded_creatures()[..], Compression::fast()).read_to_end(&mut bytes);
        deflating.expect("memory can be read");
        bytes
    }

    pub fn key(&self) -> PageKey {
        *self.key.get_or_init(|| self.key_with(&self.encoded_creatures()))
    }

    /// Whether a page that was read back holds what its key vouches for.
    pub fn is_true_to_its_key(&self) -> bool {
        self.inflate().is_some_and(|creatures| self.key_with(&creatures) == self.key())
    }

    pub(super) fn len(&self) -> usize {
        self.index.count
    }

    pub(super) fn due(&self) -> Option<Lull> {
        self.index.due
    }

    pub(super) fn may_have_id(&self, id: CreatureId) -> bool {
        self.index.ids.contains(&id)
    }

    pub(super) fn may_have(&self, word: Token) -> bool {
        self.index.words.may_hold(word)
    }

    /// The sort of each line in which `finder` finds something.
    pub(super) fn sorts(&self, finder: &Finder) -> impl Iterator<Item = Sort<'_>> {
        let text = &self.index.sorts;
        finder.find_iter(text.as_bytes()).filter_map(|at| {
            let start = memchr::memrchr(b'\n', text.as_bytes().get(..=at)?)? + 1;
            Sort::read(text[start..].split('\n').next()?)
        })
    }

    pub(super) fn creatures(&self) -> impl Iterator<Item = &Creature> {
        self.shared().iter().map(AsRef::as_ref)
    }

    /// The creatures, to be put on another page without copying them.
    pub(super) fn shared(&self) -> &[Arc<Creature>] {
        self.creatures.get_or_init(|| {
            // Only a forgery cannot be read, and `verify` reports that.
            let decoded = self.inflate().and_then(|bytes| postcard::from_bytes::<Vec<Creature>>(&bytes).ok());
            decoded.into_iter().flatten().map(Arc::new).collect()
        })
    }

    fn encoded_creatures(&self) -> Vec<u8> {
        encode(&Vec::from_iter(self.creatures()))
    }

    fn inflate(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        DeflateDecoder::new(&self.deflated[..]).read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    /// The key is of the `creatures` as encoded and not as compressed, so that a replay need compress nothing.
    fn key_with(&self, creatures: &[u8]) -> PageKey {
        let digest = Sha256::new().chain_update(encode(&self.index)).chain_update(creatures).finalize();
        std::array::from_fn(|index| digest[index])
    }
}

fn encode(part: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(part).expect("a page has no part that cannot be encoded")
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        // The ids tell most pages apart, which spares working out their keys.
        self.index.ids == other.index.ids && self.key() == other.key()
    }
}

impl Eq for Page {}
