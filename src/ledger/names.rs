//! The names that entries have given to creatures, read without replaying the story.

use std::collections::{BTreeSet, HashMap};

use super::{Ledger, Viewpoint, lookup::decode};
use crate::{
    error::Result,
    rules::{Among, CreatureId, Event, Name, Run, Seq, Who, event::Sheet},
};

impl Ledger {
    /// Whom a search for `sought` is about: everyone who has had one of those names, on the roster or off it.
    /// A handle, or a part of a name, stands for the whole name that it means at `viewpoint`.
    pub fn namesakes(&self, viewpoint: Viewpoint, sought: &[Who]) -> Result<BTreeSet<CreatureId>> {
        let by_name = sought.iter().any(|who| !matches!(who, Who::Id(_)));
        let given = if by_name { self.names_given(viewpoint.horizon)? } else { Vec::new() };
        let bearers = |who: &Who| Vec::from_iter(given.iter().filter(|(_, name)| who.spells(name)).map(|(id, _)| *id));
        // A name may have a comma in it.
        let each = |who: &Who| match who.listed() {
            listed if listed.is_empty() || !bearers(who).is_empty() => vec![who.clone()],
            listed => listed,
        };
        let mut ids = BTreeSet::new();
        for who in sought.iter().flat_map(each) {
            let meant = match &who {
                Who::Typed(word)
                    if word.contains(['*', '@']) || (Run::read(word).is_some() && bearers(&who).is_empty()) =>
                {
                    let state = self.state(viewpoint)?;
                    let found = state.find_all(std::slice::from_ref(&who), Among::Everyone);
                    found.map(|found| found.iter().map(|who| who.id).collect()).map_err(Into::into)
                }
                Who::Id(_) => self.find_anyone(viewpoint, &who).map(|found| vec![found.id]),
                _ => self
                    .find_anyone(viewpoint, &who)
                    .map(|found| [vec![found.id], bearers(&Who::Named(found.name.to_string()))].concat()),
            };
            let bearers = bearers(&who);
            ids.extend(if bearers.is_empty() { meant? } else { meant.unwrap_or_default() });
            ids.extend(bearers);
        }
        Ok(ids)
    }

    /// Every name that an entry up to `upto` gave, whether or not that entry is in force.
    fn names_given(&self, upto: Seq) -> Result<Vec<(CreatureId, Name)>> {
        let mut given = Vec::new();
        let mut note = |event: Option<&Event>| match event {
            Some(Event::Edited(edit)) => given.extend(edit.name.clone().map(|name| (edit.target, name))),
            Some(Event::Recalled(recall)) => given.extend(recall.renamed.iter().map(|who| (who.id, who.name.clone()))),
            Some(event) => given.extend(event.sheets().iter().map(|sheet| (sheet.id, sheet.name.clone()))),
            None => {}
        };
        self.store.find_addition(upto, |row| {
            note(decode(row)?.record.event());
            Ok(None::<()>)
        })?;
        self.landmarks("recalled", Seq::ZERO, upto)?.iter().for_each(|entry| note(entry.record.event()));
        Ok(given)
    }

    /// The sheets of creature `id` and of all who were added with it or since, as edited up to `upto`.
    /// An entry that names one creature who is off the roster often names its whole band.
    pub fn sheets_since(&self, id: CreatureId, upto: Seq) -> Result<HashMap<CreatureId, Sheet>> {
        let (head, mut sheets, mut edits) = (self.head()?, HashMap::new(), Vec::new());
        self.store.find_addition(upto.min(head), |row| {
            let entry = decode(row)?;
            match entry.record.event() {
                Some(Event::Edited(edit)) if edit.name.is_some() || edit.ally.is_some() => {
                    let is_in_force = self.timeline_of(&entry, head, &[])?.struck_by(&entry).is_none();
                    edits.extend((is_in_force && !sheets.contains_key(&edit.target)).then(|| edit.clone()));
                }
                event => {
                    for sheet in event.into_iter().flat_map(Event::sheets) {
                        sheets.entry(sheet.id).or_insert_with(|| sheet.clone());
                    }
                }
            }
            Ok(sheets.contains_key(&id).then_some(()))
        })?;
        // They were read newest first.
        for edit in edits.into_iter().rev() {
            if let Some(sheet) = sheets.get_mut(&edit.target) {
                sheet.name = edit.name.clone().unwrap_or(sheet.name.clone());
                sheet.ally = edit.ally.unwrap_or(sheet.ally);
            }
        }
        Ok(sheets)
    }
}
