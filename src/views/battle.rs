//! A fight, summed up.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{CreatureStatus, Tallies, Tally, wording::gathered};
use crate::{
    english::{count, grouped},
    error::Result,
    ledger::{Ledger, Recorded, Variant, Viewpoint},
    rules::{Change, Creature, CreatureId, Event, Offer, Rounds},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct BattleSummary {
    /// The round in which it ended counts only if something was done in it.
    pub rounds: Rounds,
    pub tallies: Vec<Tally>,
    /// For the foes that ended it down or dead.
    pub xp: i64,
    /// Those of them for whom no figure was given.
    pub without_xp: Vec<String>,
    /// The levels lost in it, and not restored.
    pub drained: Vec<Drained>,
    pub bleeding: Vec<CreatureStatus>,
    /// The family's word for those in `bleeding`.
    #[serde(skip)]
    pub plight: &'static str,
    /// The foes still on the roster whom `dismiss @foes` would clear.
    pub foes_left: Vec<String>,
    /// Its prisoners, and the recalled who sat it out. Those of earlier fights were listed then.
    pub foes_staying: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Drained {
    pub name: String,
    pub levels: i32,
}

impl BattleSummary {
    /// The experience won and the levels lost, a sentence for each. A table that gives no XP hears nothing of it.
    pub fn reckoning(&self) -> Vec<String> {
        let others = gathered(self.without_xp.iter().cloned());
        let besides = if others.is_empty() { others } else { format!(", and no figure was given for {others}") };
        let xp = (self.xp > 0)
            .then(|| format!("The fallen foes are worth {} XP{besides}.", grouped(self.xp.unsigned_abs())));
        let drained =
            self.drained.iter().map(|who| format!("{} was drained of {}.", who.name, count(who.levels, "level")));
        xp.into_iter().chain(drained).collect()
    }
}

/// The battle that `end` has just ended.
pub(super) fn summary(ledger: &Ledger, end: &Recorded) -> Result<Option<BattleSummary>> {
    let Some(Event::BattleEnded(ended)) = end.entry.record.event() else { return Ok(None) };
    let viewpoint = Viewpoint::as_recorded(end.entry.seq);
    let Some(battle) = ledger.state(viewpoint.upto(end.entry.seq.back(1)))?.battle else { return Ok(None) };
    let mut replay = ledger.replay(ledger.entry(battle.entry)?.reach().back(1), viewpoint, &Variant::default())?;
    let (mut tallies, mut last_deed) = (Tallies::with_monsters(), battle.began);
    // Each as last seen, since the slain may be cleared away before the end.
    let (mut met, mut drained) = (BTreeMap::<CreatureId, Creature>::new(), BTreeMap::new());
    while let Some(step) = replay.advance()? {
        if step.state.battle.as_ref() == Some(&battle) {
            tallies.count(&step);
            let edited =
                step.applied().filter(|event| matches!(event, Event::Edited(_))).map_or(&[][..], Event::targets);
            let touched = step.outcome.effects.iter().map(|effect| &effect.creature).chain(edited);
            let touched = touched.filter_map(|id| step.state.anyone(*id)).filter(|who| who.is_in_play());
            met.extend(touched.map(|who| (who.id, who.clone())));
            for effect in &step.outcome.effects {
                match effect.change {
                    Change::Drained => *drained.entry(effect.creature).or_insert(0) += 1,
                    Change::Restored => *drained.entry(effect.creature).or_insert(0) -= 1,
                    _ => {}
                }
            }
            if step.applied().is_some_and(is_deed) {
                last_deed = step.began;
            }
        }
    }
    let to_clear: Vec<_> = end.state.foes_to_clear().collect();
    let cleared: HashSet<_> = to_clear.iter().map(|who| who.id).collect();
    let staying = end.state.roster.those(ended.kept.iter().chain(&ended.sat_out).copied());
    let staying = staying.into_iter().filter(|who| who.is_foe() && !cleared.contains(&who.id));
    let bleeding = end.state.roster.recent().filter(|who| who.is_dying());
    let fallen = met.values().filter(|who| who.is_foe() && !who.condition(&end.state.rules).can_act());
    let drained = drained.into_iter().filter(|(_, levels)| *levels > 0);
    Ok(Some(BattleSummary {
        xp: fallen.clone().filter_map(|who| who.xp).map(i64::from).sum(),
        without_xp: fallen.filter(|who| who.xp.is_none()).map(|who| who.name.to_string()).collect(),
        drained: drained
            .filter_map(|(id, levels)| Some(Drained { name: met.get(&id)?.name.to_string(), levels }))
            .collect(),
        rounds: end.state.clock.max(last_deed + Rounds::ONE) - battle.began,
        foes_left: to_clear.iter().map(|who| who.name.to_string()).collect(),
        foes_staying: staying.map(|who| who.name.to_string()).collect(),
        plight: if end.state.rules.family.offers(Offer::DeathSaves) { "dying" } else { "bleeding" },
        tallies: tallies.finish(),
        bleeding: bleeding.map(|who| CreatureStatus::new(&end.state, who)).collect(),
    }))
}

/// Something that takes a round, unlike a note or the clearing away of the slain.
fn is_deed(event: &Event) -> bool {
    event.cause().is_some()
}
