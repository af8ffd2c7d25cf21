//! What an action is made of: creatures, amounts, sheets and markers.

use crate::{
    error::Result,
    rules::{Dice, HitDice, Marking, Newcomer, Who, limits::Bounded},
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

/// A creature to [add](super::Action::add), or several of a sort.
#[derive(Debug, Clone)]
#[must_use]
pub struct Sheet {
    pub(super) newcomer: Result<Newcomer>,
}

impl Sheet {
    /// A character of level 1, with this maximum of hit points.
    pub fn character(name: &str, hp: impl Into<Amount>) -> Self {
        Self { newcomer: name.parse().map(Newcomer::named) }.with(|new| hp.into().dice().map(|hp| new.hp = Some(hp)))
    }

    /// A foe of level 1, with this maximum of hit points.
    pub fn monster(name: &str, hp: impl Into<Amount>) -> Self {
        Self::character(name, hp).flagged(|new| &mut new.monster)
    }

    /// A foe whose level and hit points come from Hit Dice as they are printed: `"4+1"`, `"1/2"`.
    pub fn from_hit_dice(name: &str, hit_dice: &str) -> Self {
        Self::monster(name, 1).with(|new| {
            hit_dice.parse().map(|dice: HitDice| (new.hp, new.level) = (Some(dice.hit_points), Some(dice.level)))
        })
    }

    /// This many, numbered, each with its own roll.
    pub fn count(self, count: impl Into<Amount>) -> Self {
        self.with(|new| count.into().dice().map(|count| new.count = Some(count)))
    }

    /// Hit points now, if not the maximum.
    pub fn current(self, hp: i32) -> Self {
        self.figure(hp, |new| &mut new.current)
    }

    /// Its level.
    pub fn level(self, level: i32) -> Self {
        self.figure(level, |new| &mut new.level)
    }

    /// Its Constitution score.
    pub fn constitution(self, score: i32) -> Self {
        self.figure(score, |new| &mut new.con)
    }

    /// First-level hit points, for the Cyllian rules.
    pub fn vitality(self, hp: i32) -> Self {
        self.figure(hp, |new| &mut new.vitality)
    }

    /// Its class. Fighters, paladins and rangers gain more from Constitution.
    pub fn class(self, class: &str) -> Self {
        self.with(|new| class.parse().map(|class| new.class = Some(class)))
    }

    /// A monster that stands with the party.
    pub fn ally(self) -> Self {
        self.flagged(|new| &mut new.ally)
    }

    /// A large monster.
    pub fn large(self) -> Self {
        self.flagged(|new| &mut new.large)
    }

    /// A foe that the players are not shown, until its marker `unseen` is ended.
    pub fn unseen(self) -> Self {
        self.flagged(|new| &mut new.unseen)
    }

    /// It drops at 0, and regains this much a round, as a troll does.
    pub fn regenerates(self, points: i32) -> Self {
        self.figure(points, |new| &mut new.regenerates)
    }

    fn figure<const MIN: i32, const MAX: i32>(
        self,
        n: i32,
        part: fn(&mut Newcomer) -> &mut Option<Bounded<MIN, MAX>>,
    ) -> Self {
        self.with(|new| i64::from(n).try_into().map(|n| *part(new) = Some(n)))
    }

    fn flagged(self, flag: fn(&mut Newcomer) -> &mut bool) -> Self {
        Self { newcomer: raised(self.newcomer, flag) }
    }

    fn with(self, change: impl FnOnce(&mut Newcomer) -> Result<()>) -> Self {
        Self { newcomer: changed(self.newcomer, change) }
    }
}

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
        self.with(|marking| length.parse().map(|length| marking.length = Some(length)))
    }

    /// What it deals each time that it acts.
    pub fn damage(self, amount: impl Into<Amount>) -> Self {
        self.with(|marking| amount.into().0.parse().map(|amount| marking.damage = Some(amount)))
    }

    /// What it heals each time that it acts.
    pub fn heal(self, amount: impl Into<Amount>) -> Self {
        self.with(|marking| amount.into().0.parse().map(|amount| marking.heal = Some(amount)))
    }

    /// How often it acts, if not every round.
    pub fn every(self, length: &str) -> Self {
        self.with(|marking| length.parse().map(|length| marking.every = Some(length)))
    }

    /// Its damage is fire or acid.
    pub fn burns(self) -> Self {
        Self { marking: raised(self.marking, |marking| &mut marking.burns) }
    }

    /// Its bearer cannot act.
    pub fn helpless(self) -> Self {
        Self { marking: raised(self.marking, |marking| &mut marking.helpless) }
    }

    /// Its bearer dies when it runs out.
    pub fn fatal(self) -> Self {
        Self { marking: raised(self.marking, |marking| &mut marking.fatal) }
    }

    /// It is kept from the players.
    pub fn secret(self) -> Self {
        Self { marking: raised(self.marking, |marking| &mut marking.secret) }
    }

    pub(super) fn checked(self) -> Result<Marking> {
        changed(self.marking, |marking| Ok(marking.check()?))
    }

    fn with(self, change: impl FnOnce(&mut Marking) -> Result<()>) -> Self {
        Self { marking: changed(self.marking, change) }
    }
}

fn changed<T>(built: Result<T>, change: impl FnOnce(&mut T) -> Result<()>) -> Result<T> {
    built.and_then(|mut built| change(&mut built).map(|()| built))
}

fn raised<T>(built: Result<T>, flag: fn(&mut T) -> &mut bool) -> Result<T> {
    built.map(|mut built| {
        *flag(&mut built) = true;
        built
    })
}
