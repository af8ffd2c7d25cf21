//! The rules of play. Pure: no I/O, no wall clock, no random source.
//!
//! [`decide`] turns a [`Command`] into an [`Event`] or a [`Refusal`]. [`apply`] folds an event into the
//! [`State`], cannot fail, and yields the [`Effect`]s that every display is a view of.

mod classic;
mod cyllian;
mod decide;
mod engine;
mod family;
mod fifth;
mod input;
mod markers;
mod model;
mod refusal;
mod subdual;
mod zero;

pub use classic::constitution::constitution_modifier;
pub use decide::{Among, Handles, Run, Table, Warning, begin, decide};
pub use engine::{
    apply::apply,
    battle::Presence,
    conflict::{Conflict, Obstacle},
    fate::{Die, Luck},
    forecast::{Due, Forecast, Prospect, Upcoming, due, forecast, unrested},
};
pub use family::{Family, Offer};
pub use fifth::clause::{KNOCK_OUT, MASSIVE};
pub use input::{
    command::{self, Command},
    damage_type::DamageType,
    dice::{Dice, Roll},
    formula::Formula,
    hit_dice::HitDice,
    length::Length,
    limits,
    marking::{Block, Flaw, Marking},
    name::{Name, is_bare_number},
    newcomer::Newcomer,
    span::Span,
    spell::Spell,
    verbs::{is_new_verb, is_verb},
    who::Who,
};
pub(crate) use model::stored::{Parsed, is_default, payloads, stored_as_text, stored_kinds};
pub use model::{
    calendar::{Calendar, Dating, Months, Yearless},
    clause::Clause,
    clock::{GameTime, RoundLength},
    condition::Condition,
    creature::{AtZero, Creature, CreatureId, Kind},
    defences::{DamageTypes, Defences},
    effect::{Change, Detail, Effect, Outcome, Part, Vitals, Working},
    event::{self, Event, EventKind, NamedRest},
    marker::{Action as MarkerAction, Counts, Marker, REGENERATING, UNSEEN},
    order::{Moment, Order, Place},
    preparation::{
        CalendarSet, Definition, Dropped, Encounter, Preparation, PreparationKind, Prepared, Retitled, Work,
    },
    preset::Preset,
    recovery::{DeathSaves, HitDicePool, Unrested},
    roster::{FOES, Group, PARTY, Page, PageKey, Roster, SetAside},
    rounds::Rounds,
    settings::{Ruling, Rulings, Setting, SettingSet},
    state::{Rules, Seq, State},
    version::{Version, Versioned},
};
pub use refusal::{Claimant, Doom, Refusal};

/// Raise this with any change to what [`apply`] computes or to the shape of [`State`]: snapshots
/// of any other version are ignored. A test fails if their bytes change while this does not.
pub const REDUCER_VERSION: u32 = 4;
