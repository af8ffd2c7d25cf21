//! What a dispute is about: who fell or died, and in which entry.

use super::{Audience, EffectView, EntryView, Narrator, look_back::look_back};
use crate::{
    error::{Error, Result},
    ledger::{Ledger, Step, Viewpoint},
    rules::{Change, Effect, Seq, Who},
};

/// The entry in which a creature last fell or died.
pub fn last_fall(ledger: &Ledger, named: &Who) -> Result<Seq> {
    let viewpoint = Viewpoint::as_recorded(ledger.head()?);
    let who = ledger.find_anyone(viewpoint, named)?;
    let pick = |_: &Narrator, step: &Step| {
        Ok(step
            .outcome
            .effects
            .iter()
            .any(|effect| effect.creature == who.id && is_fall(effect))
            .then_some(step.entry.seq))
    };
    look_back(ledger, viewpoint, Seq::ZERO, Audience::Master, pick, |found| !found.is_empty())?.pop().ok_or_else(|| {
        Error::refused(format!("{} has never fallen", who.name)).try_this("give the entry's number, which `log` shows")
    })
}

fn is_fall(effect: &Effect) -> bool {
    effect.is_death() || (effect.before.condition.can_act() && !effect.after.condition.can_act())
}

impl EntryView {
    /// The gravest thing that befell anybody, where the entry's own words would not tell it: "Rowan dies of venom".
    pub fn title(&self) -> String {
        let gravity = |view: &&EffectView| (view.effect.is_death(), view.changes_condition(), !view.is_foe);
        match self.effects.iter().rev().filter(|view| !view.change.is_side_effect()).max_by_key(gravity) {
            Some(view) if view.effect.is_death() && view.change == Change::Bled => {
                format!("{} bleeds to death", view.name)
            }
            Some(view @ EffectView { name, marker: Some(marker), .. }) if view.effect.is_death() => {
                format!("{name} dies of {marker}")
            }
            Some(view) if view.change.is_timed() || is_fall(&view.effect) => format!("{} {}", view.name, view.text),
            _ => self.text.clone(),
        }
    }
}
