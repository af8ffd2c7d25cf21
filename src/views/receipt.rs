//! The answer to a command that records something.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Audience, BattleSummary, CreatureStatus, EntryView, Narrator, OrderView, battle, reminders, wording::when::Frame,
};
use crate::{
    error::Result,
    ledger::{Ledger, Recorded},
    rules::{Creature, Event},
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
    /// Given by `initiative` and `turn`.
    pub order: Option<OrderView>,
    /// What is now owed or possible, such as a death save. The wording may change.
    pub reminders: Vec<String>,
    /// How a stat line was read.
    pub understood: Option<String>,
    /// What was allowed, and may not have been meant.
    pub warnings: Vec<String>,
}

impl Receipt {
    pub fn new(ledger: &Ledger, recorded: &Recorded) -> Result<Self> {
        let (step, state) = (recorded.step(), &recorded.state);
        let narrator = Narrator::new(ledger, Audience::Master);
        let entry = narrator.entry(&step)?.folded();
        let ends_session = matches!(step.event, Some(Event::SessionEnded(_)));
        let is_long = state.clock - step.began >= state.rules.round().turn();
        let is_laid_up =
            |who: &Creature| who.is_dying() || (is_long && !who.is_dead() && !who.condition(&state.rules).can_act());
        let party = state.roster.party().filter(|who| ends_session || (entry.passes_time && is_laid_up(who)));
        let of_interest =
            state.roster.those(party.map(|who| who.id).chain(entry.effects.iter().map(|effect| effect.creature)));
        Ok(Self {
            seal: recorded.seal(),
            understood: recorded.understood.clone(),
            warnings: super::warnings(ledger, recorded)?,
            now: if is_long {
                narrator.dating().instant(state.now())
            } else {
                Frame::of(state).during(state.clock, narrator.dating())
            },
            creatures: of_interest.into_iter().map(|who| CreatureStatus::new(state, who)).collect(),
            battle: battle::summary(ledger, recorded)?,
            reminders: reminders::after(&step),
            order: matches!(step.event, Some(Event::Initiative(_) | Event::Turn(_))).then(|| OrderView::new(state)),
            entry,
        })
    }
}
