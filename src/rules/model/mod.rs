//! The nouns of the game.

pub mod bygone;
pub mod clause;
pub mod condition;
pub mod creature;
pub mod effect;
pub mod event;
pub mod former_names;
pub mod group;
pub mod marker;
mod parts;
pub mod preparation;
pub mod preset;
pub mod rounds;
pub mod settings;
pub mod state;
pub mod stored;
pub mod version;
