//! From rounds to hours and days.

use std::{borrow::Cow, fmt, ops::Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::{english::count, rules::Rounds};

/// How long a campaign's round lasts. Nothing else knows how many rounds make an hour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoundLength {
    seconds: u8,
}

impl RoundLength {
    /// A minute must hold a whole number of rounds, or stored lengths would not be exact.
    pub const fn seconds(seconds: u8) -> Self {
        assert!(60 % seconds == 0);
        Self { seconds }
    }

    pub fn minute(self) -> Rounds {
        Rounds((60 / self.seconds).into())
    }

    /// The ten minutes of exploration, and not a creature's go in a fight.
    pub fn turn(self) -> Rounds {
        self.minute() * 10
    }

    pub fn hour(self) -> Rounds {
        self.minute() * 60
    }

    pub fn night(self) -> Rounds {
        self.hour() * 8
    }

    pub fn day(self) -> Rounds {
        self.hour() * 24
    }

    pub fn week(self) -> Rounds {
        self.day() * 7
    }

    /// The instant at which `day` is over. The first day is 1.
    pub fn end_of_day(self, day: u32) -> Rounds {
        Rounds(self.day().0 * u64::from(day))
    }

    pub fn at(self, rounds: Rounds) -> GameTime {
        GameTime { rounds, round: self }
    }

    /// "20 minutes", "6 days 16 hours". Exact, since people rest for just what it says.
    pub fn spoken(self, span: Rounds) -> String {
        let parts = [
            (span / self.day(), "day"),
            (span % self.day() / self.hour(), "hour"),
            (span % self.hour() / self.minute(), "minute"),
            ((span % self.minute()).0, "round"),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|(n, _)| *n > 0).map(|(n, unit)| count(n, unit)).collect();
        if parts.is_empty() { "no time".into() } else { parts.join(" ") }
    }

    /// As [`Self::spoken`], but in rounds for a span that a fight could outlast.
    pub fn spoken_in_a_fight(self, span: Rounds) -> String {
        if span < Rounds(60) { count(span.0, "round") } else { self.spoken(span) }
    }
}

impl fmt::Display for RoundLength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.seconds == 60 { "a minute".into() } else { count(self.seconds, "second") })
    }
}

/// An instant that can say its day and hour. In JSON it is its count of rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameTime {
    pub rounds: Rounds,
    pub round: RoundLength,
}

impl GameTime {
    /// The first is 1.
    pub fn day(self) -> u64 {
        self.rounds / self.round.day() + 1
    }

    pub fn time_of_day(self) -> String {
        let minutes = self.rounds % self.round.day() / self.round.minute();
        format!("{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

impl Sub for GameTime {
    type Output = Rounds;

    fn sub(self, earlier: Self) -> Rounds {
        self.rounds - earlier.rounds
    }
}

impl Serialize for GameTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rounds.serialize(serializer)
    }
}

impl JsonSchema for GameTime {
    fn schema_name() -> Cow<'static, str> {
        Rounds::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        Rounds::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Rounds::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_count_of_rounds_is_another_time_at_each_length() {
        for (seconds, instant, span) in [
            (60, "day 11, 10:05", "10 days 10 hours 5 minutes"),
            (10, "day 2, 17:40", "1 day 17 hours 40 minutes 5 rounds"),
            (6, "day 2, 01:00", "1 day 1 hour 5 rounds"),
        ] {
            let round = RoundLength::seconds(seconds);
            assert_eq!(
                (crate::rules::Dating::default().instant(round.at(Rounds(15_005))), round.spoken(Rounds(15_005))),
                (instant.into(), span.into())
            );
        }
    }
}
