//! What can be asked of the rules, and the values that it is made of. Each is checked on its way in.

pub mod command;
pub mod damage_type;
pub mod dice;
pub mod formula;
pub mod hit_dice;
pub mod length;
pub mod limits;
pub mod marking;
pub mod name;
pub mod newcomer;
mod range;
pub mod span;
pub mod spell;
pub mod verbs;
pub mod who;
