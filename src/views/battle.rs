//! A fight, summed up.

use schemars::JsonSchema;
use serde::Serialize;

use super::{CreatureStatus, Tallies, Tally};
use crate::{
    error::Result,
    ledger::{Ledger, Recorded, Variant, Viewpoint},
    rules::Rounds,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct BattleSummary {
    /// Counting the round in which it ended.
    pub rounds: Rounds,
    pub tallies: Vec<Tally>,
    pub bleeding: Vec<CreatureStatus>,
}

/// The battle that `end` has just ended.
pub(super) fn summary(ledger: &Ledger, end: &Recorded) -> Result<Option<BattleSummary>> {
    let viewpoint = Viewpoint::as_recorded(end.entry.seq);
    let Some(battle) = ledger.state(viewpoint.upto(end.entry.seq.back(1)))?.battle else { return Ok(None) };
    let mut replay = ledger.replay(ledger.entry(battle.entry)?.reach().back(1), viewpoint, &Variant::default())?;
    let mut tallies = Tallies::with_monsters();
    while let Some(step) = replay.advance()? {
        if step.state.battle.as_ref() == Some(&battle) {
            tallies.count(&step);
        }
    }
    let bleeding = end.state.roster.iter().filter(|who| who.is_dying());
    Ok(Some(BattleSummary {
        rounds: end.state.clock - battle.began + Rounds::ONE,
        tallies: tallies.finish(),
        bleeding: bleeding.map(|who| CreatureStatus::new(&end.state, who)).collect(),
    }))
}
