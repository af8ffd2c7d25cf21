//! A trace of the names that have left the roster.

use serde::{Deserialize, Serialize};

use crate::rules::{Name, input::name::split_number};

/// A Bloom filter, so that the state stays one size however many leave. It spares `why ald` a
/// search of the whole history for somebody once called Ald.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormerNames([u64; 32]);

impl FormerNames {
    pub(in crate::rules) fn insert(&mut self, name: &Name) {
        places(name.key()).into_iter().for_each(|(word, bit)| self.0[word] |= bit);
    }

    /// Never false for a name that was inserted.
    pub fn may_hold(&self, name: &str) -> bool {
        places(&Name::key_of(name)).into_iter().all(|(word, bit)| self.0[word] & bit != 0)
    }
}

/// By the name without its number, of which a campaign has far fewer.
fn places(key: &str) -> [(usize, u64); 2] {
    let stem = split_number(key).0;
    let fnv = stem
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    [fnv >> 16, fnv >> 40].map(|hash| (hash as usize / 64 % 32, 1 << (hash % 64)))
}
