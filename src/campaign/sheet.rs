//! A creature's sheet, and changes to one.

use super::{
    Amount,
    parts::{changed, listed},
};
use crate::{
    error::{Error, Result},
    import::statline,
    rules::{AtZero, DamageType, HitDice, Newcomer, command, limits, limits::Bounded},
};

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
        Self::character(name, hp).set(|new| &mut new.monster, Ok(true))
    }

    /// A foe whose level and hit points come from Hit Dice as they are printed: `"4+1"`, `"1/2"`.
    pub fn from_hit_dice(name: &str, hit_dice: &str) -> Self {
        Self::monster(name, 1).with(|new| {
            hit_dice.parse().map(|dice: HitDice| (new.hp, new.level) = (Some(dice.hit_points), Some(dice.level)))
        })
    }

    /// The foes of a stat line as an adventure prints it, with a sheet for each sort.
    pub fn from_stat_line(text: &str) -> Result<Vec<Self>> {
        let newcomers = statline::read(text).map_err(Error::without_hint)?.newcomers;
        Ok(newcomers.into_iter().map(|newcomer| Self { newcomer: Ok(newcomer) }).collect())
    }

    /// This many, numbered, each with its own roll.
    pub fn count(self, count: impl Into<Amount>) -> Self {
        self.set(|new| &mut new.count, count.into().dice().map(Some))
    }

    /// Hit points now, if not the maximum.
    pub fn current(self, hp: i32) -> Self {
        self.set(|new| &mut new.current, figure(hp))
    }

    /// Its level.
    pub fn level(self, level: i32) -> Self {
        self.set(|new| &mut new.level, figure(level))
    }

    /// Its Constitution score.
    pub fn constitution(self, score: i32) -> Self {
        self.set(|new| &mut new.con, figure(score))
    }

    /// First-level hit points, for the Cyllian rules.
    pub fn vitality(self, hp: i32) -> Self {
        self.set(|new| &mut new.vitality, figure(hp))
    }

    /// Its class. Fighters, paladins and rangers gain more from Constitution.
    pub fn class(self, class: &str) -> Self {
        self.set(|new| &mut new.class, class.parse().map(Some))
    }

    /// How many sides its Hit Dice have in fifth edition, if not as many as its class gives.
    pub fn hit_die(self, sides: i32) -> Self {
        self.set(|new| &mut new.hit_die, limits::hit_die(&sides.to_string()).map(Some))
    }

    /// A monster that stands with the party.
    pub fn ally(self) -> Self {
        self.set(|new| &mut new.ally, Ok(true))
    }

    /// A large monster.
    pub fn large(self) -> Self {
        self.set(|new| &mut new.large, Ok(true))
    }

    /// A foe that the players are not shown, until its marker `unseen` is ended.
    pub fn unseen(self) -> Self {
        self.set(|new| &mut new.unseen, Ok(true))
    }

    /// It drops at 0, and regains this much a round, as a troll does.
    pub fn regenerates(self, points: i32) -> Self {
        self.set(|new| &mut new.regenerates, figure(points))
    }

    /// What becomes of it at 0, if not what the rules say.
    pub fn at_zero(self, fate: AtZero) -> Self {
        self.set(|new| &mut new.at_zero, Ok(Some(fate)))
    }

    /// It is above 0, and still needs this much rest before it can act.
    pub fn convalescent(self, length: &str) -> Self {
        self.set(|new| &mut new.convalescent, length.parse().map(Some))
    }

    /// Its armour class, as it is printed. No rule reads it.
    pub fn ac(self, text: &str) -> Self {
        self.set(|new| &mut new.ac, text.parse().map(Some))
    }

    /// What each of them is worth in experience.
    pub fn xp(self, points: i32) -> Self {
        self.set(|new| &mut new.xp, figure(points))
    }

    /// Whatever else is printed about it, for [`Campaign::show`](super::Campaign::show).
    pub fn statistics(self, text: &str) -> Self {
        self.set(|new| &mut new.statistics, text.parse().map(Some))
    }

    /// Types of damage that are halved.
    pub fn resists(self, types: &[DamageType]) -> Self {
        self.set(|new| &mut new.resists, Ok(listed(types)))
    }

    /// Types of damage that do nothing.
    pub fn immune(self, types: &[DamageType]) -> Self {
        self.set(|new| &mut new.immune, Ok(listed(types)))
    }

    /// Types of damage that are doubled.
    pub fn vulnerable(self, types: &[DamageType]) -> Self {
        self.set(|new| &mut new.vulnerable, Ok(listed(types)))
    }

    fn set<T>(self, part: fn(&mut Newcomer) -> &mut T, value: Result<T>) -> Self {
        Self { newcomer: changed(self.newcomer, |new| value.map(|value| *part(new) = value)) }
    }

    fn with(self, change: impl FnOnce(&mut Newcomer) -> Result<()>) -> Self {
        Self { newcomer: changed(self.newcomer, change) }
    }
}

/// What an [edit](super::Action::edit) changes on a sheet. The default changes nothing yet.
#[derive(Debug, Clone)]
#[must_use]
pub struct Changes {
    pub(super) given: Result<command::Changes>,
}

impl Default for Changes {
    fn default() -> Self {
        Self { given: Ok(command::Changes::default()) }
    }
}

impl Changes {
    /// A new name. The history stays with the creature.
    pub fn name(self, name: &str) -> Self {
        self.set(|sheet| &mut sheet.name, name.parse().map(Some))
    }

    /// Its level.
    pub fn level(self, level: i32) -> Self {
        self.set(|sheet| &mut sheet.level, figure(level))
    }

    /// Its maximum of hit points.
    pub fn max_hp(self, hp: i32) -> Self {
        self.set(|sheet| &mut sheet.max_hp, figure(hp))
    }

    /// Its Constitution score.
    pub fn constitution(self, score: i32) -> Self {
        self.set(|sheet| &mut sheet.con, figure(score))
    }

    /// Its class.
    pub fn class(self, class: &str) -> Self {
        self.set(|sheet| &mut sheet.class, class.parse().map(Some))
    }

    /// Whether a monster stands with the party.
    pub fn ally(self, is_ally: bool) -> Self {
        self.set(|sheet| &mut sheet.ally, Ok(Some(is_ally)))
    }

    /// What becomes of it at 0, from its next loss.
    pub fn at_zero(self, fate: AtZero) -> Self {
        self.set(|sheet| &mut sheet.at_zero, Ok(Some(fate)))
    }

    /// Its armour class, as it is printed.
    pub fn ac(self, text: &str) -> Self {
        self.set(|sheet| &mut sheet.ac, text.parse().map(Some))
    }

    /// What it is worth in experience.
    pub fn xp(self, points: i32) -> Self {
        self.set(|sheet| &mut sheet.xp, figure(points))
    }

    /// Whatever else is printed about it.
    pub fn statistics(self, text: &str) -> Self {
        self.set(|sheet| &mut sheet.statistics, text.parse().map(Some))
    }

    /// Types of damage that are halved, in the place of its list.
    pub fn resists(self, types: &[DamageType]) -> Self {
        self.set(|sheet| &mut sheet.resists, Ok(Some(listed(types))))
    }

    /// Types of damage that do nothing, in the place of its list.
    pub fn immune(self, types: &[DamageType]) -> Self {
        self.set(|sheet| &mut sheet.immune, Ok(Some(listed(types))))
    }

    /// Types of damage that are doubled, in the place of its list.
    pub fn vulnerable(self, types: &[DamageType]) -> Self {
        self.set(|sheet| &mut sheet.vulnerable, Ok(Some(listed(types))))
    }

    fn set<T>(self, part: fn(&mut command::Changes) -> &mut T, value: Result<T>) -> Self {
        Self { given: changed(self.given, |given| value.map(|value| *part(given) = value)) }
    }
}

fn figure<const MIN: i32, const MAX: i32>(n: i32) -> Result<Option<Bounded<MIN, MAX>>> {
    i64::from(n).try_into().map(Some)
}
