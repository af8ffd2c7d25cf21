//! Lengths of time that may still have to be rolled: `2d4 rounds`, `5*L rounds`.

use std::{fmt, str::FromStr};

use super::{formula::Formula, length::Length};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::stored_as_text,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Span {
    Fixed(Length),
    /// So many of a single `unit`.
    Rolled {
        count: Formula,
        unit: Length,
    },
}

stored_as_text!(Span);

impl From<Length> for Span {
    fn from(length: Length) -> Self {
        Self::Fixed(length)
    }
}

impl FromStr for Span {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let not_fixed = match typed.parse() {
            Ok(length) => return Ok(Self::Fixed(length)),
            Err(error) => error,
        };
        let text = typed.trim();
        let count = text.rsplit_once(' ').map_or(text.trim_end_matches(char::is_alphabetic), |(count, _)| count);
        let (Ok(unit), Ok(count)) = (format!("1{}", &text[count.len()..]).parse(), count.parse::<Formula>()) else {
            return Err(not_fixed);
        };
        match &count {
            Formula::Plain(dice) if dice.sides().is_empty() => Err(not_fixed),
            Formula::Plain(dice) if *dice.range().start() < 1 => {
                Err(Error::usage(format!("{} could come to no time at all", quoted(typed)))
                    .try_this("give dice from 1"))
            }
            Formula::Plain(_) | Formula::ByLevel(_) => Ok(Self::Rolled { count, unit }),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(length) => length.fmt(f),
            Self::Rolled { count, unit } => write!(f, "{count} {}s", unit.unit_name()),
        }
    }
}
