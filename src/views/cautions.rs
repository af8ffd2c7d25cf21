//! What a correction does that the game master may not have meant.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::Narrator;
use crate::{
    english::{count, list, quoted},
    history::{Correction, Entry},
    ledger::{Pair, Step},
    rules::{Creature, CreatureId, Event, Offer, Ruling, Seq, State},
};

/// What a rewind strikes.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Rewinding {
    pub entries: u32,
    /// The sessions that lose any entry.
    pub sessions: BTreeSet<u32>,
    /// How many game days the calendar goes back.
    pub days: u64,
    /// Later corrections to the entries that stay, which only a rewind as recorded drops.
    pub corrections: Vec<Dropped>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Dropped {
    pub entry: Seq,
    pub text: String,
}

impl Rewinding {
    pub fn sentence(&self) -> String {
        let sessions = (!self.sessions.is_empty()).then(|| format!(" of {}", count(self.sessions.len(), "session")));
        let days = (self.days > 0).then(|| format!(", and {}", count(self.days, "game day")));
        format!(
            "It strikes {}{}{}.",
            count(self.entries, "entry"),
            sessions.unwrap_or_default(),
            days.unwrap_or_default()
        )
    }

    pub(super) fn watch(&mut self, pair: &Pair, to: Seq, narrator: &Narrator) {
        let Some(was) = pair.was.filter(|was| !was.inserted && was.struck_by.is_none()) else { return };
        if pair.would.is_some_and(|would| would.struck_by.is_some()) {
            self.entries += 1;
            self.sessions.extend(was.session);
            if was.entry.record.correction().is_some_and(|correction| correction.reach() <= to) {
                self.corrections.push(Dropped { entry: was.entry.seq, text: narrator.headline(was.entry, was.state) });
            }
        }
    }
}

/// A warning, and how to do what was more likely meant.
#[derive(Debug)]
pub struct Caution {
    fact: String,
    by_command: String,
    by_pointer: String,
}

impl Caution {
    /// The warning for the browser, which has no flags.
    pub fn on_a_page(&self) -> String {
        format!("{}. {}", self.fact, self.by_pointer)
    }
}

impl fmt::Display for Caution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.fact, self.by_command)
    }
}

impl Serialize for Caution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Follows the two stories for whatever `draft` should be warned about.
pub(super) struct Cautions<'a> {
    draft: &'a Entry,
    /// The rewinds that it cancels.
    cancelled: Vec<Seq>,
    /// The latest entry to take effect in the corrected story.
    latest: Seq,
    /// Once its own change of settings has been passed: by key, the first change to another value.
    overridden: Option<BTreeMap<&'static str, (Seq, Ruling)>>,
    /// Those who are dying only in the corrected story: the name, and the entry since which they are.
    fallen: BTreeMap<CreatureId, (String, Seq)>,
    /// Those of them for whom a round has ended meanwhile.
    overdue: BTreeMap<CreatureId, (String, Seq)>,
}

impl<'a> Cautions<'a> {
    pub fn new(draft: &'a Entry) -> Self {
        Self {
            draft,
            cancelled: Vec::new(),
            latest: Seq::ZERO,
            overridden: None,
            fallen: BTreeMap::new(),
            overdue: BTreeMap::new(),
        }
    }

    pub fn watch(&mut self, pair: &Pair) {
        self.watch_the_dying(pair);
        let Some(would) = pair.would else { return };
        if would.entry.record.is_rewind()
            && would.struck_by.is_some_and(|by| !by.record.is_rewind())
            && pair.was.is_some_and(|was| was.struck_by.is_none())
        {
            self.cancelled.push(would.entry.seq);
        }
        if let Some(event) = would.applied() {
            self.latest = self.latest.max(would.position);
            self.watch_rules(&would, event);
        }
    }

    fn watch_the_dying(&mut self, pair: &Pair) {
        let [was, would] = pair.states;
        if !would.rules.family.offers(Offer::DeathSaves) {
            return;
        }
        if pair.would.is_some_and(|step| step.began < would.clock) {
            self.overdue.extend(self.fallen.clone());
        }
        let is_new = |who: &&Creature| who.is_dying() && !was.creature(who.id).is_some_and(Creature::is_dying);
        let since =
            |who: &Creature| self.fallen.get(&who.id).cloned().unwrap_or((who.name.to_string(), pair.step.entry.seq));
        self.fallen = would.roster.in_play().filter(is_new).map(|who| (who.id, since(who))).collect();
    }

    fn watch_rules(&mut self, step: &Step, event: &Event) {
        let (Event::RulesSet(change), Some(Event::RulesSet(own))) = (event, self.draft.record.event()) else { return };
        if step.amended_by.unwrap_or(step.entry).seq == self.draft.seq && step.struck_by.is_none() {
            self.overridden.get_or_insert_default();
        } else if let Some(overridden) = self.overridden.as_mut().filter(|_| self.draft.record.is_insert()) {
            let contradicts =
                |later: &&Ruling| own.settings.0.iter().any(|own| own.setting() == later.setting() && own != *later);
            for later in change.settings.0.iter().filter(contradicts) {
                overridden.entry(later.setting().key()).or_insert((step.entry.seq, later.clone()));
            }
        }
    }

    /// `replaced` is the version that an amendment takes the place of.
    pub fn warnings(self, replaced: Option<&Event>, state: &State, narrator: &Narrator) -> Vec<Caution> {
        let played_on = self.cancelled.iter().filter(|rewind| **rewind < self.latest).map(|rewind| Caution {
            fact: format!("both stories now count: what {rewind} had struck, and what was played since"),
            by_command: format!("To return to the first alone, use `rewind {} --as-recorded`", rewind.0 - 1),
            by_pointer: format!("To return to the first alone, choose Reverse this rewind on the page of {rewind}"),
        });
        let overridden = self.overridden.into_iter().flatten().map(|(_, (entry, ruling))| Caution {
            fact: format!("{entry} later sets {ruling}, which still wins from there on"),
            by_command: "`rules set` with --throughout masks it".into(),
            by_pointer: format!("Void {entry} as well, if it should not"),
        });
        let dropped = match (self.draft.record.correction(), replaced) {
            (Some(Correction::Amended(amended)), Some(old)) => {
                dropped_parts(old, &amended.event, |id| narrator.names(state, self.draft.seq).get(id).name)
            }
            _ => None,
        };
        let dying: BTreeMap<_, _> = self.fallen.into_iter().chain(self.overdue).collect();
        let owed = dying.into_values().map(|(name, since)| Caution {
            fact: format!("{name} is now dying from {since} on, so death saves are owed"),
            by_command: "`deathsave` records one, and `insert` puts one in the past".into(),
            by_pointer: "Record them now, or insert them where they belong".into(),
        });
        played_on.chain(overridden).chain(dropped).chain(owed).collect()
    }
}

fn dropped_parts(old: &Event, new: &Event, name: impl Fn(CreatureId) -> String) -> Option<Caution> {
    let source = |event: &Event| event.cause().and_then(|cause| cause.source.clone());
    let dropped = [
        old.actor().filter(|_| new.actor().is_none()).map(|id| format!("who did it ({})", name(id))),
        source(old).filter(|_| source(new).is_none()).map(|source| format!("the source {}", quoted(source.as_str()))),
        old.note().filter(|_| new.note().is_none()).map(|note| format!("the note {}", quoted(note.as_str()))),
    ];
    let dropped = list(dropped.into_iter().flatten(), "and");
    (!dropped.is_empty()).then(|| Caution {
        fact: format!("the amendment drops {dropped}"),
        by_command: "--amount, --to, --by or --half in place of the command changes only that part".into(),
        by_pointer: "The fields of the Amend form change only their own part".into(),
    })
}
