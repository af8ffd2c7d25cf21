//! What deciding needs from outside the rules.

use crate::rules::{CreatureId, Dice, Event, Roll};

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
}

impl Table<'_> {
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
