//! Encounters, a table's own spells, its calendar and its title: found by index, and in no state.

use std::collections::{BTreeMap, HashMap};

use super::{Ledger, Recorded, record::LONGEST_PAYLOAD};
use crate::{
    error::{Error, Result},
    history::{Entry, Record},
    rules::{Calendar, CalendarSet, Dating, Definition, Encounter, Name, Preparation, Retitled, Seq, State},
};

/// An encounter in force, and the entry that prepared it.
#[derive(Debug, Clone)]
pub struct Ready {
    pub entry: Seq,
    pub encounter: Encounter,
}

impl Ledger {
    pub fn prepare(&mut self, preparation: &Preparation) -> Result<Recorded> {
        self.transaction(|ledger| {
            let (head, state) = ledger.take_present()?;
            ledger.append(head, state, Record::Preparation(preparation.into()))
        })
    }

    /// A dry run must say so too, and a bestiary has its own way round the limit.
    pub fn check_size(preparation: &Preparation) -> Result<()> {
        let bytes = Record::Preparation(preparation.into()).payload().len();
        match bytes.div_ceil(LONGEST_PAYLOAD) {
            0 | 1 => Ok(()),
            parts => Err(Error::refused(format!(
                "that is past the limit of 1 MiB for one entry: it comes to {:.1} MiB",
                bytes as f64 / 1_048_576.0
            ))
            .try_this(format!("import it in {parts} parts or more"))),
        }
    }

    /// The table's own spells as they stood at `horizon`, by name.
    pub fn spells(&self, horizon: Seq) -> Result<Vec<Definition>> {
        let mut spells = BTreeMap::new();
        for (_, preparation) in self.in_force("define", horizon)? {
            if let Preparation::Defined(definition) = preparation {
                spells.insert(definition.key(), definition);
            }
        }
        Ok(spells.into_values().filter(|definition| definition.work.is_some()).collect())
    }

    /// The encounters as they stood at `horizon`, in the order first prepared.
    pub fn encounters(&self, horizon: Seq) -> Result<Vec<Ready>> {
        let (mut places, mut ready) = (HashMap::new(), Vec::new());
        for (entry, preparation) in self.in_force("encounter", horizon)? {
            match preparation {
                Preparation::Prepared(prepared) => {
                    for encounter in prepared.encounters {
                        let place = *places.entry(Name::key_of(encounter.name.as_str())).or_insert(ready.len());
                        ready.resize_with(ready.len().max(place + 1), || None);
                        ready[place] = Some(Ready { entry, encounter });
                    }
                }
                Preparation::Dropped(dropped) => {
                    if let Some(place) = places.remove(&Name::key_of(dropped.name.as_str())) {
                        ready[place] = None;
                    }
                }
                Preparation::Defined(_) | Preparation::CalendarSet(_) | Preparation::Retitled(_) => {}
            }
        }
        Ok(ready.into_iter().flatten().collect())
    }

    /// The latest calendar names all of history, so it has no horizon.
    pub fn dating(&self) -> Result<Dating> {
        match self.in_force("calendar", self.head()?)?.pop() {
            Some((entry, Preparation::CalendarSet(CalendarSet { months, today, day }))) => {
                let unreadable = |error| Error::damaged(format!("entry {entry} cannot be read: {error}"));
                Calendar::new(months, today.as_str(), day).map(Dating::by).map_err(unreadable)
            }
            _ => Ok(Dating::default()),
        }
    }

    /// The campaign's latest title, or else the one that it began with, which `state` has.
    pub fn title(&self, state: &State) -> Result<Option<String>> {
        Ok(match self.in_force("title", self.head()?)?.pop() {
            Some((_, Preparation::Retitled(Retitled { title }))) => Some(title.to_string()),
            _ => state.title.as_ref().map(ToString::to_string),
        })
    }

    /// What the command `verb` has prepared, oldest first, but for what is struck.
    fn in_force(&self, verb: &str, horizon: Seq) -> Result<Vec<(Seq, Preparation)>> {
        let entries = self.of_kinds(Preparation::KINDS.iter().filter(|(_, by)| *by == verb), Seq::ZERO, horizon)?;
        if entries.is_empty() {
            return Ok(Vec::new());
        }
        let open = |entry: &Entry| match &entry.record {
            Record::Preparation(packed) => Some(packed.open(entry.seq).map(|opened| (entry.seq, opened))),
            _ => None,
        };
        self.unstruck(entries, horizon)?.iter().filter_map(open).collect()
    }
}
