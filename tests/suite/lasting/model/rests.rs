//! Fifth edition's Hit Dice and rests.

use super::{Creature, DAY, HOUR, Pace, Rules, Stage, WEEK};

#[derive(Clone, Default)]
pub struct Rests {
    pub dice_spent: i32,
    pub had_short: bool,
    last_long: Option<u64>,
    night: Night,
}

/// A long rest in the making.
#[derive(Clone, Default)]
struct Night {
    count: u64,
    without_rest: u64,
    streaks_ended: u64,
}

impl Rests {
    pub fn end_streak(&mut self) {
        self.night.streaks_ended += u64::from(self.night.count > 0);
    }

    /// How much more the count needs.
    fn lacks(&self, rules: &Rules) -> u64 {
        let Night { count, streaks_ended, .. } = self.night;
        match rules.long_rest_break {
            _ if streaks_ended == 0 => rules.long_rest().saturating_sub(count),
            "any" => rules.long_rest(),
            "resume" => (rules.long_rest() + rules.rounds(streaks_ended * HOUR)).saturating_sub(count),
            _ => rules.long_rest().saturating_sub(count),
        }
    }

    fn earliest(&self, rules: &Rules) -> u64 {
        self.last_long.map_or(0, |last| last + rules.rounds(DAY))
    }
}

impl Creature {
    pub(super) fn may_spend(&self, dice: i32) -> bool {
        self.stage == Stage::Up && self.rests.had_short && self.rests.dice_spent + dice <= self.level
    }

    pub(super) fn spend(&mut self, dice: i32, total: i32, rules: &Rules) {
        let rolled = total + dice * self.con.map_or(0, |score| (score - 10).div_euclid(2));
        let (least, before) = (dice * rules.get("hit-die-least").parse::<i32>().unwrap(), self.hp);
        self.rests.dice_spent += dice;
        self.heal_naturally(rolled.max(least), rules);
        self.notes(if rolled < least { "Hit Dice heal their least" } else { "Hit Dice heal" }, self.hp > before);
    }

    pub(super) fn lose_count(&mut self, situation: &'static str) {
        self.notes(situation, self.rests.night.count > 0);
        self.rests.night = Night::default();
    }

    /// Whether this round adds to the count.
    pub(super) fn count_toward_long_rest(&mut self, pace: Pace, rules: &Rules) -> bool {
        if self.rests.night.streaks_ended > 0 && rules.long_rest_break == "any" {
            self.lose_count("any break empties the count");
        }
        let (counts, night) = (pace == Pace::Resting && self.hp > 0, &mut self.rests.night);
        if counts {
            night.count += 1;
        } else if pace == Pace::Active && night.count > 0 {
            night.without_rest += 1;
            if night.without_rest == rules.rounds(HOUR) {
                self.lose_count("an hour empties the count");
            }
        }
        counts
    }

    pub(super) fn end_round_of_rest(&mut self, counts: bool, rules: &Rules) {
        self.rests.had_short = self.streak >= rules.short_rest();
        if !counts || self.rests.night.count < rules.long_rest() || self.rests.lacks(rules) > 0 {
            return;
        }
        let Night { count, without_rest, streaks_ended } = self.rests.night;
        if self.now >= self.rests.earliest(rules) {
            let shows = self.hp < self.max;
            self.notes("a long rest comes too soon", shows && streaks_ended == 0 && count > rules.long_rest());
            self.notes("a long rest outlasts a pause", shows && without_rest > 0);
            self.notes("a long rest needs hours more", shows && streaks_ended > 0 && rules.long_rest_break == "resume");
            self.notes("a gritty long rest", shows && count >= rules.rounds(WEEK));
            self.complete_long_rest("a counted long rest", rules);
        }
    }

    /// How long it must rest to complete a long rest, if no marker interferes.
    pub(super) fn wait_for_long_rest(&self, rules: &Rules) -> Option<u64> {
        let counted = match self.stage {
            Stage::Up | Stage::KnockedOut { .. } => self.rests.lacks(rules).max(1),
            Stage::Stable { until } => until - self.now + rules.long_rest(),
            _ => return None,
        };
        Some(counted.max(self.rests.earliest(rules).saturating_sub(self.now)))
    }

    pub(super) fn complete_long_rest(&mut self, situation: &'static str, rules: &Rules) {
        let back = if rules.get("hit-dice-back") == "half" { (self.level / 2).max(1) } else { self.level };
        self.notes(situation, self.hp < self.max);
        self.notes("a long rest gives some of the dice back", self.rests.dice_spent > back);
        self.notes("a long rest gives the maximum back", self.withered > 0);
        self.notes("a long rest ends temporary points", self.temp > 0);
        self.temp = 0;
        self.unwither();
        if !self.notes("a long rest heals nothing", self.hp < self.max && rules.get("long-rest-heals") == "nothing") {
            self.heal_naturally(self.max - self.hp, rules);
        }
        self.rests.dice_spent = (self.rests.dice_spent - back).max(0);
        (self.rests.night, self.rests.last_long) = (Night::default(), Some(self.now));
    }
}
