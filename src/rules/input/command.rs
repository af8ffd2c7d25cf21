//! What a game master can ask of the rules, as typed: names unresolved, dice unrolled.
//!
//! The doc comments here are the `--help` text.

use clap::{Args, Subcommand};

use crate::rules::{
    Condition, Dice, HitDice, Name, Preset, Ruling, Rulings, Spell,
    limits::{Amount, AnyHp, Count, Hp, Level, MaxHp, Modifier, Score, Text},
};

/// The `--help` footer of a command. A test parses every example.
macro_rules! example {
    ($($line:literal),+) => {
        concat!("Example:" $(, "\n  hpledger ", $line)+)
    };
}
pub(crate) use example;

#[derive(Debug, Clone, Default, Args)]
pub struct Init {
    /// The rule family or preset
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub rules: Preset,
    /// Change a setting
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Ruling>,
    /// The campaign's title
    #[arg(long, value_name = "TITLE")]
    pub name: Option<Text>,
    /// Fix the campaign's dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Debug, Clone, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Put a character or monsters on the roster
    #[command(after_help = example!("add Aldric --hp 20 --level 3 --con 16 --class fighter", "add Goblin --hd 1-1 --count 4"))]
    Add(Add),
    /// Deal damage, rolled once for all targets
    #[command(
        visible_aliases = ["d", "hit"],
        override_usage = "hpledger damage [OPTIONS] WHO... AMOUNT",
        after_help = example!("damage Aldric 7 --by ogre", "damage 'gob*' Aldric 6d6 --half Aldric --source fireball"),
    )]
    Damage(Damage),
    /// Heal by magic, by an amount
    #[command(visible_alias = "h", override_usage = "hpledger heal [OPTIONS] WHO... AMOUNT", after_help = example!("heal Aldric 2d4 --source 'holy spring'"))]
    Heal(Heal),
    /// Bind a dying creature's wounds, which takes the round
    #[command(visible_alias = "a", after_help = example!("aid Aldric --by Mira"))]
    Aid(Aid),
    /// Cast a healing spell or give a potion
    #[command(visible_alias = "c", after_help = example!("cast clw Aldric --by Mira --roll 6"))]
    Cast(Cast),
    /// Record that a creature did something, which breaks its rest
    #[command(after_help = example!("act Mira 'casts bless'"))]
    Act(Act),
    /// End the round, or several
    #[command(visible_aliases = ["r", "next"], after_help = example!("round", "round 3"))]
    Round(Round),
    /// Let time pass without rest
    #[command(after_help = example!("pass 3 days"))]
    Pass(Pass),
    /// Let time pass while everybody, or some, rest
    #[command(after_help = example!("rest night", "rest 1 week --except Mira", "rest --until fit"))]
    Rest(Rest),
    /// Keep creatures resting however time passes, until they rise
    #[command(after_help = example!("bedrest Aldric"))]
    Bedrest(Noted),
    /// End bed rest
    #[command(after_help = example!("rise Aldric"))]
    Rise(Noted),
    /// Mark the start or end of a battle
    #[command(subcommand, visible_alias = "b", after_help = example!("battle start 'Ambush at the ford'", "battle end --dismiss"))]
    Battle(Battle),
    /// Mark the start or end of an evening's play
    #[command(subcommand, after_help = example!("session start 'The barrow'", "session end"))]
    Session(Session),
    /// Kill outright, as poison or death magic does
    #[command(after_help = example!("kill Pell --source 'poison needle'"))]
    Kill(Kill),
    /// Settle a scar that is due
    #[command(after_help = example!("scar Aldric 'loses an ear'", "scar Aldric --none"))]
    Scar(Scar),
    /// Write a note in the ledger
    #[command(after_help = example!("note 'The ferryman is a spy' --secret"))]
    Note(Note),
    /// Take creatures off the roster; their history stays
    #[command(after_help = example!("dismiss 'gob*'"))]
    Dismiss(Noted),
    /// Bring back a dismissed creature, with the time since applied
    #[command(after_help = example!("recall Ogre"))]
    Recall(Recall),
    /// Record that the paper sheet agrees with the ledger
    #[command(after_help = example!("check Aldric -3 dying"))]
    Check(Check),
    /// Gain a level
    #[command(after_help = example!("level Aldric 1d10+2"))]
    Level(LevelUp),
    /// Lose a level to energy drain
    #[command(after_help = example!("drain Aldric --by wight"))]
    Drain(Drain),
    /// Grant temporary hit points
    #[command(after_help = example!("temp Aldric 1d8 --for 6 rounds"))]
    Temp(Temp),
    /// Bring the dead back to life
    #[command(after_help = example!("raise Pell --source 'the abbot'"))]
    Raise(Raise),
    /// Set hit points outright, as an override
    #[command(after_help = example!("set Aldric 12 --reason 'a wish'"))]
    Set(Set),
    /// Change a name, Constitution, class or maximum
    #[command(after_help = example!("edit Aldric --name 'Sir Aldric' --con 15"))]
    Edit(Edit),
    #[command(skip)]
    SetRules(Rulings),
    /// Many creatures as one entry
    #[command(skip)]
    Enlist(Vec<Add>),
}

impl Command {
    pub fn adds_creatures(&self) -> bool {
        matches!(self, Self::Add(_) | Self::Enlist(_))
    }
}

#[derive(Debug, Clone, Args)]
pub struct Add {
    pub name: Name,
    /// Maximum hit points
    #[arg(long, value_name = "N|DICE", allow_negative_numbers = true, required_unless_present = "hd")]
    pub hp: Option<Dice>,
    /// Hit points now, if not the maximum
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub current: Option<Hp>,
    /// Level [default: the Hit Dice, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<Level>,
    /// Constitution score
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con: Option<Score>,
    /// Class; fighters, paladins and rangers gain more from Constitution
    #[arg(long, value_name = "TEXT")]
    pub class: Option<Text>,
    /// Constitution modifier, instead of the table's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con_mod: Option<Modifier>,
    /// First-level hit points, for the Cyllian rules
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub vitality: Option<MaxHp>,
    /// A monster or an animal
    #[arg(long)]
    pub monster: bool,
    /// A large monster
    #[arg(long)]
    pub large: bool,
    /// A monster's Hit Dice, as printed: 4+1, 1-1, 1/2, 3**
    #[arg(long, value_name = "DICE")]
    pub hd: Option<HitDice>,
    /// Add this many, numbered, each with its own roll
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub count: Option<Count>,
    #[command(flatten)]
    pub remark: Remark,
}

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
    pub by: Option<String>,
    /// The weapon, spell, trap or stranger behind it
    #[arg(long, short, value_name = "TEXT")]
    pub source: Option<Text>,
    #[command(flatten)]
    pub remark: Remark,
    #[command(flatten)]
    pub force: Force,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Coma {
    /// Turns of coma as a real die gave them, should one start
    #[arg(long = "coma", value_name = "N", allow_negative_numbers = true)]
    pub turns: Option<MaxHp>,
}

#[derive(Debug, Clone, Args)]
pub struct Damage {
    /// The targets, then a number or dice
    #[arg(required = true, value_name = "WHO... AMOUNT", allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// A target who saved, and takes half
    #[arg(long, value_name = "WHO")]
    pub half: Vec<String>,
    /// Tied initiative: a creature that fell this round still lands its blow
    #[arg(long)]
    pub simultaneous: bool,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Heal {
    /// The targets, then a number or dice
    #[arg(required = true, value_name = "WHO... AMOUNT", allow_negative_numbers = true)]
    pub words: Vec<String>,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Aid {
    pub who: String,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Cast {
    /// cure-light, cure-serious, cure-critical, potion, extra-potion, lay-on-hands, heal or deaths-door
    pub spell: Spell,
    pub who: String,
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

#[derive(Debug, Clone, Args)]
pub struct Act {
    pub who: String,
    #[arg(required = true)]
    pub text: Vec<String>,
    /// What it used
    #[arg(long, value_name = "TEXT")]
    pub source: Option<Text>,
    #[command(flatten)]
    pub remark: Remark,
    #[command(flatten)]
    pub force: Force,
}

#[derive(Debug, Clone, Args)]
pub struct Round {
    #[arg(value_name = "N", default_value = "1", allow_negative_numbers = true)]
    pub count: String,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Args)]
pub struct Pass {
    /// Rounds, minutes, turns, hours, days, weeks, months or years: 3 days, 3d
    #[arg(required = true, allow_negative_numbers = true)]
    pub length: Vec<String>,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Args)]
pub struct Rest {
    /// A length such as 3 days, or short (a turn), or night (8 hours)
    #[arg(required_unless_present = "until", conflicts_with = "until", allow_negative_numbers = true)]
    pub length: Vec<String>,
    /// Rest just long enough for the resting characters
    #[arg(long, value_enum, value_name = "GOAL")]
    pub until: Option<Goal>,
    /// Only these rest
    #[arg(long, value_name = "WHO")]
    pub only: Vec<String>,
    /// These do not rest
    #[arg(long, value_name = "WHO")]
    pub except: Vec<String>,
    #[command(flatten)]
    pub coma: Coma,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Goal {
    /// Able to act
    Fit,
    /// Able to act, and at full hit points
    Whole,
}

#[derive(Debug, Clone, Args)]
pub struct Noted {
    #[arg(required = true)]
    pub who: Vec<String>,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Args)]
pub struct Recall {
    pub who: String,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Subcommand)]
pub enum Battle {
    /// Start a battle
    #[command(after_help = example!("battle start 'Ambush at the ford'"))]
    Start { title: Vec<String> },
    /// End the battle and sum it up
    #[command(after_help = example!("battle end --dismiss"))]
    End {
        title: Vec<String>,
        /// Take its monsters off the roster
        #[arg(long)]
        dismiss: bool,
    },
}

#[derive(Debug, Clone, Subcommand)]
pub enum Session {
    /// Start the next session
    #[command(after_help = example!("session start 'The barrow'"))]
    Start { title: Vec<String> },
    /// End the session, store the results as announced and print the seal
    #[command(after_help = example!("session end"))]
    End { title: Vec<String> },
}

#[derive(Debug, Clone, Args)]
pub struct Kill {
    #[arg(required = true)]
    pub who: Vec<String>,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Scar {
    pub who: String,
    #[arg(required_unless_present = "none", conflicts_with = "none")]
    pub text: Vec<String>,
    /// It leaves no mark
    #[arg(long)]
    pub none: bool,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Args)]
pub struct Note {
    #[arg(required = true)]
    pub text: Vec<String>,
    /// Keep it from the players' view and their exports
    #[arg(long)]
    pub secret: bool,
}

#[derive(Debug, Clone, Args)]
pub struct Check {
    pub who: String,
    #[arg(allow_negative_numbers = true)]
    pub hp: AnyHp,
    /// ok, wounded, dying, unconscious, coma, convalescent, out or dead
    pub condition: Option<Condition>,
}

#[derive(Debug, Clone, Args)]
pub struct LevelUp {
    pub who: String,
    /// Hit points gained: a number or dice
    #[arg(allow_negative_numbers = true)]
    pub gain: Dice,
    #[command(flatten)]
    pub remark: Remark,
}

#[derive(Debug, Clone, Args)]
pub struct Drain {
    pub who: String,
    /// What the maximum loses [default: what that level gave]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub hp: Option<Amount>,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Temp {
    pub who: String,
    /// A number or dice
    #[arg(allow_negative_numbers = true)]
    pub amount: Dice,
    /// How long they last [default: until lost]
    #[arg(long = "for", value_name = "LENGTH", num_args = 1..=2)]
    pub length: Vec<String>,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Raise {
    pub who: String,
    /// Hit points to return with [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub hp: Option<MaxHp>,
    #[command(flatten)]
    pub cause: Cause,
}

#[derive(Debug, Clone, Args)]
pub struct Set {
    pub who: String,
    #[arg(allow_negative_numbers = true)]
    pub hp: Hp,
    /// Why, shown with the override for ever
    #[arg(long, value_name = "TEXT")]
    pub reason: Text,
}

#[derive(Debug, Clone, Args)]
pub struct Edit {
    pub who: String,
    /// A new name; the history stays with the creature
    #[arg(long)]
    pub name: Option<Name>,
    /// Constitution score
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con: Option<Score>,
    /// Constitution modifier, instead of the table's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con_mod: Option<Modifier>,
    /// Class
    #[arg(long, value_name = "TEXT")]
    pub class: Option<Text>,
    /// Maximum hit points
    #[arg(long, visible_aliases = ["hp", "max-hp"], value_name = "N", allow_negative_numbers = true)]
    pub max: Option<MaxHp>,
    #[command(flatten)]
    pub remark: Remark,
}
