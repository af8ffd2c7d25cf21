//! Figures, as people and spreadsheets write them in cells.

use std::str::FromStr;

use super::{
    grid::DATE,
    statline::{self, Regeneration},
    words::{Meaning, yes_or_no},
};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{
        AtZero, Dice, HitDice,
        limits::{self, Amount, Count, Hp, Level, MaxHp, Modifier, Score},
    },
};

/// `24`, `17/24`, `24(6)`, `17/24 (6)`, dice, or a list.
#[derive(Default)]
pub(super) struct Points {
    pub maximum: Option<Dice>,
    pub each: Vec<MaxHp>,
    pub current: Option<Hp>,
    pub vitality: Option<MaxHp>,
}

pub(super) fn points(cell: &str, count: Option<usize>) -> Result<Points> {
    refuse_day_number(cell)?;
    let cell = tidy(cell).to_lowercase();
    if let Some(each) = statline::hit_point_list(&cell, count).map_err(|error| in_a_file(error, &cell))? {
        return Ok(Points { each, ..Points::default() });
    }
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
    let figure = figure.trim().trim_end_matches("each").trim().trim_end_matches("hp");
    if is_dice(figure) || is_range(figure) {
        return Ok(Points { maximum: Some(Dice::typed(figure)?), vitality, ..Points::default() });
    }
    let (current, maximum) =
        figure.split_once('/').map_or((None, figure), |(current, maximum)| (Some(current), maximum));
    Ok(Points {
        maximum: Some(whole::<MaxHp>(maximum)?.to_string().parse()?),
        each: Vec::new(),
        current: current.map(whole).transpose()?,
        vitality,
    })
}

/// `17`, or `17/24` if that is the maximum.
pub(super) fn current(cell: &str, points: Option<&Points>) -> Result<Hp> {
    refuse_day_number(cell)?;
    let Some((current, maximum)) = cell.split_once('/') else { return whole(cell) };
    if points.and_then(|points| points.maximum.as_ref()).is_some_and(|own| own.to_string() != maximum.trim()) {
        return Err(Error::usage(format!("{} disagrees with the maximum in its own column", quoted(cell))));
    }
    whole(current)
}

/// `4`, `4th`, or the highest of a multi-class `4/5`, with their sum for a family that adds them.
pub(super) fn level(cell: &str) -> Result<(Level, Option<Level>)> {
    refuse_day_number(cell)?;
    let bare =
        |part| ["st", "nd", "rd", "th"].iter().find_map(|suffix| str::strip_suffix(part, suffix)).unwrap_or(part);
    let levels = cell.split('/').map(|part| bare(tidy(part))).collect::<Vec<_>>().join("/");
    Ok((limits::level(&levels)?, limits::levels_added(&levels)))
}

/// `15`, or `15 (+1)`.
pub(super) fn score(cell: &str) -> Result<Score> {
    if cell.trim_start_matches('(').starts_with('+') {
        return Err(Error::usage(format!("{} is a modifier, not a score; head such a column Con mod", quoted(cell))));
    }
    whole(cell.split_once('(').filter(|(score, _)| !score.is_empty()).map_or(cell, |(score, _)| score))
}

/// `+2` or `(+2)`. A bare `(2)` is how accountants write −2, so it is not guessed at.
pub(super) fn modifier(cell: &str) -> Result<Modifier> {
    let inner = cell.strip_prefix('(').and_then(|cell| cell.strip_suffix(')'));
    whole(inner.filter(|inner| *inner == "0" || !inner.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(cell))
}

pub(super) fn hit_dice(cell: &str) -> Result<Option<HitDice>> {
    refuse_day_number(cell)?;
    HitDice::unless_none(tidy(cell))
}

/// `4`, `x4`, `2d4` or `2-8`.
pub(super) fn count(cell: &str) -> Result<Dice> {
    refuse_day_number(cell)?;
    let figure = tidy(cell).trim_matches(['x', 'X', '×', ' ']);
    let dice = if figure.contains(['d', 'D']) || is_range(figure) {
        Dice::typed(figure)?
    } else {
        whole::<Count>(figure)?.to_string().parse()?
    };
    [dice.range().start(), dice.range().end()]
        .into_iter()
        .try_for_each(|bound| Count::try_from(i64::from(*bound)).map(drop))?;
    Ok(dice)
}

pub(super) fn at_zero(cell: &str) -> Result<AtZero> {
    match cell.to_lowercase().as_str() {
        "usual" | "normal" => Ok(AtZero::Usual),
        "dies" | "die" | "dead" => Ok(AtZero::Dies),
        "drops" | "drop" => Ok(AtZero::Drops),
        _ => Err(Error::usage(format!("{} is not usual, dies or drops", quoted(cell)))),
    }
}

/// `3`, `3 hp/round`, or `no`.
pub(super) fn regeneration(cell: &str) -> Result<Option<Amount>> {
    let cell = without_zero_decimals(cell);
    match Regeneration::in_text(&format!("regenerates {cell}")).and_then(|found| found.amount) {
        None if yes_or_no(cell) != Some(false) => {
            Err(Error::usage(format!("{} is not a number of hit points a round", quoted(cell))))
        }
        amount => Ok(amount),
    }
}

fn is_range(figure: &str) -> bool {
    let number = |text: &str| text.trim().parse::<u32>().ok();
    figure
        .split_once(['-', '–'])
        .and_then(|(low, high)| number(low).zip(number(high)))
        .is_some_and(|(low, high)| low < high)
}

/// A file has no `--count`, and a row's fault shows no hint.
fn in_a_file(error: Error, cell: &str) -> Error {
    match statline::hit_point_list(cell, Some(1)) {
        Ok(_) => Error::usage(format!("{error}; write a list with spaces, and a number without commas")),
        Err(_) => error,
    }
}

/// Days since 1900, from 2000 to 2050: what is left when a date is formatted as a number again.
fn refuse_day_number(cell: &str) -> Result<()> {
    let is_day = without_zero_decimals(cell).parse().is_ok_and(|days: u32| (36_526..=55_153).contains(&days));
    if is_day { Err(turned_into_date(cell)) } else { Ok(()) }
}

pub(super) fn whole<T: FromStr<Err = Error>>(cell: &str) -> Result<T> {
    tidy(cell).parse()
}

/// An apostrophe keeps a spreadsheet from making a date of what follows.
fn tidy(cell: &str) -> &str {
    without_zero_decimals(cell.trim().trim_start_matches('\''))
}

/// A spreadsheet may write 24 as 24.0 or 24,00. Three zeros could be thousands, and are not guessed at.
fn without_zero_decimals(cell: &str) -> &str {
    [".0", ",0", ".00", ",00"].iter().find_map(|decimals| cell.strip_suffix(decimals)).unwrap_or(cell)
}

/// "2-Jan", "Jan-02", "1/2/2026", "2026-01-02", "02.01.2026".
pub(super) fn looks_like_date(cell: &str, meaning: Meaning) -> bool {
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

pub(super) fn turned_into_date(cell: &str) -> Error {
    let shown = if cell == DATE { String::new() } else { format!(" ({})", quoted(cell)) };
    Error::usage(format!(
        "the spreadsheet has turned this into a date{shown}; format the column as text and type it again"
    ))
}
