//! The flags that many commands share.

use clap::Args;

use crate::rules::{
    Who, command,
    limits::{MaxHp, Text},
};

#[derive(Debug, Clone, Default, Args)]
pub struct Remark {
    /// A remark to keep with the entry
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
    #[command(flatten)]
    pub force: Force,
}

impl Cause {
    pub fn given(&self) -> command::Cause {
        let Self { by, source, remark, force } = self.clone();
        command::Cause { by, source, note: remark.note, forced: force.reason }
    }
}

#[derive(Debug, Clone, Default, Args)]
pub struct Coma {
    /// Turns of coma as a real die gave them, should one start
    #[arg(long = "coma", value_name = "N", allow_negative_numbers = true)]
    pub turns: Option<MaxHp>,
}

#[derive(Debug, Clone, Args)]
pub struct Noted {
    #[arg(required = true)]
    pub who: Vec<Who>,
    #[command(flatten)]
    pub remark: Remark,
}

impl Noted {
    pub fn deed(&self) -> command::Deed {
        command::Deed {
            targets: self.who.clone(),
            cause: command::Cause { note: self.remark.note.clone(), ..Default::default() },
        }
    }
}
