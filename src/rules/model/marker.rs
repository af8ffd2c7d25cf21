//! A named, lasting state on a living creature.

use serde::{Deserialize, Serialize};

use crate::rules::{Block, CreatureId, DamageType, Defences, Dice, Moment, Name, Rounds, Seq};

/// A foe that bears it is not shown to the players.
pub const UNSEEN: &str = "unseen";
/// The marker that `--regenerates` gives.
pub const REGENERATING: &str = "regenerating";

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
    /// The lists that it lends its bearer.
    pub defences: Defences,
    pub counts: Option<Counts>,
}

/// The moment of somebody's turn that a marker counts, while that creature has a place in the order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub moment: Moment,
    pub of: CreatureId,
    /// The marker has counted in this round, or has missed its moment.
    pub(in crate::rules) is_done: bool,
    /// The marker was placed during the turn that is under way, which does not count.
    pub(in crate::rules) placed_mid_turn: bool,
}

/// What a marker does as rounds end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tick {
    pub action: Action,
    pub amount: Dice,
    pub kind: Option<DamageType>,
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
