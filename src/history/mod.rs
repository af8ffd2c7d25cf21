//! Entries about other entries, and the timeline that they leave in force. Pure, like the rules.
//!
//! An entry's *position* is its number. The story at position `p` is everything up to and including
//! entry `p`; what is inserted after `p` belongs to position `p + 1`. A correction's *reach* is the
//! first position whose state it can change.

mod correction;
mod disclosure;
mod entry;
mod packed;
mod reaches;
mod timeline;

pub use correction::{
    Amended, Correction, CorrectionKind, Dispute, DisputeKind, Inserted, Moved, Opened, Rewound, Ruled, Slot, Strike,
};
pub use disclosure::{Disclosure, DisclosureKind};
pub use entry::{Entry, Record, Sort, Stamp};
pub use packed::Packed;
pub use reaches::Reaches;
pub use timeline::Timeline;
