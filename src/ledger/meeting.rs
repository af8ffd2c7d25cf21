//! What is left of an encounter that has been met before.

use super::{Ledger, Viewpoint, lookup::decode};
use crate::{
    error::Result,
    history::Entry,
    rules::{self, Creature, CreatureId, Event, Group, Outcome, Seq, Who, event::Recalled, limits::Text},
};

impl Ledger {
    /// The creatures that were last added as the group `name` in `(after, upto]`, as the story stood at `upto`.
    pub fn last_meeting(&self, name: &Text, after: Seq, upto: Seq) -> Result<Option<Vec<CreatureId>>> {
        let key = Group::key_of(name.as_str());
        let found = self.store.find_addition(upto, |row| {
            if row.seq <= after {
                return Ok(Some(None));
            }
            let entry = decode(row)?;
            let Some(Event::Added(added)) = entry.record.event() else { return Ok(None) };
            let is_its = added.group.as_ref().is_some_and(|group| Group::key_of(group.as_str()) == key);
            Ok((is_its && self.stands(&entry, upto)?)
                .then(|| Some(added.creatures.iter().map(|sheet| sheet.id).collect())))
        })?;
        Ok(found.flatten())
    }

    /// Whether the event in `entry` is in the story: it is not struck, and no other version has taken its place.
    fn stands(&self, entry: &Entry, horizon: Seq) -> Result<bool> {
        let timeline = self.timeline_of(entry, horizon, &[])?;
        let standing = timeline.amendment(timeline.original(entry.seq)).unwrap_or(entry);
        Ok(timeline.struck_by(entry).is_none() && standing.seq == entry.seq)
    }

    /// Those of `met` who are out of play at `upto`, and would still be alive if they were recalled.
    pub fn survivors(&self, met: &[CreatureId], upto: Seq) -> Result<Vec<Creature>> {
        let named: Vec<_> = met.iter().map(|id| Who::Id(id.0)).collect();
        let mut state = self.state_with_dismissed(Viewpoint::as_recorded(upto), &named)?;
        let is_away = |id: &&CreatureId| !state.creature(**id).is_some_and(Creature::is_in_play);
        let mut away: Vec<_> = met.iter().filter(is_away).filter_map(|id| state.anyone(*id).cloned()).collect();
        let targets = away.iter().map(|who| who.id).filter(|id| state.creature(*id).is_none()).collect();
        let (cause, renamed, rejoined, group) = Default::default();
        let recall = Event::Recalled(Recalled { targets, cause, renamed, rejoined, group });
        rules::apply(&mut state, upto.next(), &recall, &mut Outcome::default());
        away.retain(|who| state.creature(who.id).is_some_and(|back| !back.is_dead()));
        Ok(away)
    }
}
