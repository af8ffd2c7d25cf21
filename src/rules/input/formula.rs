//! Amounts that may depend on a caster's level, written `L`: `Ld6`, `5*L`, `((L+1)/2)d4`.

use std::{fmt, str::FromStr};

use super::dice::Dice;
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Refusal, Version, Versioned, stored_as_text},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Formula {
    Plain(Dice),
    /// The text on either side of each `L`.
    ByLevel(Vec<String>),
}

stored_as_text!(Formula);

impl Formula {
    pub fn at(&self, level: Option<i32>) -> Result<Dice, Refusal> {
        match (self, level) {
            (Self::Plain(dice), _) => Ok(dice.clone()),
            (Self::ByLevel(_), None) => Err(Refusal::CasterLevelNeeded { spell: self.to_string() }),
            (Self::ByLevel(pieces), Some(level)) => pieces
                .join(&level.max(1).to_string())
                .parse()
                .map_err(|_| Refusal::FormulaPastLimit { formula: self.to_string(), level }),
        }
    }
}

impl Versioned for Formula {
    fn version(&self) -> Version {
        match self {
            // A count of dice that is a sum.
            Self::ByLevel(pieces) if pieces.iter().any(|piece| piece.contains(")d")) => 3,
            Self::Plain(_) | Self::ByLevel(_) => 2,
        }
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        // The `l` of `2d20kl1` is no level.
        let text: String = typed.to_lowercase().replace("kl", "KL").split_whitespace().collect();
        let pieces: Vec<_> = text.replace("+-", "-").split('l').map(str::to_lowercase).collect();
        if pieces.len() == 1 {
            return Dice::typed(typed).map(Self::Plain);
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let runs_on = text.contains("ll")
            || pieces.windows(2).any(|pair| pair[0].ends_with(is_digit) || pair[1].starts_with(is_digit));
        let is_dice_at = |level| !runs_on && pieces.join(level).parse::<Dice>().is_ok();
        if !is_dice_at("1") && is_dice_at("20") {
            return Err(Error::usage(format!("{} comes to too few dice at level 1", quoted(typed)))
                .try_this("division rounds down, so round up as in ((L+1)/2)d4"));
        } else if !is_dice_at("1") {
            return Err(Error::usage(format!("{} is not a whole number or dice", quoted(typed)))
                .try_this("L is the caster's level, as in Ld6, 1d8+L or 5*L"));
        }
        Ok(Self::ByLevel(pieces))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(dice) => dice.fmt(f),
            Self::ByLevel(pieces) => f.write_str(&pieces.join("L")),
        }
    }
}
