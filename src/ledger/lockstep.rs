//! The story as it stands and a variant of it, step for step.

use super::{Ledger, Replay, Step, Variant, Viewpoint};
use crate::{
    error::Result,
    rules::{Creature, Outcome, Seq, State, apply},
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
    /// Of the variant.
    pub(super) snapshots: Vec<Snapshot>,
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
                    return follow(old.state().clone(), new, viewpoint.horizon, watch);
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
        let (before, (after, snapshots)) = (old.finish()?, new.finish_with_snapshots()?);
        Ok(Endings { before, after, snapshots })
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

/// From where both stories have the same entries, one reading of the file serves both. Once they
/// have the same state too, there is nothing more to compare.
fn follow(
    mut before: State,
    mut new: Replay,
    last: Seq,
    mut watch: impl FnMut(&Pair) -> Result<()>,
) -> Result<Endings> {
    let (mut outcome, mut remembered, mut have_met) = (Outcome::default(), 0, false);
    while !have_met && new.upcoming()?.is_some_and(|(position, _)| position <= last) {
        before.dismissed.extract_if(remembered.., |departed| !new.remembers(&departed.creature)).for_each(drop);
        remembered = before.dismissed.len();
        let Some(would) = new.advance()? else { break };
        let (began, session) = (before.clock, before.session);
        match would.applied() {
            Some(event) => apply(&mut before, would.entry.seq, event, &mut outcome),
            None => outcome.clear(),
        }
        remembered = remembered.min(before.dismissed.len());
        let was = Step { began, session: before.session.or(session), state: &before, outcome: &outcome, ..would };
        watch(&Pair { was: Some(was), would: Some(would), states: [&before, would.state], step: was })?;
        have_met = would.position.0.is_multiple_of(GLANCE) && before == *would.state;
    }
    let (after, snapshots) = new.finish_with_snapshots()?;
    Ok(Endings { before: if have_met { after.clone() } else { before }, after, snapshots })
}
