//! The commands that read or correct a campaign. The doc comments here are the `--help` text.

use clap::{Arg, ArgAction, ArgGroup, Args, Subcommand};

use super::{
    Game,
    calendar::{CalendarCommand, TypedPoint},
    encounter::{EncounterCommand, Meet},
    example,
    game::Define,
    parts::Parts,
};
use crate::{
    error::Result,
    ledger::{At, Ledger},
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
    /// Bring a prepared encounter into the fight, as a group
    #[command(after_help = example!("meet 12", "meet wolves --count 2d4 --unseen", "meet 12 --resume"))]
    Meet(Meet),
    /// Prepare encounters ahead of play, out of the players' sight
    #[command(subcommand, after_help = example!("encounter add 12 '4 orcs (HD 1; hp 7, 5, 4, 3)'", "encounter import lair.txt"))]
    Encounter(EncounterCommand),
    /// Define a spell of the table's own, for `cast`
    #[command(after_help = example!("define fireball damage Ld6 --burns", "define fireball --none"))]
    Define(Box<Define>),
    /// Show the calendar, or set one
    #[command(after_help = example!("calendar", "calendar set harptos --today 4 Mirtul 1492"))]
    Calendar {
        #[command(subcommand)]
        change: Option<CalendarCommand>,
    },
    /// Give the campaign another title
    #[command(after_help = example!("title 'The Barrow of Hethe'"))]
    Title {
        #[arg(required = true)]
        title: Vec<String>,
    },
    /// Show a creature's or an encounter's statistics, defences and markers
    #[command(after_help = example!("show wight", "show 12"))]
    Show {
        #[arg(required = true, value_name = "WHO|ENCOUNTER")]
        name: Vec<String>,
        #[command(flatten)]
        when: When,
    },
    /// Show entries with their effects
    #[command(visible_alias = "l", after_help = example!("log --last 10", "log Aldric --session 1 --kind damage", "log --by ogre --grep club --since day:3"))]
    Log(Log),
    /// Explain how a creature came to be as it is
    #[command(visible_alias = "w", after_help = example!("why Aldric", "why Aldric --players"))]
    Why {
        who: Who,
        /// Its whole life, not just since it was last whole
        #[arg(long, short)]
        all: bool,
        /// Tell only what the players may know
        #[arg(long)]
        players: bool,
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
        from: TypedPoint,
        /// [default: now]
        #[arg(value_name = "POINT", conflicts_with = "at")]
        to: Option<TypedPoint>,
        #[command(flatten)]
        when: When,
    },
    /// Replay with a change, and record nothing
    #[command(after_help = example!("whatif --amend 14 'damage Aldric 11'", "whatif --move 15 13", "whatif --set aid-timing=instant"))]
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
    Undo(DryRun),
    /// Reverse the latest undo
    #[command(after_help = example!("redo"))]
    Redo(DryRun),
    /// Strike an entry, and recompute everything since
    #[command(after_help = example!("void 14 --reason 'the ogre had already fled'"))]
    Void {
        #[arg(value_name = "N")]
        entry: Seq,
        /// Why, kept with the correction
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        #[command(flatten)]
        trial: DryRun,
    },
    /// Replace an entry or a part of it, and recompute everything since
    #[command(after_help = example!("amend 14 --reason 'he made the save' damage Aldric 6d6 --half Aldric", "amend 14 --reason misheard --amount 7"))]
    Amend {
        #[arg(value_name = "N")]
        entry: Seq,
        /// Why, kept with the correction; it comes before the command
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        /// Roll the dice again instead of keeping their faces
        #[arg(long)]
        reroll: bool,
        #[command(flatten)]
        trial: DryRun,
        #[command(flatten)]
        parts: Box<Parts>,
        #[command(subcommand)]
        command: Option<Inner>,
    },
    /// Add a forgotten entry after an earlier one, and recompute everything since
    #[command(after_help = example!("insert 14 --reason 'she drank it at once' cast potion Mira --roll 7"))]
    Insert {
        #[arg(value_name = "N")]
        entry: Seq,
        /// Why, kept with the correction; it comes before the command
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        #[command(flatten)]
        trial: DryRun,
        #[command(subcommand)]
        command: Inner,
    },
    /// Put an action where it belongs, and recompute everything since
    #[command(after_help = example!("move 15 --before 14 --reason 'the cure came first'", "move 12 --after 13 --reason 'the ogre struck last'"))]
    Move {
        #[arg(value_name = "N")]
        entry: Seq,
        /// The entry that it should follow
        #[arg(long, value_name = "M", required_unless_present = "before")]
        after: Option<Seq>,
        /// Or the entry that should follow it
        #[arg(long, value_name = "M", conflicts_with = "after")]
        before: Option<Seq>,
        /// Why, kept with the correction
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        #[command(flatten)]
        trial: DryRun,
    },
    /// Return the campaign to an earlier point; undo brings it forward again
    #[command(after_help = example!("rewind session:1 --reason 'we replay the barrow'", "rewind 74 --as-recorded --reason 'the first story stands'"))]
    Rewind {
        point: TypedPoint,
        /// Return to what the table saw then, dropping later corrections and rewinds too
        #[arg(long)]
        as_recorded: bool,
        /// Why, kept with the correction
        #[arg(long, value_name = "TEXT")]
        reason: Text,
        #[command(flatten)]
        trial: DryRun,
    },
    /// Open, rule on or list disputes
    #[command(subcommand, after_help = example!("dispute open 14 'I made that save'", "dispute list"))]
    Dispute(DisputeCommand),
    /// Make an entry secret, so that the players see only what it does
    #[command(after_help = example!("hide 14"))]
    Hide(Disclose),
    /// Show the players an entry in full, with any marker that it placed
    #[command(after_help = example!("reveal 14 --dry-run", "reveal 14"))]
    Reveal(Disclose),
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Disclose {
    #[arg(value_name = "N")]
    pub entry: Seq,
    #[command(flatten)]
    pub trial: DryRun,
}

#[derive(Debug, Clone, Copy, Default, Args)]
pub struct DryRun {
    /// Show what it would do, and record nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Debug, Clone, Default, Args)]
pub struct When {
    /// Read at an entry's number, session:3, session:3:start, day:12, date:3-Thaw or 2026-03-14
    #[arg(long, value_name = "POINT")]
    pub at: Option<TypedPoint>,
    /// Show what the table saw then, without later corrections
    #[arg(long)]
    pub as_recorded: bool,
}

impl When {
    pub fn at(&self, ledger: &Ledger) -> Result<At> {
        Ok(At::new(TypedPoint::of(self.at.as_ref(), ledger)?.unwrap_or_default(), self.as_recorded))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Log {
    /// Only entries that concern anyone who has had these names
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
    /// Only what was done by anyone who has had this name
    #[arg(long, value_name = "WHO")]
    pub by: Vec<Who>,
    /// Only entries with this text in them, their notes or their reasons; repeat it for several
    #[arg(long, value_name = "TEXT")]
    pub grep: Vec<Text>,
    /// Only entries after this point
    #[arg(long, value_name = "POINT")]
    pub since: Option<TypedPoint>,
    /// Only the last so many [default: 30 on a terminal, or else all]
    #[arg(long, short = 'n', value_name = "N")]
    pub last: Option<usize>,
    /// Every entry, on a terminal too
    #[arg(long, short, conflicts_with = "last")]
    pub all: bool,
    /// Tell only what the players may know
    #[arg(long)]
    pub players: bool,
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
    /// With this command after that entry; the command goes in quotes
    #[arg(long, num_args = 2, value_names = ["N", "COMMAND"], group = "supposition")]
    pub insert: Vec<String>,
    /// With entry N after entry M
    #[arg(long = "move", num_args = 2, value_names = ["N", "M"], group = "supposition")]
    pub moves: Vec<Seq>,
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
    #[command(group = ArgGroup::new("past").multiple(true))]
    Set {
        #[arg(required = true, value_name = "KEY=VALUE")]
        rulings: Vec<Ruling>,
        /// Back-date the change to just after this point, and recompute everything since
        #[arg(long, value_name = "POINT", group = "past")]
        since: Option<TypedPoint>,
        /// From the start or --since, whatever later changes of these keys say
        #[arg(long, group = "past")]
        throughout: bool,
        /// Why it is back-dated
        #[arg(long, value_name = "TEXT", requires = "past")]
        reason: Option<Text>,
        /// Show what back-dating it would do, and record nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Debug, Clone, Subcommand)]
pub enum DisputeCommand {
    /// Record a claim against an entry
    #[command(after_help = example!("dispute open 14 'I made that save'", "dispute open Aldric 'the aid came in time'"))]
    Open {
        /// An entry's number, or a creature for the entry in which it last fell or died
        #[arg(value_name = "N|WHO")]
        entry: String,
        #[arg(required = true, value_name = "TEXT")]
        claim: Vec<String>,
        /// A player made the claim, so they are shown it and its ruling even if the entry is secret
        #[arg(long)]
        from_player: bool,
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
#[command(mut_subcommands = ending_in_dry_run)]
pub enum Inner {
    #[command(flatten)]
    Game(Game),
    /// Bring a prepared encounter into the fight, as a group
    #[command(after_help = example!("insert 14 --reason 'they were there all along' meet 12"))]
    Meet(Meet),
    /// Change settings
    #[command(subcommand, after_help = example!("amend 14 --reason 'we agreed on a week' rules set convalescence-days=7"))]
    Rules(RulesCommand),
    #[command(external_subcommand)]
    Quoted(Vec<String>),
}

/// People put `--dry-run` last. Being global, it reaches the `amend` or `insert` around the command.
fn ending_in_dry_run(inner: clap::Command) -> clap::Command {
    match inner.get_name() {
        // These have the flag already: see `Inner::is_dry_run`.
        "add" | "rules" => inner,
        _ => inner.arg(Arg::new("dry_run").long("dry-run").action(ArgAction::SetTrue).global(true).hide(true)),
    }
}
