//! Game time: instants and spans, in rounds.

use std::ops::{Add, AddAssign, Mul, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::english::count;

/// Whole rounds: a span, or an instant counted from the campaign's start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Rounds(pub u64);

impl Rounds {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const TURN: Self = Self(10);
    pub const HOUR: Self = Self(60);
    pub const NIGHT: Self = Self(8 * 60);
    pub const DAY: Self = Self(24 * 60);
    pub const WEEK: Self = Self(7 * 24 * 60);

    pub fn whole_days(self) -> u64 {
        self.0 / Self::DAY.0
    }

    /// The part of a day left over after the whole ones.
    pub fn into_day(self) -> Self {
        Self(self.0 % Self::DAY.0)
    }

    /// The day this instant falls in. The first is 1.
    pub fn day(self) -> u64 {
        self.whole_days() + 1
    }

    /// The instant at which `day` is over.
    pub fn end_of_day(day: u32) -> Self {
        Self(Self::DAY.0 * u64::from(day))
    }

    pub fn time_of_day(self) -> String {
        let minutes = self.into_day().0;
        format!("{:02}:{:02}", minutes / 60, minutes % 60)
    }

    /// "day 3, 14:05".
    pub fn as_instant(self) -> String {
        format!("day {}, {}", self.day(), self.time_of_day())
    }

    /// "20 minutes", "6 days 16 hours". Exact, since people rest for just what it says.
    pub fn as_span(self) -> String {
        let minutes = self.into_day().0;
        let parts = [(self.whole_days(), "day"), (minutes / 60, "hour"), (minutes % 60, "minute")];
        let parts: Vec<_> = parts.into_iter().filter(|(n, _)| *n > 0).map(|(n, unit)| count(n, unit)).collect();
        if parts.is_empty() { "no time".into() } else { parts.join(" ") }
    }
}

impl Add for Rounds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Rounds {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero: a deadline that has passed is due now.
impl Sub for Rounds {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<i32> for Rounds {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul(times.max(0).unsigned_abs().into()))
    }
}
