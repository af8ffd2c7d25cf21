//! An event-sourced hit point ledger for tabletop campaigns.
//!
//! Every blow, cure and rest is an immutable entry in one SQLite file, and hit points are derived
//! by replaying the entries through the rules. [`Campaign`] opens such a file, which the `hpledger`
//! program can use at the same time. It records an [`Action`] and answers with the effects, or with
//! a [`Refusal`] to match on.
//!
//! ```
//! use hpledger::{Action, At, Campaign, Condition, Refusal, Sheet, Who};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("campaign.hpl");
//! let mut campaign = Campaign::create(&path, "init --rules classic")?;
//! campaign.perform(Action::add(Sheet::character("Aldric", 20).level(3)))?;
//! campaign.perform(Action::add(Sheet::from_hit_dice("Ogre", "4+1").count(2)))?;
//!
//! // `Who::Typed` finds a creature as the prompt does.
//! let blow = |attacker: &str| Action::damage(Who::named("Aldric"), 23).by(Who::Typed(attacker.into()));
//! match campaign.perform(blow("ogre")).unwrap_err().refusal() {
//!     Some(Refusal::Ambiguous { candidates, .. }) => assert_eq!(candidates, &["Ogre 1", "Ogre 2"]),
//!     other => panic!("{other:?}"),
//! }
//!
//! let receipt = campaign.perform(blow("o2"))?;
//! let aldric = receipt.effects[0].after.unwrap();
//! assert_eq!((aldric.hp, aldric.condition), (-3, Condition::Dying));
//!
//! let trail = campaign.explain(Who::named("Aldric"), At::NOW)?.trail;
//! assert_eq!(trail[0].actor.as_deref(), Some("Ogre 2"));
//!
//! campaign.perform(Action::undo())?;
//! assert_eq!(campaign.status(At::NOW)?.creatures[0].hp, 20);
//! # Ok::<(), hpledger::Error>(())
//! ```
//!
//! # Features
//!
//! `cli` is the program, and `web` its server. Both are on by default, and the library needs neither:
//! with `default-features = false` it builds without axum, tokio or rustyline.

// The lower layers hold much that only the program and the server ask for.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

// The layers, from the top. Each imports only from those below it.
mod campaign;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "web")]
mod web;

mod commands;

mod text;

mod export;
mod import;

mod views;

mod ledger;

mod history;
mod store;

mod rules;

mod english;
mod error;
mod lines;
mod parallel;
mod printable;
mod quoting;

pub use campaign::{
    Action, Amount, Campaign, Changes, Difference, Dispute, Effect, Entry, Explanation, Marker, Otherwise, Proof,
    Receipt, Selection, Sheet, Spell, Vitals,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind, Result};
pub use export::{Export, Format};
pub use ledger::{At, Point, Verification};
pub use rules::{
    AtZero, Block, Claimant, Condition, DamageType, DeathSaves, Doom, Flaw, Kind, Moment, Obstacle, Refusal, Who,
    command::Goal,
};
pub use store::Seal;
pub use views::{CreatureStatus, MarkerStatus, Next, Place, Profile, Status, Unexplained};
