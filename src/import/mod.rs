//! Parties, bestiaries and adventures, from the files where people keep them.
//!
//! Each kind of table, and JSON too, becomes a [`Grid`](grid::Grid) of text, and one reader makes creatures of its
//! rows. An adventure is taken apart into passages, each of which is read, is prose, or is listed as unread.

mod adventure;
mod cells;
mod columns;
mod encounters;
mod figures;
mod grid;
mod json;
mod layout;
mod markdown;
mod notes;
mod numbering;
mod printed;
mod roster;
mod source;
pub mod statline;
#[cfg(test)]
mod tests;
mod words;
mod workbook;

pub use self::{
    cells::Presumed,
    encounters::{Encounters, Finding, Findings, Mend},
    notes::tell_apart,
    roster::{Roster, RosterPreview},
    source::Source,
};
