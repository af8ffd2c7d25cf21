//! One entry in its place in the story, with what it did and what has been said of it.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::{EffectView, Summary};
use crate::{
    history::{CorrectionKind, Sort},
    ledger::DisputeCase,
    rules::{Change, CreatureId, EventKind, GameTime, Roll, Seq},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct EntryView {
    pub entry: Seq,
    /// The stored kind of what stands here now, which an amendment can change.
    pub kind: &'static str,
    #[serde(skip)]
    pub sort: Sort,
    pub time: DateTime<Utc>,
    pub author: String,
    pub session: Option<u32>,
    /// Game time as it began, in rounds.
    pub clock: GameTime,
    pub when: String,
    /// What was done. The wording may change.
    pub text: String,
    pub actor: Option<String>,
    pub source: Option<String>,
    pub roll: Option<Roll>,
    pub note: Option<String>,
    /// Why the game master set the rules aside.
    #[serde(rename = "override")]
    pub overridden: Option<String>,
    /// It was recorded with `--secret`, which keeps its cause from the players. They are never told so.
    pub secret: bool,
    pub effects: Vec<EffectView>,
    pub conflicts: Vec<ConflictView>,
    pub struck: Option<Mark>,
    /// The latest amendment or move in force.
    pub amended: Option<Mark>,
    /// Where it was both moved and amended, the one that came first.
    pub earlier_change: Option<Mark>,
    /// What it said before it was amended.
    pub was: Option<String>,
    pub inserted: Option<Mark>,
    pub disputes: Vec<DisputeCase>,
    /// The effects say all that `text` does.
    #[serde(skip)]
    pub told_by_effects: bool,
    #[serde(skip)]
    pub passes_time: bool,
    /// It is less than a turn of plain passing time, which hardly needs saying.
    #[serde(skip)]
    pub is_brief: bool,
    /// It is no part of the story.
    #[serde(skip)]
    pub is_aside: bool,
    /// Those whom it names without the audience being told so.
    #[serde(skip)]
    pub(super) withheld: Vec<CreatureId>,
    /// It is secret, and has changed how these of the party stood in a sealed session.
    #[serde(skip)]
    pub upset: Vec<CreatureId>,
}

/// A correction's mark on an entry.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Mark {
    pub entry: Seq,
    pub kind: &'static str,
    #[serde(skip)]
    pub sort: Sort,
    pub author: String,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ConflictView {
    pub entry: Seq,
    pub creature: CreatureId,
    pub kind: &'static str,
    pub text: String,
}

/// A line to show beside an entry.
#[derive(Debug, Clone)]
pub struct Remark {
    pub kind: RemarkKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RemarkKind {
    Note,
    Override,
    Correction,
    Conflict,
    Dispute,
}

impl EntryView {
    /// The entry with each creature's runs of like effects made one.
    pub fn folded(mut self) -> Self {
        let (mut latest, mut kept) = (BTreeMap::new(), 0);
        for next in 0..self.effects.len() {
            let (earlier, [view, ..]) = self.effects.split_at_mut(next) else { break };
            if latest.get(&view.creature).is_some_and(|index: &usize| earlier[*index].absorb(view)) {
                continue;
            }
            // A scar falls due in the middle of bleeding, and does not break the run.
            if view.change != Change::ScarDue {
                latest.insert(view.creature, kept);
            }
            self.effects.swap(kept, next);
            kept += 1;
        }
        self.effects.truncate(kept);
        self
    }

    /// Its effects on one creature would not tell enough of it.
    pub fn needs_headline(&self) -> bool {
        self.effects.is_empty() || !self.upset.is_empty()
    }

    /// What the entry did, creature by creature.
    pub fn summaries(&self) -> Vec<Summary<'_>> {
        let (mut groups, mut group_of) = (Vec::<Vec<&EffectView>>::new(), BTreeMap::new());
        for view in &self.effects {
            let index = *group_of.entry(view.creature).or_insert(groups.len());
            match groups.get_mut(index) {
                Some(group) => group.push(view),
                None => groups.push(vec![view]),
            }
        }
        // The actor's broken rest comes first in time, and last in interest.
        groups.sort_by_key(|group| group.iter().all(|view| view.change == Change::RestBroken));
        groups.iter().filter_map(|group| Summary::new(group)).collect()
    }

    /// The marks of the corrections that bear on it, oldest first.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        [&self.inserted, &self.earlier_change, &self.amended, &self.struck].into_iter().flatten()
    }

    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut say = |kind, text| remarks.push(Remark { kind, text });
        if let Some(note) = &self.note {
            say(RemarkKind::Note, format!("note: {note}"));
        }
        if self.secret {
            say(RemarkKind::Note, "recorded as secret".into());
        }
        if let Some(reason) = &self.overridden {
            say(RemarkKind::Override, format!("override: {reason}"));
        }
        for mark in self.marks() {
            let reason = mark.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            let was = self
                .was
                .as_ref()
                .filter(|_| mark.sort == Sort::Correction(CorrectionKind::Amended))
                .map(|was| format!(" (was: {was})"))
                .unwrap_or_default();
            let verb = match mark.kind {
                "redone" => "struck",
                "inserted" if self.sort == Sort::Event(EventKind::RulesSet) => "back-dated",
                kind => kind,
            };
            say(RemarkKind::Correction, format!("{verb} in {} by {}{reason}{was}", mark.entry, mark.author));
        }
        for conflict in &self.conflicts {
            say(RemarkKind::Conflict, format!("conflict: {}", conflict.text));
        }
        for case in &self.disputes {
            let state = if case.ruling.is_none() { " (open)" } else { "" };
            say(RemarkKind::Dispute, format!("disputed in {}{state}: {}", case.entry, case.claim));
            if let Some(ruling) = &case.ruling {
                say(RemarkKind::Dispute, format!("ruled in {}: {}", ruling.entry, ruling.text));
            }
        }
        remarks
    }
}
