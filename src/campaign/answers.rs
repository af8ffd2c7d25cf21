//! What the library answers with: the part of each view that is promised to stay.

use chrono::{DateTime, Utc};

use crate::{
    rules::{self, Condition, Event, Who},
    store::Seal,
    text::Show,
    views::{self, Audience, CreatureStatus, EffectView, EntryView, LogFilter},
};

/// What an [`Action`](super::Action) came to. It is for the game master: foes' hit points are in it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// The number of the new entry, which is on disk.
    pub entry: u32,
    /// The seal of that entry.
    pub seal: Seal,
    /// What it did, in the order of game time. A correction has none.
    pub effects: Vec<Effect>,
    /// Those whom it affected, as they now stand. A correction has `differences` instead.
    pub creatures: Vec<CreatureStatus>,
    /// Those whom a correction leaves standing differently.
    pub differences: Vec<Difference>,
    /// What a roll or a saving throw came to.
    pub total: Option<i32>,
    /// Whether a saving throw was made.
    pub saved: Option<bool>,
    /// What was allowed and may not have been meant, in words.
    pub warnings: Vec<String>,
    /// The answer as the program prints it. The wording may change.
    pub text: String,
}

/// One thing that befell one creature.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// The creature's id.
    pub creature: u32,
    /// Its name at the time.
    pub name: String,
    /// What happened, by its name in `--json`: `damaged`, `healed`, `bled`, `marked` and so on.
    pub change: String,
    /// How many like effects in a row this stands for.
    pub times: u32,
    /// Absent for a foe in the players' log, as is `after`.
    pub before: Option<Vitals>,
    /// How it stood afterwards.
    pub after: Option<Vitals>,
    /// The marker that it is about, or that was behind it.
    pub marker: Option<String>,
    /// The clause of the rules that had the last word, such as `classic.fall`.
    pub clause: &'static str,
    /// To follow the name: "takes 23 from Ogre and falls, dying". The wording may change.
    pub text: String,
}

/// How a creature stands at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vitals {
    /// Hit points, without temporary ones.
    pub hp: i32,
    /// Hit points when whole.
    pub max_hp: i32,
    /// Temporary hit points.
    pub temp_hp: i32,
    /// How it is doing.
    pub condition: Condition,
}

/// A creature before a correction, and after it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The creature's id.
    pub creature: u32,
    /// Its name.
    pub name: String,
    /// Absent where it was not on the roster.
    pub before: Option<Vitals>,
    /// Absent where it is no longer on the roster.
    pub after: Option<Vitals>,
}

/// An entry in its place in the story, as it now stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The number to amend, void or read at.
    pub number: u32,
    /// Its kind, by its name in `--json`: `damaged`, `voided` and so on.
    pub kind: &'static str,
    /// When it was recorded.
    pub time: DateTime<Utc>,
    /// Who recorded it.
    pub author: String,
    /// The session that it belongs to.
    pub session: Option<u32>,
    /// Game time as it began, in rounds.
    pub clock: u64,
    /// What was done. The wording may change.
    pub text: String,
    /// The name of the creature that did it.
    pub actor: Option<String>,
    /// The weapon, spell, trap or stranger behind it.
    pub source: Option<String>,
    /// The remark that was kept with it.
    pub remark: Option<String>,
    /// What it did, in the order of game time.
    pub effects: Vec<Effect>,
    /// The correction that has struck it.
    pub struck_by: Option<u32>,
    /// The correction that has put this version in its place.
    pub amended_by: Option<u32>,
}

/// How a creature came to be as it is. It is for the game master, as a [`Receipt`] is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// As it stands or, if it has been dismissed, as it left.
    pub creature: CreatureStatus,
    /// The entries since it was last whole, each with its effects on this creature only. A run of
    /// entries that all did the same is given as its first, with their effects added up.
    pub trail: Vec<Entry>,
    /// The other readings of the rules under which it would stand otherwise.
    pub otherwise: Vec<Otherwise>,
}

/// How a creature would stand under another value of one setting.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Otherwise {
    /// The setting, such as `aid-timing`.
    pub key: &'static str,
    /// Its other value.
    pub value: String,
    /// How the creature would stand.
    pub outcome: Vitals,
}

/// A claim against an entry, and what came of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dispute {
    /// The entry that opened it, which is the number to [rule on](super::Action::rule_on).
    pub number: u32,
    /// The entry that it is about.
    pub entry: u32,
    /// What befell whom in that entry. The wording may change.
    pub about: String,
    /// What is claimed.
    pub claim: String,
    /// Absent while it is open.
    pub ruling: Option<String>,
}

/// Which entries [`Campaign::log`](super::Campaign::log) gives. The default is all of them.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Selection {
    who: Vec<Who>,
    session: Option<u32>,
    last: Option<usize>,
    audience: Audience,
}

impl Selection {
    /// Only those that concern this creature, or another that is also named.
    pub fn concerning(mut self, who: impl Into<Who>) -> Self {
        self.who.push(who.into());
        self
    }

    /// Only those of this session.
    pub fn session(self, session: u32) -> Self {
        Self { session: Some(session), ..self }
    }

    /// Only the last so many.
    pub fn last(self, count: usize) -> Self {
        Self { last: Some(count), ..self }
    }

    /// Only what the players may know.
    pub fn for_players(self) -> Self {
        Self { audience: Audience::Players, ..self }
    }

    pub(super) fn filter(self) -> LogFilter {
        let Self { who, session, last, audience } = self;
        LogFilter { who, session, last, audience, ..LogFilter::default() }
    }
}

impl Receipt {
    pub(super) fn of_event(view: views::Receipt, event: Option<&Event>) -> Self {
        let (total, saved) = match event {
            Some(Event::Rolled(roll)) => (Some(roll.amount.get()), None),
            Some(Event::Saved(save)) => (Some(save.amount.get()), Some(save.is_made())),
            _ => (None, None),
        };
        Self {
            total,
            saved,
            text: view.plain(),
            entry: view.entry.entry.0,
            seal: view.seal,
            effects: view.entry.effects.into_iter().map(Effect::new).collect(),
            creatures: view.creatures,
            differences: Vec::new(),
            warnings: view.warnings,
        }
    }

    pub(super) fn of_preparation(view: views::PreparationReceipt) -> Self {
        let (text, seal) = (view.plain(), view.seal.expect("only a dry run has none"));
        let (effects, creatures, differences, total, saved) = Default::default();
        Self { entry: seal.entry().0, seal, effects, creatures, differences, total, saved, warnings: view.notes, text }
    }

    pub(super) fn of_correction(view: views::CorrectionReceipt, seal: Seal) -> Self {
        let vitals = |side: Option<views::Side>| side.map(|side| Vitals::new(side.vitals));
        let difference = |views::Difference { id, name, before, after, .. }| Difference {
            creature: id.0,
            name,
            before: vitals(before),
            after: vitals(after),
        };
        Self {
            text: view.plain(),
            entry: view.entry.0,
            seal,
            total: None,
            saved: None,
            effects: Vec::new(),
            creatures: Vec::new(),
            differences: view.differences.into_iter().map(difference).collect(),
            warnings: view
                .conflicts
                .into_iter()
                .map(|conflict| conflict.text)
                .chain(view.warnings.iter().map(ToString::to_string))
                .collect(),
        }
    }
}

impl Effect {
    fn new(view: EffectView) -> Self {
        Self {
            creature: view.creature.0,
            name: view.name,
            change: serde_json::json!(view.change).as_str().unwrap_or_default().into(),
            times: view.times,
            before: view.before.map(Vitals::new),
            after: view.after.map(Vitals::new),
            marker: view.marker,
            clause: view.clause.id(),
            text: view.text,
        }
    }
}

impl Vitals {
    fn new(rules::Vitals { hp, max_hp, temp_hp, condition, .. }: rules::Vitals) -> Self {
        Self { hp, max_hp, temp_hp, condition }
    }
}

impl Entry {
    pub(super) fn new(view: EntryView) -> Self {
        Self {
            number: view.entry.0,
            kind: view.kind,
            time: view.time,
            author: view.author,
            session: view.session,
            clock: view.clock.rounds.0,
            text: view.text,
            actor: view.actor,
            source: view.source,
            remark: view.note,
            effects: view.effects.into_iter().map(Effect::new).collect(),
            struck_by: view.struck.map(|mark| mark.entry.0),
            amended_by: view.amended.map(|mark| mark.entry.0),
        }
    }
}

impl Explanation {
    pub(super) fn new(view: views::Why) -> Self {
        let otherwise = view.otherwise.into_iter();
        Self {
            creature: view.creature,
            trail: view.trail.into_iter().map(|link| Entry::new(link.entry)).collect(),
            otherwise: otherwise
                .map(|other| Otherwise {
                    key: other.key,
                    value: other.value,
                    outcome: Vitals::new(other.outcome.vitals),
                })
                .collect(),
        }
    }
}

impl Dispute {
    pub(super) fn new(views::DisputeView { case, about }: views::DisputeView) -> Self {
        let (claim, ruling) = (case.claim.to_string(), case.ruling.map(|ruling| ruling.text.to_string()));
        Self { number: case.entry.0, entry: case.target.0, about, claim, ruling }
    }
}
