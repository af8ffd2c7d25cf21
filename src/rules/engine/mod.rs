//! What an event does, under any family. What it makes of a stored entry never changes.

pub mod apply;
pub mod battle;
pub mod blow;
pub mod conflict;
pub mod fate;
pub mod forecast;
pub mod life;
pub mod order;
pub mod roster;
pub mod subject;
pub mod time;
