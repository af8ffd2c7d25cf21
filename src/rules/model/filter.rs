//! A Bloom filter of words: a few bytes that tell that a word is not among many.

use serde::{Deserialize, Serialize};

/// A word's hash, worked out once for any number of filters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token(u64);

impl Token {
    /// FNV-1a, since snapshots must come out the same on every machine.
    pub fn of(word: &str) -> Self {
        Self(
            word.bytes()
                .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)),
        )
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter(Vec<u8>);

impl Filter {
    pub fn of_bytes(bytes: usize) -> Self {
        Self(vec![0; bytes.max(1)])
    }

    pub fn insert(&mut self, token: Token) {
        self.bits(token).for_each(|(byte, bit)| self.0[byte] |= bit);
    }

    /// Never false for a word that was inserted.
    pub fn may_hold(&self, token: Token) -> bool {
        self.bits(token).all(|(byte, bit)| self.0.get(byte).is_some_and(|byte| byte & bit != 0))
    }

    fn bits(&self, Token(mut hash): Token) -> impl Iterator<Item = (usize, u8)> + use<> {
        let bits = self.0.len() as u64 * 8;
        (0..8).map(move |_| {
            hash = (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let place = ((hash >> 32) * bits) >> 32;
            (place as usize / 8, 1 << (place % 8))
        })
    }
}
