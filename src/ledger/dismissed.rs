//! Finding those who have left the roster, whom no snapshot holds.

use std::slice::from_ref;

use super::{Ledger, Variant, Viewpoint};
use crate::{
    error::Result,
    rules::{self, Among, Creature, Seq, Who},
};

impl Ledger {
    /// The creature that `named` means, on the roster or off it. A whole name wins over a part of one,
    /// and then the roster over the last to have left it.
    pub fn find_anyone(&self, viewpoint: Viewpoint, named: &Who) -> Result<Creature> {
        let state = self.state(viewpoint)?;
        let present = rules::find_one(&state.roster, named, Among::Everyone);
        let is_exact = |who: &Creature| named.is_exactly(who.id, &who.name);
        if let Ok(who) = present
            && (is_exact(who) || !state.former_names.may_hold(&named.to_string()))
        {
            return Ok(who.clone());
        }
        let away = self.state_with_dismissed(viewpoint, from_ref(named))?.last_to_leave();
        let is_on_the_roster = state.roster.iter().any(|who| could_mean(from_ref(named), who));
        Ok(match away.iter().find(|who| is_exact(who)) {
            Some(who) => who,
            None if is_on_the_roster || away.is_empty() => present?,
            None => rules::find_one(&away, named, Among::Everyone)?,
        }
        .clone())
    }

    /// The state with the dismissed creatures that `named` could mean, which takes a full replay.
    pub(super) fn state_with_dismissed(&self, viewpoint: Viewpoint, named: &[Who]) -> Result<rules::State> {
        self.replay(Seq::ZERO, viewpoint, &Variant::default())?.remembering(|who| could_mean(named, who)).finish()
    }
}

pub(super) fn could_mean(named: &[Who], who: &Creature) -> bool {
    named.iter().any(|named| rules::find_one(from_ref(who), named, Among::Everyone).is_ok())
}
