//! A fight, summed up.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::{CreatureStatus, Tallies, Tally};
use crate::{
    error::Result,
    ledger::{Ledger, Recorded, Variant, Viewpoint},
    rules::{Event, Rounds},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct BattleSummary {
    /// The round in which it ended counts only if something was done in it.
    pub rounds: Rounds,
    pub tallies: Vec<Tally>,
    pub bleeding: Vec<CreatureStatus>,
    /// The foes still on the roster whom `dismiss @foes` would clear.
    pub foes_left: Vec<String>,
    /// The others, who are prisoners or were left standing by an earlier fight.
    pub foes_staying: Vec<String>,
}

/// The battle that `end` has just ended.
pub(super) fn summary(ledger: &Ledger, end: &Recorded) -> Result<Option<BattleSummary>> {
    let viewpoint = Viewpoint::as_recorded(end.entry.seq);
    let Some(battle) = ledger.state(viewpoint.upto(end.entry.seq.back(1)))?.battle else { return Ok(None) };
    let mut replay = ledger.replay(ledger.entry(battle.entry)?.reach().back(1), viewpoint, &Variant::default())?;
    let (mut tallies, mut last_deed) = (Tallies::with_monsters(), battle.began);
    while let Some(step) = replay.advance()? {
        if step.state.battle.as_ref() == Some(&battle) {
            tallies.count(&step);
            if step.applied().is_some_and(is_deed) {
                last_deed = step.began;
            }
        }
    }
    let to_clear: Vec<_> = end.state.foes_to_clear().collect();
    let cleared: HashSet<_> = to_clear.iter().map(|who| who.id).collect();
    let staying = end.state.roster.everyone().into_iter().filter(|who| who.is_foe() && !cleared.contains(&who.id));
    let bleeding = end.state.roster.recent().filter(|who| who.is_dying());
    Ok(Some(BattleSummary {
        rounds: end.state.clock.max(last_deed + Rounds::ONE) - battle.began,
        foes_left: to_clear.iter().map(|who| who.name.to_string()).collect(),
        foes_staying: staying.map(|who| who.name.to_string()).collect(),
        tallies: tallies.finish(),
        bleeding: bleeding.map(|who| CreatureStatus::new(&end.state, who)).collect(),
    }))
}

/// Something that takes a round, unlike a note or the clearing away of the slain.
fn is_deed(event: &Event) -> bool {
    event.cause().is_some()
}
