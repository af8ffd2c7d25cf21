//! What a referee may do, and how it is typed.

use std::fmt;

use super::model::{Creature, Fate, Reached, World};

pub const NAMES: [&str; 3] = ["Aldric", "Mira", "Troll"];

#[derive(Clone)]
pub enum Deed {
    Pass(u64),
    Rest(u64),
    ShortRest,
    /// With the length that its entry stores, once the model has decided it.
    LongRest(u64),
    /// Each place's creatures and figure. With no places, it clears the order.
    Initiative(Vec<(Vec<usize>, i32)>),
    /// With what its entry stores, once the model has decided it.
    Turn(Reached),
    Battle {
        starts: bool,
    },
    /// To the creature at that place in `NAMES`.
    To(usize, Act),
}

#[derive(Clone)]
pub enum Act {
    Damage(Blow),
    Heal(i32),
    HealSpell {
        short_by: i32,
    },
    Temp {
        amount: i32,
        rounds: u64,
    },
    Mark(Marker),
    Unmark(&'static str),
    AtZero(Fate),
    Adjust(i32),
    Stir,
    Kill,
    Raise {
        hp: i32,
        rest: Option<u64>,
    },
    Set(i32),
    Side {
        is_ally: bool,
    },
    /// Replaces the list at that place in `LISTS`.
    List(usize, &'static [&'static str]),
    DeathSave {
        die: i32,
        bonus: i32,
    },
    Aid,
    Spend {
        dice: i32,
        total: i32,
    },
    Restore,
}

#[derive(Clone, Default)]
pub struct Blow {
    pub parts: Vec<(i32, Option<&'static str>)>,
    pub saved: bool,
    pub resisted: bool,
    pub burns: bool,
    pub subdues: bool,
    pub crit: bool,
    pub spares: bool,
    pub withers: bool,
}

const LISTS: [&str; 3] = ["resists", "immune", "vulnerable"];

/// Types of damage, in the order of `LISTS`.
pub type Lists = [&'static [&'static str]; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Start,
    End,
}

#[derive(Clone, Default)]
pub struct Marker {
    pub name: &'static str,
    pub length: Option<u64>,
    pub helpless: bool,
    pub fatal: bool,
    pub blocks: Vec<&'static str>,
    pub dose: Option<Dose>,
    pub every: Option<u64>,
    pub after: Option<u64>,
    /// The moment that it counts, and of whose turn.
    pub moment: Option<(Moment, usize)>,
    pub lists: Lists,
}

#[derive(Clone, Copy)]
pub enum Dose {
    Damage { amount: i32, burns: bool, kind: Option<&'static str> },
    Heal(i32),
}

/// The script that begins a campaign as `world` stands.
pub fn opening(world: &World) -> String {
    let mut script = format!("init {}", world.rules);
    for (name, who) in NAMES.iter().zip(&world.creatures) {
        let Creature { hp, max, level, fate, .. } = who;
        let kind = match who.vitality {
            Some(_) if world.rules.preset.starts_with("5e") => String::new(),
            Some(vitality) => format!(" --vitality {vitality}"),
            None => flag(true, if who.is_ally { "ally" } else { "monster" }),
        };
        let fate = if who.marker_names().count() > 0 { "regenerates 3".into() } else { format!("at-zero {fate}") };
        let more = value("con", who.con) + &length("convalescent", who.rest_needed());
        script += &format!("\nadd {name} --hp {hp}/{max} --level {level}{kind} --{fate}{more}");
    }
    script
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (who, act) = match self {
            Self::Pass(rounds) => return write!(f, "pass {rounds} rounds"),
            Self::Rest(rounds) => return write!(f, "rest {rounds} rounds"),
            Self::ShortRest => return f.write_str("rest short"),
            Self::LongRest(_) => return f.write_str("rest long"),
            Self::Turn(_) => return f.write_str("turn"),
            Self::Battle { starts } => return write!(f, "battle {}", if *starts { "start" } else { "end" }),
            Self::Initiative(places) => {
                write!(f, "initiative{}", flag(places.is_empty(), "none"))?;
                return places.iter().try_for_each(|(all, figure)| {
                    let names: Vec<_> = all.iter().map(|who| NAMES[*who]).collect();
                    // A line may give a creature twice, but not by name both times.
                    write!(f, " {} {figure}", if all.len() == NAMES.len() { "'*'".into() } else { names.join(",") })
                });
            }
            Self::To(who, act) => (NAMES[*who], act),
        };
        match act {
            Act::Damage(blow) => {
                let [saved, resisted] = ["half", "resisted"].map(|name| format!("{name} {who}"));
                write!(f, "damage {who} {blow}{}{}", flag(blow.saved, &saved), flag(blow.resisted, &resisted))
            }
            Act::Side { is_ally } => write!(f, "edit {who} --{}", if *is_ally { "ally" } else { "foe" }),
            Act::List(which, []) => write!(f, "edit {who} --{} none", LISTS[*which]),
            Act::List(which, kinds) => write!(f, "edit {who} --{} {}", LISTS[*which], kinds.join(",")),
            Act::DeathSave { die, bonus } => write!(f, "deathsave {who} {die} --bonus {bonus}"),
            Act::Aid => write!(f, "aid {who}"),
            Act::Spend { dice, total } => write!(f, "spend {who} {dice} --roll {total}"),
            Act::Restore => write!(f, "restore {who}"),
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

impl fmt::Display for Blow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.parts[0].0, value("type", self.parts[0].1))?;
        for (amount, kind) in &self.parts[1..] {
            write!(f, " --plus '{}'", format!("{amount} {}", kind.unwrap_or_default()).trim())?;
        }
        let flags = [self.burns, self.subdues, self.crit, self.spares, self.withers];
        let names = ["burns", "subdual", "crit", "spares", "withers"];
        flags.into_iter().zip(names).try_for_each(|(is_given, name)| f.write_str(&flag(is_given, name)))
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.name, flag(self.helpless, "helpless"), flag(self.fatal, "fatal"))?;
        self.blocks.iter().try_for_each(|what| write!(f, " --blocks {what}"))?;
        match self.dose {
            Some(Dose::Damage { amount, burns, kind }) => {
                write!(f, " --damage {amount}{}{}", flag(burns, "burns"), value("type", kind))?
            }
            Some(Dose::Heal(amount)) => write!(f, " --heal {amount}")?,
            None => {}
        }
        if let Some((moment, whose)) = self.moment {
            write!(f, " --on {} --of {}", if moment == Moment::Start { "start" } else { "end" }, NAMES[whose])?;
        }
        for (name, kinds) in LISTS.iter().zip(self.lists).filter(|(_, kinds)| !kinds.is_empty()) {
            write!(f, " --{name} {}", kinds.join(","))?;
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
            Self::Dying => "dying",
        })
    }
}

fn flag(is_given: bool, name: &str) -> String {
    if is_given { format!(" --{name}") } else { String::new() }
}

fn value(name: &str, value: Option<impl fmt::Display>) -> String {
    value.map(|value| format!(" --{name} {value}")).unwrap_or_default()
}

fn length(name: &str, rounds: Option<u64>) -> String {
    rounds.map(|rounds| format!(" --{name} {rounds} rounds")).unwrap_or_default()
}
