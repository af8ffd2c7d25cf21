//! The story as it stands and a variant of it, step for step.

use super::{Ledger, Replay, Shadow, Step, Variant, Viewpoint};
use crate::{
    error::Result,
    rules::{Creature, Seq, State},
    store::Snapshot,
};

/// One entry in the two stories. An insert or a moved entry has its turn in only one of them.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub was: Option<Step<'a>>,
    pub would: Option<Step<'a>>,
    /// The state in the story as it stands, and in the variant.
    pub states: [&'a State; 2],
    /// Either step, where it does not matter which.
    pub step: Step<'a>,
}

/// How the two stories end. Dismissed characters are kept, since theirs are the fates most disputed.
pub struct Endings {
    pub before: State,
    pub after: State,
    /// The snapshots that were taken of the variant.
    pub(super) snapshots: Vec<Snapshot>,
    /// From this position on the two stories are one, and the ledger's snapshots hold for both.
    pub(super) met_at: Option<Seq>,
}

impl Endings {
    fn apart(before: State, variant: Replay) -> Result<Self> {
        let (after, snapshots) = variant.finish_with_snapshots()?;
        Ok(Self { before, after, snapshots, met_at: None })
    }
}

/// Comparing whole states costs more than a step does, so it is done only this often.
const GLANCE: u32 = 32;

impl Ledger {
    /// Shows `watch` every step at which the stories may differ. A `viewpoint` that ends past the
    /// latest entry takes in the imagined ones.
    pub fn compare(
        &self,
        viewpoint: Viewpoint,
        variant: &Variant,
        mut watch: impl FnMut(&Pair) -> Result<()>,
    ) -> Result<Endings> {
        let shared = variant.agrees_until().min(viewpoint.end);
        let start = |viewpoint, variant: &Variant| -> Result<Replay> {
            Ok(self.replay(shared, viewpoint, variant)?.remembering(is_character))
        };
        let mut old = start(viewpoint.upto(viewpoint.horizon), &Variant::default())?;
        let mut new = start(viewpoint, variant)?.taking_snapshots();
        old.run_to(shared)?;
        new.run_to(shared)?;
        let touched = variant.corrections.iter().map(|entry| new.timeline().last_touched_by(entry.seq));
        let settled = touched.max().filter(|_| variant.pins.is_empty() && viewpoint.day_end.is_none());

        loop {
            let (moves_old, moves_new) = match (old.upcoming()?, new.upcoming()?) {
                (None, None) => break,
                (Some(a), Some(b)) if a == b && settled.is_some_and(|settled| settled < a.0) => {
                    return self.follow(old.state().clone(), new, viewpoint, watch);
                }
                (Some(a), Some(b)) if a == b => (true, true),
                (Some((a, _)), Some((b, seq))) => {
                    let new_is_ahead = a < b || (a == b && old.will_meet(seq));
                    (new_is_ahead, !new_is_ahead)
                }
                (a, b) => (a.is_some(), b.is_some()),
            };
            let ((was, before), (would, after)) = (step_if(moves_old, &mut old)?, step_if(moves_new, &mut new)?);
            let Some(step) = was.or(would) else { break };
            watch(&Pair { was, would, states: [before, after], step })?;
        }
        Endings::apart(old.finish()?, new)
    }

    /// From where both stories have the same entries, the old one is a shadow of the new. Once they
    /// have the same state too, there is nothing more to compare.
    fn follow(
        &self,
        before: State,
        mut new: Replay,
        viewpoint: Viewpoint,
        mut watch: impl FnMut(&Pair) -> Result<()>,
    ) -> Result<Endings> {
        let mut old = Shadow::of(before);
        while new.upcoming()?.is_some_and(|(position, _)| position <= viewpoint.horizon) {
            let (began, session) = (old.state.clock, old.state.session);
            let Some(would) = new.lead(std::slice::from_mut(&mut old))? else { break };
            let Shadow { state, outcome, .. } = &old;
            let was = Step { began, session: state.session.or(session), state, outcome, ..would };
            watch(&Pair { was: Some(was), would: Some(would), states: [state, would.state], step: was })?;
            if would.position.0.is_multiple_of(GLANCE) && state == would.state {
                return self.end_alike(new, viewpoint);
            }
        }
        Endings::apart(old.state, new)
    }

    /// The variant has met the story as it stands, so it can skip to that one's latest snapshot.
    fn end_alike(&self, new: Replay, viewpoint: Viewpoint) -> Result<Endings> {
        let (position, standing) = (new.position(), viewpoint.upto(viewpoint.horizon));
        let rest = self.replay(standing.end, standing, &Variant::default())?.remembering(is_character);
        let met_at = (rest.position() > position).then_some(position);
        let (after, snapshots) = match met_at {
            Some(_) => (rest.finish()?, new.into_snapshots()),
            None => new.finish_with_snapshots()?,
        };
        Ok(Endings { before: after.clone(), after, snapshots, met_at })
    }
}

fn is_character(who: &Creature) -> bool {
    !who.is_monster()
}

fn step_if<'a>(moves: bool, replay: &'a mut Replay) -> Result<(Option<Step<'a>>, &'a State)> {
    if !moves {
        return Ok((None, replay.state()));
    }
    let step = replay.advance()?.expect("a step was upcoming");
    Ok((Some(step), step.state))
}
