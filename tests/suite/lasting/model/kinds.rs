//! Kinds of damage.

use std::iter::once;

use super::{Blow, Creature, Rules};

impl Creature {
    /// One of its lists, from its sheet and from each marker.
    pub(super) fn listed(&self, which: usize) -> impl Iterator<Item = &'static str> {
        let lent = self.markers.iter().map(move |borne| borne.marker.lists[which]);
        once(self.lists[which]).chain(lent).flatten().copied()
    }

    /// What the blow comes to, and how much of that burns.
    pub(super) fn work_out(&mut self, blow: &Blow, rules: &Rules) -> (i32, i32) {
        let (mut sum, mut burning) = (0, 0);
        for &(rolled, kind) in &blow.parts {
            let [resistances, immunities, weaknesses] =
                [0, 1, 2].map(|which| self.listed(which).filter(|listed| Some(*listed) == kind).count());
            let resists = resistances > 0 || blow.resisted;
            let mut part = if blow.saved { rules.half(rolled) } else { rolled };
            part /= if resists { 2 } else { 1 };
            part *= if weaknesses > 0 { 2 } else { 1 };
            if self.notes("immunity leaves nothing", immunities > 0 && part > 0) || part == 0 {
                continue;
            }
            sum += part;
            burning += if blow.burns || matches!(kind, Some("fire" | "acid")) { part } else { 0 };
            let is_on_sheet = kind.is_some_and(|kind| self.lists[0].contains(&kind));
            self.notes("a marker lends a defence", resistances > 0 && !is_on_sheet);
            self.notes("a save, then resistance", blow.saved && resists);
            self.notes("resistance, then vulnerability", resists && weaknesses > 0 && rolled % 2 == 1);
            self.notes("two resistances", resistances + usize::from(blow.resisted) > 1);
            self.notes("an untyped part is resisted", resists && kind.is_none());
        }
        (sum, burning)
    }
}
