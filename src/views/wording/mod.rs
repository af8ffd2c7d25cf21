//! The only place where entries and effects become English.

pub mod deed;
pub mod headline;
pub mod marker;
pub mod meta;
pub mod summary;
pub mod when;
