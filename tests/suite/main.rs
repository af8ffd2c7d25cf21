//! The product as its users meet it: through the program, the library and a browser.

mod archive;
mod browser;
mod cases;
mod corpus;
mod corrections;
mod crashes;
mod exports;
mod faults;
mod format_1;
mod prompt;
mod properties;
mod rosters;
mod routes;
mod simulator;
mod snapshots;
mod support;
mod tampering;
mod transcripts;
