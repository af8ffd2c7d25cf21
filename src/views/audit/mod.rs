//! How else the story might have gone, and what is irregular in its record.

mod enact;
mod readings;
mod review;
mod whatif;

pub use enact::Enacting;
pub use readings::Finding;
pub(super) use readings::alternatives;
pub use review::{DisputeView, Disputes, Review, disputes, review};
pub use whatif::{Supposition, WhatIf, whatif};
