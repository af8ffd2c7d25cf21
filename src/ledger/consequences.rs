//! What a correction would change, and recording it once that is accepted.

use std::sync::Arc;

use super::{Endings, Ledger, Pair, Variant, Viewpoint, snapshot};
use crate::{
    error::Result,
    history::Entry,
    rules::Outcome,
    store::{Seal, Snapshot},
};

/// A correction that has been tried out, and not yet recorded.
pub struct Proposal {
    pub entry: Entry,
    pub endings: Endings,
}

impl Ledger {
    /// Plays the story with and without `draft`, which would be the next entry. Nothing is written.
    pub fn propose(&self, draft: Entry, watch: impl FnMut(&Pair) -> Result<()>) -> Result<Proposal> {
        let viewpoint = Viewpoint { end: draft.seq, horizon: draft.seq.back(1), day_end: None };
        let variant = Variant { corrections: vec![draft.clone()], ..Variant::default() };
        Ok(Proposal { endings: self.compare(viewpoint, &variant, watch)?, entry: draft })
    }

    /// Records what was proposed in this same transaction.
    pub fn accept(&mut self, Proposal { entry, endings }: Proposal) -> Result<Seal> {
        let head = self.store.head()?;
        assert!(self.writing && entry.seq == head.seq.next(), "a proposal holds only under the write lock");
        let mut fresh = endings.snapshots;
        if let Some(met_at) = endings.met_at {
            let standing = self.standing_snapshots(met_at, head.seq)?;
            fresh.extend(standing.into_iter().map(|snapshot| Snapshot { basis: entry.seq, ..snapshot }));
            if snapshot::is_due(entry.seq, &endings.after, &Outcome::default()) {
                fresh.push(snapshot::take(entry.seq, entry.seq, &endings.after));
            }
        }
        let (entry, head) = self.write(&head, entry.record, self.operator.stamp())?;
        self.replace_snapshots(&entry, &fresh)?;
        self.present = Some((head, Arc::new(endings.after)));
        Ok(Seal::new(head.seq, &head.hash))
    }
}
