//! Corrections as the manual describes them, by brute force. It never reads a stored `reach` or `position`.

use std::{collections::BTreeSet, path::Path};

use rusqlite::Connection;
use serde_json::Value;

#[derive(Clone, Default)]
pub struct Entry {
    pub kind: String,
    pub version: i64,
    pub payload: Value,
}

pub struct Model {
    /// By entry number; the first is a filler.
    entries: Vec<Entry>,
}

/// Places sort in the story's order. What is inserted after `[5]` is at `[5, n]`.
type Place = Vec<i64>;

const STRIKES: [&str; 3] = ["voided", "undone", "redone"];
const SLOTTED: [&str; 3] = ["inserted", "overruled", "moved"];
const ASIDES: [&str; 5] =
    ["dispute_opened", "dispute_ruled", "encounters_prepared", "encounter_dropped", "spell_defined"];

impl Model {
    pub fn read(ledger: &Path) -> Self {
        let db = Connection::open(ledger).unwrap();
        let mut query = db.prepare("SELECT kind, version, payload FROM events ORDER BY seq").unwrap();
        let rows = query
            .query_map([], |row| {
                let payload = serde_json::from_str(&row.get::<_, String>(2)?).unwrap();
                Ok(Entry { kind: row.get(0)?, version: row.get(1)?, payload })
            })
            .unwrap();
        Self { entries: [Default::default()].into_iter().chain(rows.map(Result::unwrap)).collect() }
    }

    pub fn kind(&self, entry: usize) -> &str {
        &self.entries[entry].kind
    }

    /// Some point names the moment just after it.
    pub fn is_at_a_point(&self, entry: usize) -> bool {
        !SLOTTED.contains(&self.kind(entry)) && self.moves_of(entry).next().is_none()
    }

    fn field(&self, entry: usize, names: &[&str]) -> usize {
        names.iter().find_map(|field| self.entries[entry].payload[field].as_u64()).unwrap() as usize
    }

    fn target(&self, entry: usize) -> usize {
        self.field(entry, &["target", "to"])
    }

    fn all(&self) -> std::ops::Range<usize> {
        1..self.entries.len()
    }

    fn moves_of(&self, entry: usize) -> impl DoubleEndedIterator<Item = usize> {
        (entry..self.entries.len()).filter(move |later| self.kind(*later) == "moved" && self.target(*later) == entry)
    }

    /// Where an entry's own event was put.
    fn place(&self, entry: usize) -> Place {
        if !SLOTTED.contains(&self.kind(entry)) {
            return vec![entry as i64];
        }
        let after = self.field(entry, &["after"]);
        // A back-dated ruling names a point, and so does a number that is only that of a spent move.
        let is_nested = SLOTTED.contains(&self.kind(after)) && self.names_an_entry(entry, after);
        let rank = if self.kind(entry) == "overruled" { -(entry as i64) } else { entry as i64 };
        [if is_nested { self.place(after) } else { vec![after as i64] }, vec![rank]].concat()
    }

    fn names_an_entry(&self, entry: usize, after: usize) -> bool {
        let then = || Self { entries: self.entries[..entry].to_vec() };
        self.entries[entry].payload["reason"].is_string()
            && (self.kind(after) != "moved" || then().latest_move(self.target(after), &then().struck()) == Some(after))
    }

    /// The earliest place that an entry bears on.
    fn bearing(&self, entry: usize) -> Place {
        let earlier =
            |target| self.moves_of(target).filter(move |moved| *moved <= entry).map(|moved| self.place(moved));
        match self.kind(entry) {
            "voided" | "undone" | "redone" | "amended" | "moved" => {
                earlier(self.target(entry)).chain([self.bearing(self.target(entry))]).min().unwrap()
            }
            "rewound" => vec![self.target(entry) as i64, entry as i64],
            "reverted" => (self.target(entry) + 1..entry)
                .map(|other| self.bearing(other))
                .chain([vec![self.target(entry) as i64, entry as i64]])
                .min()
                .unwrap(),
            _ => self.place(entry),
        }
    }

    fn is_aside(&self, entry: usize) -> bool {
        ASIDES.contains(&self.kind(entry)) || (STRIKES.contains(&self.kind(entry)) && self.is_aside(self.target(entry)))
    }

    fn latest_move(&self, entry: usize, struck: &Struck) -> Option<usize> {
        self.moves_of(entry).rfind(|moved| !struck.whole.contains(moved))
    }

    fn struck(&self) -> Struck {
        let mut struck = Struck::default();
        for entry in self.all().rev() {
            let story = (1..entry).filter(|other| !self.is_aside(*other));
            match self.kind(entry) {
                _ if struck.whole.contains(&entry) => {}
                "voided" | "undone" | "redone" => {
                    let target = self.target(entry);
                    struck.whole.insert(target);
                    struck.placed.extend(self.moves_of(target).filter(|moved| *moved < entry));
                }
                "rewound" => {
                    let to = vec![self.target(entry) as i64];
                    for other in story {
                        struck.whole.extend((self.bearing(other) > to).then_some(other));
                        struck.placed.extend((self.kind(other) == "moved" && self.place(other) > to).then_some(other));
                    }
                }
                "reverted" => struck.whole.extend(story.filter(|other| *other > self.target(entry))),
                _ => {}
            }
        }
        struck
    }

    /// The entry that an amendment replaces, if it and every amendment between them stands.
    fn replaces(&self, amendment: usize, struck: &Struck) -> Option<usize> {
        match self.kind(amendment) {
            "amended" if struck.whole.contains(&amendment) => None,
            "amended" => self.replaces(self.target(amendment), struck),
            _ => Some(amendment),
        }
    }

    /// The events in force, in order. A move is a void of its entry and an insert of the same event.
    pub fn story(&self) -> Vec<Entry> {
        let struck = self.struck();
        let is_told = |entry: &usize| {
            let kind = self.kind(*entry);
            !["amended", "rewound", "reverted", "moved"].contains(&kind)
                && !STRIKES.contains(&kind)
                && !ASIDES.contains(&kind)
        };
        let amendments: Vec<_> = self.all().filter(|entry| self.kind(*entry) == "amended").collect();
        let mut told = Vec::new();
        for entry in self.all().filter(is_told) {
            let carrier = self.latest_move(entry, &struck).unwrap_or(entry);
            if !struck.whole.contains(&carrier) && !struck.placed.contains(&carrier) {
                let mut later = amendments.iter().copied().filter(|amendment| *amendment > carrier);
                let version = later.rfind(|amendment| self.replaces(*amendment, &struck) == Some(entry));
                told.push((self.place(carrier), entry, version.unwrap_or(carrier)));
            }
        }
        told.sort();
        let mut story: Vec<_> = told.iter().map(|(_, _, version)| self.event(*version)).collect();
        for (index, (place, ruling, version)) in
            told.iter().enumerate().filter(|(_, told)| self.kind(told.1) == "overruled")
        {
            let keys = self.event(*version).payload["settings"].as_object().cloned().unwrap_or_default();
            for (other, (_, _, recorded)) in
                told.iter().enumerate().filter(|(other, told)| *other != index && told.0 > place[..1].to_vec())
            {
                if let Some(settings) = story[other]
                    .payload
                    .get_mut("settings")
                    .and_then(Value::as_object_mut)
                    .filter(|_| recorded < ruling)
                {
                    settings.retain(|key, _| !keys.contains_key(key));
                }
            }
        }
        story
    }

    /// An amendment, insert or move has the version of the event inside it.
    fn event(&self, entry: usize) -> Entry {
        let row = &self.entries[entry];
        let inner = &row.payload["event"];
        match inner["kind"].as_str() {
            Some(kind) => Entry { kind: kind.into(), version: row.version, payload: inner["payload"].clone() },
            None => row.clone(),
        }
    }
}

#[derive(Default)]
struct Struck {
    whole: BTreeSet<usize>,
    /// Moves that still take their entry away, though it no longer lands.
    placed: BTreeSet<usize>,
}
