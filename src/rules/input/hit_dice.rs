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

impl HitDice {
    /// `None` for the 0 that bestiaries print where a creature has hit points and no dice.
    pub fn unless_none(typed: &str) -> Result<Option<Self>> {
        if ["0", "0d8"].contains(&typed.trim_matches([' ', '*'])) { Ok(None) } else { typed.parse().map(Some) }
    }
}

impl FromStr for HitDice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        limits::at_most(typed, limits::EXPRESSION_CHARS, "Hit Dice figure")?;
        let unreadable = || {
            Error::usage(format!("{} is not Hit Dice", quoted(typed)))
                .try_this("write it like 4, 4+1, 1-1, 1/2, 3**, 2d8+2 or '1 hp'; for a range, pick one number")
        };
        let text = plain(typed);
        let (figure, asides) = text.split_once('(').unwrap_or((&text, ""));
        if offers_choice(&text) {
            return Err(Error::usage(format!("{} offers a choice of Hit Dice", quoted(typed)))
                .try_this("leave only the one that you mean"));
        }
        let (whole_dice, dice) = read(figure.trim().trim_end_matches("hd").trim()).ok_or_else(unreadable)?;
        let hit_points =
            printed_points(asides).map_or(dice, str::to_owned).parse().map_err(|error: Error| match error.kind() {
                ErrorKind::Usage => unreadable(),
                _ => error,
            })?;
        Ok(Self { level: i64::from(whole_dice.max(1)).try_into()?, hit_points })
    }
}

const FRACTIONS: [(&str, u32); 5] = [("½", 2), ("⅓", 3), ("¼", 4), ("⅙", 6), ("⅛", 8)];

/// Asterisks mark special abilities, which give no hit points.
fn plain(typed: &str) -> String {
    let text = limits::plain_signs(typed).to_lowercase().replace('*', "");
    FRACTIONS.iter().fold(text, |text, (sign, parts)| text.replace(sign, &format!(" 1/{parts}")))
}

/// `4 or 5`, `10 (+9) to 12 (+10)`, `3 (or 4)`, `8 (+8), 9 (+8)`.
fn offers_choice(text: &str) -> bool {
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let after_asides = text.split(')').skip(1).filter_map(|rest| rest.split('(').next());
    after_asides
        .chain([" or ", "(or ", " to "].iter().filter_map(|word| text.split_once(word)?.1.split(' ').next()))
        .any(has_digit)
}

/// Brackets hold asides such as an attack bonus, and sometimes the hit points: `3* (13hp)`.
fn printed_points(asides: &str) -> Option<&str> {
    asides.split(['(', ')']).find_map(|aside| {
        let aside = aside.trim().trim_end_matches("each").trim();
        without_unit(aside).or(aside.strip_prefix("hp")).map(str::trim).filter(|points| number(points).is_some())
    })
}

fn without_unit(figure: &str) -> Option<&str> {
    ["hit points", "hit point", "hp"].iter().find_map(|unit| figure.strip_suffix(unit))
}

/// The number of whole dice, and the dice to roll.
fn read(figure: &str) -> Option<(u32, String)> {
    if let Some(points) = without_unit(figure) {
        // In "8+1-2 hp" only what is added is hit points.
        let is_bonus = points.contains('+') && !points.contains('d');
        return if is_bonus {
            read(points.trim())
        } else {
            Some((0, spread(points).unwrap_or_else(|| points.to_owned())))
        };
    }
    if let Some((count, _)) = figure.split_once('d') {
        return Some((if count.is_empty() { 1 } else { number(count)? }, figure.to_owned()));
    }
    if let Some((one, parts)) = figure.split_once('/') {
        let parts = number(parts)
            .filter(|parts| number(one) == Some(1) && FRACTIONS.iter().any(|(_, known)| known == parts))?;
        // That part of a d8, to the nearest side.
        return Some((0, format!("1d{}", (8 + parts / 2) / parts)));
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
    if figure.contains(['.', ',']) {
        // A spreadsheet keeps a fraction as a decimal.
        let share: f64 = figure.replace(',', ".").parse().ok()?;
        let (_, parts) = FRACTIONS.iter().find(|(_, parts)| (share - 1.0 / f64::from(*parts)).abs() < 0.006)?;
        return read(&format!("1/{parts}"));
    }
    number(figure).map(|count| (count, format!("{count}d8")))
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
            ("1/3", 1, "1d3"),
            ("1/6", 1, "1d1"),
            ("0.25", 1, "1d2"),
            ("0,5", 1, "1d4"),
            ("0.333333333", 1, "1d3"),
            ("3* (13hp)", 3, "13"),
            ("9 (+8) (40 hit points)", 9, "40"),
            ("8+1-2 hp", 8, "8d8+1d2"),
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
        for text in [
            "",
            "0",
            "3-8",
            "4/1",
            "1/2/2026",
            "2-Jan",
            "many",
            "1001",
            "4+",
            "1.5",
            "1½",
            "10 (+9) or 12 (+10)",
            "3 (or 4)",
            "8 (+8), 9",
        ] {
            assert!(text.parse::<HitDice>().is_err(), "{text}");
        }
    }
}
