//! Typed blows, defences, initiative and markers that count turns.

use rand::{RngExt, seq::SliceRandom};

use super::Referee;
use crate::lasting::{
    deeds::{Act, Blow, Deed, Dose, Marker, Moment},
    model::{Reached, World},
};

/// Few, so that blows often meet defences.
const KINDS: &[Option<&str>] = &[None, Some("fire"), Some("fire"), Some("acid"), Some("cold"), Some("slashing")];
const LISTS: &[&[&str]] = &[&[], &["fire"], &["cold"], &["fire", "slashing"], &["acid", "cold", "fire"]];

impl Referee {
    pub(super) fn fight_deed(&mut self, who: usize, world: &World) -> Deed {
        match self.dice.random_range(0..32) {
            0..10 if world.has_order() => Deed::Turn(Reached::default()),
            0..3 | 10 | 11 => Deed::Initiative(self.places()),
            12 if self.one_in(3) => Deed::Initiative(Vec::new()),
            12 | 13 => Deed::Battle { starts: !world.is_in_battle },
            14 | 15 => Deed::Pass(self.pick(&[1, 1, 2, 3])),
            16..19 => Deed::To(who, Act::List(self.pick(&[0, 0, 1, 2]), self.pick(LISTS))),
            19..25 => Deed::To(who, Act::Mark(self.fight_marker(who))),
            25 => Deed::To(who, Act::Heal(9)),
            _ => Deed::To(who, Act::Damage(self.typed_blow())),
        }
    }

    fn places(&mut self) -> Vec<(Vec<usize>, i32)> {
        let mut all = [0, 1, 2];
        all.shuffle(&mut self.dice);
        let [a, b, c] = all;
        let shapes: [&[&[usize]]; 4] = [&[&[a]], &[&[a], &[b], &[c]], &[&[a, b], &[c]], &[&[a, b, c], &[b]]];
        self.pick(&shapes).iter().map(|side| (side.to_vec(), self.dice.random_range(-1..4))).collect()
    }

    fn typed_blow(&mut self) -> Blow {
        let parts = (0..self.pick(&[1, 2, 3])).map(|_| (self.dice.random_range(1..12), self.pick(KINDS))).collect();
        let [saved, resisted, burns, subdues] = [3, 4, 12, 8].map(|odds| self.one_in(odds));
        Blow { parts, saved, resisted, burns, subdues, ..Blow::default() }
    }

    fn fight_marker(&mut self, bearer: usize) -> Marker {
        let mut marker = self.marker();
        if let Some(Dose::Damage { kind, .. }) = &mut marker.dose {
            *kind = self.pick(KINDS);
        }
        if self.one_in(3) {
            marker.lists[self.pick(&[0, 0, 1, 2])] = self.pick(LISTS);
        }
        if (marker.dose.is_some() || marker.length.is_some()) && !self.one_in(4) {
            marker.moment = Some((self.pick(&[Moment::Start, Moment::End]), self.pick(&[bearer, bearer, 0, 1, 2])));
        }
        marker
    }
}
