//! The story as it stood before each far correction, replayed only where it differs from the next.
//!
//! Going back from the present, each horizon takes some corrections away. The story is replayed from
//! where they bear until it comes to the state that it had with them. A claim that lies off every
//! such detour holds for the present story too, and is left to the one replay of that.
//!
//! Take a ledger of 1,000 entries, with a snapshot at 256, 512 and 768:
//!
//! ```text
//! #300  Mira takes 5
//! #400  session 1 ends, and announces Mira at 15 of 20
//! #450  a long rest makes her whole
//! #600  session 2 ends, and announces Mira at 20
//! #900  void 300
//! ```
//!
//! The present story has Mira at 20 throughout, yet both announcements were true when they were made.
//! They are claims of horizon 899, the last at which #300 still counted. Going back to that horizon
//! takes #900 away, which bears on position 300 alone. So the *detour* starts at the *stop* before it, 256,
//! and runs to the stop after it, 512. The claim at 400 is checked on the way. At 512 Mira is whole in both
//! stories, so the detour ends, and the claim at 600 is handed on to the present story. Without the rest
//! the states at 512 would differ, and the detour would go on, further each time, up to the horizon.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Ledger, Variant, Viewpoint,
    claims::{Checker, Claim, Claims, Warnings},
    snapshot,
};
use crate::{
    error::Result,
    history::{Entry, Timeline},
    rules::{Event, Seq, State},
    store::Snapshot,
};

impl Ledger {
    /// Checks the claims of the `earlier` horizons, but for those that it adds to the `standing` ones.
    pub(super) fn retrace(
        &self,
        timeline: &Timeline,
        head: Seq,
        earlier: BTreeMap<Seq, Claims>,
        standing: &mut Claims,
    ) -> Result<Warnings> {
        let Some(&latest) = earlier.keys().next_back() else { return Ok(Warnings::new()) };
        let landmarks = self.landmarks("recalled", Seq::ZERO, latest)?;
        let is_recall = |entry: &&Entry| matches!(entry.record.event(), Some(Event::Recalled(_)));
        let mut trail = Trail {
            ledger: self,
            horizon: head,
            stops: standing.iter().filter_map(|(position, claims)| Some((*position, Stop::of(claims)?))).collect(),
            recalls: landmarks.iter().chain(timeline.corrections()).filter(is_recall).collect(),
            checker: Checker::new(&self.store),
        };
        let mut corrections = timeline.corrections().rev().peekable();
        for (horizon, mut claims) in earlier.into_iter().rev() {
            let taken_away = std::iter::from_fn(|| corrections.next_if(|correction| correction.seq > horizon));
            let touched = taken_away.map(|correction| (correction.reach(), timeline.last_touched_by(correction.seq)));
            trail.go_back(horizon, touched.collect(), &mut claims)?;
            for (position, mut claims) in claims {
                standing.entry(position).or_default().append(&mut claims);
            }
        }
        trail.checker.finish()
    }
}

/// The story as corrected up to `horizon`.
struct Trail<'a> {
    ledger: &'a Ledger,
    horizon: Seq,
    stops: BTreeMap<Seq, Stop>,
    recalls: Vec<&'a Entry>,
    checker: Checker<'a>,
}

/// A position at which the state is known.
enum Stop {
    /// Since the stop before, the story is the present one.
    Standing {
        basis: Seq,
    },
    Detour(Snapshot),
}

impl Stop {
    fn of(claims: &[Claim]) -> Option<Self> {
        claims.iter().find_map(|claim| match *claim {
            Claim::Snapshot { basis } => Some(Self::Standing { basis }),
            Claim::Session => None,
        })
    }
}

/// The first and last positions of some stretches of the story.
type Stretches = BTreeSet<(Seq, Seq)>;

impl Trail<'_> {
    /// Leaves in `claims` those that are on no detour.
    fn go_back(&mut self, horizon: Seq, mut to_replay: Stretches, claims: &mut Claims) -> Result<()> {
        self.horizon = horizon;
        let is_on_detour =
            |position: &&Seq| matches!(self.stops.range(**position..).next(), Some((_, Stop::Detour(_))));
        to_replay.extend(claims.keys().filter(is_on_detour).map(|position| (*position, *position)));
        while let Some((first, last)) = to_replay.pop_first().filter(|(first, _)| *first <= horizon) {
            let start = self.stops.range(..first).next_back().map_or(Seq::ZERO, |(position, _)| *position);
            let mut end = self.stop_from(last);
            while let Some(&(_, last)) =
                to_replay.first().filter(|(first, _)| self.stop_from(*first) <= self.stop_from(end.next()))
            {
                end = end.max(self.stop_from(last));
                to_replay.pop_first();
            }
            let before = self.snapshot_at(end)?;
            let state = self.replay(start, end, claims)?;
            if before.map(|snapshot| snapshot.state) != self.snapshot_at(end)?.map(|snapshot| snapshot.state) {
                // Twice as far each time, in case the two stories never meet.
                to_replay.insert((end.next(), Seq(end.0.saturating_add((end.0 - start.0).saturating_mul(2)))));
            }
            // Snapshots leave out the dismissed, who may be all that differs.
            let brings_back = |recall: &&&Entry| {
                let mut recalled = recall.record.event().into_iter().flat_map(Event::targets);
                end < recall.seq && recalled.any(|id| state.roster.may_have_dismissed(*id))
            };
            let recalls = self.recalls.iter().filter(brings_back);
            to_replay.extend(recalls.map(|recall| (recall.reach().max(end.next()), recall.seq)));
        }
        Ok(())
    }

    /// The first stop at `position` or after it, or else the horizon.
    fn stop_from(&self, position: Seq) -> Seq {
        self.stops.range(position..).next().map_or(self.horizon, |(stop, _)| self.horizon.min(*stop))
    }

    /// Makes a detour of `(start, end]`, checks the `claims` there, and gives the state at its end.
    fn replay(&mut self, start: Seq, end: Seq, claims: &mut Claims) -> Result<State> {
        let viewpoint = Viewpoint::as_recorded(self.horizon).upto(end);
        let restore = |position| self.restore(position);
        let mut replay = self.ledger.replay_from(&restore, start, viewpoint, &Variant::default())?.toward(self.horizon);
        let mut position = start;
        while position < end {
            let stop = self.stop_from(position.next());
            self.checker.check(&mut replay, claims.extract_if(position.next()..=stop, |_, _| true))?;
            replay.run_to(stop)?;
            self.stops.insert(stop, Stop::Detour(snapshot::take(stop, self.horizon, replay.state())));
            position = stop;
        }
        replay.finish()
    }

    fn restore(&self, position: Seq) -> Result<(Seq, State)> {
        // Another process may have dropped some since this check began.
        for &stop in self.stops.range(..=position).rev().map(|(stop, _)| stop) {
            if let Some(snapshot) = self.snapshot_at(stop)?
                && let Some(state) = self.ledger.thaw(&snapshot)?
            {
                return Ok((stop, state));
            }
        }
        Ok(Default::default())
    }

    fn snapshot_at(&self, position: Seq) -> Result<Option<Snapshot>> {
        match self.stops.get(&position) {
            Some(Stop::Standing { basis }) => self.ledger.store.snapshot(position, *basis),
            Some(Stop::Detour(snapshot)) => Ok(Some(snapshot.clone())),
            None => Ok(None),
        }
    }
}
