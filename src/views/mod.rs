//! Views of a campaign: how things stand, how they came about, and how else they might have gone.
//!
//! Each is a value made from the reducer's effects. Text, JSON and pages are renderings of it.

mod account;
mod arrivals;
mod audit;
mod battle;
mod cautions;
mod changes;
pub mod chart;
mod contrast;
mod correction;
mod difference;
mod digest;
mod effect;
mod entry;
mod forecast;
mod log;
mod look_back;
mod narrator;
mod place;
pub mod players;
mod preparation;
mod receipt;
mod retold;
mod side;

mod rulebook;
mod scene;
mod sessions;
mod status;
mod tally;
mod verbs;
mod why;
mod wording;

pub use account::account;
pub use arrivals::Arrivals;
pub use audit::{DisputeView, Disputes, Enacting, Finding, Review, Supposition, WhatIf, disputes, review, whatif};
pub use battle::BattleSummary;
pub use cautions::Rewinding;
pub use changes::Changes;
pub use chart::Course;
pub use contrast::{Contrast, Fate};
pub use correction::CorrectionReceipt;
pub use difference::{Diff, Difference, diff};
pub use digest::{Digest, Turn, bands};
pub use effect::EffectView;
pub use entry::{ConflictView, EntryView, Remark, RemarkKind};
pub use forecast::{Forecasts, Wait, forecasts};
pub use log::{Log, LogFilter, log, log_in_parts};
pub use narrator::Narrator;
pub use place::place;
pub use players::Audience;
pub use preparation::{EncounterView, Encounters, PreparationReceipt};
pub use receipt::Receipt;
pub use retold::{retold, told};
pub use rulebook::{Rulebook, rulebook};
pub use scene::{Backdrop, BattleView, Opponent, Part, Scene};
pub use sessions::{Sessions, corrected_since, sessions};
pub use side::Side;
pub use status::{CreatureStatus, MarkerStatus, Next, RollCall, Status, status};
pub use tally::{Tallies, Tally};
pub use verbs::is_verb;
pub use why::{Why, why};
pub use wording::summary::Summary;
