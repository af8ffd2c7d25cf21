//! Fifth edition's deeds, aimed at the edges of its rules.

use rand::RngExt;

use super::Referee;
use crate::lasting::{
    deeds::{Act, Blow, Deed, Dose, Marker},
    model::{Creature, Fate, HOUR, World},
};

impl Referee {
    pub(super) fn deed_at_zero(&mut self, who: usize, world: &World) -> Deed {
        let who = world.creatures.iter().position(Creature::is_saving).filter(|_| self.one_in(2)).unwrap_or(who);
        let (target, hour) = (&world.creatures[who], world.rules.rounds(HOUR));
        let act = match self.dice.random_range(0..32) {
            0..18 if target.is_saving() => Act::DeathSave {
                die: self.pick(&[1, 2, 9, 9, 10, 10, 11, 19, 19, 20]),
                bonus: self.pick(&[0, 0, 1, -1]),
            },
            9..16 if target.hp == 1 => return Deed::Pass(self.pick(&[hour - 1, hour])),
            0..3 => return Deed::Pass(self.pick(&[1, 1, 2, hour - 1, hour, 3 * hour])),
            3 => return self.fight_deed(who, world),
            4 => Act::Mark(Marker { name: "concentrating", ..Marker::default() }),
            5 if self.one_in(2) => Act::Mark(Marker { name: "incapacitated", length: Some(2), ..Marker::default() }),
            5 => Act::Mark(Marker { name: "regenerating", dose: Some(Dose::Heal(2)), ..Marker::default() }),
            6 if who > 0 && self.one_in(2) => Act::Side { is_ally: self.one_in(2) },
            6 => Act::AtZero(Fate::Dying),
            7 => Act::Restore,
            8 => Act::DeathSave { die: 10, bonus: 0 },
            18 | 19 => Act::Aid,
            20..23 => Act::Temp { amount: self.pick(&[3, 9]), rounds: 9 * hour },
            _ => Act::Damage(self.telling_blow(target)),
        };
        Deed::To(who, act)
    }

    fn telling_blow(&mut self, target: &Creature) -> Blow {
        let (fells, max) = (target.hp + target.temp, target.max);
        let amount = self.pick(&[2, 3, fells, fells, fells + 1, fells + 2, fells + max - 1, fells + max]).max(1);
        let kind = self.pick(&[None, None, None, Some("fire")]);
        let sort = self.dice.random_range(0..10);
        let (subdues, spares, withers) = (sort < 2, sort == 2, sort == 3);
        Blow { parts: vec![(amount, kind)], crit: self.one_in(3), subdues, spares, withers, ..Blow::default() }
    }

    pub(super) fn resting_deed(&mut self, who: usize, world: &World) -> Deed {
        let (hour, long) = (world.rules.rounds(HOUR), world.rules.long_rest());
        let target = &world.creatures[who];
        let act = match self.dice.random_range(0..32) {
            0..7 => return Deed::Rest(self.pick(&[1, hour - 1, hour, 3 * hour, long / 2, long / 2, long - hour - 1])),
            7..10 => return Deed::Pass(self.pick(&[1, 3, hour / 2, hour / 2, hour - 1])),
            10 | 11 => return Deed::ShortRest,
            12 | 13 => return Deed::LongRest(0),
            14..20 => {
                let dice = self.pick(&[1, 1, 2, 5]);
                Act::Spend { dice, total: dice * self.pick(&[1, 2, 6]) }
            }
            20 => Act::Temp { amount: 3, rounds: 4 * long },
            21 => Act::Stir,
            22 => return self.deed_at_zero(who, world),
            23 => Act::Unmark(target.marker_names().next().unwrap_or("ring")),
            _ if target.hp < 6 => Act::Heal(7),
            _ => {
                let parts = vec![(self.dice.random_range(1..8), None)];
                Act::Damage(Blow { parts, withers: self.one_in(5), ..Blow::default() })
            }
        };
        Deed::To(who, act)
    }
}
