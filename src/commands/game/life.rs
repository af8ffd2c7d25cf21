//! What befalls a creature between fights: levels, scars, raising and overrides.

use clap::Args;

use super::{
    cause::{Remark, Tail},
    optional_words,
};
use crate::{
    error::Result,
    rules::{
        Command, Condition, Dice, State, Who,
        command::{self, Deed},
        limits::{Amount, AnyHp, Hp, MaxHp, Text},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Scar {
    pub who: Who,
    #[arg(required_unless_present = "none", conflicts_with = "none")]
    pub text: Vec<String>,
    /// It leaves no mark
    #[arg(long)]
    pub none: bool,
    #[command(flatten)]
    pub remark: Remark,
}

impl Scar {
    pub fn command(&self) -> Result<Command> {
        Ok(Command::Scar { who: self.who.clone(), scar: optional_words(&self.text)?, note: self.remark.note.clone() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Check {
    pub who: Who,
    #[arg(allow_negative_numbers = true)]
    pub hp: AnyHp,
    /// ok, wounded, dying, unconscious, coma, convalescent, out or dead
    pub condition: Option<Condition>,
}

impl Check {
    pub fn command(&self) -> Command {
        Command::Check { who: self.who.clone(), hp: self.hp, condition: self.condition }
    }
}

#[derive(Debug, Clone, Args)]
pub struct LevelUp {
    pub who: Who,
    /// Hit points gained: a number or dice
    #[arg(allow_negative_numbers = true, value_parser = Dice::typed)]
    pub gain: Dice,
    #[command(flatten)]
    pub remark: Remark,
}

impl LevelUp {
    pub fn command(&self) -> Command {
        let Self { who, gain, remark } = self.clone();
        Command::LevelUp { who, gain, note: remark.note }
    }
}

#[derive(Debug, Clone, Args)]
pub struct Drain {
    pub who: Who,
    /// What the maximum loses [default: what that level gave]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub hp: Option<Amount>,
    #[command(flatten)]
    pub cause: Tail,
}

impl Drain {
    pub fn command(&self, state: &State) -> Result<Command> {
        Ok(Command::Drain { who: self.who.clone(), hp: self.hp, cause: self.cause.given(state)? })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Temp {
    pub who: Who,
    /// A number or dice
    #[arg(allow_negative_numbers = true, value_parser = Dice::typed, required_unless_present = "none")]
    pub amount: Option<Dice>,
    /// End the temporary points that it has
    #[arg(long, conflicts_with_all = ["amount", "length"])]
    pub none: bool,
    /// How long they last [default: until lost]
    #[arg(long = "for", value_name = "LENGTH", num_args = 1..=2)]
    pub length: Vec<String>,
    #[command(flatten)]
    pub cause: Tail,
}

impl Temp {
    pub fn command(&self, state: &State) -> Result<Command> {
        let who = self.who.clone();
        let Some(amount) = &self.amount else {
            return Ok(Command::EndTemp(Deed { targets: vec![who].into(), cause: self.cause.given(state)? }));
        };
        let (amount, cause) = self.cause.after(amount, state)?;
        Ok(Command::Temp(command::Temp { who, amount, length: optional_words(&self.length)?, cause }))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Raise {
    pub who: Who,
    /// Hit points to return with [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub hp: Option<MaxHp>,
    /// How long it must convalesce [default: convalescence-days]
    #[arg(long, value_name = "LENGTH", num_args = 1..=2)]
    pub rest: Vec<String>,
    #[command(flatten)]
    pub cause: Tail,
}

impl Raise {
    pub fn command(&self, state: &State) -> Result<Command> {
        let (rest, cause) = (optional_words(&self.rest)?, self.cause.given(state)?);
        Ok(Command::Raise(command::Raise { who: self.who.clone(), hp: self.hp, rest, cause }))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Set {
    pub who: Who,
    #[arg(allow_negative_numbers = true)]
    pub hp: Hp,
    /// Why, shown with the override for ever
    #[arg(long, value_name = "TEXT")]
    pub reason: Text,
}

impl Set {
    pub fn command(&self) -> Command {
        let Self { who, hp, reason } = self.clone();
        Command::Override { who, hp, reason }
    }
}
