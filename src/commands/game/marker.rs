//! Markers, and the table's own spells.

use clap::{Args, Parser, Subcommand, ValueEnum, builder::PossibleValue};

use super::{action::Nature, cause::Caused, defences::Lists, optional_words, phrase};
use crate::{
    commands::{example, line, understand},
    english::quoted,
    error::{Error, Result},
    rules::{
        Among, Block, Command, DamageType, Definition, Formula, Marking, Moment, Name, State, Who, Work, command::Deed,
    },
};

#[derive(Debug, Clone, Args)]
pub struct Properties {
    /// How long it lasts: 3 rounds, 2d4 hours [default: until unmarked]
    #[arg(long = "for", value_name = "LENGTH", num_args = 1..=2)]
    pub lasts: Vec<String>,
    /// Its bearer cannot act; asleep, held, paralysed, petrified and stunned need not say so
    #[arg(long)]
    pub helpless: bool,
    /// Its bearer dies when it runs out
    #[arg(long)]
    pub fatal: bool,
    /// What it puts a stop to
    #[arg(long, value_enum, value_delimiter = ',', value_name = "WHAT")]
    pub blocks: Vec<Block>,
    /// What it deals each time that it acts
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    pub damage: Option<Formula>,
    /// The type of that damage
    #[arg(long = "type", value_name = "TYPE")]
    pub kind: Option<DamageType>,
    /// That damage is fire or acid
    #[arg(long)]
    pub burns: bool,
    /// What it heals each time that it acts
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    pub heal: Option<Formula>,
    /// How often it acts [default: 1 round]
    #[arg(long, value_name = "LENGTH", num_args = 1..=2)]
    pub every: Vec<String>,
    /// When it first acts [default: as --every]
    #[arg(long, value_name = "LENGTH", num_args = 1..=2)]
    pub after: Vec<String>,
    /// It counts this moment of a turn, and not the ends of rounds
    #[arg(long, value_enum, value_name = "MOMENT")]
    pub on: Option<Moment>,
    #[command(flatten)]
    pub lists: Lists,
}

impl Properties {
    fn of(&self, name: &str, secret: bool) -> Result<Marking> {
        let Self { lasts, helpless, fatal, blocks, damage, burns, heal, every, after, kind, on, lists } = self.clone();
        let [resists, immune, vulnerable] = lists.given().map(Option::unwrap_or_default);
        let span = |flag, words: Vec<String>| optional_words(&words).map_err(|error| error.within(flag));
        let (length, every, after) = (span("--for", lasts)?, span("--every", every)?, span("--after", after)?);
        let marking = Marking {
            name: name.parse()?,
            length,
            helpless,
            fatal,
            blocks,
            secret,
            damage,
            burns,
            heal,
            every,
            after,
            kind,
            resists,
            immune,
            vulnerable,
            on,
        };
        marking.check()?;
        Ok(marking)
    }
}

impl ValueEnum for Block {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()))
    }
}

impl ValueEnum for Moment {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Start, Self::End]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()))
    }
}

#[derive(Debug, Clone, Args)]
#[command(mut_args = keeping_the_marker_secret)]
pub struct Mark {
    #[command(flatten)]
    pub line: Caused,
    #[command(flatten)]
    pub properties: Properties,
    /// Whose turn --on counts [default: its bearer's]
    #[arg(long, value_name = "WHO")]
    pub of: Option<Who>,
}

fn keeping_the_marker_secret(arg: clap::Arg) -> clap::Arg {
    if arg.get_id() == "secret" { arg.help(SECRET) } else { arg }
}

const SECRET: &str = "Keep the marker, and that it was placed, from the players";

impl Mark {
    pub fn command(&self, state: &State) -> Result<Command> {
        let (marker, mut deed) = targets_and_marker(state, &self.line)?;
        let secret = std::mem::take(&mut deed.cause.secret);
        Ok(Command::Mark { marking: self.properties.of(&marker, secret)?.into(), of: self.of.clone(), deed })
    }
}

pub fn unmark(state: &State, line: &Caused) -> Result<Command> {
    let (marker, deed) = targets_and_marker(state, line)?;
    Ok(Command::Unmark { marker: marker.parse()?, deed })
}

fn targets_and_marker(state: &State, line: &Caused) -> Result<(String, Deed)> {
    let read = |words: &[String]| match words {
        [who @ .., marker] if !who.is_empty() => Ok((phrase::names(state, who, Among::Living)?, marker.clone())),
        _ => Err(Error::usage("both a target and a marker are needed")
            .try_this("name the targets, then the marker: Aldric asleep")),
    };
    let ((named, marker), cause) = phrase::with_cause(state, &line.words, &line.cause, read)?;
    Ok((marker, Deed { targets: line.except.of(state, named)?, cause }))
}

#[derive(Debug, Clone, Args)]
pub struct Alone {
    pub marker: String,
    #[arg(long, help = SECRET)]
    pub secret: bool,
    #[command(flatten)]
    pub properties: Properties,
}

/// A marker given as one argument: `'asleep --for 2 turns'`.
pub fn quoted_marking(text: &str) -> Result<Marking> {
    #[derive(Parser)]
    #[command(name = "--mark", no_binary_name = true)]
    struct Quoted {
        #[command(flatten)]
        alone: Alone,
    }
    let Quoted { alone } = understand(Quoted::try_parse_from(line::split(text)?))?.into_line()?;
    alone.properties.of(&alone.marker, alone.secret)
}

#[derive(Debug, Clone, Args)]
pub struct Define {
    #[arg(value_name = "NAME")]
    pub spell: Name,
    /// Give the name up again
    #[arg(long)]
    pub none: bool,
    #[command(subcommand)]
    pub work: Option<Does>,
}

#[derive(Debug, Clone, Subcommand)]
pub enum Does {
    /// It heals by magic; L is the caster's level
    #[command(after_help = example!("define cure-light heal 1d6+1"))]
    Heal { amount: Formula },
    /// It deals damage, rolled once for all targets
    #[command(after_help = example!("define fireball damage Ld6 --burns"))]
    Damage {
        amount: Formula,
        #[command(flatten)]
        nature: Nature,
    },
    /// It grants temporary hit points
    #[command(after_help = example!("define aid-spell temp 1d8 --for '1+L rounds'"))]
    Temp {
        amount: Formula,
        /// How long they last [default: until lost]
        #[arg(long = "for", value_name = "LENGTH", num_args = 1..=2)]
        lasts: Vec<String>,
    },
    /// It places a marker
    #[command(after_help = example!("define sleep mark asleep --for '5*L rounds'"))]
    Mark(Box<Alone>),
    #[command(external_subcommand)]
    Other(Vec<String>),
}

impl Define {
    pub fn definition(&self) -> Result<Definition> {
        const FORM: &str = "follow the name with heal, damage, temp or mark and what that needs, or with --none";
        let work = match (self.work.clone(), self.none) {
            (None, true) => None,
            (None, false) | (Some(_), true) => {
                return Err(Error::usage("a definition says one thing that the spell does").try_this(FORM));
            }
            (Some(Does::Heal { amount }), _) => Some(Work::Heal { amount }),
            (Some(Does::Damage { amount, nature: Nature { kind, burns, subdual } }), _) => {
                Some(Work::Damage { amount, burns, subdual, kind })
            }
            (Some(Does::Temp { amount, lasts }), _) => Some(Work::Temp { amount, length: optional_words(&lasts)? }),
            (Some(Does::Mark(alone)), _) => Some(Work::Mark(alone.properties.of(&alone.marker, alone.secret)?.into())),
            (Some(Does::Other(words)), _) => {
                let message = format!(
                    "a spell cannot be defined as {}: no definition names a spell, its own or another",
                    quoted(&words.join(" "))
                );
                return Err(Error::usage(message).try_this(FORM));
            }
        };
        Definition::new(self.spell.clone(), work)
    }
}
