//! From one row's cells to a creature.

use std::str::FromStr;

use super::{
    Fault,
    columns::{Header, Meaning},
    grid::{DATE, Row},
};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{
        Dice, HitDice,
        command::Newcomer,
        limits::{Hp, Level, MaxHp, Score},
    },
};

pub(super) fn creature(header: &Header, row: &Row, monsters: bool) -> Result<Newcomer, Vec<Fault>> {
    let mut cells = Cells { header, row, faults: Vec::new() };
    if row.cells.iter().skip(header.width()).any(|cell| !cell.is_empty()) {
        cells.fault(None, "it has more cells than the header; put text that holds the separator in quotes");
    }
    let name = cells.read(Meaning::Name, str::parse);
    let (points, hit_dice) = (cells.read(Meaning::MaxHp, points), cells.read(Meaning::HitDice, hit_dice));
    let (level, con) = (cells.read(Meaning::Level, level), cells.read(Meaning::Con, score));
    let is_monster = if monsters { Some(true) } else { cells.read(Meaning::Side, |cell| header.side(cell)) };
    let (con_mod, class) = (cells.read(Meaning::ConMod, whole), cells.read(Meaning::Class, str::parse));
    let now = cells.read(Meaning::CurrentHp, |cell| current(cell, points.as_ref()));
    let vitality = cells.read(Meaning::Vitality, whole);
    let current = cells.agreed(Meaning::CurrentHp, now, points.as_ref().and_then(|points| points.current));
    let vitality = cells.agreed(Meaning::Vitality, vitality, points.as_ref().and_then(|points| points.vitality));
    if cells.text(Meaning::Name).is_none() {
        cells.fault(Some(Meaning::Name), "the name is missing");
    }
    if cells.text(Meaning::MaxHp).or(cells.text(Meaning::HitDice)).is_none() {
        cells.fault(
            Some(if header.column(Meaning::MaxHp).is_some() { Meaning::MaxHp } else { Meaning::HitDice }),
            "the hit points are missing",
        );
    }
    // "d10" is the size of a character's die, where "1d10" is all of a monster's.
    let is_die_size = cells.text(Meaning::HitDice).is_some_and(|cell| cell.starts_with(['d', 'D']));
    if is_die_size && cells.text(Meaning::MaxHp).is_none() {
        cells.fault(Some(Meaning::HitDice), "the size of a die does not give hit points");
    }
    let Some(name) = name.filter(|_| cells.faults.is_empty()) else { return Err(cells.faults) };
    // Character sheets list Hit Dice too, so they mark a monster only where nothing else says character.
    let looks_like_monster =
        hit_dice.is_some() && !is_die_size && class.is_none() && con.is_none() && vitality.is_none();
    Ok(Newcomer {
        hp: points.map(|points| points.maximum).or(hit_dice.as_ref().map(|dice| dice.hit_points.clone())),
        current,
        level: level.or(hit_dice.map(|dice| dice.level)),
        con,
        class,
        con_mod,
        vitality,
        monster: is_monster.or(header.names_monsters()).unwrap_or(looks_like_monster),
        ..Newcomer::named(name)
    })
}

struct Cells<'a> {
    header: &'a Header,
    row: &'a Row,
    faults: Vec<Fault>,
}

impl<'a> Cells<'a> {
    fn text(&self, meaning: Meaning) -> Option<&'a str> {
        let cell = self.row.cells.get(self.header.column(meaning)?)?;
        let is_blank = ["", "-", "–", "—", "n/a", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank));
        (!is_blank || (meaning == Meaning::Name && cell.contains(char::is_alphabetic))).then_some(cell)
    }

    fn read<T>(&mut self, meaning: Meaning, parse: impl Fn(&str) -> Result<T>) -> Option<T> {
        let cell = self.text(meaning)?;
        let is_figure = !matches!(meaning, Meaning::Name | Meaning::Class);
        let parsed = match cell == DATE || (is_figure && looks_like_date(cell, meaning)) {
            true => Err(turned_into_date(cell)),
            false => parse(cell),
        };
        parsed.map_err(|error| self.fault(Some(meaning), &error.to_string())).ok()
    }

    /// A figure may be given in its own column and again with the hit points.
    fn agreed<T: PartialEq>(&mut self, meaning: Meaning, own: Option<T>, with_points: Option<T>) -> Option<T> {
        if own.is_some() && with_points.is_some() && own != with_points {
            self.fault(Some(meaning), "it disagrees with the figure in the hit points column");
        }
        own.or(with_points)
    }

    fn fault(&mut self, meaning: Option<Meaning>, problem: &str) {
        self.faults.push(Fault {
            column: meaning.and_then(|meaning| self.header.column(meaning)),
            problem: problem.to_owned(),
        });
    }
}

/// `24`, `17/24`, `24(6)`, `17/24 (6)`, or dice.
struct Points {
    maximum: Dice,
    current: Option<Hp>,
    vitality: Option<MaxHp>,
}

fn points(cell: &str) -> Result<Points> {
    let cell = cell.to_lowercase();
    let (figure, aside) = match cell.strip_suffix(')').and_then(|cell| cell.split_once('(')) {
        Some((figure, aside)) => (figure, Some(aside)),
        None => (cell.as_str(), None),
    };
    let is_dice = |text: &str| text.contains('d') && text.contains(|c: char| c.is_ascii_digit());
    // Stat blocks give the dice and their average, one of them in brackets.
    let (figure, vitality) = match aside {
        Some(average) if is_dice(figure) => (average, None),
        _ => (figure, aside.filter(|aside| !is_dice(aside)).map(whole).transpose()?),
    };
    let figure = figure.trim().trim_end_matches("hp");
    if is_dice(figure) {
        return Ok(Points { maximum: figure.parse()?, current: None, vitality });
    }
    let (current, maximum) =
        figure.split_once('/').map_or((None, figure), |(current, maximum)| (Some(current), maximum));
    Ok(Points {
        maximum: whole::<MaxHp>(maximum)?.to_string().parse()?,
        current: current.map(whole).transpose()?,
        vitality,
    })
}

/// `17`, or `17/24` if that is the maximum.
fn current(cell: &str, points: Option<&Points>) -> Result<Hp> {
    let Some((current, maximum)) = cell.split_once('/') else { return whole(cell) };
    if points.is_some_and(|points| points.maximum.to_string() != maximum.trim()) {
        return Err(Error::usage(format!("{} disagrees with the maximum in its own column", quoted(cell))));
    }
    whole(current)
}

/// `4`, `4th`, or the highest of a multi-class `4/5`.
fn level(cell: &str) -> Result<Level> {
    let levels = cell.split('/').map(|part| {
        whole(["st", "nd", "rd", "th"].iter().find_map(|suffix| part.trim().strip_suffix(suffix)).unwrap_or(part))
    });
    levels.reduce(|a, b| Ok(Level::max(a?, b?))).unwrap_or_else(|| whole(cell))
}

fn score(cell: &str) -> Result<Score> {
    if cell.starts_with('+') {
        return Err(Error::usage(format!("{} is a modifier, not a score; head such a column Con mod", quoted(cell))));
    }
    whole(cell)
}

fn hit_dice(cell: &str) -> Result<HitDice> {
    // Days since 1900, which is what is left when a date is formatted as a number again.
    if cell.parse().is_ok_and(|days: u32| (20_000..80_000).contains(&days)) {
        return Err(turned_into_date(cell));
    }
    without_zero_decimals(cell).parse()
}

fn whole<T: FromStr<Err = Error>>(cell: &str) -> Result<T> {
    without_zero_decimals(cell.trim().trim_start_matches('\'')).parse()
}

/// A spreadsheet may write 24 as 24.0 or 24,00. Three zeros could be thousands, and are not guessed at.
fn without_zero_decimals(cell: &str) -> &str {
    [".0", ",0", ".00", ",00"].iter().find_map(|decimals| cell.strip_suffix(decimals)).unwrap_or(cell)
}

/// "2-Jan", "Jan-02", "1/2/2026", "2026-01-02", "02.01.2026".
fn looks_like_date(cell: &str, meaning: Meaning) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let cell = cell.to_lowercase();
    let parts: Vec<_> = cell.split(['/', '-', '.', ' ', 't']).take(3).collect();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    // A triple-class level is three numbers too, but none of them a year or padded with a zero.
    let could_be_levels = meaning == Meaning::Level
        && !cell.contains(['-', '.'])
        && parts.iter().all(|part| !part.starts_with('0') && part.parse().is_ok_and(|n: u32| n <= 20));
    (parts.len() == 3 && parts.iter().all(is_number) && !could_be_levels)
        || (MONTHS.iter().any(|month| cell.contains(month)) && cell.contains(|c: char| c.is_ascii_digit()))
}

fn turned_into_date(cell: &str) -> Error {
    let shown = if cell == DATE { String::new() } else { format!(" ({})", quoted(cell)) };
    Error::usage(format!(
        "the spreadsheet has turned this into a date{shown}; format the column as text and type it again"
    ))
}
