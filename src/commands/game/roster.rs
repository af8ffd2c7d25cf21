//! Who is on the roster, and what their sheets say.

use clap::{Args, Parser};

use super::cause::{Noted, Remark};
use crate::{
    commands::{line, understand},
    error::Result,
    rules::{
        Command, Dice, HitDice, Name, Who,
        command::{self, Changes, Newcomer},
        limits::{Count, Hp, Level, MaxHp, Modifier, Score, Text},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Add {
    #[command(flatten)]
    pub sheet: Sheet,
    /// Another to add in the same entry, in quotes: 'Mira --hp 16'
    #[arg(long, value_name = "CREATURE")]
    pub and: Vec<String>,
    #[command(flatten)]
    pub remark: Remark,
}

impl Add {
    pub fn command(&self) -> Result<Command> {
        let mut newcomers = vec![self.sheet.newcomer()];
        for another in &self.and {
            newcomers.push(understand(Another::try_parse_from(line::split(another)?))?.into_line()?.sheet.newcomer());
        }
        Ok(Command::Add { newcomers, note: self.remark.note.clone() })
    }
}

#[derive(Debug, Parser)]
#[command(name = "--and", no_binary_name = true)]
struct Another {
    #[command(flatten)]
    sheet: Sheet,
}

#[derive(Debug, Clone, Args)]
pub struct Sheet {
    pub name: Name,
    /// Maximum hit points
    #[arg(long, value_name = "N|DICE", allow_negative_numbers = true, required_unless_present = "hd")]
    pub hp: Option<Dice>,
    /// Hit points now, if not the maximum
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub current: Option<Hp>,
    /// Level [default: the Hit Dice, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<Level>,
    /// Constitution score
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con: Option<Score>,
    /// Class; fighters, paladins and rangers gain more from Constitution
    #[arg(long, value_name = "TEXT")]
    pub class: Option<Text>,
    /// Constitution modifier, instead of the table's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con_mod: Option<Modifier>,
    /// First-level hit points, for the Cyllian rules
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub vitality: Option<MaxHp>,
    /// A monster or an animal
    #[arg(long)]
    pub monster: bool,
    /// A large monster
    #[arg(long)]
    pub large: bool,
    /// A monster's Hit Dice, as printed: 4+1, 1-1, 1/2, 3**
    #[arg(long, value_name = "DICE")]
    pub hd: Option<HitDice>,
    /// Add this many, numbered, each with its own roll
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub count: Option<Count>,
}

impl Sheet {
    fn newcomer(&self) -> Newcomer {
        let Self { name, hp, current, level, con, class, con_mod, vitality, monster, large, hd, count } = self.clone();
        Newcomer { name, hp, current, level, con, class, con_mod, vitality, monster, large, hd, count }
    }
}

#[derive(Debug, Clone, Args)]
pub struct Recall {
    pub who: Who,
    #[command(flatten)]
    pub remark: Remark,
}

impl Recall {
    pub fn command(&self) -> Command {
        Command::Recall(Noted { who: vec![self.who.clone()], remark: self.remark.clone() }.deed())
    }
}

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
    #[command(flatten)]
    pub remark: Remark,
}

impl Edit {
    pub fn command(&self) -> Command {
        let Self { who, name, con, con_mod, class, max: max_hp, remark } = self.clone();
        Command::Edit(command::Edit { who, changes: Changes { name, con, con_mod, class, max_hp }, note: remark.note })
    }
}
