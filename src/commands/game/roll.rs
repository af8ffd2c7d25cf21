//! Dice that change nothing by themselves.

use clap::Args;

use super::{cause::Remark, phrase::targets_and_amount};
use crate::{
    error::{Error, Result},
    rules::{
        Command, Dice, State, Who,
        limits::{Amount, Text},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Roll {
    /// Dice, or the number that real dice gave
    #[arg(required = true, allow_negative_numbers = true)]
    pub amount: Vec<String>,
    /// The creature that rolls
    #[arg(long, short, value_name = "WHO")]
    pub by: Option<Who>,
    /// What it is for
    #[arg(long = "for", value_name = "TEXT")]
    pub purpose: Option<Text>,
    /// Keep it from the players
    #[arg(long)]
    pub secret: bool,
    #[command(flatten)]
    pub remark: Remark,
}

impl Roll {
    pub fn command(&self) -> Result<Command> {
        let Self { amount, by, purpose, secret, remark } = self.clone();
        Ok(Command::Roll { amount: Dice::typed(&amount.join(" "))?, by, purpose, secret, note: remark.note })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Save {
    /// The creature, then dice or the number that real dice gave
    #[arg(required = true, value_name = "WHO AMOUNT", allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// The least that makes the save
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub needs: Amount,
    /// What it is against
    #[arg(long, value_name = "TEXT")]
    pub against: Option<Text>,
    /// Keep it from the players
    #[arg(long)]
    pub secret: bool,
    #[command(flatten)]
    pub remark: Remark,
}

impl Save {
    pub fn command(&self, state: &State) -> Result<Command> {
        let Self { words, needs, against, secret, remark } = self.clone();
        let (named, amount) = targets_and_amount(state, &words, false)?;
        let Ok([who]) = <[Who; 1]>::try_from(named) else {
            return Err(Error::usage("a save is one creature's").try_this("record one for each"));
        };
        Ok(Command::Save { who, amount, needs, against, secret, note: remark.note })
    }
}
