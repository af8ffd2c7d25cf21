//! Blows, cures and the other things done in a fight.

use clap::Args;

use super::cause::{Cause, Coma, Force, Remark};
use crate::{
    error::{Error, Result},
    rules::{
        Among, Command, Dice, Spell, State, Who, command, find_one,
        limits::{Amount, Level, Text},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Damage {
    /// The targets, then a number or dice
    #[arg(required = true, value_name = "WHO... AMOUNT", allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// A target who saved, and takes half
    #[arg(long, value_name = "WHO")]
    pub half: Vec<Who>,
    /// Tied initiative: a creature that fell this round still lands its blow
    #[arg(long)]
    pub simultaneous: bool,
    #[command(flatten)]
    pub cause: Cause,
}

impl Damage {
    pub fn command(&self, state: &State) -> Result<Command> {
        let (targets, amount) = targets_and_amount(state, &self.words)?;
        let (half, simultaneous, cause) = (self.half.clone(), self.simultaneous, self.cause.given());
        Ok(Command::Damage(command::Damage { targets, amount, half, simultaneous, cause }))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Heal {
    /// The targets, then a number or dice
    #[arg(required = true, value_name = "WHO... AMOUNT", allow_negative_numbers = true)]
    pub words: Vec<String>,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub cause: Cause,
}

impl Heal {
    pub fn command(&self, state: &State) -> Result<Command> {
        let (targets, amount) = targets_and_amount(state, &self.words)?;
        Ok(Command::Heal(command::Heal { targets, amount, coma: self.coma.turns, cause: self.cause.given() }))
    }
}

fn targets_and_amount(state: &State, words: &[String]) -> Result<(Vec<Who>, Dice)> {
    match words {
        [who @ .., amount] if !who.is_empty() => {
            let dice = amount.parse().map_err(|error: Error| {
                match find_one(&state.roster, &Who::typed(amount), Among::Living) {
                    Ok(_) => error.try_this("the amount comes last, after the targets"),
                    Err(_) => error,
                }
            })?;
            Ok((who.iter().map(Who::typed).collect(), dice))
        }
        _ => Err(Error::usage("both a target and an amount are needed")
            .try_this("name the targets, then the amount: Aldric 7")),
    }
}

#[derive(Debug, Clone, Args)]
pub struct Aid {
    pub who: Who,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub cause: Cause,
}

impl Aid {
    pub fn command(&self) -> Command {
        Command::Aid { who: self.who.clone(), coma: self.coma.turns, cause: self.cause.given() }
    }
}

#[derive(Debug, Clone, Args)]
pub struct Cast {
    /// cure-light, cure-serious, cure-critical, potion, extra-potion, lay-on-hands, heal or deaths-door
    pub spell: Spell,
    pub who: Who,
    /// The total that real dice gave
    #[arg(long, short, value_name = "TOTAL", allow_negative_numbers = true)]
    pub roll: Option<Amount>,
    /// The caster's level [default: that of --by]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub caster_level: Option<Level>,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub cause: Cause,
}

impl Cast {
    pub fn command(&self) -> Command {
        let Self { spell, who, roll, caster_level, coma, cause } = self.clone();
        Command::Cast(command::Cast { spell, who, roll, caster_level, coma: coma.turns, cause: cause.given() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Act {
    pub who: Who,
    #[arg(required = true)]
    pub text: Vec<String>,
    /// What it used
    #[arg(long, value_name = "TEXT")]
    pub source: Option<Text>,
    #[command(flatten)]
    pub remark: Remark,
    #[command(flatten)]
    pub force: Force,
}

impl Act {
    pub fn command(&self) -> Result<Command> {
        let Self { who, text, source, remark, force } = self.clone();
        Ok(Command::Act {
            text: text.join(" ").parse()?,
            cause: Cause { by: Some(who), source, remark, force }.given(),
        })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Kill {
    #[arg(required = true)]
    pub who: Vec<Who>,
    #[command(flatten)]
    pub cause: Cause,
}

impl Kill {
    pub fn command(&self) -> Command {
        Command::Kill(command::Deed { targets: self.who.clone(), cause: self.cause.given() })
    }
}
