//! Game time as the table speaks of it: by rounds in a fight, and by days otherwise.

use crate::rules::{Dating, GameTime, Rounds, State};

/// Past this, nobody is counting rounds any more.
const LONGEST_FIGHT: Rounds = Rounds(100);

/// Where rounds are counted from: the start of the battle, or of the campaign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Frame(GameTime);

impl Frame {
    pub fn of(state: &State) -> Self {
        Self(state.rules.round().at(state.battle.as_ref().map_or(Rounds::ZERO, |battle| battle.began)))
    }

    /// The round in progress at `at`.
    pub fn round(self, at: Rounds) -> Option<u64> {
        let began = self.0.rounds;
        (began <= at && at - began < LONGEST_FIGHT).then(|| (at - began).0 + 1)
    }

    pub fn during(self, at: Rounds, dating: &Dating) -> String {
        self.round(at).map_or_else(|| dating.instant(self.0.round.at(at)), |round| format!("round {round}"))
    }

    /// When some timers went off, which they do as a round ends.
    pub fn ending(self, first: Rounds, last: Rounds, dating: &Dating) -> String {
        let [from, to] = [first, last].map(|rounds| self.0.round.at(rounds));
        match (self.round(first - Rounds::ONE), self.round(last - Rounds::ONE)) {
            (Some(first), Some(last)) if first == last => format!("round {last}"),
            (Some(first), Some(last)) => format!("rounds {first}-{last}"),
            _ if from.day() == to.day() => dating.instant(to),
            _ => dating.days(from.day(), to.day()),
        }
    }
}
