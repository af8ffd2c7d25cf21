//! What a day of rest heals under the classic rules.

use super::{Creature, Rules};

impl Creature {
    /// `day` counts from 1.
    pub(super) fn heal_for_day(&mut self, day: u64, rules: &Rules) {
        if self.hp == self.max || self.blocks("rest") || self.is_dead() {
            return;
        }
        if self.notes("four weeks heal everything", day >= 28 && rules.get("four-weeks") == "yes") {
            return self.gain(self.max - self.hp, rules);
        }
        let modifier = match self.con {
            Some(..=3) => -2,
            Some(4..=6) => -1,
            Some(15) => 1,
            Some(16..) => 2,
            _ => 0,
        };
        // The dice are rolled for a lost day too.
        let amount = match rules.get("daily-healing") {
            "level" => self.level,
            dice => self.roll(dice, rules) as i32,
        };
        let (is_poor, is_good) = ((day as i32 - 1) % 7 < -modifier, day >= 8 && modifier > 0);
        if self.notes("a poor Constitution costs a day", is_poor && rules.get("con-penalty") == "weekly") {
            return;
        }
        let adds = self.notes("a good Constitution adds", is_good && rules.get("con-bonus") == "daily");
        self.gain(amount + if adds { modifier } else { 0 }, rules);
        self.notes("a poor Constitution costs nothing", is_poor);
        self.notes("a good Constitution adds nothing", is_good && !adds);
        self.notes("the 28th day is like any other", day == 28 && self.hp < self.max);
        self.notes("a day heals by dice", rules.get("daily-healing").contains('d'));
        self.notes("a day of short rounds heals", rules.preset == "bx");
    }
}
