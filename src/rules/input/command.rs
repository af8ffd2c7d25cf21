//! What a game master can ask of the rules: names unresolved, dice unrolled.

use std::str::FromStr;

use super::limits;
pub use super::newcomer::Newcomer;
use crate::error::Error;
use crate::rules::{
    AtZero, Condition, DamageType, Dice, Length, Marking, Name, Preset, Rulings, Span, Who,
    limits::{Amount, AnyHp, Count, D20, Hp, Level, MaxHp, Modifier, Score, Sides, Text, Xp},
};

#[derive(Debug, Clone, Default)]
pub struct Begin {
    pub preset: Preset,
    pub rulings: Rulings,
    pub title: Option<Text>,
    pub seed: Option<u64>,
}

#[derive(Debug, Clone)]
pub enum Command {
    /// With a `group`, they become the group of that name.
    Add {
        newcomers: Vec<Newcomer>,
        group: Option<Text>,
        note: Option<Text>,
    },
    Group {
        name: Text,
        members: Targets,
    },
    Edit(Box<Edit>),
    Dismiss(Deed),
    Recall {
        deed: Deed,
        group: Option<Text>,
    },
    Damage(Damage),
    Heal(Heal),
    Aid {
        who: Who,
        coma: Option<MaxHp>,
        cause: Cause,
    },
    Cast(Cast),
    Act {
        text: Text,
        cause: Cause,
    },
    Kill(Deed),
    Bedrest(Deed),
    Rise(Deed),
    LevelUp {
        who: Who,
        gain: Dice,
        note: Option<Text>,
    },
    Drain {
        who: Who,
        hp: Option<Amount>,
        cause: Cause,
    },
    Temp(Temp),
    EndTemp(Deed),
    Mark {
        marking: Box<Marking>,
        /// Whose turn it counts, if not its bearer's.
        of: Option<Who>,
        deed: Deed,
    },
    Unmark {
        marker: Name,
        deed: Deed,
    },
    Restore(Deed),
    Raise(Raise),
    Override {
        who: Who,
        hp: Hp,
        reason: Text,
    },
    Scar {
        who: Who,
        scar: Option<Text>,
        note: Option<Text>,
    },
    /// Time in a fight, which goes on whoever is bleeding.
    EndRounds {
        length: Span,
        note: Option<Text>,
    },
    Pass {
        length: Span,
        note: Option<Text>,
    },
    Rest(Rest),
    StartBattle {
        title: Option<Text>,
    },
    EndBattle(EndBattle),
    StartSession {
        title: Option<Text>,
        /// Where it is not the next.
        number: Option<limits::SessionNumber>,
    },
    EndSession {
        title: Option<Text>,
    },
    Note {
        text: Text,
        secret: bool,
    },
    Check {
        who: Who,
        hp: AnyHp,
        condition: Option<Condition>,
    },
    SetRules(Rulings),
    Roll {
        amount: Dice,
        by: Option<Who>,
        purpose: Option<Text>,
        secret: bool,
        note: Option<Text>,
    },
    Save {
        who: Who,
        amount: Dice,
        needs: Amount,
        against: Option<Text>,
        secret: bool,
        note: Option<Text>,
    },
    DeathSave {
        who: Who,
        /// As a real die fell.
        die: Option<D20>,
        bonus: Option<Modifier>,
        note: Option<Text>,
    },
    Spend {
        who: Who,
        dice: Count,
        /// What real dice came to.
        total: Option<Amount>,
        note: Option<Text>,
    },
    /// A place for each, or with none the end of the order.
    Initiative {
        places: Vec<(Vec<Who>, Figure)>,
        note: Option<Text>,
    },
    Turn {
        note: Option<Text>,
    },
}

/// What decides a place in the order.
#[derive(Debug, Clone)]
pub enum Figure {
    Number(Hp),
    Dice(Dice),
}

/// Everybody `named`, but for those in `except`.
#[derive(Debug, Clone, Default)]
pub struct Targets {
    pub named: Vec<Who>,
    pub except: Vec<Who>,
}

impl From<Vec<Who>> for Targets {
    fn from(named: Vec<Who>) -> Self {
        Self { named, except: Vec::new() }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Cause {
    pub by: Option<Who>,
    pub source: Option<Text>,
    pub note: Option<Text>,
    /// Why `by` may act although the rules say that it cannot.
    pub forced: Option<Text>,
    pub secret: bool,
}

/// Something done to creatures that needs no figures.
#[derive(Debug, Clone)]
pub struct Deed {
    pub targets: Targets,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Damage {
    pub targets: Targets,
    pub amount: Dice,
    /// The targets who saved.
    pub half: Vec<Who>,
    pub simultaneous: bool,
    pub burns: bool,
    pub subdual: bool,
    pub kind: Option<DamageType>,
    /// The blow's other parts.
    pub plus: Vec<(Dice, Option<DamageType>)>,
    /// The targets for whom every part is halved.
    pub resisted: Vec<Who>,
    pub crit: bool,
    pub spares: bool,
    pub withers: bool,
    pub cause: Cause,
}

impl Damage {
    pub fn plain(targets: Targets, amount: Dice, cause: Cause) -> Self {
        let (half, simultaneous, burns, subdual, kind, plus, resisted, crit, spares, withers) = Default::default();
        Self { targets, amount, half, simultaneous, burns, subdual, kind, plus, resisted, crit, spares, withers, cause }
    }
}

#[derive(Debug, Clone)]
pub struct Heal {
    pub targets: Targets,
    pub amount: Dice,
    pub coma: Option<MaxHp>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Cast {
    /// One of the table's own or a built-in one, by any of its names or the start of one.
    pub spell: String,
    pub targets: Targets,
    pub half: Vec<Who>,
    pub resisted: Vec<Who>,
    /// The total that real dice gave.
    pub roll: Option<Amount>,
    pub caster_level: Option<Level>,
    pub coma: Option<MaxHp>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Temp {
    pub who: Who,
    pub amount: Dice,
    pub length: Option<Span>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Raise {
    pub who: Who,
    pub hp: Option<MaxHp>,
    /// How long it must convalesce.
    pub rest: Option<Length>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Rest {
    pub until: Until,
    pub only: Vec<Who>,
    pub except: Vec<Who>,
    pub coma: Option<MaxHp>,
    pub note: Option<Text>,
}

#[derive(Debug, Clone)]
pub enum Until {
    After(Span),
    Reached(Goal),
    /// Everybody who can has had a long rest.
    LongRest,
}

impl FromStr for Until {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        if typed.trim().eq_ignore_ascii_case("long") { Ok(Self::LongRest) } else { typed.parse().map(Self::After) }
    }
}

/// What the resting characters wait for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Able to act.
    Fit,
    /// Able to act, and at full hit points.
    Whole,
}

#[derive(Debug, Clone, Default)]
pub struct EndBattle {
    pub title: Option<Text>,
    pub dismiss: bool,
    /// Prisoners, who are not dismissed and stay in sight.
    pub keep: Vec<Who>,
}

#[derive(Debug, Clone)]
pub struct Edit {
    pub who: Who,
    pub changes: Changes,
    pub note: Option<Text>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Changes {
    pub name: Option<Name>,
    pub con: Option<Score>,
    pub con_mod: Option<Modifier>,
    pub class: Option<Text>,
    pub max_hp: Option<MaxHp>,
    pub level: Option<Level>,
    pub ally: Option<bool>,
    pub at_zero: Option<AtZero>,
    /// Moves the maximum and the hit points together.
    pub adjust: Option<Hp>,
    pub ac: Option<Text>,
    pub xp: Option<Xp>,
    pub statistics: Option<Text>,
    pub resists: Option<Vec<DamageType>>,
    pub immune: Option<Vec<DamageType>>,
    pub vulnerable: Option<Vec<DamageType>>,
    pub hit_die: Option<Sides>,
}
