//! The dice that the rules themselves call for: a coma's length, a large monster's mending, a marker's amount.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::{Creature, CreatureId, Dice, Name, Rules};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// Derived from the seed, so that any replay supplies the same dice and undo cannot re-roll them.
    Seeded(u64),
    /// For the two ends of a forecast: the kindest dice, and the cruellest.
    #[default]
    Lowest,
    Highest,
}

impl Fate {
    pub fn seed(self) -> Option<u64> {
        match self {
            Self::Seeded(seed) => Some(seed),
            Self::Lowest | Self::Highest => None,
        }
    }

    /// For dice that heal, of which the highest are the kindest.
    pub fn reversed(self) -> Self {
        match self {
            Self::Seeded(_) => self,
            Self::Lowest => Self::Highest,
            Self::Highest => Self::Lowest,
        }
    }

    pub fn roll(self, dice: &Dice, who: &mut Creature) -> i32 {
        self.draw(dice, who.id, &mut who.rolls, "")
    }

    /// Each marker's name is a stream of its own, so that marking changes no other roll.
    pub fn roll_for(self, marker: &Name, dice: &Dice, who: &mut Creature) -> i32 {
        let (low, high) = dice.range().into_inner();
        if low == high {
            return low;
        }
        let stream = who.marker_rolls.iter().position(|(key, _)| key == marker.key()).unwrap_or_else(|| {
            who.marker_rolls.push((marker.key().into(), 0));
            who.marker_rolls.len() - 1
        });
        self.draw(dice, who.id, &mut who.marker_rolls[stream].1, marker.key())
    }

    fn draw(self, dice: &Dice, id: CreatureId, rolls: &mut u32, stream: &str) -> i32 {
        let roll = std::mem::replace(rolls, rolls.wrapping_add(1));
        match self {
            Self::Lowest => *dice.range().start(),
            Self::Highest => *dice.range().end(),
            Self::Seeded(seed) => {
                let mut die = 0;
                dice.total(|sides| {
                    die += 1;
                    face([seed, id.0.into(), roll.into(), die - 1], stream, sides)
                })
            }
        }
    }
}

/// Part of the file format: see "Derived dice" in `docs/format.md`.
fn face(inputs: [u64; 4], stream: &str, sides: u32) -> u32 {
    let digest =
        Sha256::new().chain_update(inputs.map(u64::to_be_bytes).as_flattened()).chain_update(stream).finalize();
    let number = digest[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
    (number % u64::from(sides)) as u32 + 1
}

/// One end of what dice can give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Luck {
    Lowest,
    Highest,
}

impl Luck {
    pub fn face(self, sides: u32) -> u32 {
        match self {
            Self::Lowest => 1,
            Self::Highest => sides,
        }
    }
}

impl Rules {
    /// From now on every derived die that harms falls at that end, and every one that heals at the other.
    pub fn load_dice(&mut self, luck: Luck) {
        self.fate = match luck {
            Luck::Lowest => Fate::Lowest,
            Luck::Highest => Fate::Highest,
        };
    }
}
