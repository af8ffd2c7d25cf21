//! Rolls, saving throws and the order of turns.

use super::{Action, Amount};
use crate::{
    error::{Error, Result},
    rules::{Command, Who},
};

/// # Rolls and turns
impl Action {
    /// Records a roll that changes nothing, such as an attack or a morale check. A number stands for real dice.
    /// The receipt has its [`total`](super::Receipt::total).
    pub fn roll(amount: impl Into<Amount>) -> Self {
        let (by, purpose, secret, note) = Default::default();
        Self::of(|| Ok(Command::Roll { amount: amount.into().dice()?, by, purpose, secret, note }))
    }

    /// Records a saving throw, which is [made](super::Receipt::saved) if it comes to `needs` or more.
    pub fn save(who: impl Into<Who>, amount: impl Into<Amount>, needs: i32) -> Self {
        let (against, secret, note) = Default::default();
        Self::of(|| {
            let (amount, needs) = (amount.into().dice()?, i64::from(needs).try_into()?);
            Ok(Command::Save { who: who.into(), amount, needs, against, secret, note })
        })
    }

    /// Gives each of `places` its initiative, which may be negative, or dice. All whom one `Who` names share a turn.
    pub fn initiative<W: Into<Who>, A: Into<Amount>>(places: impl IntoIterator<Item = (W, A)>) -> Self {
        Self::of(|| {
            let places = places.into_iter().map(|(who, figure)| Ok((vec![who.into()], figure.into().initiative()?)));
            let places = places.collect::<Result<Vec<_>>>()?;
            match places.is_empty() {
                true => Err(Error::usage("nobody is given initiative")),
                false => Ok(Command::Initiative { places, note: None }),
            }
        })
    }

    /// Clears the order.
    pub fn clear_initiative() -> Self {
        Self::of(|| Ok(Command::Initiative { places: Vec::new(), note: None }))
    }

    /// Ends the turn that is under way, and starts the next. After the last it ends the round.
    pub fn turn() -> Self {
        Self::of(|| Ok(Command::Turn { note: None }))
    }
}
