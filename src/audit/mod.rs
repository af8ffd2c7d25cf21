//! Views of a campaign: how things stand, how they came about, and how else they might have gone.
//!
//! Each is a value made from the reducer's effects. Text, JSON and pages are renderings of it.

mod battle;
mod course;
mod difference;
mod effect;
mod entry;
mod forecast;
mod headline;
mod log;
mod look_back;
mod narrator;
mod readings;
mod receipt;
mod retype;
mod review;
mod rulebook;
mod sessions;
mod status;
mod summary;
mod tally;
mod whatif;
mod when;
mod why;
mod wording;

pub use battle::BattleSummary;
pub use course::{Course, Line, Plot};
pub use difference::{Diff, Difference, Side, diff};
pub use effect::EffectView;
pub use entry::{ConflictView, EntryView, Remark, RemarkKind};
pub use forecast::{Forecasts, Wait, forecasts};
pub use log::{Log, LogFilter, log, told};
pub use narrator::{Audience, Narrator};
pub use readings::Finding;
pub use receipt::{CorrectionReceipt, Receipt};
pub use retype::as_command;
pub use review::{DisputeView, Disputes, Review, disputes, review};
pub use rulebook::{Rulebook, rulebook};
pub use sessions::{Sessions, sessions};
pub use status::{CreatureStatus, Next, Status, status};
pub use summary::Summary;
pub use tally::{Tallies, Tally};
pub use whatif::{Supposition, WhatIf, whatif};
pub use why::{Why, why};
