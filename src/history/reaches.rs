//! How far back each correction reaches: see "Entries" in `docs/format.md`.

use std::collections::{BTreeMap, HashMap};

use super::{Correction, Entry};
use crate::{
    error::{Error, Result},
    rules::Seq,
};

/// Follows corrections in the order recorded, and so knows the reach of the next.
#[derive(Debug, Default)]
pub struct Reaches {
    of_corrections: BTreeMap<Seq, Seq>,
    /// A correction to an entry that was ever moved bears on every place that it has had.
    of_moved: HashMap<Seq, Seq>,
    /// Where each insert and move lands.
    positions: HashMap<Seq, Seq>,
}

impl Reaches {
    /// Knows of `corrections`, which must hold all that bear on whatever it is asked about.
    pub fn after<'a>(corrections: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut reaches = Self::default();
        corrections.into_iter().for_each(|entry| reaches.note(entry));
        reaches
    }

    /// Each stored reach is the one that follows from its target. Needs every correction.
    pub fn check<'a>(corrections: impl IntoIterator<Item = &'a Entry>) -> Result<()> {
        let mut reaches = Self::default();
        for entry in corrections {
            if entry.record.correction().is_some_and(|correction| !reaches.agree_with(correction)) {
                return Err(Error::damaged(format!("entry {} misstates how far back it reaches", entry.seq)));
            }
            reaches.note(entry);
        }
        Ok(())
    }

    pub fn note(&mut self, entry: &Entry) {
        let Some(correction) = entry.record.correction() else { return };
        self.of_corrections.insert(entry.seq, correction.reach());
        self.positions.extend(correction.slot().map(|slot| (entry.seq, slot.position)));
        if let Correction::Moved(moved) = correction {
            self.of_moved.insert(moved.target, moved.reach);
        }
    }

    /// `correction`, with the reach that it has as the next entry.
    pub fn measured(&self, mut correction: Correction) -> Correction {
        *correction.target_and_reach().1 = self.of(&correction);
        correction
    }

    fn of(&self, correction: &Correction) -> Seq {
        let target = correction.target();
        let of_target = || *self.of_moved.get(&target).or(self.of_corrections.get(&target)).unwrap_or(&target);
        match correction {
            Correction::Voided(_) | Correction::Undone(_) | Correction::Redone(_) | Correction::Amended(_) => {
                of_target()
            }
            Correction::Moved(moved) => of_target().min(moved.position),
            Correction::Inserted(inserted) | Correction::Overruled(inserted) => inserted.reach,
            Correction::Rewound(_) => target.next(),
            Correction::Reverted(_) => {
                self.of_corrections.range(target.next()..).map(|(_, reach)| *reach).fold(target.next(), Seq::min)
            }
        }
    }

    fn agree_with(&self, correction: &Correction) -> bool {
        let lands_where_it_says = correction.slot().is_none_or(|slot| match slot.is_nested() {
            true => self.positions.get(&slot.after) == Some(&slot.position),
            false => slot.position == slot.after.next(),
        });
        lands_where_it_says && correction.reach() == self.of(correction)
    }
}
