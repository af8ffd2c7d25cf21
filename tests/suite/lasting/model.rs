//! The manual played out one round at a time. It is written from that text, and shares nothing with the reducer.
//!
//! It has no bed rest, death's door, classic aid or dice in markers, and knows only the settings in `Rules`.

mod daily;
mod dice;
mod fifth;
mod figures;
mod kinds;
mod order;
mod rests;
mod rules;
mod world;

use std::collections::BTreeSet;

use hpledger::Condition;

use self::{order::Beat, rests::Rests};
pub use self::{
    order::Reached,
    rules::{Family, Rules},
    world::World,
};
use super::deeds::{Act, Blow, Dose, Lists, Marker, Moment};

// In minutes, which are the rounds of the Cyllian rules.
pub const TURN: u64 = 10;
pub const HOUR: u64 = 6 * TURN;
pub const DAY: u64 = 24 * HOUR;
const WEEK: u64 = 7 * DAY;
const MONTH: u64 = 8 * DAY;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Usual,
    Dies,
    Drops,
    Dying,
}

/// How a round is spent.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Active,
    Resting,
    NamedRest,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Up,
    Dying {
        fell_this_round: bool,
    },
    /// At 0 or less under the usual rule, and not bleeding.
    Down,
    Dropped,
    Coma {
        until: u64,
        convalesces: bool,
    },
    Convalescent {
        since: u64,
        rest: u64,
    },
    /// Dying, in fifth edition.
    Saving {
        successes: u8,
        failures: u8,
    },
    Stable {
        until: u64,
    },
    KnockedOut {
        until: u64,
    },
    Dead,
}

#[derive(Clone, Default)]
struct Borne {
    marker: Marker,
    left: Option<u64>,
    count: u64,
    blows: u32,
    /// The latest round in which it counted, from 1.
    counted_in: u64,
    /// It was placed in the turn that it counts, which is still under way.
    sits_out: bool,
    has_to_act: bool,
    skips: bool,
}

/// Rounds counted toward each kind of Cyllian healing, and the loss that a short rest halves.
#[derive(Clone, Default)]
struct Recovery {
    night: u64,
    unhurt: u64,
    mending: u64,
    battle_loss: i32,
}

#[derive(Clone)]
pub struct Creature {
    pub max: i32,
    pub level: i32,
    /// A monster has none of its own.
    pub vitality: Option<i32>,
    pub fate: Fate,
    pub is_ally: bool,
    pub con: Option<i32>,
    pub hp: i32,
    /// The situations that it has been in, by which a test knows what it has put to the proof.
    pub seen: BTreeSet<&'static str>,
    id: u64,
    rolls: u64,
    lists: Lists,
    withered: i32,
    rests: Rests,
    stage: Stage,
    now: u64,
    streak: u64,
    pub temp: i32,
    temp_until: u64,
    burns: i32,
    subdual: i32,
    fading: u64,
    markers: Vec<Borne>,
    recovery: Recovery,
}

impl Creature {
    pub fn new(id: u64, max: i32, level: i32, vitality: Option<i32>, fate: Fate) -> Self {
        Self {
            max,
            level,
            vitality,
            fate,
            is_ally: false,
            con: None,
            hp: max,
            seen: BTreeSet::new(),
            id,
            rolls: 0,
            lists: Lists::default(),
            withered: 0,
            rests: Rests::default(),
            stage: Stage::Up,
            now: 0,
            streak: 0,
            temp: 0,
            temp_until: 0,
            burns: 0,
            subdual: 0,
            fading: 0,
            markers: Vec::new(),
            recovery: Recovery::default(),
        }
    }

    pub fn arrive_convalescent(&mut self, hp: i32, rest: u64) {
        (self.hp, self.stage) = (hp, Stage::Convalescent { since: 0, rest });
    }

    pub fn rest_needed(&self) -> Option<u64> {
        if let Stage::Convalescent { rest, .. } = self.stage { Some(rest) } else { None }
    }

    /// As `add --regenerates` does.
    pub fn regenerate(&mut self, amount: i32, rules: &Rules) {
        let marker = Marker { name: "regenerating", dose: Some(Dose::Heal(amount)), ..Marker::default() };
        self.fate = Fate::Drops;
        self.bear(&match rules.family {
            Family::Fifth => Marker { moment: Some((Moment::Start, self.id as usize - 1)), ..marker },
            _ => Marker { after: Some(3), ..marker },
        });
    }

    /// Passes on whether it `holds`, and remembers the situation if so.
    fn notes(&mut self, situation: &'static str, holds: bool) -> bool {
        if holds {
            self.seen.insert(situation);
        }
        holds
    }

    fn is_of_the_party(&self) -> bool {
        self.vitality.is_some() || self.is_ally
    }

    fn dies_at_zero(&self, rules: &Rules) -> bool {
        match (self.fate, rules.monsters_at_zero) {
            (Fate::Usual, "dead") => self.vitality.is_none(),
            (Fate::Usual, "foes-dead") => !self.is_of_the_party(),
            (fate, _) => fate == Fate::Dies,
        }
    }

    pub fn is_dead(&self) -> bool {
        self.stage == Stage::Dead
    }

    pub fn marker_names(&self) -> impl Iterator<Item = &'static str> {
        self.markers.iter().map(|borne| borne.marker.name)
    }

    fn blocks(&self, what: &'static str) -> bool {
        self.markers.iter().any(|borne| borne.marker.blocks.contains(&what))
    }

    fn vitality(&self) -> i32 {
        self.vitality.unwrap_or(self.max)
    }

    fn is_wounded(&self) -> bool {
        self.hp < self.max && self.hp <= self.vitality()
    }

    fn death_line(&self, rules: &Rules) -> i32 {
        match rules.family {
            Family::Classic => rules.death_at,
            Family::Fifth => -1,
            Family::Cyllian => -(1 + self.level / 2) - 1,
        }
    }

    fn condition(&self, rules: &Rules) -> Condition {
        let is_cyllian = rules.family == Family::Cyllian;
        match self.stage {
            Stage::Up if self.subdual >= self.hp => Condition::Unconscious,
            Stage::Up if is_cyllian && self.is_wounded() => Condition::Wounded,
            Stage::Up => Condition::Ok,
            Stage::Dying { .. } | Stage::Saving { .. } => Condition::Dying,
            Stage::Stable { .. } | Stage::KnockedOut { .. } => Condition::Unconscious,
            Stage::Down | Stage::Dropped if is_cyllian && self.vitality.is_none() => Condition::Out,
            Stage::Down | Stage::Dropped => Condition::Unconscious,
            Stage::Coma { .. } => Condition::Coma,
            Stage::Convalescent { .. } => Condition::Convalescent,
            Stage::Dead => Condition::Dead,
        }
    }

    fn can_act(&self, rules: &Rules) -> bool {
        matches!(self.condition(rules), Condition::Ok | Condition::Wounded)
            && !self
                .markers
                .iter()
                .any(|borne| borne.marker.helpless || matches!(borne.marker.name, "held" | "incapacitated"))
    }

    fn qualifies(&self, act: &Act, rules: &Rules) -> bool {
        match *act {
            Act::Set(hp) => hp >= 0 || rules.family != Family::Fifth,
            Act::AtZero(_) | Act::Side { .. } | Act::List(..) => true,
            Act::HealSpell { .. } if rules.preset == "bx" => false,
            Act::DeathSave { .. } => matches!(self.stage, Stage::Saving { .. }),
            Act::Aid => matches!(self.stage, Stage::Saving { .. } | Stage::KnockedOut { .. }),
            Act::Spend { dice, .. } => self.may_spend(dice),
            Act::Restore => self.withered > 0 && !self.is_dead(),
            Act::Raise { rest, .. } => self.is_dead() && (rest.is_none() || rules.family == Family::Classic),
            Act::Adjust(by) => {
                let is_fatal =
                    !matches!(self.stage, Stage::Dropped | Stage::Dead) && self.hp + by <= self.death_line(rules);
                (self.hp > 0) == (self.hp + by > 0) && !is_fatal && (self.hp + by >= 0 || rules.family != Family::Fifth)
            }
            Act::Unmark(name) => self.marker_names().any(|borne| borne == name),
            _ => !self.is_dead(),
        }
    }

    fn undergo(&mut self, act: &Act, rules: &Rules) {
        match *act {
            Act::Damage(ref blow) => self.suffer(blow, rules),
            Act::DeathSave { die, bonus } => self.save(die, bonus, rules),
            Act::Aid => self.be_aided(rules),
            Act::Spend { dice, total } => self.spend(dice, total, rules),
            Act::Restore => self.unwither(),
            Act::Side { is_ally } => self.is_ally = is_ally,
            Act::List(which, kinds) => self.lists[which] = kinds,
            Act::Heal(_) | Act::HealSpell { .. } if self.blocks("magic") => {}
            Act::Heal(amount) => {
                self.ease(amount);
                self.cure(amount, rules);
            }
            Act::HealSpell { short_by } => {
                self.ease(self.subdual);
                self.cure(self.max - short_by - self.hp, rules);
                match &mut self.stage {
                    Stage::Coma { convalesces, .. } => *convalesces = false,
                    stage => *stage = Stage::Up,
                }
            }
            Act::Temp { amount, rounds } if amount > self.temp => {
                (self.temp, self.temp_until) = (amount, self.now + rounds);
            }
            Act::Temp { .. } => {}
            Act::Mark(ref marker) => {
                self.bear(marker);
                if self.blocks("bleeding") {
                    self.stabilise();
                    self.stop_saving(rules);
                }
            }
            Act::Unmark(name) => self.markers.retain(|borne| borne.marker.name != name),
            Act::AtZero(fate) => self.fate = fate,
            Act::Adjust(by) => (self.max, self.hp) = (self.max + by, self.hp + by),
            Act::Stir => self.break_rest(),
            Act::Kill => self.die(),
            Act::Raise { hp, rest } => {
                self.unwither();
                self.rests.had_short = false;
                self.start_over(hp);
                let usual = rules.rounds(if rules.preset == "bx" { 2 * WEEK } else { DAY });
                self.stage = match rules.family {
                    Family::Classic => Stage::Convalescent { since: self.now, rest: rest.unwrap_or(usual) },
                    Family::Cyllian | Family::Fifth => Stage::Up,
                };
            }
            Act::Set(hp) => {
                self.start_over(hp);
                match self.fate {
                    _ if hp > 0 => self.stage = Stage::Up,
                    Fate::Drops => self.stage = Stage::Dropped,
                    _ if self.dies_at_zero(rules) || hp <= self.death_line(rules) => self.die(),
                    _ if rules.family == Family::Fifth => self.become_stable(rules),
                    _ => self.stage = Stage::Down,
                }
            }
        }
        self.settle(rules);
    }

    fn bear(&mut self, marker: &Marker) {
        self.markers.retain(|borne| borne.marker.name != marker.name);
        self.markers.push(Borne { marker: marker.clone(), left: marker.length, ..Borne::default() });
    }

    fn start_over(&mut self, hp: i32) {
        self.move_to(hp);
        self.ease(self.subdual);
        self.break_rest();
        self.recovery = Recovery::default();
        self.lose_count("an override empties the count");
    }

    fn move_to(&mut self, hp: i32) {
        self.hp = hp.min(self.max);
        self.burns = self.burns.min(self.max - self.hp);
    }

    fn break_rest(&mut self) {
        if self.streak > 0 {
            self.rests.end_streak();
        }
        (self.streak, self.recovery.night) = (0, 0);
    }

    fn ease(&mut self, points: i32) {
        self.subdual = (self.subdual - points).max(0);
        if self.subdual == 0 {
            self.fading = 0;
        }
    }

    fn die(&mut self) {
        (self.stage, self.temp) = (Stage::Dead, 0);
        self.markers.clear();
        self.ease(self.subdual);
    }

    fn stabilise(&mut self) {
        if matches!(self.stage, Stage::Dying { .. }) {
            self.stage = Stage::Down;
        }
    }

    fn suffer(&mut self, blow: &Blow, rules: &Rules) {
        let (amount, burning) = self.work_out(blow, rules);
        if amount == 0 {
            return;
        }
        self.break_rest();
        let real = if blow.subdues { rules.real_share(amount) } else { amount };
        self.subdual += amount - real;
        let lost = (real - self.temp).max(0);
        self.temp -= real - lost;
        if rules.family == Family::Fifth {
            self.take_blow(blow, lost, rules);
            self.scorch(burning);
            self.wither(if blow.withers { amount } else { 0 });
        } else if lost > 0 {
            self.notes("only a part burns", 0 < burning && burning < lost);
            self.damage(lost, burning.min(lost), rules);
        }
    }

    fn damage(&mut self, lost: i32, burns: i32, rules: &Rules) {
        self.burns += burns;
        self.lose(lost, rules);
        if self.hp <= 0 && !self.is_dead() && self.fate == Fate::Usual {
            self.notes("an ally falls", self.is_ally && rules.monsters_at_zero == "foes-dead");
            if self.notes("a monster dies at 0", self.dies_at_zero(rules)) {
                self.die();
            }
        }
        let battle_loss = if self.is_wounded() { 0 } else { self.recovery.battle_loss + lost };
        self.recovery = Recovery { battle_loss, ..Recovery::default() };
        if self.fate == Fate::Drops && self.burns >= self.max {
            self.die();
        }
    }

    fn lose(&mut self, points: i32, rules: &Rules) {
        self.hp -= points;
        match self.fate {
            _ if self.hp > 0 => {}
            Fate::Dies => self.die(),
            Fate::Drops => self.stage = Stage::Dropped,
            _ if self.hp <= self.death_line(rules) => self.die(),
            _ if rules.family == Family::Cyllian || self.blocks("bleeding") => self.stage = Stage::Down,
            _ if matches!(self.stage, Stage::Dying { .. }) => {}
            _ => self.stage = Stage::Dying { fell_this_round: true },
        }
    }

    fn cure(&mut self, amount: i32, rules: &Rules) {
        if amount <= 0 {
            return;
        }
        let was_down = self.hp <= 0;
        self.stabilise();
        self.gain(amount, rules);
        if (was_down && self.hp > 0) || self.hp >= self.vitality() {
            self.recovery.mending = 0;
        }
    }

    fn gain(&mut self, amount: i32, rules: &Rules) {
        self.move_to(self.hp + amount);
        self.stage = match self.stage {
            stage if self.hp <= 0 => stage,
            Stage::Down if rules.family == Family::Classic => {
                let turns = self.roll(rules.get("coma-turns"), rules);
                Stage::Coma { until: self.now + rules.rounds(turns * TURN), convalesces: true }
            }
            Stage::Down | Stage::Dropped => Stage::Up,
            _ if rules.family == Family::Fifth && amount > 0 => Stage::Up,
            stage => stage,
        };
    }

    /// `placed` says who has a place in the order.
    fn end_round(&mut self, pace: Pace, placed: [bool; 3], rules: &Rules) {
        self.now += 1;
        if self.is_dead() {
            return;
        }
        self.count_round(pace != Pace::Active);
        let counts = rules.family == Family::Fifth && self.count_toward_long_rest(pace, rules);
        self.count_markers(Beat::RoundEnds { placed }, self.now, rules);
        if self.is_dead() {
            return;
        }
        if self.now == self.temp_until {
            self.temp = 0;
        }
        if self.subdual > 0 && self.fading == rules.fading() {
            self.fading = 0;
            self.ease(1);
        }
        match rules.family {
            Family::Classic => self.classic_timers(rules),
            Family::Cyllian => self.cyllian_timers(rules),
            Family::Fifth => self.fifth_timers(counts, rules),
        }
    }

    /// The round is counted first, so that a marker's blow at its very end undoes the count.
    fn count_round(&mut self, rests: bool) {
        self.streak += u64::from(rests);
        self.fading += u64::from(self.subdual > 0);
        self.recovery = if self.hp >= self.vitality() {
            Recovery { night: self.recovery.night + 1, unhurt: self.recovery.unhurt + 1, mending: 0, ..self.recovery }
        } else {
            Recovery { night: 0, unhurt: 0, mending: self.recovery.mending + 1, ..self.recovery }
        };
        if !rests {
            self.break_rest();
        }
    }

    fn count_markers(&mut self, beat: Beat, round: u64, rules: &Rules) {
        if self.markers.is_empty() {
            return;
        }
        for borne in &mut self.markers {
            if borne.counts(beat, round, &mut self.seen) {
                (borne.counted_in, borne.has_to_act) = (round, true);
                borne.left = borne.left.map(|left| left - 1);
            }
        }
        // One marker's act may take others away.
        while let Some(place) = self.markers.iter().position(|borne| borne.has_to_act) {
            self.markers[place].has_to_act = false;
            self.let_act(place, rules);
            self.settle(rules);
        }
        self.run_out();
    }

    fn let_act(&mut self, place: usize, rules: &Rules) {
        let borne = &mut self.markers[place];
        let Some(dose) = borne.marker.dose else { return };
        let every = borne.marker.every.unwrap_or(1);
        let after = borne.marker.after.unwrap_or(every);
        borne.count += 1;
        let is_due = borne.count >= after && (borne.count - after).is_multiple_of(every);
        match dose {
            Dose::Damage { amount, burns, kind } if is_due => {
                borne.blows += 1;
                self.suffer(&Blow { parts: vec![(amount, kind)], burns, ..Blow::default() }, rules);
            }
            Dose::Damage { .. } => {}
            Dose::Heal(amount) => {
                if is_due && std::mem::take(&mut borne.skips) {
                    self.skip_regeneration();
                } else if is_due {
                    self.cure(amount.min(self.healable()), rules);
                }
                if self.healable() == 0 && !self.is_dead() {
                    self.markers[place].count = 0;
                }
            }
        }
    }

    fn healable(&self) -> i32 {
        if self.blocks("magic") { 0 } else { self.max - self.burns - self.hp }
    }

    fn run_out(&mut self) {
        let mut is_doomed = false;
        self.markers.retain(|borne| {
            let (is_spent, is_over) = (borne.blows == 1000, borne.left == Some(0));
            is_doomed |= is_over && !is_spent && borne.marker.fatal;
            !is_spent && !is_over
        });
        if is_doomed {
            self.die();
        }
    }

    fn classic_timers(&mut self, rules: &Rules) {
        match self.stage {
            Stage::Dying { fell_this_round: true } => self.stage = Stage::Dying { fell_this_round: false },
            Stage::Dying { fell_this_round: false } => self.lose(1, rules),
            Stage::Coma { until, convalesces } if until == self.now => {
                self.stage = if convalesces {
                    Stage::Convalescent { since: self.now, rest: rules.rounds(DAY) }
                } else {
                    Stage::Up
                };
            }
            Stage::Convalescent { since, rest } if self.streak.min(self.now - since) >= rest => {
                self.notes("one who arrived convalescent is fit", since == 0);
                self.stage = Stage::Up;
            }
            _ => {}
        }
        if self.streak > 0 && self.streak.is_multiple_of(rules.rounds(DAY)) {
            self.heal_for_day(self.streak / rules.rounds(DAY), rules);
        }
    }

    fn cyllian_timers(&mut self, rules: &Rules) {
        if self.streak == TURN && self.vitality.is_some() {
            let loss = std::mem::take(&mut self.recovery.battle_loss);
            self.heal_naturally(loss / 2, rules);
        }
        if self.recovery.night == 8 * HOUR || self.recovery.unhurt == DAY {
            self.recovery = Recovery::default();
            self.heal_naturally(self.max - self.hp, rules);
        }
        if self.recovery.mending == if self.hp > 0 { WEEK } else { MONTH } {
            self.recovery.mending = 0;
            self.heal_naturally(1, rules);
        }
    }

    fn heal_naturally(&mut self, amount: i32, rules: &Rules) {
        if !self.blocks("rest") {
            self.gain(amount, rules);
        }
    }
}
