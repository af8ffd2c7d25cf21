//! The flags that many commands share.

use clap::Args;

use super::{phrase, strays::Strays};
use crate::{
    commands::spaced,
    error::Result,
    rules::{
        Among, Dice, State, Who,
        command::{self, Targets},
        limits::{MaxHp, Text},
    },
};

#[derive(Debug, Clone, Default, Args)]
pub struct Remark {
    /// A remark for the table's record, which the players can read in their exports
    #[arg(long, value_name = "TEXT")]
    pub note: Option<Text>,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Force {
    /// Let a creature act that the rules say cannot
    #[arg(long, requires = "reason")]
    pub force: bool,
    /// Why it may, shown with the override for ever
    #[arg(long, value_name = "TEXT", requires = "force")]
    pub reason: Option<Text>,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Cause {
    /// The creature that does it
    #[arg(long, short, value_name = "WHO")]
    pub by: Option<Who>,
    /// The weapon, spell, trap or stranger behind it
    #[arg(long, short, value_name = "TEXT")]
    pub source: Option<Text>,
    #[command(flatten)]
    pub remark: Remark,
    /// Show the players what it does, and not who did it, its source, its note or its dice
    #[arg(long)]
    pub secret: bool,
    #[command(flatten)]
    pub force: Force,
}

impl Cause {
    pub fn given(&self) -> command::Cause {
        let Self { by, source, remark, secret, force } = self.clone();
        command::Cause { by, source, note: remark.note, forced: force.reason, secret }
    }
}

#[derive(Debug, Clone, Default, Args)]
pub struct Coma {
    /// Turns of coma as a real die gave them, should one start
    #[arg(long = "coma", value_name = "N", allow_negative_numbers = true)]
    pub turns: Option<MaxHp>,
}

// The cause of a command whose other words are fixed, so that `by` and `from` can only come last.
#[derive(Debug, Clone, Args)]
pub struct Tail {
    #[arg(hide = true, allow_negative_numbers = true)]
    tail: Vec<String>,
    #[command(flatten)]
    cause: Cause,
}

impl Tail {
    pub fn given(&self, state: &State) -> Result<command::Cause> {
        phrase::tail(state, &self.tail, &self.cause)
    }

    /// The same after an `amount`, which it may begin with more of: `1d8 + 2 by mira`.
    pub fn after(&self, amount: &Dice, state: &State) -> Result<(Dice, command::Cause)> {
        spaced::or_joined(&[&[amount.to_string()], &self.tail[..]].concat(), |words| {
            Ok((words[0].parse()?, phrase::tail(state, &words[1..], &self.cause)?))
        })
    }
}

// Goes before a command's `words`: see `Strays`.
#[derive(Debug, Clone, Args)]
pub struct Except {
    #[command(flatten)]
    pub strays: Strays,
    /// Leave these out of a wildcard or a group
    #[arg(long, value_name = "WHO")]
    pub except: Vec<Who>,
}

impl Except {
    pub fn of(&self, state: &State, named: Vec<Who>) -> Result<Targets> {
        self.strays.check(state, &named, "except", &self.except)?;
        Ok(Targets { named, except: self.except.clone() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Noted {
    #[command(flatten)]
    pub except: Except,
    #[arg(required = true, value_name = "WHO")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub remark: Remark,
}

impl Noted {
    pub fn deed(&self, state: &State, among: Among) -> Result<command::Deed> {
        self.done_to(state, phrase::names(state, &self.words, among)?)
    }

    pub fn done_to(&self, state: &State, named: Vec<Who>) -> Result<command::Deed> {
        let cause = command::Cause { note: self.remark.note.clone(), ..Default::default() };
        Ok(command::Deed { targets: self.except.of(state, named)?, cause })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Caused {
    #[command(flatten)]
    pub except: Except,
    #[arg(required = true, value_name = "WHO")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub cause: Cause,
}

impl Caused {
    pub fn deed(&self, state: &State) -> Result<command::Deed> {
        let (named, cause) =
            phrase::with_cause(state, &self.words, &self.cause, |words| phrase::names(state, words, Among::Living))?;
        Ok(command::Deed { targets: self.except.of(state, named)?, cause })
    }
}
