//! Game time: instants and spans, in rounds.

use std::ops::{Add, AddAssign, Div, Mul, Rem, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Whole rounds: a span, or an instant counted from the campaign's start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Rounds(pub u64);

impl Rounds {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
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

/// How many whole periods fit.
impl Div for Rounds {
    type Output = u64;

    fn div(self, period: Self) -> u64 {
        self.0 / period.0
    }
}

/// What the whole periods leave over.
impl Rem for Rounds {
    type Output = Self;

    fn rem(self, period: Self) -> Self {
        Self(self.0 % period.0)
    }
}
