//! Creatures that are yet to be added.

use std::fmt;

use super::{
    dice::Dice,
    length::Length,
    limits::{Amount, Hp, Level, MaxHp, Modifier, Score, Sides, Text, Xp},
    marking::Marking,
    name::Name,
};
use crate::rules::{AtZero, DamageType, Defences, payloads};

payloads! {
    /// One creature, or several of a sort.
    Newcomer {
        name: Name,
        ? {
            /// The maximum, rolled for each of them.
            hp: Option<Dice>,
            /// A maximum for each of a band, as an adventure prints them, in place of one for all.
            each: Vec<MaxHp>,
            /// With a count, or several maximums, they are numbered.
            count: Option<Dice>,
            current: Option<Hp>,
            level: Option<Level>,
            con: Option<Score>,
            class: Option<Text>,
            con_mod: Option<Modifier>,
            vitality: Option<MaxHp>,
            monster: bool,
            large: bool,
            ally: bool,
            unseen: bool,
            at_zero: Option<AtZero>,
            regenerates: Option<Amount>,
            rested: Option<Length>,
            markers: Vec<Marking>,
        }
        +3 {
            ac: Option<Text>,
            xp: Option<Xp>,
            statistics: Option<Text>,
            resists: Vec<DamageType>,
            immune: Vec<DamageType>,
            vulnerable: Vec<DamageType>,
            convalescent: Option<Length>,
            hit_die: Option<Sides>,
            /// Of a multi-class: all its levels, where `level` is the highest.
            levels_added: Option<Level>,
        }
    }
}

impl Newcomer {
    /// A character of whom nothing else is known yet.
    pub fn named(name: Name) -> Self {
        Self {
            name,
            hp: None,
            each: Vec::new(),
            count: None,
            current: None,
            level: None,
            con: None,
            class: None,
            con_mod: None,
            vitality: None,
            monster: false,
            large: false,
            ally: false,
            unseen: false,
            at_zero: None,
            regenerates: None,
            rested: None,
            markers: Vec::new(),
            ac: None,
            xp: None,
            statistics: None,
            resists: Vec::new(),
            immune: Vec::new(),
            vulnerable: Vec::new(),
            convalescent: None,
            hit_die: None,
            levels_added: None,
        }
    }
}

/// "4 × Orc (level 1, hp 7, 5, 4, 3)".
impl fmt::Display for Newcomer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count =
            self.count.as_ref().map(Dice::to_string).or((self.each.len() > 1).then(|| self.each.len().to_string()));
        let each: Vec<_> = self.hp.iter().map(Dice::to_string).chain(self.each.iter().map(MaxHp::to_string)).collect();
        let now = self.current.map(|hp| format!("{hp} of ")).unwrap_or_default();
        let figures = [
            self.level.map(|level| format!("level {level}")),
            Some(format!("hp {now}{}", each.join(", "))),
            self.ac.as_ref().map(|ac| format!("AC {ac}")),
            self.xp.map(|xp| format!("{xp} XP")),
            self.class.as_ref().map(Text::to_string),
            self.large.then(|| "large".into()),
            self.ally.then(|| "ally".into()),
            self.unseen.then(|| "unseen".into()),
            self.at_zero.map(|at_zero| format!("{at_zero} at 0")),
            self.regenerates.map(|points| format!("regenerates {points}")),
        ];
        let figures: Vec<_> = figures
            .into_iter()
            .flatten()
            .chain(Defences::of(&self.resists, &self.immune, &self.vulnerable).phrases())
            .chain(self.markers.iter().map(Marking::to_string))
            .collect();
        write!(
            f,
            "{}{} ({})",
            count.map(|count| format!("{count} × ")).unwrap_or_default(),
            self.name,
            figures.join("; ")
        )
    }
}
