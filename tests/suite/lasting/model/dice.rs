//! Derived dice, as `docs/format.md` gives them.

use sha2::{Digest, Sha256};

use super::{Creature, Rules};

impl Creature {
    /// `dice` is a number, which counts as a roll too, or such as `2d4`.
    pub(super) fn roll(&mut self, dice: &str, rules: &Rules) -> u64 {
        self.rolls += 1;
        let Some((count, sides)) = dice.split_once('d') else { return dice.parse().unwrap() };
        let [count, sides] = [count, sides].map(|figure| figure.parse::<u64>().unwrap());
        let face = |die| {
            let hash = Sha256::digest([rules.seed, self.id, self.rolls - 1, die].map(u64::to_be_bytes).concat());
            u64::from_be_bytes(hash[..8].try_into().unwrap()) % sides + 1
        };
        (0..count).map(face).sum()
    }
}
