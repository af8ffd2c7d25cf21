//! Finding entries and creatures without replaying everything.

use std::collections::HashMap;

use super::{Ledger, Variant, Viewpoint, feed::Depth};
use crate::{
    error::{Error, Result},
    history::{Correction, Entry, Record, Stamp, Timeline},
    rules::{self, CreatureId, Event, Seq, event::Sheet},
    store::Row,
};

pub(super) fn decode(row: Row) -> Result<Entry> {
    Entry::decode(row.seq, row.kind, row.version, row.payload)
}

pub fn decode_stamped(row: Row) -> Result<Entry> {
    let stamp = Stamp { time: row.recorded_at()?, author: row.author.to_owned() };
    Ok(Entry { stamp: Some(Box::new(stamp)), ..decode(row)? })
}

pub(super) fn collect(scan: impl FnOnce(&mut dyn FnMut(Row) -> Result<()>) -> Result<()>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    scan(&mut |row| decode_stamped(row).map(|entry| entries.push(entry)))?;
    Ok(entries)
}

impl Ledger {
    pub fn entry(&self, seq: Seq) -> Result<Entry> {
        self.entries(seq.back(1), seq)?.pop().ok_or_else(|| match self.head() {
            Ok(head) => Error::refused(format!("there is no entry {seq}: the ledger runs from #1 to {head}"))
                .try_this("`log` shows the entries"),
            Err(error) => error,
        })
    }

    /// Whether `entry` holds an event that passes `test`, or is about one that does, at any remove.
    pub fn is_about(&self, entry: &Entry, test: impl Fn(&Event) -> bool) -> Result<bool> {
        let (mut found, mut subject) = (entry.record.event().is_some_and(&test), entry.record.subject());
        while let Some(seq) = subject.filter(|_| !found) {
            let record = self.entry(seq)?.record;
            (found, subject) = (record.event().is_some_and(&test), record.subject());
        }
        Ok(found)
    }

    /// The entries in `(after, upto]`, as recorded.
    pub(super) fn entries(&self, after: Seq, upto: Seq) -> Result<Vec<Entry>> {
        collect(|visit| self.store.scan(after, upto, visit))
    }

    /// Disputes, rulings, recalls or preparation in `(after, upto]`, by stored kind.
    pub fn landmarks(&self, kind: &str, after: Seq, upto: Seq) -> Result<Vec<Entry>> {
        collect(|visit| self.store.landmarks(kind, after, upto, visit))
    }

    /// The entries of these `kinds` in `(after, upto]`, struck or not. The kinds are among the landmarks.
    pub(super) fn of_kinds<'a>(
        &self,
        kinds: impl IntoIterator<Item = &'a (&'a str, &'a str)>,
        after: Seq,
        upto: Seq,
    ) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for (kind, _) in kinds {
            entries.extend(self.landmarks(kind, after, upto)?);
        }
        entries.sort_by_key(|entry| entry.seq);
        Ok(entries)
    }

    /// Those of `entries` that are in force at `horizon`. They stand outside the story, where no rewind reaches.
    pub(super) fn unstruck(&self, mut entries: Vec<Entry>, horizon: Seq) -> Result<Vec<Entry>> {
        let numbers: Vec<_> = entries.iter().map(|entry| entry.seq).collect();
        let strikes = Timeline::resolve(collect(|visit| self.store.corrections_of(&numbers, horizon, visit))?);
        entries.retain(|entry| strikes.struck_by(entry).is_none());
        Ok(entries)
    }

    /// Every session number ever given out, in order.
    pub fn session_numbers(&self) -> Result<Vec<u32>> {
        Ok(self.latest_sessions(u32::MAX)?.into_iter().rev().collect())
    }

    /// The latest first.
    pub fn latest_sessions(&self, most: u32) -> Result<Vec<u32>> {
        self.store.latest_sessions(most)
    }

    /// Whether numbers were left out just before `session`, as they are when a campaign moves in.
    pub fn skips_to(&self, session: u32) -> Result<bool> {
        Ok(session > 1 && self.store.session_mark("session_started", session - 1, self.head()?)?.is_none())
    }

    pub fn entry_with_id(&self, id: uuid::Uuid) -> Result<Option<Seq>> {
        self.store.seq_of(id.as_bytes())
    }

    /// The corrections, recorded up to `horizon` or imagined, that bear on the positions `(after, upto]`.
    pub fn timeline(&self, after: Seq, upto: Seq, horizon: Seq, imagined: &[Entry]) -> Result<Timeline> {
        let recorded = collect(|visit| self.store.corrections(after, horizon, upto, visit))?;
        Ok(Timeline::resolve(recorded.into_iter().chain(imagined.iter().cloned())))
    }

    /// Everything that bears on `entry`.
    pub(super) fn timeline_of(&self, entry: &Entry, horizon: Seq, imagined: &[Entry]) -> Result<Timeline> {
        let (after, reach) = (entry.reach().back(1), entry.reach());
        let timeline = self.timeline(after, reach, horizon, imagined)?;
        let original = timeline.original(entry.seq);
        // A moved entry may stand further on, where other rewinds bear on it.
        match timeline.moved_by(original) {
            Some(moved_by) => self.timeline(after, moved_by, horizon, imagined),
            None => Ok(timeline),
        }
    }

    /// The position at which `entry` takes its turn in the story as corrected up to `horizon`.
    pub fn position(&self, entry: &Entry, horizon: Seq) -> Result<Seq> {
        Ok(self.timeline_of(entry, horizon, &[])?.position(entry.seq))
    }

    /// The corrections recorded since `entry` that are in force and change the history up to it, oldest first.
    pub fn corrected_since(&self, entry: Seq) -> Result<Vec<Entry>> {
        let timeline = self.timeline(entry, entry, self.head()?, &[])?;
        let changes_it = |later: &&Entry| match later.record.correction() {
            // These two only cancel, or bring back, what was itself recorded since.
            Some(Correction::Reverted(rewound)) => rewound.to < entry,
            Some(correction) if correction.strike().is_some() => correction.target() <= entry,
            Some(Correction::Amended(_) | Correction::Moved(_)) => {
                let original = timeline.original(later.seq);
                original <= entry || timeline.position(original) <= entry
            }
            _ => true,
        };
        let in_force = timeline.corrections().filter(|later| timeline.struck_by(later).is_none());
        Ok(in_force.filter(changes_it).filter(|later| !later.record.is_aside()).cloned().collect())
    }

    /// The amendment or move whose version of `entry` stood at `horizon`.
    pub fn amendment(&self, entry: &Entry, horizon: Seq) -> Result<Option<Entry>> {
        Ok(self.timeline_of(entry, horizon, &[])?.amendment(entry.seq).cloned())
    }

    /// The entry that `entry` amends or moves, at any remove, or else itself.
    pub fn original(&self, entry: &Entry, horizon: Seq) -> Result<Entry> {
        self.entry(self.timeline_of(entry, horizon, &[])?.original(entry.seq))
    }

    /// The state just before `entry` takes effect, in which the `dismissed` can still be named.
    pub fn state_before(&self, entry: &Entry, horizon: Seq, dismissed: &[CreatureId]) -> Result<rules::State> {
        let (position, variant) = (self.position(entry, horizon)?, Variant::default());
        let after = if dismissed.is_empty() { position.back(1) } else { Seq::ZERO };
        let replay = self.replay(after, Viewpoint { end: position, horizon, day_end: None }, &variant)?;
        replay.remembering(|who| dismissed.contains(&who.id)).stop_before(entry.seq)
    }

    /// Ids are never reused, even those of struck entries.
    pub(super) fn next_creature(&self, imagined: &[Entry]) -> Result<CreatureId> {
        let highest =
            |record: &Record| record.event().into_iter().flat_map(|event| event.sheets()).map(|sheet| sheet.id).max();
        let mut last = imagined.iter().filter_map(|entry| highest(&entry.record)).max();
        // A plain `add` takes fresh ids, so nothing before the latest one can hold a higher.
        self.store.find_addition(Seq(u32::MAX), |row| {
            let record = decode(row)?.record;
            last = last.max(highest(&record));
            Ok(matches!(record, Record::Event(Event::Added(_))).then_some(()))
        })?;
        Ok(last.map_or(CreatureId(1), CreatureId::next))
    }

    /// For each creature that an entry up to `horizon` names, the last position at which one can take effect.
    pub fn last_mentions(&self, horizon: Seq) -> Result<HashMap<CreatureId, Seq>> {
        let (mut feed, mut mentions) = (self.feed(Seq::ZERO, horizon, Depth::Payloads)?, HashMap::new());
        for seq in (1..=horizon.0).map(Seq) {
            let entry = feed.next(seq)?;
            mentions.extend(entry.record.event().into_iter().flat_map(Event::named).map(|id| (id, seq)));
        }
        Ok(mentions)
    }

    /// How a creature was added, at or before `upto`, whether or not that entry is in force.
    pub fn sheet(&self, id: CreatureId, upto: Seq) -> Result<Option<Sheet>> {
        self.store.find_addition(upto, |row| {
            let record = decode(row)?.record;
            Ok(record.event().and_then(|event| event.sheets().iter().find(|sheet| sheet.id == id).cloned()))
        })
    }
}
