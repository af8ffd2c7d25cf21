//! What an action is made of: creatures and amounts, and what its builders share.

use crate::{
    error::Result,
    rules::{DamageType, Dice, Formula, Who, command::Figure, is_bare_number},
    views::CreatureStatus,
};

impl Who {
    /// The creature with this whole name, and no other.
    pub fn named(name: impl Into<String>) -> Self {
        Self::Named(name.into())
    }
}

// There is no `From<&str>`: it would have to choose between `Named` and `Typed`, and clap would prefer it to `FromStr`.
impl From<&CreatureStatus> for Who {
    fn from(creature: &CreatureStatus) -> Self {
        Self::Id(creature.id)
    }
}

/// A number such as `7`, or dice such as `"2d6+1"` for the ledger to roll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Amount(String);

impl Amount {
    pub(super) fn dice(&self) -> Result<Dice> {
        Dice::typed(&self.0)
    }

    pub(super) fn formula(&self) -> Result<Formula> {
        self.0.parse()
    }

    pub(super) fn initiative(&self) -> Result<Figure> {
        if is_bare_number(&self.0) { self.0.parse().map(Figure::Number) } else { self.dice().map(Figure::Dice) }
    }
}

impl From<i32> for Amount {
    fn from(points: i32) -> Self {
        Self(points.to_string())
    }
}

impl From<&str> for Amount {
    fn from(dice: &str) -> Self {
        Self(dice.into())
    }
}

pub(super) fn changed<T>(built: Result<T>, change: impl FnOnce(&mut T) -> Result<()>) -> Result<T> {
    built.and_then(|mut built| change(&mut built).map(|()| built))
}

/// A list of types as it is stored: in order, and each once.
pub(super) fn listed(types: &[DamageType]) -> Vec<DamageType> {
    DamageType::ALL.into_iter().filter(|kind| types.contains(kind)).collect()
}
