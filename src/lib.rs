//! An event-sourced hit point ledger for tabletop campaigns.
//!
//! Every blow, cure and rest is an immutable entry in one SQLite file, and hit points are derived
//! by replaying the entries through the rules. [`Campaign`] opens such a file, and takes the same
//! commands as the `hpledger` program.
//!
//! ```
//! use hpledger::{At, Campaign, Condition};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("campaign.hpl");
//! let mut campaign = Campaign::create(&path, "init --rules classic\nadd Aldric --hp 20 --level 3")?;
//! campaign.record("damage Aldric 23 --source ogre")?;
//!
//! let aldric = &campaign.status(At::NOW)?.creatures[0];
//! assert_eq!((aldric.hp, aldric.condition), (-3, Condition::Dying));
//! # Ok::<(), hpledger::Error>(())
//! ```

// The layers, from the top. Each imports only from those below it.
mod campaign;
mod cli;
mod web;

mod commands;

mod text;

mod exchange;

mod views;

mod ledger;

mod history;
mod store;

mod rules;

mod english;
mod error;
mod printable;

pub use campaign::Campaign;
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind, Result};
pub use exchange::{Export, Format};
pub use ledger::{At, Point, Verification};
pub use rules::{AtZero, Claimant, Condition, Doom, Flaw, Kind, Obstacle, Refusal, Who, command::Goal};
pub use store::Seal;
pub use views::{CreatureStatus, MarkerStatus, Next, Status};
