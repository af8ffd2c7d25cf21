//! A marker, as it is to be placed.

use super::{
    Amount,
    parts::{changed, listed},
};
use crate::{
    error::Result,
    rules::{Block, DamageType, Marking, Moment},
};

/// A lasting state to [place](super::Action::mark): asleep, poisoned, on fire.
#[derive(Debug, Clone)]
#[must_use]
pub struct Marker {
    marking: Result<Marking>,
}

impl Marker {
    /// It lasts until it is ended. Names such as `asleep` and `held` make the bearer helpless.
    pub fn named(name: &str) -> Self {
        Self { marking: name.parse().map(Marking::named) }
    }

    /// How long it lasts: `"3 rounds"`, `"2d4 turns"`.
    pub fn lasting(self, length: &str) -> Self {
        self.set(|marking| &mut marking.length, length.parse().map(Some))
    }

    /// What it deals each time that it acts.
    pub fn damage(self, amount: impl Into<Amount>) -> Self {
        self.set(|marking| &mut marking.damage, amount.into().formula().map(Some))
    }

    /// What it heals each time that it acts.
    pub fn heal(self, amount: impl Into<Amount>) -> Self {
        self.set(|marking| &mut marking.heal, amount.into().formula().map(Some))
    }

    /// How often it acts, if not every round.
    pub fn every(self, length: &str) -> Self {
        self.set(|marking| &mut marking.every, length.parse().map(Some))
    }

    /// When it first acts, if not as it does from then on.
    pub fn after(self, length: &str) -> Self {
        self.set(|marking| &mut marking.after, length.parse().map(Some))
    }

    /// It counts this moment of a turn, and not the ends of rounds. The turn is its bearer's, or that
    /// [of](super::Action::on_turn_of) another.
    pub fn on(self, moment: Moment) -> Self {
        self.set(|marking| &mut marking.on, Ok(Some(moment)))
    }

    /// What it puts a stop to.
    pub fn blocks(self, what: &[Block]) -> Self {
        self.set(|marking| &mut marking.blocks, Ok(what.into()))
    }

    /// Types of damage that are halved while it lasts.
    pub fn resists(self, types: &[DamageType]) -> Self {
        self.set(|marking| &mut marking.resists, Ok(listed(types)))
    }

    /// Types of damage that do nothing while it lasts.
    pub fn immune(self, types: &[DamageType]) -> Self {
        self.set(|marking| &mut marking.immune, Ok(listed(types)))
    }

    /// Types of damage that are doubled while it lasts.
    pub fn vulnerable(self, types: &[DamageType]) -> Self {
        self.set(|marking| &mut marking.vulnerable, Ok(listed(types)))
    }

    /// The type of its damage.
    pub fn of_type(self, kind: DamageType) -> Self {
        self.set(|marking| &mut marking.kind, Ok(Some(kind)))
    }

    /// Its damage is fire or acid.
    pub fn burns(self) -> Self {
        self.set(|marking| &mut marking.burns, Ok(true))
    }

    /// Its bearer cannot act.
    pub fn helpless(self) -> Self {
        self.set(|marking| &mut marking.helpless, Ok(true))
    }

    /// Its bearer dies when it runs out.
    pub fn fatal(self) -> Self {
        self.set(|marking| &mut marking.fatal, Ok(true))
    }

    /// It is kept from the players.
    pub fn secret(self) -> Self {
        self.set(|marking| &mut marking.secret, Ok(true))
    }

    pub(super) fn checked(self) -> Result<Marking> {
        changed(self.marking, |marking| Ok(marking.check()?))
    }

    fn set<T>(self, part: fn(&mut Marking) -> &mut T, value: Result<T>) -> Self {
        Self { marking: changed(self.marking, |marking| value.map(|value| *part(marking) = value)) }
    }
}
