//! The commands that read or correct a campaign. The doc comments here are the `--help` text.

use clap::{ArgGroup, Args, Subcommand};

use super::{Game, example};
use crate::{
    ledger::{At, Point},
    rules::{Preset, Ruling, Seq, Who, limits::Text},
};

#[derive(Debug, Clone, Subcommand)]
#[command(defer = true)]
pub enum Request {
    /// Show everybody's hit points, condition and what is due next
    #[command(visible_alias = "s", after_help = example!("status", "status Aldric --at session:1 --as-recorded"))]
    Status {
        who: Vec<Who>,
        /// Include the monsters of earlier fights
        #[arg(long, short)]
        all: bool,
        #[command(flatten)]
        when: When,
    },
    #[command(flatten)]
    Game(Game),
    /// Show entries with their effects
    #[command(visible_alias = "l", after_help = example!("log --last 10", "log Aldric --session 1 --kind damage"))]
    Log(Log),
    /// Explain how a creature came to be as it is
    #[command(visible_alias = "w", after_help = example!("why Aldric"))]
    Why {
        who: Who,
        /// Its whole life, not just since it was last whole
        #[arg(long, short)]
        all: bool,
        #[command(flatten)]
        when: When,
    },
    /// Say when the dying die, and when rest would bring each back
    #[command(visible_alias = "f", after_help = example!("forecast Aldric"))]
    Forecast {
        who: Vec<Who>,
        #[command(flatten)]
        when: When,
    },
    /// Show the settings and their other readings, or change one
    #[command(args_conflicts_with_subcommands = true, after_help = example!("rules", "rules set aid-timing=instant"))]
    Rules {
        #[command(subcommand)]
        change: Option<RulesCommand>,
        #[command(flatten)]
        when: When,
    },
    /// List the sessions, with their dates, casualties and seals
    #[command(after_help = example!("sessions"))]
    Sessions {
        #[command(flatten)]
        when: When,
    },
    /// Compare two points in the history
    #[command(after_help = example!("diff session:1:start session:1"))]
    Diff {
        #[arg(value_name = "POINT")]
        from: Point,
        /// [default: now]
        #[arg(value_name = "POINT", conflicts_with = "at")]
        to: Option<Point>,
        #[command(flatten)]
        when: When,
    },
    /// Replay with a change, and record nothing
    #[command(after_help = example!("whatif --amend 14 'damage Aldric 11'", "whatif --set aid-timing=instant"))]
    Whatif(Whatif),
    /// Find the rulings that mattered, and list everything irregular
    #[command(after_help = example!("audit", "audit Aldric"))]
    Audit {
        /// One creature, which may be a monster [default: the characters]
        who: Option<Who>,
        #[command(flatten)]
        when: When,
    },
    /// Strike the latest entry in force
    #[command(visible_alias = "u", after_help = example!("undo"))]
    Undo,
    /// Reverse the latest undo
    #[command(after_help = example!("redo"))]
    Redo,
    /// Strike an entry, and recompute everything since
    #[command(after_help = example!("void 14 --reason 'the ogre had already fled'"))]
    Void {
        #[arg(value_name = "N")]
        entry: Seq,
        /// Why, kept with the correction
        #[arg(long, value_name = "TEXT")]
        reason: Text,
    },
    /// Replace an entry in its place, and recompute everything since
    #[command(after_help = example!("amend 14 --reason 'he made the save' damage Aldric 6d6 --half Aldric"))]
    Amend {
        #[arg(value_name = "N")]
        entry: Seq,
        /// Why, kept with the correction; it comes before the command
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        /// Roll the dice again instead of keeping their faces
        #[arg(long)]
        reroll: bool,
        #[command(subcommand)]
        command: Inner,
    },
    /// Add a forgotten entry after an earlier one, and recompute everything since
    #[command(after_help = example!("insert 14 --reason 'she drank it at once' cast potion Mira --roll 7"))]
    Insert {
        #[arg(value_name = "N")]
        entry: Seq,
        /// Why, kept with the correction; it comes before the command
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        #[command(subcommand)]
        command: Inner,
    },
    /// Return the campaign to an earlier point; undo brings it forward again
    #[command(after_help = example!("rewind session:1 --reason 'we replay the barrow'"))]
    Rewind {
        point: Point,
        /// Why, kept with the correction
        #[arg(long, value_name = "TEXT")]
        reason: Text,
    },
    /// Open, rule on or list disputes
    #[command(subcommand, after_help = example!("dispute open 14 'I made that save'", "dispute list"))]
    Dispute(DisputeCommand),
}

#[derive(Debug, Clone, Default, Args)]
pub struct When {
    /// Read at an entry's number, session:3, session:3:start, day:12 or 2026-03-14
    #[arg(long, value_name = "POINT")]
    pub at: Option<Point>,
    /// Show what the table saw then, without later corrections
    #[arg(long)]
    pub as_recorded: bool,
}

impl When {
    pub fn at(&self) -> At {
        At::new(self.at.unwrap_or_default(), self.as_recorded)
    }
}

#[derive(Debug, Clone, Args)]
pub struct Log {
    /// Only entries that concern these creatures
    pub who: Vec<Who>,
    /// The same, as a flag
    #[arg(long, visible_alias = "who", value_name = "WHO")]
    pub creature: Vec<Who>,
    /// Only this session
    #[arg(long, value_name = "N")]
    pub session: Option<u32>,
    /// Only entries recorded by these commands, such as damage or void
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub kind: Vec<String>,
    /// Only the last so many [default: 30 on a terminal, or else all]
    #[arg(long, short = 'n', value_name = "N")]
    pub last: Option<usize>,
    /// Every entry, on a terminal too
    #[arg(long, short, conflicts_with = "last")]
    pub all: bool,
    #[command(flatten)]
    pub when: When,
}

#[derive(Debug, Clone, Args)]
#[command(group = ArgGroup::new("supposition").required(true).multiple(true))]
pub struct Whatif {
    /// Without this entry
    #[arg(long, value_name = "N", group = "supposition")]
    pub void: Vec<Seq>,
    /// With this entry changed; the command goes in quotes
    #[arg(long, num_args = 2, value_names = ["N", "COMMAND"], group = "supposition")]
    pub amend: Vec<String>,
    /// With this setting, for all history
    #[arg(long, value_name = "KEY=VALUE", group = "supposition")]
    pub set: Vec<Ruling>,
    /// Under this rule family or preset
    #[arg(long, value_enum, ignore_case = true, value_name = "NAME", group = "supposition")]
    pub rules: Option<Preset>,
    /// Roll amended dice again instead of keeping their faces
    #[arg(long, requires = "amend")]
    pub reroll: bool,
    #[command(flatten)]
    pub when: When,
}

#[derive(Debug, Clone, Subcommand)]
pub enum RulesCommand {
    /// Change settings, from now on or from an earlier point
    #[command(after_help = example!("rules set convalescence-days=7", "rules set aid-timing=instant --since session:1:start"))]
    Set {
        #[arg(required = true, value_name = "KEY=VALUE")]
        rulings: Vec<Ruling>,
        /// Back-date the change to just after this point, and recompute everything since
        #[arg(long, value_name = "POINT")]
        since: Option<Point>,
        /// Why it is back-dated
        #[arg(long, value_name = "TEXT", requires = "since")]
        reason: Option<Text>,
    },
}

#[derive(Debug, Clone, Subcommand)]
pub enum DisputeCommand {
    /// Record a claim against an entry
    #[command(after_help = example!("dispute open 14 'I made that save'"))]
    Open {
        #[arg(value_name = "N")]
        entry: Seq,
        #[arg(required = true, value_name = "TEXT")]
        claim: Vec<String>,
    },
    /// Close a dispute with a ruling
    #[command(after_help = example!("dispute rule 31 'Upheld: the ring gives +1'"))]
    Rule {
        /// The entry that opened the dispute
        #[arg(value_name = "N")]
        dispute: Seq,
        #[arg(required = true, value_name = "TEXT")]
        ruling: Vec<String>,
    },
    /// List the disputes and their rulings
    #[command(after_help = example!("dispute list"))]
    List {
        #[command(flatten)]
        when: When,
    },
}

// What `amend`, `insert` and `whatif` put into the story.
#[derive(Debug, Clone, Subcommand)]
pub enum Inner {
    #[command(flatten)]
    Game(Game),
    /// Change settings
    #[command(subcommand, after_help = example!("amend 14 --reason 'we agreed on a week' rules set convalescence-days=7"))]
    Rules(RulesCommand),
    #[command(external_subcommand)]
    Quoted(Vec<String>),
}
