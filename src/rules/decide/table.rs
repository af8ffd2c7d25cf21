//! What deciding needs from outside the rules.

use super::{Among, Handles, Result};
use crate::{
    english::{list, quoted},
    rules::{Creature, CreatureId, Definition, Dice, Event, Refusal, Roll, State, Who, command::Targets},
};

pub struct Table<'a> {
    /// Throws a die of so many sides.
    pub die: &'a mut dyn FnMut(u32) -> u32,
    /// Ids that an amended `add` gave out, to be used before any new one.
    pub kept_ids: Vec<CreatureId>,
    pub next_creature: CreatureId,
    pub next_session: u32,
    /// The game master has been warned, and wants it all the same.
    pub confirmed: bool,
    /// The event being amended, whose dice stand.
    pub keeps_dice_of: Option<&'a Event>,
    /// The table's own spells.
    pub spells: &'a [Definition],
    /// What deciding found worth saying.
    pub warnings: Vec<Warning>,
}

/// Something in a command that is allowed, and may not have been meant.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("{} was taken for {taken}, though it could be short for {other}", quoted(typed))]
    OtherInitials { typed: String, taken: String, other: String },
    #[error("{} {} already down", list(names, "and"), if names.len() == 1 { "was" } else { "were" })]
    AlreadyDown { names: Vec<String> },
}

impl Table<'_> {
    pub(super) fn one<'s>(&mut self, state: &'s State, who: &Who) -> Result<&'s Creature> {
        self.look_twice(state, std::slice::from_ref(who));
        state.find_one(who, Among::Living)
    }

    pub(super) fn ids(&mut self, state: &State, named: &[Who]) -> Result<Vec<CreatureId>> {
        self.look_twice(state, named);
        Ok(state.find_all(named, Among::Living)?.into_iter().map(|who| who.id).collect())
    }

    pub(super) fn targets(&mut self, state: &State, targets: &Targets, among: Among) -> Result<Vec<CreatureId>> {
        self.look_twice(state, &targets.named);
        let mut found: Vec<_> = state.find_all(&targets.named, among)?.into_iter().map(|who| who.id).collect();
        let mut spared = Vec::new();
        for who in &targets.except {
            self.look_twice(state, std::slice::from_ref(who));
            let named = state.find_all(std::slice::from_ref(who), Among::Everyone)?;
            // Sparing the dead, whom a wildcard passes over anyway, is harmless.
            if !named.iter().any(|who| found.contains(&who.id) || who.is_dead()) {
                return Err(Refusal::ExceptionIsNoTarget { typed: who.to_string() });
            }
            spared.extend(named.iter().map(|who| who.id));
        }
        found.retain(|id| !spared.contains(id));
        if found.is_empty() { Err(Refusal::NobodyLeft) } else { Ok(found) }
    }

    /// Warns of each word that finds one creature by a part of its name, and is another's initials.
    fn look_twice(&mut self, state: &State, named: &[Who]) {
        for named in named.iter().flat_map(Who::listed) {
            let word = &named.to_string();
            if !word.contains('*')
                && let Ok(&[found]) = state.roster.by_name(&named, Among::Living).as_deref()
                && !named.is_exactly(found.id, &found.name)
                && let Some(other) = Handles::of(state).rival(word, found)
            {
                let warning = Warning::OtherInitials {
                    typed: word.into(),
                    taken: found.name.to_string(),
                    other: other.to_string(),
                };
                if !self.warnings.contains(&warning) {
                    self.warnings.push(warning);
                }
            }
        }
    }

    pub(super) fn new_id(&mut self) -> CreatureId {
        if self.kept_ids.is_empty() {
            let id = self.next_creature;
            self.next_creature = id.next();
            id
        } else {
            self.kept_ids.remove(0)
        }
    }

    pub(super) fn roll(&mut self, dice: &Dice) -> (i32, Option<Roll>) {
        self.roll_or_keep(dice, self.keeps_dice_of.and_then(Event::roll))
    }

    /// Old faces stand whenever the same dice are thrown, so `6d6` can be amended to `6d6/2`.
    pub(super) fn roll_or_keep(&mut self, dice: &Dice, old: Option<&Roll>) -> (i32, Option<Roll>) {
        let sides = dice.sides();
        let same_dice = |old: &&Roll| {
            old.faces.len() == sides.len() && old.dice.parse().is_ok_and(|old: Dice| old.sides() == sides)
        };
        let faces = match old.filter(same_dice) {
            Some(old) => old.faces.clone(),
            None => sides.iter().map(|sides| (self.die)(*sides)).collect(),
        };
        let mut thrown = faces.iter().copied();
        let total = dice.total(|_| thrown.next().unwrap_or(1));
        (total, (!faces.is_empty()).then(|| Roll { dice: dice.to_string().into(), faces }))
    }
}
