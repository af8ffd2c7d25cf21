//! Reading the story from its end, so that recent questions stay cheap however long it is.

use super::{Audience, Narrator};
use crate::{
    error::Result,
    ledger::{Ledger, Replay, Step, Viewpoint},
    rules::Seq,
};

/// Picks from the steps in `(floor, viewpoint.end]`, in ever longer and earlier stretches, until it
/// has `enough` or reaches the floor. The picks are in the story's order.
pub(super) fn look_back<T>(
    ledger: &Ledger,
    viewpoint: Viewpoint,
    floor: Seq,
    audience: Audience,
    mut pick: impl FnMut(&Narrator, &Step) -> Result<Option<T>>,
    enough: impl Fn(&[T]) -> bool,
) -> Result<Vec<T>> {
    let (mut picked, mut upto, mut length) = (Vec::new(), viewpoint.end, 64u32);
    while upto > floor && !enough(&picked) {
        let after = upto.back(length).max(floor);
        let (mut replay, narrator) = stretch(ledger, after, viewpoint.upto(upto), audience)?;
        let mut earlier = Vec::new();
        while let Some(step) = replay.advance()? {
            earlier.extend(pick(&narrator, &step)?);
        }
        earlier.append(&mut picked);
        (picked, upto, length) = (earlier, after, length.saturating_mul(4));
    }
    Ok(picked)
}

/// A replay that has got as far as `after`, and who is to tell the rest of it.
pub fn stretch(
    ledger: &Ledger,
    after: Seq,
    viewpoint: Viewpoint,
    audience: Audience,
) -> Result<(Replay<'_>, Narrator<'_>)> {
    stretch_told_by(Narrator::new(ledger, audience), ledger, after, viewpoint)
}

pub(super) fn stretch_told_by<'a>(
    narrator: Narrator<'a>,
    ledger: &'a Ledger,
    after: Seq,
    viewpoint: Viewpoint,
) -> Result<(Replay<'a>, Narrator<'a>)> {
    let story = narrator.secrecy.as_ref().map(|secrecy| secrecy.without_slips(viewpoint.horizon)).transpose()?;
    let mut replay = ledger.replay(after, viewpoint, &story.unwrap_or_default())?.stamped().showing_preparation(true);
    // An entry that was moved here may have been disputed long before.
    let disputed_after = replay.timeline().first_moved().map_or(after, |moved| moved.min(after));
    let narrator = narrator.with_disputes(disputed_after, viewpoint.horizon)?;
    replay.run_to(after)?;
    Ok((replay, narrator))
}
