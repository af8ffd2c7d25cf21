//! Who joins the roster.

use std::str::FromStr;

use clap::{Args, Parser};

use super::{cause::Remark, defences::Lists, marker::quoted_marking, optional_words, roster::Printed};
use crate::{
    commands::{line, understand},
    english::list,
    error::{Error, Result},
    import::statline::{self, Given, StatLine},
    ledger::Ledger,
    rules::{
        AtZero, Command, Dice, Family, HitDice, Name, Newcomer, Offer,
        limits::{self, Amount, Count, Hp, Level, MaxHp, Modifier, Score, Sides, Text},
    },
    views::Arrivals,
};

#[derive(Debug, Clone, Args)]
pub struct Add {
    #[command(flatten)]
    pub sheet: Sheet,
    /// Another to add in the same entry, in quotes: "Mira --hp 16"
    #[arg(long, value_name = "CREATURE")]
    pub and: Vec<String>,
    /// Make them a group, to be named as @NAME
    #[arg(long, value_name = "NAME")]
    pub group: Option<Text>,
    /// Show how the line is read, and record nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub remark: Remark,
}

impl Add {
    pub fn newcomers(&self) -> Result<Vec<Newcomer>> {
        #[derive(Parser)]
        #[command(name = "--and", no_binary_name = true)]
        struct Another {
            #[command(flatten)]
            sheet: Sheet,
        }
        let mut newcomers = self.sheet.newcomers()?;
        for another in &self.and {
            newcomers
                .extend(understand(Another::try_parse_from(line::split(another)?))?.into_line()?.sheet.newcomers()?);
        }
        Ok(newcomers)
    }

    /// How a stat line was read.
    pub fn understood(&self) -> Option<String> {
        let line = self.sheet.stat_line()?.ok()?;
        // Only the reader can say what it noticed and left out.
        Some(if line.is_partial { line.understood } else { list(self.newcomers().ok()?, "and") })
    }

    pub fn dry_run(&self, ledger: &Ledger) -> Result<Arrivals> {
        let mut arrivals = Arrivals::new(ledger, self.newcomers()?)?;
        if let Some(Ok(StatLine { is_partial: true, understood, .. })) = self.sheet.stat_line() {
            arrivals.understood = vec![understood];
        }
        Ok(arrivals)
    }

    pub fn command(&self) -> Result<Command> {
        if self.dry_run {
            return Err(Error::usage("this is a dry run, and records nothing")
                .try_this("for a correction, --dry-run comes before the command"));
        }
        Ok(Command::Add { newcomers: self.newcomers()?, group: self.group.clone(), note: self.remark.note.clone() })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Sheet {
    /// A name or, with no --hp or --hd, a stat line as an adventure prints it
    #[arg(value_name = "NAME")]
    pub text: String,
    /// Maximum hit points: 24, dice, 17/24 for one who is hurt, or 7,5,4,3 for several
    #[arg(long, value_name = "N|DICE", allow_hyphen_values = true)]
    pub hp: Option<String>,
    /// Hit points now, if not the maximum
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub current: Option<Hp>,
    /// Level, or 4/5 for a multi-class [default: the Hit Dice, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub level: Option<Levels>,
    /// The size of its Hit Dice, in fifth edition [default: by its class]
    #[arg(long, value_name = "DIE", value_parser = limits::hit_die)]
    pub hit_die: Option<Sides>,
    /// Constitution score
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub con: Option<Score>,
    /// Class, which bears on Constitution or on the Hit Die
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
    #[arg(long, value_name = "N|DICE", allow_negative_numbers = true, value_parser = count)]
    pub count: Option<Dice>,
    /// Call them this, whatever the stat line says
    #[arg(long, conflicts_with_all = ["hp", "hd"])]
    pub name: Option<Name>,
    /// It has been resting this long already
    #[arg(long, value_name = "LENGTH", num_args = 1..=2)]
    pub rested: Vec<String>,
    /// It still needs this much rest before it can act
    #[arg(long, value_name = "LENGTH", num_args = 1..=2)]
    pub convalescent: Vec<String>,
    #[command(flatten)]
    pub traits: Traits,
}

/// `4`, or a multi-class `4/5`, which families count in different ways.
#[derive(Debug, Clone, Copy)]
pub struct Levels {
    highest: Level,
    added: Option<Level>,
}

impl FromStr for Levels {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Ok(Self { highest: limits::level(typed)?, added: limits::levels_added(typed) })
    }
}

impl Levels {
    pub fn under(self, family: Family) -> Level {
        self.added.filter(|_| family.offers(Offer::HitDice)).unwrap_or(self.highest)
    }
}

pub fn count(typed: &str) -> Result<Dice> {
    match Dice::typed(typed) {
        Ok(dice) if !dice.sides().is_empty() => Ok(dice),
        _ => typed.parse::<Count>()?.to_string().parse(),
    }
}

impl Sheet {
    /// `None` where the figures are given by flags.
    pub fn stat_line(&self) -> Option<Result<StatLine>> {
        let is_one = self.hp.is_none() && self.hd.is_none() && statline::looks_like_one(&self.text);
        is_one.then(|| statline::read_with(&self.text, &Given { name: self.name.clone(), count: self.count.clone() }))
    }

    fn newcomers(&self) -> Result<Vec<Newcomer>> {
        let mut newcomers = match self.stat_line() {
            Some(line) => line?.newcomers,
            None => vec![self.by_flags()?],
        };
        for newcomer in &mut newcomers {
            let Self { current, level, con, class, con_mod, vitality, monster, large, .. } = self.clone();
            *newcomer = Newcomer {
                current: current.or(newcomer.current),
                level: level.map(|level| level.highest).or(newcomer.level),
                levels_added: level.map_or(newcomer.levels_added, |level| level.added),
                hit_die: self.hit_die.or(newcomer.hit_die),
                con: con.or(newcomer.con),
                class: class.or(newcomer.class.take()),
                con_mod,
                vitality,
                monster: monster || newcomer.monster,
                large: large || newcomer.large,
                rested: optional_words(&self.rested)?,
                convalescent: optional_words(&self.convalescent)?,
                ..newcomer.clone()
            };
            self.traits.give_to(newcomer)?;
        }
        Ok(newcomers)
    }

    fn by_flags(&self) -> Result<Newcomer> {
        let mut newcomer = Newcomer {
            hp: self.hd.as_ref().map(|hd| hd.hit_points.clone()),
            level: self.hd.as_ref().map(|hd| hd.level),
            monster: self.hd.is_some(),
            count: self.count.clone(),
            ..Newcomer::named(self.text.parse()?)
        };
        if let Some(typed) = &self.hp {
            self.read_hit_points(typed, &mut newcomer).map_err(|error| error.within("--hp"))?;
        }
        Ok(newcomer)
    }

    fn read_hit_points(&self, typed: &str, newcomer: &mut Newcomer) -> Result<()> {
        let count = self.count.as_ref().and_then(|count| count.to_string().parse().ok());
        let hurt =
            typed.split_once('/').and_then(|(now, most)| Some((now.parse::<Hp>().ok()?, most.parse::<MaxHp>().ok()?)));
        if let Some((now, most)) = hurt.filter(|(now, most)| now.get() <= most.get()) {
            if self.current.is_some_and(|current| current != now) {
                return Err(
                    Error::usage(format!("{now}/{most} disagrees with --current")).try_this("give one or the other")
                );
            }
            (newcomer.hp, newcomer.each, newcomer.current) =
                (None, vec![most], Some(now).filter(|now| now.get() < most.get()));
        } else if let Some(each) = statline::hit_point_list(typed, count)? {
            (newcomer.hp, newcomer.each) = (None, each);
        } else {
            newcomer.hp = Some(Dice::typed(typed)?);
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Default, Args)]
pub struct Traits {
    /// A monster that stands with the party
    #[arg(long, conflicts_with = "unseen")]
    pub ally: bool,
    /// A foe that the players are not shown, until `unmark WHO unseen`
    #[arg(long)]
    pub unseen: bool,
    /// What becomes of it at 0
    #[arg(long, value_enum, value_name = "FATE")]
    pub at_zero: Option<AtZero>,
    /// It drops at 0, and regains this much a round
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub regenerates: Option<Amount>,
    /// A marker that it comes with, in quotes: "asleep --for 10 rounds"
    #[arg(long = "mark", value_name = "MARKER")]
    pub markers: Vec<String>,
    #[command(flatten)]
    pub printed: Printed,
    #[command(flatten)]
    pub lists: Lists,
}

impl Traits {
    pub fn give_to(&self, newcomer: &mut Newcomer) -> Result<()> {
        newcomer.ally |= self.ally;
        newcomer.unseen |= self.unseen;
        newcomer.at_zero = self.at_zero.or(newcomer.at_zero);
        newcomer.regenerates = self.regenerates.or(newcomer.regenerates);
        let Printed { ac, xp, statistics } = self.printed.clone();
        newcomer.ac = ac.or(newcomer.ac.take());
        newcomer.xp = xp.or(newcomer.xp);
        newcomer.statistics = statistics.or(newcomer.statistics.take());
        let lists = [&mut newcomer.resists, &mut newcomer.immune, &mut newcomer.vulnerable];
        for (list, given) in lists.into_iter().zip(self.lists.given()) {
            *list = given.unwrap_or(std::mem::take(list));
        }
        for marker in &self.markers {
            newcomer.markers.push(quoted_marking(marker).map_err(|error| error.within("--mark"))?);
        }
        Ok(())
    }
}
