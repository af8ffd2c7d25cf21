//! `docs/rules.md` played out one round at a time. It is written from that text, and shares nothing with the reducer.
//!
//! It has no dice, aid, death's door or Constitution, and knows only the settings that `deeds::opening` gives.

use hpledger::{Condition, CreatureStatus};

use super::deeds::{Act, Deed, Dose, Marker};

pub const TURN: u64 = 10;
pub const HOUR: u64 = 6 * TURN;
pub const DAY: u64 = 24 * HOUR;
const WEEK: u64 = 7 * DAY;
const MONTH: u64 = 8 * DAY;
const COMA: u64 = 2 * TURN;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Classic,
    Cyllian,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Usual,
    Dies,
    Drops,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub family: Family,
    pub half_damage: &'static str,
    pub subdual_real: &'static str,
    pub subdual_fades: &'static str,
}

impl Rules {
    fn half(&self, amount: i32) -> i32 {
        match self.half_damage {
            "up" => (amount + 1) / 2,
            "at-least-one" if amount == 1 => 1,
            _ => amount / 2,
        }
    }

    fn real_share(&self, amount: i32) -> i32 {
        match self.subdual_real {
            "quarter" => amount / 4,
            "half" => amount / 2,
            _ => 0,
        }
    }

    fn fading(&self) -> u64 {
        match self.subdual_fades {
            "round" => 1,
            "turn" => TURN,
            _ => HOUR,
        }
    }
}

#[derive(Clone)]
pub struct World {
    pub rules: Rules,
    pub creatures: [Creature; 3],
}

impl World {
    pub fn allows(&self, deed: &Deed) -> bool {
        let Deed::To(who, act) = deed else { return true };
        let who = &self.creatures[*who];
        who.qualifies(act, &self.rules) && (!matches!(act, Act::Stir) || who.can_act(&self.rules))
    }

    /// After a correction the deed may be one that is no longer allowed.
    pub fn apply(&mut self, deed: &Deed) {
        match deed {
            Deed::Pass(rounds) | Deed::Rest(rounds) => {
                for who in &mut self.creatures {
                    (0..*rounds).for_each(|_| who.end_round(matches!(deed, Deed::Rest(_)), &self.rules));
                }
            }
            Deed::To(who, act) if self.creatures[*who].qualifies(act, &self.rules) => {
                self.creatures[*who].undergo(act, &self.rules);
            }
            Deed::To(..) => {}
        }
    }

    pub fn figures(&self) -> impl Iterator<Item = Figures> {
        self.creatures.iter().map(|who| Figures {
            hp: who.hp,
            max: who.max,
            temp: who.temp,
            burns: who.burns,
            subdual: who.subdual,
            condition: who.condition(&self.rules),
            markers: who.markers.iter().map(|borne| (borne.marker.name.into(), borne.left)).collect(),
        })
    }
}

/// What the model and the ledger must agree on.
#[derive(Debug, PartialEq)]
pub struct Figures {
    hp: i32,
    max: i32,
    temp: i32,
    burns: i32,
    subdual: i32,
    condition: Condition,
    markers: Vec<(String, Option<u64>)>,
}

impl From<&CreatureStatus> for Figures {
    fn from(who: &CreatureStatus) -> Self {
        let &CreatureStatus { hp, max_hp: max, temp_hp: temp, burns, subdual, condition, .. } = who;
        let markers = who.markers.iter().map(|marker| (marker.name.clone(), marker.rounds)).collect();
        Self { hp, max, temp, burns, subdual, condition, markers }
    }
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
    Dead,
}

#[derive(Clone)]
struct Borne {
    marker: Marker,
    left: Option<u64>,
    count: u64,
    blows: u32,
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
    hp: i32,
    stage: Stage,
    now: u64,
    streak: u64,
    temp: i32,
    temp_until: u64,
    burns: i32,
    subdual: i32,
    fading: u64,
    markers: Vec<Borne>,
    recovery: Recovery,
}

impl Creature {
    pub fn new(max: i32, level: i32, vitality: Option<i32>, fate: Fate) -> Self {
        Self {
            max,
            level,
            vitality,
            fate,
            hp: max,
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
            Family::Classic => -10,
            Family::Cyllian => -(1 + self.level / 2) - 1,
        }
    }

    fn condition(&self, rules: &Rules) -> Condition {
        let is_cyllian = rules.family == Family::Cyllian;
        match self.stage {
            Stage::Up if self.subdual >= self.hp => Condition::Unconscious,
            Stage::Up if is_cyllian && self.is_wounded() => Condition::Wounded,
            Stage::Up => Condition::Ok,
            Stage::Dying { .. } => Condition::Dying,
            Stage::Down | Stage::Dropped if is_cyllian && self.vitality.is_none() => Condition::Out,
            Stage::Down | Stage::Dropped => Condition::Unconscious,
            Stage::Coma { .. } => Condition::Coma,
            Stage::Convalescent { .. } => Condition::Convalescent,
            Stage::Dead => Condition::Dead,
        }
    }

    fn can_act(&self, rules: &Rules) -> bool {
        matches!(self.condition(rules), Condition::Ok | Condition::Wounded)
            && !self.markers.iter().any(|borne| borne.marker.helpless || borne.marker.name == "held")
    }

    fn qualifies(&self, act: &Act, rules: &Rules) -> bool {
        match *act {
            Act::Set(_) | Act::AtZero(_) => true,
            Act::Raise { rest, .. } => self.is_dead() && (rest.is_none() || rules.family == Family::Classic),
            Act::Adjust(by) => {
                let is_fatal =
                    !matches!(self.stage, Stage::Dropped | Stage::Dead) && self.hp + by <= self.death_line(rules);
                (self.hp > 0) == (self.hp + by > 0) && !is_fatal
            }
            Act::Unmark(name) => self.marker_names().any(|borne| borne == name),
            _ => !self.is_dead(),
        }
    }

    fn undergo(&mut self, act: &Act, rules: &Rules) {
        match *act {
            Act::Damage { amount, saved, burns, subdues } => {
                let amount = if saved { rules.half(amount) } else { amount };
                let real = if subdues { rules.real_share(amount) } else { amount };
                if amount > 0 {
                    self.break_rest();
                }
                self.subdual += amount - real;
                self.damage(real, burns, rules);
            }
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
                self.markers.retain(|borne| borne.marker.name != marker.name);
                self.markers.push(Borne { marker: marker.clone(), left: marker.length, count: 0, blows: 0 });
                if self.blocks("bleeding") {
                    self.stabilise();
                }
            }
            Act::Unmark(name) => self.markers.retain(|borne| borne.marker.name != name),
            Act::AtZero(fate) => self.fate = fate,
            Act::Adjust(by) => (self.max, self.hp) = (self.max + by, self.hp + by),
            Act::Stir => self.break_rest(),
            Act::Kill => self.die(),
            Act::Raise { hp, rest } => {
                self.start_over(hp);
                self.stage = match rules.family {
                    Family::Classic => Stage::Convalescent { since: self.now, rest: rest.unwrap_or(DAY) },
                    Family::Cyllian => Stage::Up,
                };
            }
            Act::Set(hp) => {
                self.start_over(hp);
                match self.fate {
                    _ if hp > 0 => self.stage = Stage::Up,
                    Fate::Drops => self.stage = Stage::Dropped,
                    Fate::Usual if hp > self.death_line(rules) => self.stage = Stage::Down,
                    Fate::Usual | Fate::Dies => self.die(),
                }
            }
        }
    }

    fn start_over(&mut self, hp: i32) {
        self.move_to(hp);
        self.ease(self.subdual);
        self.break_rest();
        self.recovery = Recovery::default();
    }

    fn move_to(&mut self, hp: i32) {
        self.hp = hp.min(self.max);
        self.burns = self.burns.min(self.max - self.hp);
    }

    fn break_rest(&mut self) {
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

    fn damage(&mut self, amount: i32, burns: bool, rules: &Rules) {
        if amount == 0 {
            return;
        }
        self.break_rest();
        let lost = (amount - self.temp).max(0);
        self.temp -= amount - lost;
        if lost == 0 {
            return;
        }
        self.burns += if burns { lost } else { 0 };
        self.lose(lost, rules);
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
            Fate::Usual if self.hp <= self.death_line(rules) => self.die(),
            Fate::Usual if rules.family == Family::Cyllian || self.blocks("bleeding") => self.stage = Stage::Down,
            Fate::Usual if matches!(self.stage, Stage::Dying { .. }) => {}
            Fate::Usual => self.stage = Stage::Dying { fell_this_round: true },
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
            Stage::Down if rules.family == Family::Classic => Stage::Coma { until: self.now + COMA, convalesces: true },
            Stage::Down | Stage::Dropped => Stage::Up,
            stage => stage,
        };
    }

    fn end_round(&mut self, rests: bool, rules: &Rules) {
        self.now += 1;
        if self.is_dead() {
            return;
        }
        self.count_round(rests);
        if !self.markers.is_empty() {
            let mut place = 0;
            while place < self.markers.len() {
                self.let_act(place, rules);
                place += 1;
            }
            self.run_out();
        }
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
        }
    }

    /// The round is counted first, so that a marker's blow at its very end undoes the count.
    fn count_round(&mut self, rests: bool) {
        self.streak += 1;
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

    fn let_act(&mut self, place: usize, rules: &Rules) {
        let borne = &mut self.markers[place];
        let Some(dose) = borne.marker.dose else { return };
        let every = borne.marker.every.unwrap_or(1);
        let after = borne.marker.after.unwrap_or(every);
        borne.count += 1;
        let is_due = borne.count >= after && (borne.count - after).is_multiple_of(every);
        match dose {
            Dose::Damage { amount, burns } if is_due => {
                borne.blows += 1;
                self.damage(amount, burns, rules);
            }
            Dose::Damage { .. } => {}
            Dose::Heal(amount) => {
                if is_due {
                    self.cure(amount.min(self.healable()), rules);
                }
                if self.healable() == 0 {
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
        self.markers.retain_mut(|borne| {
            borne.left = borne.left.map(|left| left - 1);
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
                self.stage = if convalesces { Stage::Convalescent { since: self.now, rest: DAY } } else { Stage::Up };
            }
            Stage::Convalescent { since, rest } if self.streak.min(self.now - since) >= rest => self.stage = Stage::Up,
            _ => {}
        }
        if self.streak > 0 && self.streak.is_multiple_of(DAY) {
            self.heal_naturally(if self.streak >= 28 * DAY { self.max - self.hp } else { self.level }, rules);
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
