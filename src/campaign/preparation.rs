//! What is settled away from the table: settings, encounters and a table's own spells.

use super::{Action, Amount, Marker, Sheet, order::Order};
use crate::{
    commands::Meet,
    error::{Error, Result},
    ledger::{Fix, Point},
    rules::{Command, DamageType, Definition, Encounter, Rulings, Setting, Work},
};

/// # Settings
impl Action {
    /// Changes a setting from now on: `set_rule("aid-timing", "instant")`.
    pub fn set_rule(key: &str, value: &str) -> Self {
        Self::of(|| rulings(key, value).map(Command::SetRules))
    }

    /// Changes a setting from just after an earlier point, and recomputes everything since. A later change of it
    /// still wins from there on, unless this one holds [`throughout`](Self::throughout).
    pub fn backdate_rule(key: &str, value: &str, since: Point, reason: &str) -> Self {
        Self::fixing(|| {
            Ok(Fix::Backdate { since, throughout: false, reason: Some(reason.parse()?), rulings: rulings(key, value)? })
        })
    }

    /// Names the days: `set_calendar("greyhawk", "12 Planting 576")`, or with months such as `"Thaw 30, Feast 5"`.
    pub fn set_calendar(months: &str, today: &str) -> Self {
        Self::ordering(|| Ok(Order::SetCalendar { months: months.into(), today: today.into() }))
    }

    /// Gives the campaign another title.
    pub fn retitle(title: &str) -> Self {
        Self::ordering(|| title.parse().map(Order::Retitle))
    }
}

fn rulings(key: &str, value: &str) -> Result<Rulings> {
    let setting: Setting = key.trim().to_lowercase().parse()?;
    Ok(Rulings(vec![format!("{}={value}", setting.key()).parse()?]))
}

/// # Encounters and spells
impl Action {
    /// Prepares an encounter, out of the players' sight. A name that is taken needs [`replacing`](Self::replacing).
    pub fn prepare(name: &str, sheets: impl IntoIterator<Item = Sheet>) -> Self {
        Self::ordering(|| {
            let creatures = sheets.into_iter().map(|sheet| sheet.newcomer).collect::<Result<Vec<_>>>()?;
            if creatures.is_empty() {
                return Err(Error::usage("an encounter needs a creature"));
            }
            Ok(Order::Prepare { encounter: Encounter { name: name.trim().parse()?, creatures }, replace: false })
        })
    }

    /// Drops a prepared encounter.
    pub fn drop_encounter(name: &str) -> Self {
        Self::ordering(|| Ok(Order::Drop(name.into())))
    }

    /// Brings a prepared encounter into the fight, as a group. `name` may be a part that only one name has.
    pub fn meet(name: &str) -> Self {
        Self::ordering(|| Ok(Order::Meet(Meet { name: vec![name.into()], ..Meet::default() })))
    }

    /// Brings back the living of an encounter's last meeting, with the time since applied.
    pub fn resume(name: &str) -> Self {
        Self::ordering(|| Ok(Order::Meet(Meet { name: vec![name.into()], resume: true, ..Meet::default() })))
    }

    /// Says what [casting](Self::cast) `name` records from now on.
    pub fn define(name: &str, spell: Spell) -> Self {
        Self::ordering(|| Definition::new(name.parse()?, Some(spell.work?)).map(Order::Define))
    }

    /// Gives up a spell of the table's own.
    pub fn undefine(name: &str) -> Self {
        Self::ordering(|| Definition::new(name.parse()?, None).map(Order::Define))
    }
}

/// What a spell of the table's own [does](Action::define). In any amount or length, `L` is the caster's level.
#[derive(Debug, Clone)]
#[must_use]
pub struct Spell {
    work: Result<Work>,
}

impl Spell {
    /// It heals by magic.
    pub fn heal(amount: impl Into<Amount>) -> Self {
        Self { work: amount.into().formula().map(|amount| Work::Heal { amount }) }
    }

    /// It deals damage of a type or of none, rolled once for all targets.
    pub fn damage(amount: impl Into<Amount>, kind: impl Into<Option<DamageType>>) -> Self {
        let (burns, subdual, kind) = (false, false, kind.into());
        Self { work: amount.into().formula().map(|amount| Work::Damage { amount, burns, subdual, kind }) }
    }

    /// It deals damage that is meant to stun.
    pub fn subdual(amount: impl Into<Amount>) -> Self {
        let (burns, subdual, kind) = (false, true, None);
        Self { work: amount.into().formula().map(|amount| Work::Damage { amount, burns, subdual, kind }) }
    }

    /// It grants temporary hit points, for a `length` or else until they are lost.
    pub fn temp(amount: impl Into<Amount>, length: Option<&str>) -> Self {
        let work = |amount| Ok(Work::Temp { amount, length: length.map(str::parse).transpose()? });
        Self { work: amount.into().formula().and_then(work) }
    }

    /// It places a marker.
    pub fn mark(marker: Marker) -> Self {
        Self { work: marker.checked().map(|marking| Work::Mark(marking.into())) }
    }
}
