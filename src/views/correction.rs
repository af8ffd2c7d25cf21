//! The answer to a correction.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Audience, ConflictView, Difference, Narrator, difference::differences};
use crate::{
    error::Result,
    history::{CorrectionKind, Entry, Record, Sort},
    ledger::{Consequences, Ledger, NewConflict},
    rules::{Event, Roll, Rounds, Seq},
    store::Seal,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct CorrectionReceipt {
    pub entry: Seq,
    pub kind: &'static str,
    #[serde(skip)]
    pub sort: Sort,
    pub target: Seq,
    /// Absent in a preview, which records nothing.
    pub seal: Option<Seal>,
    pub text: String,
    /// The dice of the event that it brings in.
    pub roll: Option<Roll>,
    /// What the entry that it comes down to says.
    pub about: Option<String>,
    pub clock_before: Rounds,
    pub clock: Rounds,
    pub differences: Vec<Difference>,
    /// Entries that it has made impossible.
    pub conflicts: Vec<ConflictView>,
}

impl CorrectionReceipt {
    pub fn sentence(&self) -> String {
        match &self.about {
            Some(about) if self.sort == Sort::Correction(CorrectionKind::Amended) => {
                format!("{} (was: {about})", self.text)
            }
            Some(about) => format!("{}: {about}", self.text),
            None => self.text.clone(),
        }
    }

    pub fn new(ledger: &Ledger, entry: &Entry, seal: Option<Seal>, consequences: &Consequences) -> Result<Self> {
        let Consequences { before, after, conflicts } = consequences;
        let narrator = Narrator::new(ledger, Audience::Master);
        let mut about = entry.record.subject().map(|seq| ledger.entry(seq)).transpose()?;
        // A redo is of interest for what the undo struck.
        while let Some(seq) =
            about.as_ref().filter(|about| about.record.is_undo_or_redo()).and_then(|about| about.record.subject())
        {
            about = Some(ledger.entry(seq)?);
        }
        // What it replaces or strikes is the version that stood just before.
        if let Some(about) = &mut about
            && let Some(standing) = ledger.amendment(about, entry.seq.back(1))?
            && let Some(event) = standing.record.event()
        {
            *about = Entry { record: Record::Event(event.clone()), ..standing };
        }
        let view = |new: &NewConflict| ConflictView {
            entry: new.entry,
            creature: new.conflict.creature,
            kind: new.conflict.obstacle.id(),
            text: new.describe(),
        };
        Ok(Self {
            entry: entry.seq,
            kind: entry.record.kind(),
            sort: entry.record.sort(),
            target: entry.record.correction().map_or(entry.seq, |correction| correction.target()),
            seal,
            text: narrator.headline(entry, after),
            roll: entry.record.event().and_then(Event::roll).cloned(),
            about: about.map(|about| narrator.headline(&about, before)),
            clock_before: before.clock,
            clock: after.clock,
            differences: differences(before, after),
            conflicts: conflicts.iter().map(view).collect(),
        })
    }
}
