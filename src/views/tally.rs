//! Who dealt, took and healed how much.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    ledger::Step,
    rules::{Change, Condition, Creature, CreatureId, Kind},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Tally {
    pub id: CreatureId,
    pub name: String,
    pub kind: Kind,
    pub dealt: i64,
    pub taken: i64,
    pub healing_given: i64,
    /// The fewest hit points that a blow or bleeding left it alive with.
    pub lowest_hp: Option<i32>,
    pub falls: u32,
    pub deaths: u32,
}

#[derive(Debug, Default)]
pub struct Tallies {
    by_creature: BTreeMap<CreatureId, Tally>,
    counts_monsters: bool,
}

impl Tallies {
    pub fn with_monsters() -> Self {
        Self { counts_monsters: true, ..Self::default() }
    }

    pub fn count(&mut self, step: &Step) {
        let actor = step.applied().and_then(|event| step.state.anyone(event.actor()?));
        for effect in &step.outcome.effects {
            let Some(who) = step.state.anyone(effect.creature) else { continue };
            let (points, is_blow) =
                (i64::from(effect.points()), matches!(effect.change, Change::Damaged | Change::Drained));
            if let Some(tally) = actor.and_then(|actor| self.of(actor)) {
                match effect.change {
                    _ if is_blow => tally.dealt -= points,
                    // How much a monster could be healed by would tell its hit points.
                    Change::Healed | Change::Cured if !who.is_monster() || tally.kind == Kind::Monster => {
                        tally.healing_given += points
                    }
                    _ => {}
                }
            }
            let Some(tally) = self.of(who) else { continue };
            tally.taken -= if is_blow { points } else { 0 };
            tally.deaths += u32::from(effect.is_death());
            tally.falls += u32::from(effect.before.hp > 0 && effect.after.hp <= 0);
            if effect.after.hp < effect.before.hp && effect.after.condition != Condition::Dead {
                tally.lowest_hp = Some(tally.lowest_hp.map_or(effect.after.hp, |lowest| lowest.min(effect.after.hp)));
            }
        }
    }

    pub fn finish(self) -> Vec<Tally> {
        self.by_creature.into_values().collect()
    }

    fn of(&mut self, who: &Creature) -> Option<&mut Tally> {
        let Creature { id, kind, .. } = *who;
        let blank = Tally {
            id,
            name: String::new(),
            kind,
            dealt: 0,
            taken: 0,
            healing_given: 0,
            lowest_hp: None,
            falls: 0,
            deaths: 0,
        };
        let tally = (self.counts_monsters || !who.is_monster()).then(|| self.by_creature.entry(id).or_insert(blank))?;
        who.name.as_str().clone_into(&mut tally.name);
        Some(tally)
    }
}
