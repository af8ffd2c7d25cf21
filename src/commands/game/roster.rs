//! Changes to sheets, groups, and coming back.

use clap::{Args, ValueEnum, builder::PossibleValue};

use super::{
    Levels,
    cause::{Except, Noted, Remark},
    defences::Lists,
    phrase,
};
use crate::{
    error::Result,
    rules::{
        Among, AtZero, Command, Name, State, Who,
        command::{self, Changes},
        is_bare_number,
        limits::{self, Hp, MaxHp, Modifier, Score, Sides, Text, Xp},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Edit {
    pub who: Who,
    /// A new name; the history stays with the creature
    #[arg(long)]
    pub name: Option<Name>,
    /// Constitution score
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con: Option<Score>,
    /// Constitution modifier, instead of the table's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con_mod: Option<Modifier>,
    /// Class
    #[arg(long, value_name = "TEXT")]
    pub class: Option<Text>,
    /// Maximum hit points
    #[arg(long, visible_aliases = ["hp", "max-hp"], value_name = "N", allow_negative_numbers = true)]
    pub max: Option<MaxHp>,
    /// Move the maximum and the hit points together, as a change of Constitution does
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "max")]
    pub adjust: Option<Hp>,
    /// Level, or 4/5 for a multi-class
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<Levels>,
    /// The size of its Hit Dice, in fifth edition
    #[arg(long, value_name = "DIE", value_parser = limits::hit_die)]
    pub hit_die: Option<Sides>,
    /// The monster stands with the party
    #[arg(long, conflicts_with = "foe")]
    pub ally: bool,
    /// The monster stands against the party
    #[arg(long)]
    pub foe: bool,
    /// What becomes of it at 0, from its next loss
    #[arg(long, value_enum, value_name = "FATE")]
    pub at_zero: Option<AtZero>,
    #[command(flatten)]
    pub printed: Printed,
    #[command(flatten)]
    pub lists: Lists,
    #[command(flatten)]
    pub remark: Remark,
}

// What the game master would otherwise look up in the book. No rule reads it.
#[derive(Debug, Clone, Default, Args)]
pub struct Printed {
    /// Armour class, as printed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub ac: Option<Text>,
    /// Experience points for defeating it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub xp: Option<Xp>,
    /// Its attacks, saves and the rest, for `show`
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub statistics: Option<Text>,
}

impl Edit {
    pub fn command(&self, state: &State) -> Command {
        let Self {
            who,
            name,
            con,
            con_mod,
            class,
            max: max_hp,
            adjust,
            level,
            hit_die,
            ally,
            foe,
            at_zero,
            printed,
            lists,
            remark,
        } = self.clone();
        let (Printed { ac, xp, statistics }, [resists, immune, vulnerable]) = (printed, lists.given());
        let changes = Changes {
            name,
            con,
            con_mod,
            class,
            max_hp,
            level: level.map(|level| level.under(state.rules.family)),
            hit_die,
            ally: (ally || foe).then_some(ally),
            at_zero,
            adjust,
            ac,
            xp,
            statistics,
            resists,
            immune,
            vulnerable,
        };
        Command::Edit(command::Edit { who, changes, note: remark.note }.into())
    }
}

impl ValueEnum for AtZero {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Usual, Self::Dies, Self::Drops, Self::Dying]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Recall {
    #[command(flatten)]
    pub line: Noted,
    /// Make them a group, to be named as @NAME
    #[arg(long, value_name = "NAME")]
    pub group: Option<Text>,
}

impl Recall {
    /// The dismissed are not in `state` yet, so a number is simply taken to belong to the word before it.
    pub fn command(&self, state: &State) -> Result<Command> {
        let names = self.line.words.chunk_by(|_, next| is_bare_number(next)).map(|name| Who::typed(name.join(" ")));
        Ok(Command::Recall { deed: self.line.done_to(state, names.collect())?, group: self.group.clone() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Group {
    /// What follows the @
    pub name: String,
    #[command(flatten)]
    pub members: Members,
}

#[derive(Debug, Clone, Args)]
pub struct Members {
    #[command(flatten)]
    pub except: Except,
    #[arg(required = true, value_name = "WHO")]
    pub words: Vec<String>,
}

impl Group {
    pub fn command(&self, state: &State) -> Result<Command> {
        let Members { except, words } = &self.members;
        let members = except.of(state, phrase::names(state, words, Among::Living)?)?;
        Ok(Command::Group { name: self.name.trim_start_matches('@').parse()?, members })
    }
}
