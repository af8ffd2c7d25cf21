//! Places in the story, named so that a game master knows them again.

use super::told;
use crate::{
    error::Result,
    history::{Correction, Slot},
    ledger::Ledger,
    rules::Seq,
};

/// "in session 3 (day 26, 05:15), after #54 (A battle starts) and before #55 (Pell takes 22)".
pub fn place(ledger: &Ledger, slot: Slot) -> Result<String> {
    let now = ledger.now()?;
    let state = ledger.state(now.upto(slot.position.back(1)))?;
    let session = state.session.map_or("outside any session".into(), |session| format!("in session {session}"));
    // A slot that follows a move follows the entry that was moved.
    let after = match ledger.entry(slot.after)?.record.correction() {
        Some(Correction::Moved(moved)) if slot.is_nested() => moved.target,
        _ => slot.after,
    };
    let neighbour = |side: &str, seq: Seq, position: Seq| -> Result<Option<String>> {
        let stands_there = seq <= now.end && ledger.position(&ledger.entry(seq)?, now.horizon)? == position;
        stands_there.then(|| Ok(format!("{side} {seq} ({})", told(ledger, seq)?.text))).transpose()
    };
    let before = slot.position;
    let neighbours = [
        neighbour("after", after, if slot.is_nested() { before } else { after })?,
        neighbour("before", before, before)?,
    ];
    let neighbours = neighbours.into_iter().flatten().reduce(|after, before| format!("{after} and {before}"));
    Ok(format!(
        "{session} ({}){}",
        ledger.dating()?.instant(state.now()),
        neighbours.map(|them| format!(", {them}")).unwrap_or_default()
    ))
}
