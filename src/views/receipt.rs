//! The answer to a command that records something.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Audience, BattleSummary, CreatureStatus, EntryView, Narrator, battle, wording::when::Frame};
use crate::{
    error::Result,
    ledger::{Ledger, Recorded},
    rules::{Creature, Event, Rounds},
    store::Seal,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Receipt {
    #[serde(flatten)]
    pub entry: EntryView,
    pub seal: Seal,
    /// Game time after the entry, in words.
    pub now: String,
    /// Those it affected, as they now stand. After time has passed, the fallen too; at a session's end, the party.
    pub creatures: Vec<CreatureStatus>,
    /// Given by `battle end`.
    pub battle: Option<BattleSummary>,
}

impl Receipt {
    pub fn new(ledger: &Ledger, recorded: &Recorded) -> Result<Self> {
        let (step, state) = (recorded.step(), &recorded.state);
        let entry = Narrator::new(ledger, Audience::Master).entry(&step)?.folded();
        let is_of_interest = |who: &&Creature| match step.event {
            _ if entry.effects.iter().any(|effect| effect.creature == who.id) => true,
            _ if who.is_monster() => false,
            Some(Event::SessionEnded(_)) => true,
            _ => {
                entry.passes_time
                    && (who.is_dying()
                        || (state.clock - step.began >= Rounds::TURN
                            && !who.is_dead()
                            && !who.condition(&state.rules).can_act()))
            }
        };
        let ends_battle = matches!(step.event, Some(Event::BattleEnded(_)));
        Ok(Self {
            seal: recorded.seal(),
            now: if state.clock - step.began < Rounds::TURN {
                Frame::of(state).during(state.clock)
            } else {
                state.clock.as_instant()
            },
            creatures: state.roster.iter().filter(is_of_interest).map(|who| CreatureStatus::new(state, who)).collect(),
            battle: if ends_battle { battle::summary(ledger, recorded)? } else { None },
            entry,
        })
    }
}
