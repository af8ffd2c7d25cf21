//! What the table does rather than its creatures: campaigns, sessions, battles and notes.

use std::sync::LazyLock;

use clap::{Args, Subcommand, ValueEnum, builder::PossibleValue};

use super::{optional_words, strays::Strays};
use crate::{
    commands::example,
    error::Result,
    rules::{
        Command, Preset, Ruling, Rulings, State, Who,
        command::{Begin, EndBattle},
        limits::{SessionNumber, Text},
    },
};

#[derive(Debug, Clone, Default, Args)]
pub struct Init {
    /// The game that the campaign plays
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub rules: Preset,
    /// Change a setting; with monsters-at-zero=foes-dead, foes die at 0 and henchmen do not
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Ruling>,
    /// The campaign's title
    #[arg(long, value_name = "TITLE")]
    pub name: Option<Text>,
    /// Fix the campaign's dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Init {
    pub fn begin(&self) -> Begin {
        let Self { rules, set, name, seed } = self.clone();
        Begin { preset: rules, rulings: Rulings(set), title: name, seed }
    }
}

impl ValueEnum for Preset {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| Preset::all().collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.key).help(format!("{}. {}", self.name, self.gist)))
    }
}

#[derive(Debug, Clone, Subcommand)]
pub enum Battle {
    /// Start a battle
    #[command(after_help = example!("battle start 'Ambush at the ford'"))]
    Start { title: Vec<String> },
    /// End the battle and sum it up
    #[command(after_help = example!("battle end --dismiss"))]
    End {
        #[command(flatten)]
        strays: Strays,
        title: Vec<String>,
        /// Take its foes off the roster
        #[arg(long)]
        dismiss: bool,
        /// Keep this one as a prisoner, in sight; a,b,c for several
        #[arg(long, value_name = "WHO")]
        except: Vec<Who>,
    },
}

impl Battle {
    pub fn command(&self, state: &State) -> Result<Command> {
        Ok(match self {
            Self::Start { title } => Command::StartBattle { title: optional_words(title)? },
            Self::End { title, dismiss, except, strays } => {
                strays.check_none(state)?;
                Command::EndBattle(EndBattle { title: optional_words(title)?, dismiss: *dismiss, keep: except.clone() })
            }
        })
    }
}

#[derive(Debug, Clone, Subcommand)]
pub enum Session {
    /// Start the next session
    #[command(after_help = example!("session start 'The barrow'", "session start --number 41"))]
    Start {
        title: Vec<String>,
        /// Its number, above any so far, for a campaign that began elsewhere [default: the next]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        number: Option<SessionNumber>,
    },
    /// End the session, store the results as announced and print the seal
    #[command(after_help = example!("session end"))]
    End { title: Vec<String> },
}

impl Session {
    pub fn command(&self) -> Result<Command> {
        Ok(match self {
            Self::Start { title, number } => Command::StartSession { title: optional_words(title)?, number: *number },
            Self::End { title } => Command::EndSession { title: optional_words(title)? },
        })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Note {
    #[arg(required = true)]
    pub text: Vec<String>,
    /// Keep it from the players' view and their exports
    #[arg(long)]
    pub secret: bool,
}

impl Note {
    pub fn command(&self) -> Result<Command> {
        Ok(Command::Note { text: self.text.join(" ").parse()?, secret: self.secret })
    }
}
