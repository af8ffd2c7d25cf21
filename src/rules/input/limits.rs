//! Everything has a bound, so that no sum overflows and no input takes long to refuse.

use std::{borrow::Cow, fmt, num::IntErrorKind, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{
    english::{grouped, quoted},
    error::{Error, Result},
};

pub const POINTS: i32 = 1_000_000;
pub const LEVEL: i32 = 1_000;
pub const DICE: u32 = 1_000;
pub const SIDES: u32 = 1_000;
pub const YEARS: u64 = 1_000;
pub const NAME_CHARS: usize = 100;
pub const TEXT_CHARS: usize = 10_000;
pub const EXPRESSION_CHARS: usize = 200;
pub const CREATURES: usize = 10_000;
/// How many parts one blow may have.
pub const PARTS: usize = 20;
pub const MARKERS: usize = 20;
/// How often one marker deals its damage.
pub const MARKER_BLOWS: u32 = 1_000;
pub const LINE_BYTES: usize = 1 << 20;

pub type Amount = Bounded<0, POINTS>;
pub type MaxHp = Bounded<1, POINTS>;
pub type Hp = Bounded<{ -POINTS }, POINTS>;
/// The last blow can leave a creature this far below the deepest death line.
pub type AnyHp = Bounded<{ -2 * POINTS }, POINTS>;
/// Men-at-arms and townsfolk are of level 0.
pub type Level = Bounded<0, LEVEL>;
pub type Count = Bounded<1, 1_000>;
pub type Score = Bounded<1, 1_000>;
pub type Sides = Bounded<1, 1_000>;
pub type SessionNumber = Bounded<1, 1_000_000>;
pub type D20 = Bounded<1, 20>;
pub type Xp = Bounded<0, 100_000_000>;
pub type Modifier = Bounded<-1_000, 1_000>;

/// A whole number that was checked on its way in, whether typed or stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub struct Bounded<const MIN: i32, const MAX: i32>(i32);

impl<const MIN: i32, const MAX: i32> Bounded<MIN, MAX> {
    pub const HIGHEST: Self = Self(MAX);

    pub const fn clamped(n: i32) -> Self {
        Self(if n < MIN {
            MIN
        } else if n > MAX {
            MAX
        } else {
            n
        })
    }

    pub const fn get(self) -> i32 {
        self.0
    }

    fn out_of_range(typed: &str, too_high: bool) -> Error {
        let spell = |n: i32| format!("{}{}", if n < 0 { "-" } else { "" }, grouped(n.unsigned_abs().into()));
        let error = match too_high {
            true => Error::refused(format!("{} is past the limit of {}", quoted(typed), spell(MAX))),
            false if MIN < 0 => Error::refused(format!("{} is past the limit of {}", quoted(typed), spell(MIN))),
            false => Error::usage(format!("{} is below {MIN}", quoted(typed))),
        };
        error.try_this(format!("give a whole number from {} to {}", spell(MIN), spell(MAX)))
    }
}

impl<const MIN: i32, const MAX: i32> TryFrom<i64> for Bounded<MIN, MAX> {
    type Error = Error;

    fn try_from(n: i64) -> Result<Self> {
        match i32::try_from(n) {
            Ok(n) if (MIN..=MAX).contains(&n) => Ok(Self(n)),
            _ => Err(Self::out_of_range(&n.to_string(), n > MAX.into())),
        }
    }
}

impl<const MIN: i32, const MAX: i32> From<Bounded<MIN, MAX>> for i64 {
    fn from(n: Bounded<MIN, MAX>) -> Self {
        n.0.into()
    }
}

impl<const MIN: i32, const MAX: i32> FromStr for Bounded<MIN, MAX> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match plain_signs(text.trim()).parse::<i64>() {
            Ok(n) => n.try_into(),
            Err(error) => Err(match error.kind() {
                IntErrorKind::PosOverflow => Self::out_of_range(text, true),
                IntErrorKind::NegOverflow => Self::out_of_range(text, false),
                _ => Error::usage(format!("{} is not a whole number", quoted(text))),
            }),
        }
    }
}

impl<const MIN: i32, const MAX: i32> fmt::Display for Bounded<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Bounded<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Integer{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// `4`, or the highest of a multi-class `4/5`.
pub fn level(typed: &str) -> Result<Level> {
    typed.split('/').try_fold(Level::clamped(0), |highest, level| Ok(highest.max(level.parse()?)))
}

/// The levels of a multi-class `4/5` added up, for the families that count them so.
pub fn levels_added(typed: &str) -> Option<Level> {
    let each: Vec<Level> = typed.split('/').map(|level| level.parse().ok()).collect::<Option<_>>()?;
    (each.len() > 1).then(|| Level::clamped(each.iter().fold(0, |sum, level| level.get().saturating_add(sum))))
}

/// `d10` or `10`.
pub fn hit_die(typed: &str) -> Result<Sides> {
    let sides = typed.trim().trim_start_matches("1d").trim_start_matches(['d', 'D']).parse::<Sides>().ok();
    sides.filter(|sides| [4, 6, 8, 10, 12, 20].contains(&sides.get())).ok_or_else(|| {
        Error::usage(format!("{} is not the size of a Hit Die", quoted(typed)))
            .try_this("give d4, d6, d8, d10, d12 or d20")
    })
}

/// Figures pasted from a book or a word processor come with typographic signs.
pub fn plain_signs(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(['−', '–'], "-").replace('×', "*").into() }
}

/// Free text: a note, a title, a reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Text(Box<str>);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Text {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::usage("the text is empty").try_this("put a few words in quotes"));
        }
        at_most(text, TEXT_CHARS, "text")?;
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub fn at_most(text: &str, chars: usize, what: &str) -> Result<()> {
    if text.len() > chars && text.chars().nth(chars).is_some() {
        let limit = grouped(chars as u64);
        return Err(
            Error::refused(format!("the {what} is past the limit of {limit} characters")).try_this("shorten it")
        );
    }
    Ok(())
}
