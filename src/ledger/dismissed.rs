//! Finding those who have left the roster, whom no snapshot holds.

use std::slice::from_ref;

use super::{Ledger, Variant, Viewpoint, snapshot};
use crate::{
    error::Result,
    rules::{self, Among, Creature, CreatureId, Refusal, Roster, Seq, Who},
};

impl Ledger {
    /// The creature that `named` means, on the roster or off it. A whole name wins over a part of one,
    /// and then the roster over the last to have left it.
    pub fn find_anyone(&self, viewpoint: Viewpoint, named: &Who) -> Result<Creature> {
        let state = self.state(viewpoint)?;
        let present = state.find_one(named, Among::Everyone);
        let is_exact = |who: &Creature| named.is_exactly(who.id, &who.name);
        if let Ok(who) = present
            && (is_exact(who) || !state.former_names.may_hold(&named.to_string()))
        {
            return Ok(who.clone());
        }
        let away = self.state_with_dismissed(viewpoint, from_ref(named))?.last_to_leave();
        let is_on_the_roster = !matches!(present, Err(Refusal::Unknown { .. }));
        Ok(match away.everyone().into_iter().find(|who| is_exact(who)) {
            Some(who) => who,
            None if is_on_the_roster || away.is_empty() => present?,
            None => away.find_one(named, Among::Everyone)?,
        }
        .clone())
    }

    /// The state with the dismissed creatures that `named` could mean. It looks back only as far as
    /// it must: to the last who left under a whole name, or for a part of one to the start.
    pub(super) fn state_with_dismissed(&self, viewpoint: Viewpoint, named: &[Who]) -> Result<rules::State> {
        let mut stretch = snapshot::INTERVAL;
        loop {
            let after = viewpoint.end.back(stretch);
            let state = self
                .replay(after, viewpoint, &Variant::default())?
                .remembering(|who| could_mean(named, who))
                .finish()?;
            let is_found = |named: &Who| match named {
                Who::Id(id) => state.anyone(CreatureId(*id)).is_some(),
                _ => state.departed().any(|who| named.is_exactly(who.id, &who.name)),
            };
            if after == Seq::ZERO || named.iter().flat_map(Who::listed).all(|named| is_found(&named)) {
                return Ok(state);
            }
            stretch = stretch.saturating_mul(8);
        }
    }
}

pub(super) fn could_mean(named: &[Who], who: &Creature) -> bool {
    let mut each = named.iter().cloned().chain(named.iter().flat_map(Who::listed));
    let alone = Roster::from_iter([who.clone()]);
    each.any(|named| alone.has(&named))
}
