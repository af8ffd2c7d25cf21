//! The commands that only a shell can give. The doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::{
    commands::{Flags, Init, Request, When, example},
    exchange::Format,
    ledger::Point,
    store::Seal,
};

/// An event-sourced hit point ledger for tabletop campaigns
#[derive(Debug, Parser)]
#[command(
    name = "hpledger",
    version,
    term_width = 80,
    after_help = example!("init --name 'The Barrow'", "add Aldric --hp 20 --level 3", "damage Aldric 7 --source ogre", "why Aldric"),
)]
pub struct Cli {
    /// The ledger [default: campaign.hpl]
    #[arg(long, short, global = true, env = "HPLEDGER_FILE", hide_env_values = true, help_heading = "Global options")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub flags: Flags,
    #[command(subcommand)]
    pub verb: Verb,
}

#[derive(Debug, Clone, Subcommand)]
#[command(defer = true)]
pub enum Verb {
    /// Start a campaign in a new ledger
    #[command(after_help = example!("init --name 'The Barrow' --set death-at=con", "init --rules cyllian"))]
    Init(Init),
    /// Write a sample campaign to demo.hpl, and show it
    #[command(after_help = example!("demo"))]
    Demo,
    /// Open a prompt for the table, with history and tab completion
    #[command(after_help = example!("play"))]
    Play,
    /// Run the table in a browser, with a live view for the players
    #[command(after_help = example!("serve", "serve --lan --port 8080"))]
    Serve(Serve),
    #[command(flatten)]
    Request(Box<Request>),
    /// Run a script of commands, all or nothing
    #[command(after_help = example!("run session-12.hp"))]
    Run {
        /// One command to a line, or - for standard input
        #[arg(value_name = "FILE")]
        script: PathBuf,
    },
    /// Add the creatures in a CSV, TSV, xlsx, ods or Foundry VTT file
    #[command(after_help = example!("roster party.xlsx --dry-run", "roster troll.json"))]
    Roster(Roster),
    /// Write the history as an archive, a spreadsheet or a chronicle
    #[command(after_help = example!("export -o campaign.jsonl", "export -o chronicle.html --players"))]
    Export(Export),
    /// Make a new ledger from an archive
    #[command(after_help = example!("import campaign.jsonl -f restored.hpl"))]
    Import {
        /// What `export --format jsonl` wrote, or - for standard input
        #[arg(value_name = "FILE")]
        archive: PathBuf,
    },
    /// Write a verified copy of the ledger
    #[command(after_help = example!("backup spring.hpl"))]
    Backup {
        #[arg(value_name = "NEWFILE")]
        new_file: PathBuf,
    },
    /// Make a separate ledger that shares the history up to a point
    #[command(after_help = example!("fork session:1 other-path.hpl"))]
    Fork {
        point: Point,
        #[arg(value_name = "NEWFILE")]
        new_file: PathBuf,
        /// Leave out the corrections and disputes recorded since
        #[arg(long)]
        as_recorded: bool,
    },
    /// Check the file, every hash and a full replay
    #[command(after_help = example!("verify", "verify --seal 12:9f3c0a17be44d201"))]
    Verify {
        /// Also check that the history up to this seal is unchanged
        #[arg(long)]
        seal: Option<Seal>,
        /// First make the cache of snapshots again
        #[arg(long)]
        rebuild: bool,
    },
    /// Print a shell's completion script
    #[command(after_help = example!("completions bash"))]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = example!("man"))]
    Man,
}

#[derive(Debug, Clone, Args)]
pub struct Serve {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7420)]
    pub port: u16,
    /// Listen on the local network too, and print the players' address as a QR code
    #[arg(long)]
    pub lan: bool,
    /// Make new addresses, so that the old ones stop working
    #[arg(long)]
    pub new_tokens: bool,
}

#[derive(Debug, Clone, Args)]
pub struct Roster {
    #[arg(value_name = "FILE")]
    pub source: PathBuf,
    /// They are all monsters
    #[arg(long)]
    pub monster: bool,
    /// Show how each column is read, and record nothing
    #[arg(long)]
    pub dry_run: bool,
    /// The workbook's sheet, if several hold a roster
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
}

#[derive(Debug, Clone, Args)]
pub struct Export {
    /// [default: from the name given to -o, or else jsonl]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Where to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Only this session
    #[arg(long, value_name = "N")]
    pub session: Option<u32>,
    /// Leave out monsters' hit points and secret notes
    #[arg(long)]
    pub players: bool,
    #[command(flatten)]
    pub when: When,
}
