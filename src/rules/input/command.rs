//! What a game master can ask of the rules: names unresolved, dice unrolled.

use crate::rules::{
    Condition, Dice, HitDice, Length, Name, Preset, Rulings, Spell, Who,
    limits::{Amount, AnyHp, Count, Hp, Level, MaxHp, Modifier, Score, Text},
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
    Add {
        newcomers: Vec<Newcomer>,
        note: Option<Text>,
    },
    Edit(Edit),
    Dismiss(Deed),
    Recall(Deed),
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
        length: Length,
        note: Option<Text>,
    },
    Pass {
        length: Length,
        note: Option<Text>,
    },
    Rest(Rest),
    StartBattle {
        title: Option<Text>,
    },
    EndBattle(EndBattle),
    StartSession {
        title: Option<Text>,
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
}

/// A creature to be added, or several of one sort.
#[derive(Debug, Clone)]
pub struct Newcomer {
    pub name: Name,
    /// The maximum. Without it, the Hit Dice are rolled.
    pub hp: Option<Dice>,
    pub current: Option<Hp>,
    pub level: Option<Level>,
    pub con: Option<Score>,
    pub class: Option<Text>,
    pub con_mod: Option<Modifier>,
    pub vitality: Option<MaxHp>,
    pub monster: bool,
    pub large: bool,
    pub hd: Option<HitDice>,
    pub count: Option<Count>,
}

impl Newcomer {
    /// A character of whom nothing else is known yet.
    pub fn named(name: Name) -> Self {
        Self {
            name,
            hp: None,
            current: None,
            level: None,
            con: None,
            class: None,
            con_mod: None,
            vitality: None,
            monster: false,
            large: false,
            hd: None,
            count: None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Cause {
    pub by: Option<Who>,
    pub source: Option<Text>,
    pub note: Option<Text>,
    /// Why `by` may act although the rules say that it cannot.
    pub forced: Option<Text>,
}

/// Something done to creatures that needs no figures.
#[derive(Debug, Clone)]
pub struct Deed {
    pub targets: Vec<Who>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Damage {
    pub targets: Vec<Who>,
    pub amount: Dice,
    /// The targets who saved.
    pub half: Vec<Who>,
    pub simultaneous: bool,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Heal {
    pub targets: Vec<Who>,
    pub amount: Dice,
    pub coma: Option<MaxHp>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Cast {
    pub spell: Spell,
    pub who: Who,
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
    pub length: Option<Length>,
    pub cause: Cause,
}

#[derive(Debug, Clone)]
pub struct Raise {
    pub who: Who,
    pub hp: Option<MaxHp>,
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

#[derive(Debug, Clone, Copy)]
pub enum Until {
    After(Length),
    Reached(Goal),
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
}
