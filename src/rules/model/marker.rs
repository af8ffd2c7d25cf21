//! A named, lasting state on a living creature.

use serde::{Deserialize, Serialize};

use crate::rules::{Block, Dice, Name, Rounds, Seq};

/// A foe that bears it is not shown to the players.
pub const UNSEEN: &str = "unseen";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    pub name: Name,
    /// When it runs out.
    pub until: Option<Rounds>,
    pub helpless: bool,
    pub fatal: bool,
    pub blocks: Vec<Block>,
    /// As it was placed. Whether the players know of it follows the entry that placed it.
    pub secret: bool,
    pub placed_in: Seq,
    pub tick: Option<Tick>,
}

/// What a marker does as rounds end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tick {
    pub action: Action,
    pub amount: Dice,
    pub after: Rounds,
    pub every: Rounds,
    /// How many more rounds must end before it acts.
    pub left: Rounds,
    /// Healing is not counted, or a wound once healed would tell two states apart for ever.
    pub blows: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Damage,
    Burn,
    Heal,
}

impl Marker {
    pub fn heals(&self) -> bool {
        self.tick.as_ref().is_some_and(|tick| tick.action == Action::Heal)
    }

    pub fn can_kill(&self) -> bool {
        self.fatal || (self.tick.is_some() && !self.heals())
    }
}
