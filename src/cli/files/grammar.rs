//! The commands that copy, write out or check a ledger. The doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::{
    commands::{TypedPoint, When, example},
    export::Format,
    rules::Who,
    store::Seal,
};

#[derive(Debug, Clone, Subcommand)]
#[command(defer = true)]
pub enum Files {
    /// Write the history as an archive, a spreadsheet, a chronicle or a recap
    #[command(after_help = example!("export -o campaign.jsonl", "export -o chronicle.html --players", "export --format recap --players"))]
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
    /// Put a backup in the ledger's place, and set the present ledger aside
    #[command(after_help = example!("restore-backup spring.hpl"))]
    RestoreBackup {
        /// It is verified first, and is itself left as it is
        #[arg(value_name = "FILE")]
        backup: PathBuf,
    },
    /// Make a separate ledger that shares the history up to a point
    #[command(after_help = example!("fork session:1 other-path.hpl"))]
    Fork {
        point: TypedPoint,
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
    /// Check a players' archive against the seals that a player has kept; it needs no ledger
    #[command(after_help = example!("proof players.jsonl --seal 12:9f3c0a17be44d201 Pell"))]
    Proof {
        /// What `export --format jsonl --players` wrote, or - for standard input
        #[arg(value_name = "FILE")]
        archive: PathBuf,
        /// A seal that `session end` printed; repeat it for each that was kept
        #[arg(long, required = true)]
        seal: Vec<Seal>,
        /// Also give this character's trail, from the open entries alone
        who: Option<Who>,
    },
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
    /// Tell only what the players may know
    #[arg(long)]
    pub players: bool,
    #[command(flatten)]
    pub when: When,
}
