//! The one door to a campaign: record an entry, read the state at a point, verify.

mod claims;
mod consequences;
mod copy;
mod correct;
mod day;
mod disclose;
mod dismissed;
mod dispute;
mod feed;
mod fork;
mod intent;
mod lockstep;
mod lookup;
mod meeting;
mod names;
mod operator;
mod point;
mod prepare;
mod record;
mod replay;
mod restore;
mod retrace;
mod sealing;
mod shadow;
mod snapshot;
mod variant;
mod verify;

use std::{path::Path, sync::Arc};

pub use consequences::Proposal;
pub use correct::{Beside, Fix, Replacement};
pub use dispute::DisputeCase;
pub use intent::{Intent, Pending};
pub use lockstep::{Endings, Pair};
pub use lookup::decode_stamped;
pub use operator::Operator;
pub use point::{At, Point, Viewpoint};
pub use prepare::Ready;
pub use record::Recorded;
pub use replay::{Replay, Step};
pub use sealing::Prover;
pub use shadow::Shadow;
pub use variant::{Pins, Variant};
pub use verify::Verification;

use crate::{
    error::{Error, Result},
    parallel,
    rules::{Seq, State},
    store::{Head, NewFile, Seal, Store},
};

/// Told how far some long work has got: done, out of total.
pub type Progress = Arc<dyn Fn(u64, u64) + Send + Sync>;

pub struct Ledger {
    store: Store,
    pub operator: Operator,
    /// The state after the latest entry that this handle has seen.
    present: Option<(Head, Arc<State>)>,
    /// The write lock is held and `present`, if any, is known to be current.
    writing: bool,
}

impl Ledger {
    pub fn open(path: &Path, operator: Operator) -> Result<Self> {
        let ledger = Self::on(Store::open(path)?, operator);
        if ledger.head()? == Seq::ZERO {
            return Err(Error::damaged(format!("{} has lost all its entries", path.display())));
        }
        Ok(ledger)
    }

    fn on(store: Store, operator: Operator) -> Self {
        Self { store, operator, present: None, writing: false }
    }

    /// Makes a ledger at `path` with whatever `fill` records, or else leaves no file.
    pub fn create<T>(path: &Path, operator: Operator, fill: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Self::fill(NewFile::for_ledger(path)?, operator, fill)
    }

    fn fill<T>(file: NewFile, operator: Operator, fill: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let filled = Self::on(file.empty_store()?, operator).transaction(fill)?;
        file.finish(false)?;
        Ok(filled)
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    /// The lowest format that holds its entries, which its archive states too.
    pub fn format(&self) -> Result<i64> {
        self.store.format()
    }

    pub fn head(&self) -> Result<Seq> {
        Ok(self.store.head()?.seq)
    }

    pub fn seal(&self, seq: Seq) -> Result<Seal> {
        self.store.seal(seq)
    }

    /// Runs `work` under the write lock, all or nothing. Inside another transaction it joins that one.
    pub fn transaction<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.writing {
            return work(self);
        }
        self.store.begin_writing()?;
        self.writing = true;
        let result =
            self.forget_if_stale().and_then(|()| work(self)).and_then(|done| self.store.commit().map(|()| done));
        self.writing = false;
        if result.is_err() {
            self.store.roll_back();
            self.present = None;
        }
        result
    }

    /// Readies the file for a transaction that will write many entries.
    pub fn expect_bulk(&self) -> Result<()> {
        self.store.expect_bulk()
    }

    fn forget_if_stale(&mut self) -> Result<()> {
        let head = self.store.head()?;
        self.present.take_if(|(seen, _)| *seen != head);
        Ok(())
    }

    /// Does two reading jobs at once, the second on a connection of its own.
    pub fn in_parallel<A, B: Send>(
        &self,
        a: impl FnOnce(&Self) -> A,
        b: impl FnOnce(&Self) -> B + Send,
    ) -> Result<(A, B)> {
        // Another connection would not see what this transaction has written.
        if self.store.in_transaction() {
            return Ok((a(self), b(self)));
        }
        let twin = Self::on(self.store.second_reader()?, Operator { progress: None, ..self.operator.clone() });
        Ok(parallel::both(|| a(self), move || b(&twin)))
    }
}
