//! Lengths of time, as they are typed.

use std::{fmt, str::FromStr};

use smol_str::StrExt;

use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Offer, Refusal, Rounds, Rules, limits, stored_as_text},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Unit {
    Round,
    Minute,
    Turn,
    Hour,
    Day,
    Week,
    Month,
    Year,
    /// Whatever the rules make a short rest.
    Short,
}

/// More than the longest span has of the shortest rounds.
const MOST: u64 = 20_000_000_000;

/// Each unit's name, then its short forms.
const UNITS: [(Unit, &[&str]); 8] = [
    (Unit::Round, &["round", "r", "rd", "rnd"]),
    (Unit::Minute, &["minute", "min"]),
    (Unit::Turn, &["turn", "t"]),
    (Unit::Hour, &["hour", "h", "hr"]),
    (Unit::Day, &["day", "d"]),
    (Unit::Week, &["week", "w", "wk"]),
    (Unit::Month, &["month", "mo", "mon", "mth"]),
    (Unit::Year, &["year", "y", "yr"]),
];

/// A length keeps its unit, because a month's rounds depend on a setting that can be corrected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Length {
    count: u64,
    unit: Unit,
}

stored_as_text!(Length);

impl Length {
    pub const TURN: Self = Self { count: 1, unit: Unit::Turn };
    pub const SHORT: Self = Self { count: 1, unit: Unit::Short };

    /// The same span in the largest unit that holds it exactly, whatever the calendar.
    pub fn exactly(span: Rounds, rules: &Rules) -> Self {
        let round = rules.round();
        let turn = rules.family.offers(Offer::TenMinuteTurns).then(|| (Unit::Turn, round.turn()));
        let minute = (round.minute() > Rounds::ONE).then(|| (Unit::Minute, round.minute()));
        let (unit, size) = [(Unit::Day, round.day()), (Unit::Hour, round.hour())]
            .into_iter()
            .chain(turn)
            .chain(minute)
            .find(|(_, size)| span.0.is_multiple_of(size.0))
            .unwrap_or((Unit::Round, Rounds::ONE));
        Self { count: span / size, unit }
    }

    pub fn rounds(count: u64) -> Self {
        Self { count, unit: Unit::Round }
    }

    pub fn hours(count: u64) -> Self {
        Self { count, unit: Unit::Hour }
    }

    /// As an entry stores it, so that a change of the rules leaves the clock alone.
    pub fn settled(self, rules: &Rules) -> Result<Self, Refusal> {
        match self.unit {
            Unit::Short => Ok(rules.family.reducer().short_rest(rules)),
            Unit::Turn if !rules.family.offers(Offer::TenMinuteTurns) => Err(Refusal::TurnIsNoLength),
            _ => Ok(self),
        }
    }

    #[inline]
    pub fn in_rounds(self, rules: &Rules) -> Rounds {
        let round = rules.round();
        let unit = match self.unit {
            Unit::Round => Rounds::ONE,
            Unit::Minute => round.minute(),
            Unit::Turn => round.turn(),
            Unit::Hour => round.hour(),
            Unit::Day => round.day(),
            Unit::Week => round.week(),
            Unit::Month => rules.month(),
            Unit::Year => rules.month() * 12,
            Unit::Short => rules.family.reducer().short_rest(rules).in_rounds(rules),
        };
        Rounds(unit.0.saturating_mul(self.count))
    }

    /// A length of `count` of this one's unit, and at least one.
    pub fn counting(self, count: i32) -> Self {
        Self { count: count.max(1).unsigned_abs().into(), ..self }
    }

    pub fn unit_name(self) -> &'static str {
        UNITS.get(self.unit as usize).map_or("short", |(_, names)| names[0])
    }

    /// The count, if the length was given in rounds.
    pub fn as_rounds(self) -> Option<Rounds> {
        (self.unit == Unit::Round).then_some(Rounds(self.count))
    }

    /// The length for reading: "35 days 7 hours 50 minutes" where a rest was worked out to be 5087 turns.
    pub fn spoken(self, rules: &Rules) -> String {
        match self.unit {
            Unit::Minute if self.count > 48 && rules.round().minute() > Rounds::ONE => {
                rules.round().spoken(self.in_rounds(rules))
            }
            Unit::Round | Unit::Turn | Unit::Hour if self.count > 48 => rules.round().spoken(self.in_rounds(rules)),
            _ => self.to_string(),
        }
    }

    pub fn longest(month: Rounds) -> Rounds {
        Rounds(month.0 * 12 * limits::YEARS)
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        const HINT: &str = "write a whole number and one unit (3 days, 3d): rounds, minutes, turns, hours, days, weeks, months or years";
        let text = typed.trim().to_lowercase_smolstr();
        let (digits, word) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let word = word.trim_start();
        match (digits, word) {
            ("", "short") => return Ok(Self::SHORT),
            ("", "night") => return Ok(Self { count: 8, unit: Unit::Hour }),
            (_, "m") => {
                return Err(Error::usage(format!("{} is ambiguous: minutes or months", quoted(typed)))
                    .try_this("write min or mo"));
            }
            _ => {}
        }
        let singular = word.strip_suffix('s').unwrap_or(word);
        let Some(&(unit, _)) = UNITS.iter().find(|(_, names)| names.contains(&singular) && !digits.is_empty()) else {
            return Err(Error::usage(format!("{} is not a length of time", quoted(typed))).try_this(HINT));
        };
        match digits.parse() {
            Ok(0) => Err(Error::usage("a length of time must be at least 1").try_this(HINT)),
            Ok(count @ ..MOST) => Ok(Self { count, unit }),
            _ => Err(Refusal::SpanTooLong.into()),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::SHORT {
            return f.write_str(self.unit_name());
        }
        let plural = if self.count == 1 { "" } else { "s" };
        write!(f, "{} {}{plural}", self.count, self.unit_name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_follow_the_calendar() {
        let rules = Rules::default();
        for (text, rounds) in [
            ("3 days", 4320),
            ("3days", 4320),
            ("3D", 4320),
            ("2 turns", 20),
            ("90min", 90),
            ("1 hr", 60),
            ("2w", 20_160),
            ("1mo", 43_200),
            ("1 year", 518_400),
            ("short", 10),
            ("night", 480),
        ] {
            let length: Length = text.parse().unwrap();
            assert_eq!(length.in_rounds(&rules), Rounds(rounds), "{text}");
            assert_eq!(length.to_string().parse(), Ok(length));
        }
    }

    #[test]
    fn unclear_lengths_are_refused() {
        for text in ["", "3", "days", "3m", "0 days", "-1 day", "1.5 days", "1 day 2 hours", "99999999999d"] {
            assert!(text.parse::<Length>().is_err(), "{text}");
        }
    }
}
