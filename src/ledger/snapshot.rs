//! When states are cached, and how they are encoded.

use super::Ledger;
use crate::{
    error::Result,
    history::Entry,
    rules::{Outcome, PageKey, Seq, State},
    store::{Before, Snapshot},
};

/// No everyday command replays more entries than this, give or take.
pub(super) const INTERVAL: u32 = 128;

/// An entry with more effects than this is too slow to replay with every command.
const COSTLY: usize = 1_000;

/// A crowded roster is cached less often, so that snapshots stay a small part of the file.
pub(super) fn is_due(position: Seq, state: &State, outcome: &Outcome) -> bool {
    let crowd = || state.roster.weight() as u32;
    outcome.effects.len() > COSTLY
        || (position.0.is_multiple_of(INTERVAL)
            && position.0.is_multiple_of(INTERVAL * (crowd() / 64 + 1).next_power_of_two()))
}

pub(super) fn take(position: Seq, basis: Seq, state: &State) -> Snapshot {
    let pages = Vec::from_iter(state.roster.pages().cloned());
    let keys: Vec<_> = pages.iter().map(|page| page.key()).collect();
    let bytes = postcard::to_stdvec(&(keys, state)).expect("a state has no part that cannot be encoded");
    Snapshot { position, basis, clock: state.clock, state: bytes, pages }
}

impl Ledger {
    /// The latest state up to `position` that can be had without replaying, on the timeline of `horizon`.
    pub(super) fn restore(&self, position: Seq, horizon: Seq) -> Result<(Seq, State)> {
        if position == Seq::ZERO {
            return Ok(Default::default());
        }
        self.store.reading(|| {
            let snapshot = self.store.latest_snapshot(Before::Position(position), horizon)?;
            let Some(snapshot) = snapshot else { return Ok(Default::default()) };
            Ok(self.thaw(&snapshot)?.map(|state| (snapshot.position, state)).unwrap_or_default())
        })
    }

    /// `None` if it cannot be read, or one of its pages cannot.
    pub(super) fn thaw(&self, snapshot: &Snapshot) -> Result<Option<State>> {
        let Ok((keys, mut state)) = postcard::from_bytes::<(Vec<PageKey>, State)>(&snapshot.state) else {
            return Ok(None);
        };
        let pages = match snapshot.pages.is_empty() {
            true => keys.into_iter().map(|key| self.store.page(key)).collect::<Result<_>>()?,
            false => Some(snapshot.pages.clone()),
        };
        Ok(pages.map(|pages| {
            state.roster.restore_pages(pages);
            state
        }))
    }

    /// The snapshots past `after` that hold for the story as corrected up to `head`.
    pub(super) fn standing_snapshots(&self, after: Seq, head: Seq) -> Result<Vec<Snapshot>> {
        let timeline = self.timeline(after, head, head, &[])?;
        let positions = self.store.snapshot_keys()?.into_iter().filter_map(|(position, basis)| {
            let position = Seq(position.try_into().ok()?);
            (position > after && basis == i64::from(timeline.basis(position).0)).then_some(position)
        });
        positions.filter_map(|position| self.store.snapshot(position, timeline.basis(position)).transpose()).collect()
    }

    /// Puts the `fresh` snapshots of a correction, recorded as `entry`, in the place of those that it outdates.
    pub(super) fn replace_snapshots(&self, entry: &Entry, fresh: &[Snapshot]) -> Result<()> {
        /// Past this, `--as-recorded` would have far to replay without the snapshots made in play.
        const SHORT_REACH: u32 = 8 * INTERVAL;
        let is_short = entry.seq.back(SHORT_REACH) <= entry.reach();
        match is_short {
            true => self.store.drop_snapshots_from(entry.reach())?,
            false => self.store.drop_recomputed_snapshots_from(entry.reach())?,
        }
        fresh.iter().try_for_each(|snapshot| self.store.save_snapshot(snapshot))?;
        if is_short {
            Ok(())
        } else {
            self.store.drop_unused_pages(|state| postcard::from_bytes(state).unwrap_or_default())
        }
    }
}
