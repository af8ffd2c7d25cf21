//! Recording a request once, however often it arrives.

use serde::Deserialize;
use uuid::{Builder, Uuid, Version};

use crate::{
    error::{Error, Result},
    ledger::Ledger,
    rules::Seq,
    store::Seal,
};

/// The id that an order is sent with. It becomes the entry's id, so that a repeat of the request finds it already there.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct OrderId(Uuid);

impl OrderId {
    pub fn recorded_as(self, ledger: &Ledger) -> Result<Option<Seq>> {
        ledger.entry_with_id(self.of_entry())
    }

    /// What was previewed is recorded only on the very history that it was previewed on.
    pub fn once<T>(
        self,
        ledger: &mut Ledger,
        previewed_at: Option<&Seal>,
        record: impl FnOnce(&mut Ledger) -> Result<T>,
        already: impl FnOnce(&Ledger, Seq) -> Result<T>,
    ) -> Result<T> {
        ledger.transaction(|ledger| {
            if let Some(entry) = self.recorded_as(ledger)? {
                return already(ledger, entry);
            }
            let head = ledger.seal(ledger.head()?)?;
            if previewed_at.is_some_and(|seal| *seal != head) {
                return Err(Error::refused("something has been recorded since the preview")
                    .try_this("look at the consequences again"));
            }
            ledger.operator.next_id = Some(self.of_entry());
            record(ledger)
        })
    }

    fn of_entry(self) -> Uuid {
        Builder::from_bytes(self.0.into_bytes()).with_version(Version::SortRand).into_uuid()
    }
}
