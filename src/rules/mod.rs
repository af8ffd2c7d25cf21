//! The rules of play. Pure: no I/O, no wall clock, no random source.
//!
//! [`decide`] turns a [`Command`] into an [`Event`] or a refusal. [`apply`] folds an event into the
//! [`State`], cannot fail, and yields the [`Effect`]s that every display is a view of.

mod apply;
mod battle;
mod case;
mod classic;
mod clause;
mod clock;
pub mod command;
mod condition;
mod conflict;
mod creature;
mod cyllian;
mod decide;
mod dice;
mod effect;
pub mod event;
mod family;
mod fate;
mod forecast;
mod hit_dice;
mod life;
pub mod limits;
mod name;
mod roster;
mod settings;
mod spell;
mod state;
pub mod stored;
mod time;
mod who;

pub use apply::apply;
pub use battle::Presence;
pub use clause::Clause;
pub use clock::{Length, Rounds};
pub use command::Command;
pub use condition::Condition;
pub use conflict::{Conflict, Obstacle};
pub use creature::{Creature, CreatureId, Kind};
pub use decide::{Table, begin, decide};
pub use dice::{Dice, Roll};
pub use effect::{Change, Effect, Outcome, Vitals};
pub use event::Event;
pub use family::{Family, Preset};
pub use forecast::{Due, Forecast, Prospect, Upcoming, due, forecast};
pub use hit_dice::HitDice;
pub use name::Name;
pub use settings::{Ruling, Rulings, Setting, SettingSet};
pub use spell::Spell;
pub use state::{Rules, Seq, State};
pub(crate) use stored::{stored_as_text, stored_kinds};
pub use who::{Among, find_all, find_one};

/// Raise this with any change to what [`apply`] computes or to the shape of [`State`]: snapshots
/// of any other version are ignored.
pub const REDUCER_VERSION: u32 = 1;
