//! The dice that the rules themselves call for: a coma's length, a large monster's mending, a marker's amount.

use std::{fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::{Creature, CreatureId, Dice, Name, Rules};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// Derived from the seed, so that any replay supplies the same dice and undo cannot re-roll them.
    Seeded(u64),
    /// For the two ends of a forecast: the kindest dice, and the cruellest.
    #[default]
    Lowest,
    Highest,
    /// For the players, who are told the faces and never the seed.
    #[serde(skip)]
    Supplied(Supply),
}

/// One derived die: see "Derived dice" in `docs/format.md`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Die {
    pub creature: CreatureId,
    /// The marker's name in lower case, or empty for a roll of the rules' own.
    pub marker: String,
    /// How many such rolls the creature had made before.
    pub roll: u32,
    /// Its place among the dice of that roll, from 0.
    pub place: u32,
    pub sides: u32,
}

/// Whoever says how each derived die falls.
#[derive(Clone)]
pub struct Supply(Arc<dyn Fn(&Die) -> u32 + Send + Sync>);

impl PartialEq for Supply {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Supply {}

impl fmt::Debug for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Fate {
    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::Seeded(seed) => Some(*seed),
            Self::Lowest | Self::Highest | Self::Supplied(_) => None,
        }
    }

    /// The fate of dice that heal, of which the highest are the kindest.
    pub fn reversed(&self) -> Self {
        match self {
            Self::Seeded(_) | Self::Supplied(_) => self.clone(),
            Self::Lowest => Self::Highest,
            Self::Highest => Self::Lowest,
        }
    }

    pub fn roll(&self, dice: &Dice, who: &mut Creature) -> i32 {
        self.draw(dice, who.id, &mut who.rolls, "")
    }

    /// Each marker's name is a stream of its own, so that marking changes no other roll.
    pub fn roll_for(&self, marker: &Name, dice: &Dice, who: &mut Creature) -> i32 {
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

    fn draw(&self, dice: &Dice, creature: CreatureId, rolls: &mut u32, marker: &str) -> i32 {
        let roll = std::mem::replace(rolls, rolls.wrapping_add(1));
        let thrown = |face: &dyn Fn(&Die) -> u32| {
            let mut die = Die { creature, marker: marker.into(), roll, place: 0, sides: 0 };
            dice.total(|sides| {
                die.sides = sides;
                let face = face(&die);
                die.place += 1;
                face
            })
        };
        match self {
            Self::Lowest => *dice.range().start(),
            Self::Highest => *dice.range().end(),
            Self::Seeded(seed) => thrown(&|die| die.face(*seed)),
            Self::Supplied(Supply(face)) => thrown(&**face),
        }
    }
}

impl Die {
    /// How it falls in the campaign that has `seed`. This is part of the file format.
    pub fn face(&self, seed: u64) -> u32 {
        let inputs = [seed, self.creature.0.into(), self.roll.into(), self.place.into()].map(u64::to_be_bytes);
        let digest = Sha256::new().chain_update(inputs.as_flattened()).chain_update(&self.marker).finalize();
        let number = digest[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
        (number % u64::from(self.sides)) as u32 + 1
    }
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
    /// From now on every derived die falls as `face` says, which must be from 1 to its sides.
    pub fn supply_dice(&mut self, face: impl Fn(&Die) -> u32 + Send + Sync + 'static) {
        self.fate = Fate::Supplied(Supply(Arc::new(face)));
    }

    /// From now on every derived die that harms falls at that end, and every one that heals at the other.
    pub fn load_dice(&mut self, luck: Luck) {
        self.fate = match luck {
            Luck::Lowest => Fate::Lowest,
            Luck::Highest => Fate::Highest,
        };
    }
}
