//! The dice that the rules themselves call for: a coma's length, a large monster's mending.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::{Creature, Dice};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// Derived from the seed, so that any replay supplies the same dice and undo cannot re-roll them.
    Seeded(u64),
    /// For the two ends of a forecast.
    #[default]
    Lowest,
    Highest,
}

impl Fate {
    pub fn seed(self) -> Option<u64> {
        match self {
            Self::Seeded(seed) => Some(seed),
            _ => None,
        }
    }

    pub fn roll(self, dice: &Dice, who: &mut Creature) -> i32 {
        let roll = who.rolls;
        who.rolls = roll.wrapping_add(1);
        match self {
            Self::Lowest => *dice.range().start(),
            Self::Highest => *dice.range().end(),
            Self::Seeded(seed) => {
                let mut die = 0;
                dice.total(|sides| {
                    die += 1;
                    face([seed, who.id.0.into(), roll.into(), die - 1], sides)
                })
            }
        }
    }
}

/// Part of the file format: see "Derived dice" in `docs/format.md`.
fn face(inputs: [u64; 4], sides: u32) -> u32 {
    let digest = Sha256::digest(inputs.map(u64::to_be_bytes).as_flattened());
    let number = digest[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
    (number % u64::from(sides)) as u32 + 1
}
