//! What a referee may do: chosen at random, and written as it would be typed.

use std::fmt;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::model::{Creature, DAY, Family, Fate, HOUR, Rules, TURN, World};

pub const NAMES: [&str; 3] = ["Aldric", "Mira", "Troll"];

#[derive(Clone)]
pub enum Deed {
    Pass(u64),
    Rest(u64),
    /// To the creature at that place in `NAMES`.
    To(usize, Act),
}

#[derive(Clone)]
pub enum Act {
    Damage { amount: i32, saved: bool, burns: bool, subdues: bool },
    Heal(i32),
    HealSpell { short_by: i32 },
    Temp { amount: i32, rounds: u64 },
    Mark(Marker),
    Unmark(&'static str),
    AtZero(Fate),
    Adjust(i32),
    Stir,
    Kill,
    Raise { hp: i32, rest: Option<u64> },
    Set(i32),
}

#[derive(Clone)]
pub struct Marker {
    pub name: &'static str,
    pub length: Option<u64>,
    pub helpless: bool,
    pub fatal: bool,
    pub blocks: Vec<&'static str>,
    pub dose: Option<Dose>,
    pub every: Option<u64>,
    pub after: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Dose {
    Damage { amount: i32, burns: bool },
    Heal(i32),
}

pub struct Referee {
    pub dice: Xoshiro256PlusPlus,
}

impl Referee {
    pub fn new(seed: u64) -> Self {
        Self { dice: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.random_range(0..choices.len())]
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.dice.random_ratio(1, odds)
    }

    fn fate(&mut self) -> Fate {
        self.pick(&[Fate::Usual, Fate::Usual, Fate::Usual, Fate::Drops, Fate::Drops, Fate::Dies])
    }

    pub fn world(&mut self) -> World {
        let rules = Rules {
            family: self.pick(&[Family::Classic, Family::Classic, Family::Cyllian]),
            half_damage: self.pick(&["down", "up", "at-least-one"]),
            subdual_real: self.pick(&["quarter", "half", "none"]),
            subdual_fades: self.pick(&["round", "turn", "hour"]),
        };
        let creatures = [
            Creature::new(24, 9, Some(9), self.fate()),
            Creature::new(16, 2, Some(6), self.fate()),
            Creature::new(20, 6, None, Fate::Drops),
        ];
        World { rules, creatures }
    }

    /// Mostly what the rules allow of those in `world`.
    pub fn deed(&mut self, world: &World) -> Deed {
        match self.dice.random_range(0..20) {
            0..4 => Deed::Pass(self.dice.random_range(1..5)),
            4 => Deed::Pass(self.span()),
            5 | 6 => Deed::Rest(self.span()),
            _ => {
                let who = self.dice.random_range(0..NAMES.len());
                Deed::To(who, self.act(&world.creatures[who]))
            }
        }
    }

    /// Round figures are likely, so that timers go off together.
    fn span(&mut self) -> u64 {
        let long = self.pick(&[DAY, 2 * DAY, 8 * DAY]);
        self.pick(&[1, 3, TURN - 1, TURN, 2 * TURN, HOUR, 8 * HOUR, 16 * HOUR, DAY, long])
    }

    fn act(&mut self, who: &Creature) -> Act {
        let amount = self.dice.random_range(0..14);
        if who.is_dead() && !self.one_in(5) {
            return Act::Raise { hp: amount % 9 + 1, rest: self.one_in(2).then(|| self.span()) };
        }
        match self.dice.random_range(0..32) {
            0..10 => {
                let amount = amount * self.pick(&[1, 1, 2]);
                Act::Damage { amount, saved: self.one_in(4), burns: self.one_in(4), subdues: self.one_in(3) }
            }
            10..13 => Act::Heal(amount),
            13 => Act::HealSpell { short_by: amount % 4 + 1 },
            14 => Act::Temp { amount: amount + 1, rounds: self.span() },
            15..24 => Act::Mark(self.marker()),
            24 | 25 => Act::Unmark(who.marker_names().next().unwrap_or("ring")),
            26 => Act::AtZero(self.fate()),
            27 => Act::Adjust(self.pick(&[-2, -1, 1, 2, 3])),
            28 | 29 => Act::Stir,
            30 if self.one_in(3) => Act::Kill,
            _ => Act::Set(amount - 4),
        }
    }

    fn marker(&mut self) -> Marker {
        let amount = self.dice.random_range(1..4);
        let dose = match self.dice.random_range(0..3) {
            0 => Some(Dose::Damage { amount, burns: self.one_in(3) }),
            1 => Some(Dose::Heal(amount)),
            _ => None,
        };
        let length = (!self.one_in(3)).then(|| if self.one_in(2) { self.dice.random_range(1..9) } else { self.span() });
        let [every, after] =
            [(); 2].map(|()| (dose.is_some() && self.one_in(2)).then(|| self.pick(&[1, 2, 3, 5, TURN, 8 * HOUR, DAY])));
        let odds = if dose.is_some() { 10 } else { 3 };
        Marker {
            name: self.pick(&["ring", "venom", "curse", "held"]),
            length,
            helpless: self.one_in(8),
            fatal: length.is_some() && self.one_in(8),
            blocks: ["rest", "magic", "bleeding"].into_iter().filter(|_| self.one_in(odds)).collect(),
            dose,
            every,
            after,
        }
    }
}

/// The script that begins a campaign as `world` stands.
pub fn opening(world: &World, seed: u64) -> String {
    let Rules { family, half_damage, subdual_real, subdual_fades } = world.rules;
    let rules = match family {
        Family::Classic => "classic --set coma-turns=2",
        Family::Cyllian => "cyllian --set month-days=8",
    };
    let mut script = format!(
        "init --seed {seed} --rules {rules} --set half-damage={half_damage} --set subdual-real={subdual_real} \
         --set subdual-fades={subdual_fades}"
    );
    for (name, Creature { max, level, vitality, fate, .. }) in NAMES.iter().zip(&world.creatures) {
        let kind = vitality.map_or("--monster".into(), |vitality| format!("--vitality {vitality}"));
        script += &format!("\nadd {name} --hp {max} --level {level} {kind} --at-zero {fate}");
    }
    script
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (who, act) = match self {
            Self::Pass(rounds) => return write!(f, "pass {rounds} rounds"),
            Self::Rest(rounds) => return write!(f, "rest {rounds} rounds"),
            Self::To(who, act) => (NAMES[*who], act),
        };
        match act {
            Act::Damage { amount, saved, burns, subdues } => {
                let flags = [flag(*saved, &format!("half {who}")), flag(*burns, "burns"), flag(*subdues, "subdual")];
                write!(f, "damage {who} {amount}{}", flags.concat())
            }
            Act::Heal(amount) => write!(f, "heal {who} {amount}"),
            Act::HealSpell { short_by } => write!(f, "cast heal {who} --roll {short_by}"),
            Act::Temp { amount, rounds } => write!(f, "temp {who} {amount} --for {rounds} rounds"),
            Act::Mark(marker) => write!(f, "mark {who} {marker}"),
            Act::Unmark(name) => write!(f, "unmark {who} {name}"),
            Act::AtZero(fate) => write!(f, "edit {who} --at-zero {fate}"),
            Act::Adjust(by) => write!(f, "edit {who} --adjust {by}"),
            Act::Stir => write!(f, "act {who} stirs"),
            Act::Kill => write!(f, "kill {who}"),
            Act::Raise { hp, rest } => write!(f, "raise {who} --hp {hp}{}", length("rest", *rest)),
            Act::Set(hp) => write!(f, "set {who} {hp} --reason wish"),
        }
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.name, flag(self.helpless, "helpless"), flag(self.fatal, "fatal"))?;
        self.blocks.iter().try_for_each(|what| write!(f, " --blocks {what}"))?;
        match self.dose {
            Some(Dose::Damage { amount, burns }) => write!(f, " --damage {amount}{}", flag(burns, "burns"))?,
            Some(Dose::Heal(amount)) => write!(f, " --heal {amount}")?,
            None => {}
        }
        write!(f, "{}{}{}", length("for", self.length), length("every", self.every), length("after", self.after))
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Usual => "usual",
            Self::Dies => "dies",
            Self::Drops => "drops",
        })
    }
}

fn flag(is_given: bool, name: &str) -> String {
    if is_given { format!(" --{name}") } else { String::new() }
}

fn length(name: &str, rounds: Option<u64>) -> String {
    rounds.map(|rounds| format!(" --{name} {rounds} rounds")).unwrap_or_default()
}
