//! The nouns of the game.

pub mod calendar;
pub mod clause;
pub mod clock;
pub mod condition;
pub mod creature;
pub mod defences;
pub mod effect;
pub mod event;
mod filter;
pub mod former_names;
pub mod marker;
pub mod order;
mod parts;
pub mod preparation;
pub mod preset;
pub mod recovery;
pub mod roster;
pub mod rounds;
pub mod settings;
pub mod state;
pub mod stored;
pub mod version;
