//! The only place where entries and effects become English.

pub mod blow;
pub mod deed;
pub mod headline;
pub mod marker;
pub mod meta;
pub mod summary;
pub mod when;

/// "Aldric, Mira and Orc ×3".
pub fn gathered(names: impl IntoIterator<Item = String>) -> String {
    crate::english::list(super::bands(names, |name| name).into_iter().map(|(band, _)| band), "and")
}
