//! The commands that only a shell can give. The doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{files::Files, roster};
use crate::commands::{Flags, Init, Request, example};

/// An event-sourced hit point ledger for tabletop campaigns
#[derive(Debug, Parser)]
#[command(name = "hpledger", version, term_width = 80)]
pub struct Cli {
    /// The ledger [default: campaign.hpl]
    #[arg(long, short, global = true, env = "HPLEDGER_FILE", hide_env_values = true, help_heading = "Global options")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub flags: Flags,
    #[command(subcommand)]
    pub verb: Option<Verb>,
}

#[derive(Debug, Clone, Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Start a campaign in a new ledger
    #[command(after_help = example!("init --name 'The Barrow' --set monsters-at-zero=foes-dead", "init --rules 5e"))]
    Init(Init),
    /// Write a sample campaign, and show it
    #[command(after_help = example!("demo", "demo --rules 5e"))]
    Demo {
        /// The game that it plays
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        rules: super::demo::Game,
    },
    /// Open a prompt for the table, with history and tab completion
    #[command(after_help = example!("play"))]
    Play,
    /// Begin, play and look after your campaigns in a browser
    #[command(after_help = example!("open", "open campaign.hpl", "open games --no-browser"))]
    #[cfg(feature = "web")]
    Open(super::open::Open),
    /// Serve one ledger to a browser, with a live view for the players
    #[command(after_help = example!("serve", "serve --lan --port 8080", "serve --public-url https://table.example.org"))]
    #[cfg(feature = "web")]
    Serve(super::serve::Serve),
    #[command(flatten)]
    Request(Box<Request>),
    /// Run a script of commands, all or nothing
    #[command(after_help = example!("run session-12.hp"))]
    Run {
        /// One command to a line, or - for standard input
        #[arg(value_name = "FILE")]
        script: PathBuf,
    },
    /// Add the creatures in a spreadsheet, or in the JSON of Foundry VTT or a 5e bestiary
    #[command(after_help = example!("roster party.xlsx --dry-run", "roster troll.json"))]
    Roster(roster::Options),
    #[command(flatten)]
    Files(Files),
    /// Print a shell's completion script
    #[command(after_help = example!("completions bash"))]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = example!("man"))]
    Man,
}

impl Verb {
    pub fn takes_over_terminal(&self) -> bool {
        #[cfg(feature = "web")]
        if let Self::Open(_) | Self::Serve(_) = self {
            return true;
        }
        matches!(self, Self::Play)
    }
}
