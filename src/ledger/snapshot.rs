//! When states are cached, and how they are encoded.

use crate::{
    rules::{Outcome, Seq, State},
    store::Snapshot,
};

/// No everyday command replays more entries than this, give or take.
pub(super) const INTERVAL: u32 = 128;

/// An entry with more effects than this is too slow to replay with every command.
const COSTLY: usize = 1_000;

/// A crowded roster is cached less often, so that snapshots stay a small part of the file.
pub(super) fn is_due(position: Seq, state: &State, outcome: &Outcome) -> bool {
    outcome.effects.len() > COSTLY
        || (position.0.is_multiple_of(INTERVAL)
            && position.0.is_multiple_of(INTERVAL * (state.roster.len() as u32 / 64 + 1).next_power_of_two()))
}

pub(super) fn take(position: Seq, basis: Seq, state: &State) -> Snapshot {
    let bytes = postcard::to_stdvec(state).expect("a state has no part that cannot be encoded");
    Snapshot { position, basis, clock: state.clock, state: bytes }
}

pub(super) fn restore(snapshot: &Snapshot) -> Option<(Seq, State)> {
    Some((snapshot.position, postcard::from_bytes(&snapshot.state).ok()?))
}
