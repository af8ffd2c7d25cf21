//! Letting time pass.

use clap::Args;

use super::{
    cause::{Coma, Remark},
    strays::Strays,
};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{
        Command, Dice, State, Who,
        command::{self, Goal, Until},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Round {
    #[arg(value_name = "N", default_value = "1", allow_negative_numbers = true)]
    pub count: String,
    #[command(flatten)]
    pub remark: Remark,
}

impl Round {
    pub fn command(&self) -> Result<Command> {
        let is_rolled = Dice::typed(&self.count).is_ok_and(|dice| !dice.sides().is_empty());
        if !is_rolled && !self.count.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::usage(format!("{} is not a number of rounds", quoted(&self.count)))
                .try_this("give a whole number from 1; `pass` takes other units, and `undo` goes back"));
        }
        Ok(Command::EndRounds { length: format!("{} rounds", self.count).parse()?, note: self.remark.note.clone() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Pass {
    /// Rounds, minutes, turns, hours, days, weeks, months or years: 3 days, 3d
    #[arg(required_unless_present = "until", conflicts_with = "until", allow_negative_numbers = true)]
    pub length: Vec<String>,
    /// Go to this time of day on a date of the calendar
    #[arg(long, value_name = "DATE", num_args = 1..)]
    pub until: Vec<String>,
    #[command(flatten)]
    pub remark: Remark,
}

impl Pass {
    pub fn date(&self) -> Option<String> {
        (!self.until.is_empty()).then(|| self.until.join(" "))
    }

    pub fn command(&self) -> Result<Command> {
        Ok(Command::Pass { length: self.length.join(" ").parse()?, note: self.remark.note.clone() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Rest {
    #[command(flatten)]
    pub strays: Strays,
    /// A length such as 3 days, or night (8 hours), or short, or in fifth edition long
    #[arg(required_unless_present = "until", allow_negative_numbers = true)]
    pub length: Vec<String>,
    /// Until the resting characters are fit (able to act) or whole, or until a date of the calendar
    #[arg(long, value_name = "fit|whole|DATE", num_args = 1..)]
    pub until: Vec<String>,
    /// Only these rest
    #[arg(long, value_name = "WHO")]
    pub only: Vec<Who>,
    /// These do not rest
    #[arg(long, value_name = "WHO")]
    pub except: Vec<Who>,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub remark: Remark,
}

impl Rest {
    fn goal(&self) -> Option<Goal> {
        match &*self.until.join(" ") {
            "fit" => Some(Goal::Fit),
            "whole" => Some(Goal::Whole),
            _ => None,
        }
    }

    pub fn date(&self) -> Option<String> {
        let is_date = self.until.first().is_some_and(|word| !["fit", "whole"].contains(&word.as_str()));
        (is_date && self.length.is_empty()).then(|| self.until.join(" "))
    }

    pub fn command(&self, state: &State) -> Result<Command> {
        let Self { strays, length, until, only, except, coma, remark } = self.clone();
        let until = match self.goal() {
            Some(goal) if length.is_empty() => Until::Reached(goal),
            None if until.is_empty() => {
                length.join(" ").parse().or_else(|error| strays.check_none(state).and(Err(error)))?
            }
            _ => return strays.check_none(state).and(Err(Error::usage("a rest has a length or --until, not both"))),
        };
        Ok(Command::Rest(command::Rest { until, only, except, coma: coma.turns, note: remark.note }))
    }
}
