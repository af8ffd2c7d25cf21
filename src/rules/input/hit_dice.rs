//! Hit Dice, as stat blocks print them.

use std::str::FromStr;

use crate::{
    english::quoted,
    error::{Error, ErrorKind, Result},
    rules::{Dice, limits, limits::Level},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HitDice {
    pub level: Level,
    pub hit_points: Dice,
}

impl FromStr for HitDice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        limits::at_most(typed, limits::EXPRESSION_CHARS, "Hit Dice figure")?;
        let unreadable = || {
            Error::usage(format!("{} is not Hit Dice", quoted(typed)))
                .try_this("write it like 4, 4+1, 1-1, 1/2, 3**, 2d8+2 or '1 hp'; for a range, pick one number")
        };
        let (whole_dice, dice) = read(&figure(typed)).ok_or_else(unreadable)?;
        let hit_points = dice.parse().map_err(|error: Error| match error.kind() {
            ErrorKind::Usage => unreadable(),
            _ => error,
        })?;
        Ok(Self { level: i64::from(whole_dice.max(1)).try_into()?, hit_points })
    }
}

/// The figure alone. Asterisks mark special abilities, and brackets hold asides such as an attack bonus.
fn figure(typed: &str) -> String {
    let text = limits::plain_signs(typed).to_lowercase().replace('½', "1/2").replace('¼', "1/4").replace('*', "");
    let figure = text.split('(').next().unwrap_or_default().trim();
    figure.strip_suffix("hd").unwrap_or(figure).trim().to_owned()
}

/// The number of whole dice, and the dice to roll.
fn read(figure: &str) -> Option<(u32, String)> {
    if let Some(points) = ["hit points", "hit point", "hp"].iter().find_map(|unit| figure.strip_suffix(unit)) {
        return Some((0, spread(points).unwrap_or_else(|| points.to_owned())));
    }
    if let Some((count, _)) = figure.split_once('d') {
        return Some((if count.is_empty() { 1 } else { number(count)? }, figure.to_owned()));
    }
    if let Some((one, parts)) = figure.split_once('/') {
        let parts = number(parts).filter(|parts| number(one) == Some(1) && [2, 4, 8].contains(parts))?;
        return Some((0, format!("1d{}", 8 / parts)));
    }
    if let Some((count, bonus)) = figure.split_once('+') {
        let (count, bonus) = (number(count)?, spread(bonus).or_else(|| Some(number(bonus)?.to_string()))?);
        return Some((count, format!("{count}d8+{bonus}")));
    }
    if let Some((count, penalty)) = figure.split_once('-') {
        // "3-8" is a range of Hit Dice, not a penalty.
        let (count, penalty) = (number(count)?, number(penalty)?);
        return (penalty <= count).then(|| (count, format!("{count}d8-{penalty}")));
    }
    match figure {
        "0.5" | ".5" => read("1/2"),
        _ => number(figure).map(|count| (count, format!("{count}d8"))),
    }
}

/// First edition prints dice as their spread: 1-4 is 1d4, 2-8 is 2d4, 2-7 is 1d6+1.
fn spread(text: &str) -> Option<String> {
    let (low, high) = text.split_once('-')?;
    let (low, high) = (number(low)?, number(high)?);
    (0 < low && low < high).then(|| match high % low {
        0 => format!("{low}d{}", high / low),
        _ => format!("1d{}+{}", high - low + 1, low - 1),
    })
}

fn number(text: &str) -> Option<u32> {
    text.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stat_block_spellings_give_level_and_dice() {
        for (text, level, dice) in [
            ("4", 4, "4d8"),
            ("4+1", 4, "4d8+1"),
            ("4 + 1", 4, "4d8+1"),
            ("1-1", 1, "1d8-1"),
            ("1–1", 1, "1d8-1"),
            ("1/2", 1, "1d4"),
            ("½", 1, "1d4"),
            ("1/2* (1d4 hit points)", 1, "1d4"),
            ("3**", 3, "3d8"),
            ("10* (+9)", 10, "10d8"),
            ("7+1**", 7, "7d8+1"),
            ("1 hp", 1, "1"),
            ("1 Hit Point", 1, "1"),
            ("1d2 hit points", 1, "1d2"),
            ("1-4 hp", 1, "1d4"),
            ("12+2-7", 12, "12d8+1d6+1"),
            ("2d8+2", 2, "2d8+2"),
        ] {
            let read: HitDice = text.parse().unwrap();
            assert_eq!((read.level.get(), read.hit_points.to_string().as_str()), (level, dice), "{text}");
        }
    }

    #[test]
    fn ranges_dates_and_words_are_refused() {
        for text in ["", "0", "3-8", "4/1", "1/2/2026", "2-Jan", "many", "1001", "4+"] {
            assert!(text.parse::<HitDice>().is_err(), "{text}");
        }
    }
}
