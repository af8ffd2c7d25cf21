//! The product as its users meet it: through the program, the library and a browser.

mod adventures;
mod archive;
mod bestiaries;
mod browser;
mod calendars;
mod cases;
mod chronicle;
mod corpus;
mod corrections;
mod crashes;
mod encounters;
mod exports;
mod faults;
mod fifth;
mod fight;
mod files;
mod format_1;
mod lasting;
mod library;
mod migrations;
mod moves;
mod prompt;
mod properties;
mod public;
mod receipts;
mod retreat;
mod rosters;
mod routes;
mod searches;
mod secrets;
mod shelf;
mod shells;
mod shorthand;
mod simulator;
mod snapshots;
mod statlines;
mod support;
mod table;
mod tampering;
// Their commands are for sh.
#[cfg(unix)]
mod transcripts;
#[cfg(unix)]
mod typing;
mod untidy;
mod versions;
mod workbooks;
