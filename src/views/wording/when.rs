//! Game time as the table speaks of it: by rounds in a fight, and by days otherwise.

use crate::rules::{Rounds, State};

/// Past this, nobody is counting rounds any more.
const LONGEST_FIGHT: Rounds = Rounds(100);

/// Where rounds are counted from: the start of the battle, or of the campaign.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Frame(Rounds);

impl Frame {
    pub fn of(state: &State) -> Self {
        Self(state.battle.as_ref().map_or(Rounds::ZERO, |battle| battle.began))
    }

    /// The round in progress at `at`.
    pub fn round(self, at: Rounds) -> Option<u64> {
        (self.0 <= at && at - self.0 < LONGEST_FIGHT).then(|| (at - self.0).0 + 1)
    }

    pub fn during(self, at: Rounds) -> String {
        self.round(at).map_or_else(|| at.as_instant(), |round| format!("round {round}"))
    }

    /// For timers, which fire as a round ends.
    pub fn ending(self, first: Rounds, last: Rounds) -> String {
        match (self.round(first - Rounds::ONE), self.round(last - Rounds::ONE)) {
            (Some(first), Some(last)) if first == last => format!("round {last}"),
            (Some(first), Some(last)) => format!("rounds {first}-{last}"),
            _ if first.day() == last.day() => last.as_instant(),
            _ => format!("days {}-{}", first.day(), last.day()),
        }
    }
}
