//! Checking a ledger from end to end.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Ledger, Variant, Viewpoint,
    claims::{Checker, REBUILD},
};
use crate::{
    error::{Error, Result},
    rules::Seq,
    store::Seal,
};

/// A ledger that passed every check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// How many entries were hashed and replayed.
    pub entries: u32,
    /// The seal of the latest entry.
    pub seal: Seal,
    /// The seal that was checked, if one was given.
    pub matched: Option<Seal>,
    /// The entries, recorded after that seal, that correct the story which it vouches for.
    pub corrected_since: Vec<u32>,
    /// Sessions whose announced results today's rules do not reproduce.
    pub warnings: Vec<String>,
}

impl Ledger {
    pub fn verify(&self, seal: Option<&Seal>) -> Result<Verification> {
        let head = self.head()?;
        let warnings = match self.in_parallel(|ledger| ledger.check_replay(head), |ledger| ledger.store.check_file())? {
            (Ok(warnings), Ok(())) => warnings,
            // An altered entry is the cause of whatever the replay made of it, so that is named first.
            (replayed, file) => return Err(joined(self.store.check_chain(head).and(replayed.map(drop)), file)),
        };
        let mut corrected_since = Vec::new();
        if let Some(seal) = seal {
            self.store.check_seal(seal)?;
            corrected_since.extend(self.corrections_to_seal(seal.entry(), head)?.iter().map(|correction| correction.0));
        }
        Ok(Verification { entries: head.0, seal: self.seal(head)?, matched: seal.cloned(), corrected_since, warnings })
    }

    /// The numbers of the corrections up to `horizon` that reach into what the seal of `entry` vouches for.
    pub fn corrections_to_seal(&self, entry: Seq, horizon: Seq) -> Result<Vec<Seq>> {
        // The archive of a whole ledger thus needs no index, and can rescue one whose indexes are damaged.
        if entry >= horizon {
            return Ok(Vec::new());
        }
        Ok(self.corrected_since(entry)?.iter().map(|correction| correction.seq).filter(|seq| *seq <= horizon).collect())
    }

    pub fn rebuild_snapshots(&mut self) -> Result<()> {
        self.transaction(|ledger| {
            ledger.store.drop_all_snapshots()?;
            ledger.present = None;
            ledger.take_present().map(drop)
        })
    }

    /// Replays the story as corrected, and each stretch that a claim saw differently.
    fn check_replay(&self, head: Seq) -> Result<Vec<String>> {
        let mut replay = self.replay(Seq::ZERO, Viewpoint::as_recorded(head), &Variant::default())?.proving();
        replay.timeline().check_reaches()?;
        if self.store.has_garbled_page()? {
            return Err(Error::damaged("a page that the snapshots share is garbled").try_this(REBUILD));
        }
        let mut by_horizon = self.claims(replay.timeline(), head)?;
        let mut standing = by_horizon.remove(&head).unwrap_or_default();
        let earlier = self.retrace(replay.timeline(), head, by_horizon, &mut standing);
        let mut checker = Checker::new(&self.store);
        checker.check(&mut replay, standing)?;
        replay.run_to(head)?;
        // The earlier stories took the standing snapshots on trust, so a fault in those is named first.
        let mut warnings = checker.finish()?;
        warnings.extend(earlier?);
        Ok(warnings.into_values().collect())
    }
}

fn joined(entries: Result<()>, file: Result<()>) -> Error {
    match (entries, file) {
        (Err(entries), Err(file)) if entries != file => Error::damaged(format!("{entries}; and {file}")),
        (entries, file) => entries.and(file).expect_err("one of the two failed"),
    }
}
