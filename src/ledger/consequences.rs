//! What a correction changes, and recording it once that is accepted.

use std::{collections::HashMap, sync::Arc};

use super::{Fix, Ledger, Recorded, Variant, Viewpoint, snapshot};
use crate::{
    english::count,
    error::{Error, Result},
    history::Entry,
    rules::{Conflict, CreatureId, Event, Name, Seq, State},
    store::Snapshot,
};

/// Snapshots outdated by a correction of at most this reach are dropped. Those outdated by a longer
/// one are kept, since `--as-recorded` would otherwise have far to replay.
const SHORT_REACH: u32 = 8 * snapshot::INTERVAL;

/// How many conflicts a refusal lists.
const SHOWN: usize = 20;

pub struct Consequences {
    pub before: Arc<State>,
    pub after: Arc<State>,
    pub conflicts: Vec<NewConflict>,
}

/// An entry that was possible before the correction, and is not after it.
#[derive(Debug, Clone)]
pub struct NewConflict {
    pub entry: Seq,
    pub position: Seq,
    pub name: Option<Name>,
    pub conflict: Conflict,
}

impl NewConflict {
    pub fn describe(&self) -> String {
        self.conflict.obstacle.describe(self.name.as_ref().map_or("a creature in it", Name::as_str), true)
    }
}

impl Ledger {
    /// What `fix` would do. Nothing is written.
    pub fn preview(&self, fix: &Fix) -> Result<(Entry, Consequences)> {
        let draft = self.draft(fix, &Variant::default(), true)?;
        let before = Arc::new(self.state(Viewpoint::as_recorded(draft.seq.back(1)))?);
        let (consequences, _) = self.consequences(&draft, before)?;
        Ok((draft, consequences))
    }

    pub fn correct(&mut self, fix: &Fix, confirmed: bool) -> Result<(Recorded, Consequences)> {
        self.transaction(|ledger| {
            let (head, before) = ledger.take_present()?;
            let draft = ledger.draft(fix, &Variant::default(), confirmed)?;
            let (consequences, snapshots) = ledger.consequences(&draft, before)?;
            if !confirmed && !consequences.conflicts.is_empty() {
                return Err(needs_confirming(&consequences.conflicts));
            }
            let reach = draft.reach();
            let (entry, head) = ledger.write(&head, draft.record, ledger.operator.stamp())?;
            if head.seq.back(SHORT_REACH) <= reach {
                ledger.store.drop_snapshots_from(reach)?;
            }
            snapshots.iter().try_for_each(|snapshot| ledger.store.save_snapshot(snapshot))?;
            ledger.present = Some((head, Arc::clone(&consequences.after)));
            Ok((Recorded::without_effects(entry, head, Arc::clone(&consequences.after)), consequences))
        })
    }

    fn consequences(&self, draft: &Entry, mut before: Arc<State>) -> Result<(Consequences, Vec<Snapshot>)> {
        let head = draft.seq.back(1);
        let variant = Variant { corrections: vec![draft.clone()], ..Variant::default() };
        let viewpoint = Viewpoint { end: draft.seq, horizon: head, day_end: None };
        let mut replay =
            self.replay(head, viewpoint, &variant)?.taking_snapshots().remembering(|who| !who.is_monster());
        let (mut conflicts, mut departures) = (Vec::new(), Vec::new());
        while let Some(step) = replay.advance()? {
            if let Some(Event::Dismissed(dismissed)) = step.applied().filter(|_| step.position >= draft.reach()) {
                let is_character = |id: &&CreatureId| step.state.anyone(**id).is_some_and(|who| !who.is_monster());
                departures.extend(dismissed.targets.iter().filter(is_character).map(|id| (*id, step.position)));
            }
            conflicts.extend(step.outcome.conflicts.iter().filter(|_| step.position >= draft.reach()).map(
                |&conflict| NewConflict {
                    entry: step.entry.seq,
                    position: step.position,
                    name: step.state.anyone(conflict.creature).map(|who| who.name.clone()),
                    conflict,
                },
            ));
        }
        let (after, snapshots) = replay.finish_with_snapshots()?;
        // The dead are usually dismissed, and theirs are the fates that corrections are about.
        for (id, position) in departures.into_iter().rev() {
            let then =
                self.replay(position.back(1), Viewpoint::as_recorded(head).upto(position), &Variant::default())?;
            Arc::make_mut(&mut before).dismissed.splice(..0, then.remembering(|who| who.id == id).finish()?.dismissed);
        }
        let mut conflicts = self.only_new(conflicts, head)?;
        for absent in conflicts.iter_mut().filter(|conflict| conflict.name.is_none()).take(SHOWN) {
            absent.name = self.sheet(absent.conflict.creature, absent.entry)?.map(|sheet| sheet.name);
        }
        Ok((Consequences { before, after: Arc::new(after), conflicts }, snapshots))
    }

    /// Drops the conflicts that the story had already, replaying it only where there are some.
    fn only_new(&self, conflicts: Vec<NewConflict>, head: Seq) -> Result<Vec<NewConflict>> {
        let mut new = Vec::new();
        for cluster in conflicts.chunk_by(|a, b| b.position.back(2 * snapshot::INTERVAL) <= a.position) {
            let (first, last) = (cluster[0].position, cluster[cluster.len() - 1].position);
            let mut old = self.replay(first.back(1), Viewpoint::as_recorded(head).upto(last), &Variant::default())?;
            let mut known: HashMap<Seq, Vec<Conflict>> = HashMap::new();
            while let Some(step) = old.advance()? {
                if !step.outcome.conflicts.is_empty() {
                    known.insert(step.entry.seq, step.outcome.conflicts.clone());
                }
            }
            let is_known =
                |new: &NewConflict| known.get(&new.entry).into_iter().flatten().any(|old| old.is_like(&new.conflict));
            new.extend(cluster.iter().filter(|new| !is_known(new)).cloned());
        }
        Ok(new)
    }
}

fn needs_confirming(conflicts: &[NewConflict]) -> Error {
    let mut message = format!("this would leave {}:", count(conflicts.len(), "new conflict"));
    for conflict in conflicts.iter().take(SHOWN) {
        message += &format!("\n  {}  {}", conflict.entry, conflict.describe());
    }
    if conflicts.len() > SHOWN {
        message += &format!("\n  and {} more", conflicts.len() - SHOWN);
    }
    Error::unconfirmed(message)
}
