//! `why`, for the players: how one of the party came to be as it is, from what they may know.

use super::{Audience, CreatureStatus, EntryView, Narrator, look_back::look_back};
use crate::{
    error::Result,
    ledger::{Ledger, Step},
    rules::{Change, CreatureId, Seq},
};

/// It has no other readings of the rules, since replaying under those would reckon with secrets.
#[derive(Debug)]
pub struct Account {
    pub creature: CreatureStatus,
    pub trail: Vec<EntryView>,
}

/// Back to when it was last whole or, with `all`, to its arrival. Nothing, unless it is of the party.
pub fn account(ledger: &Ledger, id: CreatureId, all: bool) -> Result<Option<Account>> {
    let (now, audience) = (ledger.now()?, Audience::Onlookers);
    let state = ledger.state(now)?;
    let Some(who) = state.creature(id).filter(|who| !who.is_foe()) else { return Ok(None) };
    let pick = |narrator: &Narrator, step: &Step| {
        let is_named = step.event.is_some_and(|event| event.targets().contains(&id));
        let is_affected = step.outcome.effects.iter().any(|effect| effect.creature == id);
        if !((is_named || is_affected) && narrator.may_tell(step)?) {
            return Ok(None);
        }
        let mut entry = narrator.entry(step)?;
        entry.effects.retain(|view| view.creature == id);
        Ok((is_named || !entry.effects.is_empty()).then(|| entry.folded()))
    };
    let starts_trail = |entry: &EntryView| {
        entry.effects.iter().any(|view| {
            let leaves_whole =
                view.before.zip(view.after).is_some_and(|(before, after)| before.is_whole() && !after.is_whole());
            view.change == Change::Arrived || (!all && leaves_whole)
        })
    };
    let mut trail = look_back(ledger, now, Seq::ZERO, audience, pick, |trail| trail.iter().any(starts_trail))?;
    trail.drain(..trail.iter().rposition(starts_trail).unwrap_or(0));
    Ok(Some(Account { creature: audience.standing(&state, who), trail }))
}
