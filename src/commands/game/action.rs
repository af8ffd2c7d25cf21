//! Blows, cures and the other things done in a fight.

use clap::Args;

use super::{
    cause::{Cause, Coma, Except, Force, Remark, Tail},
    phrase::{self, targets_and_amount, with_cause},
    types::{blow, part},
};
use crate::{
    error::Result,
    rules::{
        Among, Command, DamageType, Dice, State, Who, command, is_bare_number,
        limits::{Amount, Level, Text},
    },
};

#[derive(Debug, Clone, Args)]
pub struct Damage {
    #[command(flatten)]
    pub except: Except,
    /// The targets, then a number or dice, then any types: 7 slashing + 3 fire
    #[arg(required = true, value_name = "WHO... AMOUNT", allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// A target who saved, and takes half; a,b,c for several
    #[arg(long, value_name = "WHO")]
    pub half: Vec<Who>,
    /// A target who resists this blow, and takes half of every part
    #[arg(long, value_name = "WHO")]
    pub resisted: Vec<Who>,
    /// Another part of the same blow, in quotes: '1d6 fire'
    #[arg(long, value_name = "'AMOUNT TYPE'", value_parser = part)]
    pub plus: Vec<(Dice, Option<DamageType>)>,
    /// A critical hit, which is two failed death saves to one at 0
    #[arg(long)]
    pub crit: bool,
    /// It leaves at 1 whomever it would take to 0, as under a death ward
    #[arg(long)]
    pub spares: bool,
    /// It lowers the maximum too, until a long rest
    #[arg(long)]
    pub withers: bool,
    /// Tied initiative: a creature that fell this round still lands its blow
    #[arg(long)]
    pub simultaneous: bool,
    #[command(flatten)]
    pub nature: Nature,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Nature {
    /// Its type, such as fire or slashing, which the target's defences may change
    #[arg(long = "type", value_name = "TYPE")]
    pub kind: Option<DamageType>,
    /// Fire or acid, which no regeneration heals
    #[arg(long)]
    pub burns: bool,
    /// Meant to stun or knock out, and not to kill
    #[arg(long)]
    pub subdual: bool,
}

impl Damage {
    pub fn command(&self, state: &State) -> Result<Command> {
        let ((named, amount, types), cause) = with_cause(state, &self.words, &self.cause, |words| blow(state, words))?;
        self.except.strays.check(state, &named, "half", &self.half)?;
        self.except.strays.check(state, &named, "resisted", &self.resisted)?;
        let Self {
            half,
            resisted,
            plus,
            simultaneous,
            crit,
            spares,
            withers,
            nature: Nature { kind, burns, subdual },
            ..
        } = self.clone();
        let targets = self.except.of(state, named)?;
        let damage = command::Damage {
            targets,
            amount,
            half,
            simultaneous,
            burns,
            subdual,
            kind,
            plus,
            resisted,
            crit,
            spares,
            withers,
            cause,
        };
        types.given_to(damage).map(Command::Damage)
    }
}

#[derive(Debug, Clone, Args)]
pub struct Heal {
    #[command(flatten)]
    pub except: Except,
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
        let read = |words: &[String]| targets_and_amount(state, words, true);
        let ((named, amount), cause) = with_cause(state, &self.words, &self.cause, read)?;
        Ok(Command::Heal(command::Heal {
            targets: self.except.of(state, named)?,
            amount,
            coma: self.coma.turns,
            cause,
        }))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Aid {
    pub who: Who,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub cause: Tail,
}

impl Aid {
    pub fn command(&self, state: &State) -> Result<Command> {
        Ok(Command::Aid { who: self.who.clone(), coma: self.coma.turns, cause: self.cause.given(state)? })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Cast {
    #[command(flatten)]
    pub except: Except,
    /// A built-in spell or potion, or one of the table's own; `rules` lists them
    pub spell: String,
    #[arg(required = true, value_name = "WHO")]
    pub words: Vec<String>,
    /// A target who saved, and takes half
    #[arg(long, value_name = "WHO")]
    pub half: Vec<Who>,
    /// A target who resists it, and takes half
    #[arg(long, value_name = "WHO")]
    pub resisted: Vec<Who>,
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
    pub fn command(&self, state: &State) -> Result<Command> {
        let Self { except, spell, words, half, resisted, roll, caster_level, coma, cause } = self.clone();
        let (named, cause) = with_cause(state, &words, &cause, |words| spell_targets(state, words))?;
        except.strays.check(state, &named, "half", &half)?;
        except.strays.check(state, &named, "resisted", &resisted)?;
        Ok(Command::Cast(command::Cast {
            spell,
            targets: except.of(state, named)?,
            half,
            resisted,
            roll,
            caster_level,
            coma: coma.turns,
            cause,
        }))
    }
}

/// A number after the names is probably the roll, but could be a mistyped name, so it is only pointed out.
fn spell_targets(state: &State, words: &[String]) -> Result<Vec<Who>> {
    let names = |words| phrase::names(state, words, Among::Living);
    names(words).map_err(|error| match words.split_last() {
        Some((last, rest)) if is_bare_number(last) && !rest.is_empty() && names(rest).is_ok() => {
            error.try_this(format!("if that is what the dice showed, write --roll {last}"))
        }
        _ => error,
    })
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
    /// Keep it from the players
    #[arg(long)]
    pub secret: bool,
    #[command(flatten)]
    pub force: Force,
}

impl Act {
    pub fn command(&self) -> Result<Command> {
        let Self { who, text, source, remark, secret, force } = self.clone();
        Ok(Command::Act {
            text: text.join(" ").parse()?,
            cause: Cause { by: Some(who), source, remark, secret, force }.given(),
        })
    }
}
