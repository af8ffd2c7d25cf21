//! Who dealt, took and healed how much.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::Scene;
use crate::{
    ledger::Step,
    rules::{Change, Condition, Creature, CreatureId, Effect, Event, Kind},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Tally {
    pub id: CreatureId,
    pub name: String,
    pub kind: Kind,
    /// The points that its blows dealt to the other side.
    pub dealt: i64,
    /// The points that it took from anyone's blows.
    pub taken: i64,
    /// The points that it healed on its own side.
    pub healing_given: i64,
    /// The fewest hit points that a blow or bleeding left it with, and that it lived through.
    pub lowest_hp: Option<i32>,
    pub falls: u32,
    pub deaths: u32,
    #[serde(skip)]
    pub is_foe: bool,
    #[serde(skip)]
    pub is_dead: bool,
    /// `lowest_hp` as it stood before the present fall, which is no close call if it ends in death.
    #[serde(skip)]
    survived: Option<i32>,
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
        let effects = step.outcome.effects.iter().map(|effect| (effect, effect.points()));
        self.count_effects(step, step.applied().and_then(Event::actor), effects);
    }

    /// Counts only the figures that the audience is told.
    pub fn count_as_told(&mut self, step: &Step, scene: &Scene) {
        // A blow to a foe counts as it was rolled, whatever the foe's defences left of it.
        let told = scene.entry.effects.iter().filter_map(|view| {
            Some((&view.effect, if view.after.is_some() { view.effect.points() } else { view.change_in_hp()? }))
        });
        let actor = step.applied().and_then(Event::actor).filter(|_| scene.entry.actor.is_some());
        self.count_effects(step, actor, told);
    }

    pub fn finish(self) -> Vec<Tally> {
        self.by_creature.into_values().collect()
    }

    fn count_effects<'a>(
        &mut self,
        step: &Step,
        actor: Option<CreatureId>,
        effects: impl IntoIterator<Item = (&'a Effect, i32)>,
    ) {
        // Whoever was there has a line, if only of noughts.
        for who in step.state.roster.party().filter(|who| !who.is_dead()) {
            self.of(who);
        }
        let actor = actor.and_then(|id| step.state.anyone(id));
        for (effect, points) in effects {
            let Some(who) = step.state.anyone(effect.creature) else { continue };
            if let Some(tally) = actor.and_then(|actor| self.of(actor)) {
                tally.credit(effect, points, who);
            }
            if let Some(tally) = self.of(who) {
                tally.suffer(effect);
            }
        }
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
            is_foe: false,
            is_dead: false,
            survived: None,
        };
        let tally = (self.counts_monsters || !who.is_foe()).then(|| self.by_creature.entry(id).or_insert(blank))?;
        who.name.as_str().clone_into(&mut tally.name);
        (tally.is_foe, tally.is_dead) = (who.is_foe(), who.is_dead());
        Some(tally)
    }
}

impl Tally {
    fn credit(&mut self, effect: &Effect, points: i32, target: &Creature) {
        let (points, is_friend) = (i64::from(points), target.is_foe() == self.is_foe);
        if effect.change == Change::Damaged && !is_friend {
            self.dealt -= points;
        } else if matches!(effect.change, Change::Healed | Change::Cured) && is_friend {
            self.healing_given += points;
        }
    }

    fn suffer(&mut self, effect: &Effect) {
        let Effect { before, after, change, .. } = *effect;
        if change.is_damage() {
            self.taken -= i64::from(effect.points());
        }
        if (change.is_damage() || change == Change::Bled) && after.hp < before.hp {
            self.lowest_hp = Some(self.lowest_hp.map_or(after.hp, |lowest| lowest.min(after.hp)));
        }
        if after.condition == Condition::Dead {
            self.lowest_hp = self.survived;
        } else if after.condition != Condition::Dying {
            self.survived = self.lowest_hp;
        }
        self.deaths += u32::from(effect.is_death());
        self.falls += u32::from(before.hp > 0 && after.hp <= 0);
    }
}
