//! The cache of replayed states.
//!
//! A correction changes the state at an earlier position without changing that entry's hash. So a
//! snapshot is keyed by its *basis* as well: the latest entry that its state depends on, which is
//! the last correction to reach back past it, or else the position itself.

use std::sync::Arc;

use rusqlite::{OptionalExtension, params};
use sha2::{Digest, Sha256};

use super::Store;
use crate::{
    error::Result,
    rules::{Page, REDUCER_VERSION, Rounds, Seq},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot {
    pub position: Seq,
    pub basis: Seq,
    pub clock: Rounds,
    pub state: Vec<u8>,
    /// The pages that `state` opens by naming. Those of one that was read back are not loaded yet.
    pub pages: Vec<Arc<Page>>,
}

/// How late a snapshot may be.
#[derive(Debug, Clone, Copy)]
pub enum Before {
    /// At this position or earlier.
    Position(Seq),
    /// Strictly earlier than this game time.
    Clock(Rounds),
}

impl Store {
    /// The latest snapshot that holds for the story as corrected up to `horizon`.
    pub fn latest_snapshot(&self, before: Before, horizon: Seq) -> Result<Option<Snapshot>> {
        let (sql, bound) = match before {
            Before::Position(position) => (
                "SELECT position FROM snapshots WHERE reducer = ? AND position <= ? ORDER BY position DESC",
                position.0.into(),
            ),
            Before::Clock(clock) => (
                "SELECT position FROM snapshots WHERE reducer = ? AND clock < ? ORDER BY clock DESC, position DESC",
                stored(clock),
            ),
        };
        let mut query = self.db.prepare_cached(sql)?;
        for position in query.query_map(params![REDUCER_VERSION, bound], |row| row.get::<_, i64>(0))? {
            let Some(position) = u32::try_from(position?).ok().map(Seq).filter(|position| *position <= horizon) else {
                continue;
            };
            let snapshot = self.snapshot(position, self.basis(position, horizon)?)?;
            if let Some(snapshot) =
                snapshot.filter(|snapshot| !matches!(before, Before::Clock(clock) if snapshot.clock >= clock))
            {
                return Ok(Some(snapshot));
            }
        }
        Ok(None)
    }

    /// `None` as well for one that is garbled, or was made from another history.
    pub fn snapshot(&self, position: Seq, basis: Seq) -> Result<Option<Snapshot>> {
        Ok(self.stored_snapshot(position, basis)?.and_then(|(snapshot, is_intact)| is_intact.then_some(snapshot)))
    }

    /// Whether something else is stored under the key of `expected`.
    pub fn contradicts(&self, expected: &Snapshot) -> Result<bool> {
        let stored = self.stored_snapshot(expected.position, expected.basis)?;
        Ok(stored.is_some_and(|(snapshot, is_intact)| {
            !is_intact || (snapshot.clock, &snapshot.state) != (expected.clock, &expected.state)
        }))
    }

    /// A snapshot, and whether its digest is right.
    fn stored_snapshot(&self, position: Seq, basis: Seq) -> Result<Option<(Snapshot, bool)>> {
        let sql = "SELECT clock, state, digest, hash FROM snapshots JOIN events ON seq = basis
                   WHERE reducer = ? AND position = ? AND basis = ?";
        let found = self.db.prepare_cached(sql)?.query_row([REDUCER_VERSION, position.0, basis.0], |row| {
            let snapshot = Snapshot {
                position,
                basis,
                clock: Rounds(row.get::<_, i64>(0)?.cast_unsigned()),
                state: row.get(1)?,
                pages: Vec::new(),
            };
            let is_intact = row.get_ref(2)?.as_blob()? == snapshot.digest(row.get_ref(3)?.as_blob()?);
            Ok((snapshot, is_intact))
        });
        Ok(found.optional()?)
    }

    /// Position and basis of every snapshot of this reducer, in order.
    pub fn snapshot_keys(&self) -> Result<Vec<(i64, i64)>> {
        let mut query =
            self.db.prepare("SELECT position, basis FROM snapshots WHERE reducer = ? ORDER BY position, basis")?;
        Ok(query.query_map([REDUCER_VERSION], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    pub fn save_snapshot(&self, snapshot: &Snapshot) -> Result<()> {
        let Snapshot { position, basis, clock, state, pages } = snapshot;
        pages.iter().try_for_each(|page| self.save_page(page))?;
        let digest = snapshot.digest(&self.hash(*basis)?.unwrap_or_default());
        let mut insert = self.db.prepare_cached("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?, ?)")?;
        insert.execute(params![REDUCER_VERSION, position.0, basis.0, stored(*clock), digest, state])?;
        Ok(())
    }

    pub fn drop_snapshots_from(&self, position: Seq) -> Result<()> {
        self.db
            .prepare_cached("DELETE FROM snapshots WHERE reducer = ? AND position >= ?")?
            .execute([REDUCER_VERSION, position.0])?;
        Ok(())
    }

    /// Those from `position` on that a correction made. The others still serve the timeline as recorded.
    pub fn drop_recomputed_snapshots_from(&self, position: Seq) -> Result<()> {
        let sql = "DELETE FROM snapshots WHERE reducer = ? AND position >= ? AND basis > position";
        self.db.execute(sql, [REDUCER_VERSION, position.0])?;
        Ok(())
    }

    pub fn drop_all_snapshots(&self) -> Result<()> {
        Ok(self.db.execute_batch("DELETE FROM snapshots")?)
    }
}

impl Snapshot {
    /// Ties it to the history that it was made from.
    fn digest(&self, basis_hash: &[u8]) -> [u8; 16] {
        let digest = Sha256::new()
            .chain_update(basis_hash)
            .chain_update(self.position.0.to_be_bytes())
            .chain_update(self.clock.0.to_be_bytes())
            .chain_update(&self.state)
            .finalize();
        std::array::from_fn(|index| digest[index])
    }
}

fn stored(clock: Rounds) -> i64 {
    clock.0.cast_signed()
}
