//! Fifth edition at 0, and what withers, regenerates and concentrates.

use super::{Blow, Creature, Dose, Family, Fate, HOUR, Rules, Stage};

impl Creature {
    pub fn is_saving(&self) -> bool {
        matches!(self.stage, Stage::Saving { .. })
    }

    pub(super) fn tallies(&self) -> (u8, u8) {
        if let Stage::Saving { successes, failures } = self.stage { (successes, failures) } else { (0, 0) }
    }

    /// `lost` is what temporary points left of it.
    pub(super) fn take_blow(&mut self, blow: &Blow, lost: i32, rules: &Rules) {
        let (was_up, beyond) = (self.hp > 0, lost - self.hp);
        self.hp = (self.hp - lost).max(0);
        if self.hp > 0 {
            return;
        }
        if self.notes("a blow spares", was_up && blow.spares) {
            self.hp = 1;
        } else if self.notes("a knock-out to 1", was_up && blow.subdues && rules.get("knock-out") == "one-hp") {
            (self.hp, self.stage) = (1, Stage::KnockedOut { until: self.now + rules.short_rest() });
        } else if lost == 0 {
            let fails = self.stage != Stage::Dropped && rules.get("absorbed-at-zero") == "failure";
            self.notes("an absorbed blow does nothing", self.is_saving() && !fails);
            if self.notes("an absorbed blow fails", fails) {
                self.hit_while_down(blow, rules);
            }
        } else if self.fate == Fate::Drops {
            self.stage = Stage::Dropped;
        } else if self.notes("a knock-out to 0", was_up && blow.subdues) {
            self.become_stable(rules);
        } else if self.notes("a monster dies at 0", self.dies_at_zero(rules)) {
            self.die();
        } else if beyond >= self.max {
            self.notes(if was_up { "a blow is just massive" } else { "a massive blow at 0" }, beyond == self.max);
            self.die();
        } else if was_up {
            self.notes("a blow is just short of massive", beyond == self.max - 1);
            self.tally(0, 0, rules);
        } else {
            self.hit_while_down(blow, rules);
        }
    }

    fn hit_while_down(&mut self, blow: &Blow, rules: &Rules) {
        self.notes("the stable are dying again", matches!(self.stage, Stage::Stable { .. }));
        let failures = if self.notes("a critical hit at 0", blow.crit) { 2 } else { 1 };
        self.tally(0, failures, rules);
    }

    pub(super) fn save(&mut self, die: i32, bonus: i32, rules: &Rules) {
        if self.notes("a save of 20", die == 20) {
            self.gain(1, rules);
        } else if self.notes("a save of 1", die == 1) {
            self.tally(0, 2, rules);
        } else {
            let succeeds = die + bonus >= 10;
            self.notes("the bonus decides a save", succeeds != (die >= 10));
            self.tally(u8::from(succeeds), u8::from(!succeeds), rules);
        }
    }

    /// Makes it dying, with so many more of each.
    fn tally(&mut self, successes: u8, failures: u8, rules: &Rules) {
        let (successes, failures) = (self.tallies().0 + successes, self.tallies().1 + failures);
        self.stage = Stage::Saving { successes, failures };
        if self.notes("three failures", failures >= 3) {
            self.die();
        } else if self.notes("three successes", successes == 3) || self.blocks("bleeding") {
            self.become_stable(rules);
        }
    }

    pub(super) fn be_aided(&mut self, rules: &Rules) {
        if self.notes("aid stabilises", self.is_saving()) {
            self.become_stable(rules);
        } else {
            self.stage = Stage::Up;
        }
    }

    pub(super) fn stop_saving(&mut self, rules: &Rules) {
        if self.is_saving() {
            self.become_stable(rules);
        }
    }

    pub(super) fn become_stable(&mut self, rules: &Rules) {
        let hours = self.roll(rules.get("stable-hours"), rules);
        self.stage = Stage::Stable { until: self.now + rules.rounds(hours * HOUR) };
    }

    pub(super) fn wither(&mut self, amount: i32) {
        let loss = amount.min(self.max);
        (self.max, self.withered) = (self.max - loss, self.withered + loss);
        self.move_to(self.hp);
        if self.notes("withering kills", self.max == 0 && !self.is_dead()) {
            self.die();
        }
    }

    pub(super) fn unwither(&mut self) {
        self.max += std::mem::take(&mut self.withered);
    }

    pub(super) fn scorch(&mut self, burning: i32) {
        for borne in self.markers.iter_mut().filter(|borne| borne.marker.name == "regenerating") {
            borne.skips |= burning > 0 && matches!(borne.marker.dose, Some(Dose::Heal(_)));
        }
    }

    pub(super) fn skip_regeneration(&mut self) {
        self.notes("regeneration skips", self.hp > 0);
        if self.notes("a skip at 0 kills", self.hp == 0) {
            self.die();
        }
    }

    /// What follows from how it stands, however it came to that.
    pub(super) fn settle(&mut self, rules: &Rules) {
        if rules.family != Family::Fifth {
            return;
        }
        if self.hp == 0 {
            self.lose_count("a fall empties the count");
        }
        if let Some(place) = self.markers.iter().position(|borne| borne.marker.name == "concentrating")
            && self.notes("concentration ends", !self.can_act(rules))
        {
            self.markers.remove(place);
        }
    }

    /// `counts` says whether the round counted toward a long rest.
    pub(super) fn fifth_timers(&mut self, counts: bool, rules: &Rules) {
        let stage = self.stage;
        match stage {
            Stage::Stable { until } if self.notes("the stable come to", until == self.now) => self.gain(1, rules),
            Stage::KnockedOut { until } if self.notes("the knocked out come to", until == self.now) => {
                self.stage = Stage::Up;
            }
            _ => {}
        }
        self.end_round_of_rest(counts, rules);
    }
}
