//! One entry, as somebody could know it at some time.

use super::{Audience, EntryView, Narrator, look_back::look_back};
use crate::{
    error::{Error, Result},
    ledger::{Ledger, Step, Viewpoint},
    rules::Seq,
};

/// One entry in its place in the story.
pub fn told(ledger: &Ledger, seq: Seq) -> Result<EntryView> {
    let view = retold(ledger, seq, ledger.head()?, Audience::Master)?;
    view.ok_or_else(|| Error::damaged(format!("entry {seq} has no place in the story")))
}

/// With the corrections and disputes up to `horizon`. Nothing, if the audience may not know of it.
pub fn retold(ledger: &Ledger, seq: Seq, horizon: Seq, audience: Audience) -> Result<Option<EntryView>> {
    let position = ledger.position(&ledger.entry(seq)?, horizon)?;
    let pick = |narrator: &Narrator, step: &Step| if step.entry.seq == seq { narrator.tell(step) } else { Ok(None) };
    let viewpoint = Viewpoint::as_recorded(horizon).upto(position);
    let found = look_back(ledger, viewpoint, position.back(1), audience, pick, |_| false)?;
    Ok(found.into_iter().next().map(EntryView::folded))
}
