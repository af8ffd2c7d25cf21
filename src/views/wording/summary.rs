//! An entry's effects on one creature, told as one.

use super::deed::{consequence, recurring};
use crate::{
    english::list,
    rules::{Change, Clause},
    views::EffectView,
};

#[derive(Debug, Clone)]
pub struct Summary<'a> {
    pub first: &'a EffectView,
    pub last: &'a EffectView,
    /// What befell the creature, worded to follow its name.
    pub deeds: String,
    /// Those of the deeds that only came along with the first.
    pub asides: Vec<&'a str>,
    pub consequence: Option<&'static str>,
    /// It had dropped, and is up again.
    pub rises: bool,
    pub movement: Option<(i32, i32)>,
}

impl<'a> Summary<'a> {
    /// `effects` are one creature's, in order.
    pub(in crate::views) fn new(effects: &[&'a EffectView]) -> Option<Self> {
        // Folding leaves a scar after the run of bleeding that it fell in the middle of.
        let effects: Vec<_> = effects.iter().copied().filter(|view| view.change != Change::ScarDue).collect();
        let (first, last) = (*effects.first()?, *effects.last()?);
        let mut deeds = Vec::new();
        for (index, view) in effects.iter().enumerate() {
            let alike = |other: &&&EffectView| (other.change, &other.marker) == (view.change, &view.marker);
            if effects[..index].iter().any(|other| alike(&other)) {
                continue;
            }
            let mut total = view.effect.clone();
            for later in effects[index + 1..].iter().filter(alike) {
                total.after.hp += later.effect.points();
                total.times += later.times;
                total.add_working(&later.effect);
            }
            deeds.push(recurring(&total, view).unwrap_or_else(|| view.deed.clone()));
        }
        let turning_point = effects.iter().rfind(|view| view.changes_condition());
        let hp = first.before.zip(last.after).map(|(before, after)| (before.hp, after.hp));
        Some(Self {
            first,
            last,
            deeds: list(deeds, "and"),
            asides: effects[1..]
                .iter()
                .filter(|view| view.change.is_side_effect())
                .map(|view| view.deed.as_str())
                .collect(),
            consequence: turning_point.and_then(|view| consequence(&view.effect)),
            rises: turning_point
                .is_some_and(|view| view.effect.clause == Clause::ZeroDrops && view.condition.can_act()),
            movement: hp.filter(|_| effects.iter().any(|view| view.movement().is_some())),
        })
    }

    /// "Aldric takes 23 from Ogre (20 → -3) and falls, dying".
    pub fn sentence(&self) -> String {
        let movement = self.movement.map(|(before, after)| format!(" ({before} → {after})")).unwrap_or_default();
        let comma = if self.deeds.contains(" and ") { "," } else { "" };
        let consequence = self.consequence.map(|consequence| format!("{comma} and {consequence}")).unwrap_or_default();
        [&self.first.name, " ", &self.deeds, &movement, &consequence].concat()
    }
}
