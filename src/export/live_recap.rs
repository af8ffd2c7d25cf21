//! The recap on the players' phones, which unlike their exports has no notes.

use super::{Export, Format, Scope, recap};
use crate::{error::Result, ledger::Ledger, views::Audience};

pub fn recap_for(ledger: &Ledger, session: u32, audience: Audience) -> Result<String> {
    let (export, mut bytes) = (Export { session: Some(session), ..Export::new(Format::Recap) }, Vec::new());
    recap::write(&Scope { audience, ..export.scope(ledger)? }, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
