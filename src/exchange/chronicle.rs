//! The story in plain sentences, by session and battle. Markdown and HTML both set this text.

use chrono::{Local, NaiveDate};

use super::Scope;
use crate::{
    error::Result,
    history::{Correction, Record},
    ledger::Step,
    rules::{Change, Condition, Event, Kind, Seq, State},
    store::Seal,
    views::{CreatureStatus, EntryView, Narrator, Remark, Summary},
};

pub(super) enum Passage {
    Session {
        number: u32,
        title: Option<String>,
        date: NaiveDate,
        position: Seq,
    },
    Battle {
        title: String,
        when: String,
    },
    /// The story goes on outside any battle.
    Afterwards,
    Entry {
        entry: Seq,
        when: String,
        sentences: Vec<Sentence>,
        remarks: Vec<Remark>,
    },
    Party {
        heading: String,
        party: Vec<CreatureStatus>,
        seal: Seal,
        position: Seq,
    },
}

pub(super) struct Sentence {
    pub text: String,
    pub weight: Weight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Plain,
    Struck,
    Fall,
    Rescue,
    Death,
}

pub(super) fn title(state: &State) -> &str {
    state.title.as_ref().map_or("The campaign", |title| title.as_str())
}

pub(super) fn party(state: &State) -> Vec<CreatureStatus> {
    state.roster.iter().filter(|who| !who.is_monster()).map(|who| CreatureStatus::new(state, who)).collect()
}

pub(super) fn tell(scope: &Scope, mut set: impl FnMut(Passage) -> Result<()>) -> Result<()> {
    let (narrator, mut replay) = (scope.narrator()?, scope.replay()?);
    let (mut after_battle, mut is_summed_up) = (false, false);
    while let Some(step) = replay.advance()? {
        for passage in passages(scope, &narrator, &step)?.into_iter().flatten() {
            if std::mem::take(&mut after_battle) && matches!(passage, Passage::Entry { .. }) {
                set(Passage::Afterwards)?;
            }
            is_summed_up = matches!(passage, Passage::Party { .. });
            set(passage)?;
        }
        after_battle |= matches!(step.applied(), Some(Event::BattleEnded(_)));
    }
    if is_summed_up {
        return Ok(());
    }
    let (state, position) = (replay.state(), scope.viewpoint.end);
    let heading = format!("The party on {}", state.clock.as_instant());
    set(Passage::Party { heading, party: party(state), seal: scope.ledger.seal(position)?, position })
}

fn passages(scope: &Scope, narrator: &Narrator, step: &Step) -> Result<[Option<Passage>; 2]> {
    if is_housekeeping(step) || !narrator.may_tell(step)? {
        return Ok([None, None]);
    }
    let (mut view, position) = (narrator.entry(step)?.folded(), step.position);
    // Nobody wants to read of each point that a fallen goblin lost.
    view.effects.retain(|effect| effect.kind == Kind::Character || !view.passes_time || effect.changes_condition());
    let heading = match step.applied() {
        Some(Event::SessionStarted(start)) => {
            let (title, date) =
                (start.title.as_ref().map(ToString::to_string), view.time.with_timezone(&Local).date_naive());
            Some(Passage::Session { number: start.session, title, date, position })
        }
        Some(Event::SessionEnded(end)) => {
            let heading = format!("The party at the end of session {}", end.session);
            Some(Passage::Party { heading, party: party(step.state), seal: scope.ledger.seal(position)?, position })
        }
        Some(Event::BattleStarted(start)) => {
            let title = start.title.as_ref().map_or("A battle".into(), ToString::to_string);
            Some(Passage::Battle { title, when: step.began.as_instant() })
        }
        _ => None,
    };
    let remarks = view.remarks();
    let is_routine = heading.is_some()
        || matches!(step.applied(), Some(Event::Checked(_)))
        || (view.is_brief && view.effects.is_empty());
    let entry = (!is_routine || !remarks.is_empty()).then(|| Passage::Entry {
        entry: view.entry,
        sentences: sentences(&view),
        when: view.when,
        remarks,
    });
    Ok([heading, entry])
}

/// Slips that were undone on the spot are no part of the story, and an insert is told where it takes effect.
fn is_housekeeping(step: &Step) -> bool {
    step.entry.record.is_undo_or_redo()
        || step
            .struck_by
            .is_some_and(|by| matches!(by.record, Record::Correction(Correction::Undone(_) | Correction::Rewound(_))))
        || (matches!(step.entry.record, Record::Correction(Correction::Inserted(_))) && !step.inserted)
}

fn sentences(view: &EntryView) -> Vec<Sentence> {
    let weight = if view.struck.is_some() { Weight::Struck } else { Weight::Plain };
    let is_arrival = view.effects.iter().any(|effect| effect.change == Change::Arrived);
    let needs_headline = view.effects.is_empty() || is_arrival || !(view.told_by_effects || view.is_brief);
    let headline = needs_headline.then(|| Sentence { text: full_stop(view.text.clone()), weight });
    let summaries = view.summaries();
    let told = summaries.iter().filter(|summary| {
        !matches!(summary.first.change, Change::Arrived | Change::RestBroken) || summary.consequence.is_some()
    });
    headline.into_iter().chain(told.map(sentence)).collect()
}

fn sentence(summary: &Summary) -> Sentence {
    let weight = match (summary.first.condition_before(), summary.last.condition) {
        (before, after) if before == after || summary.first.kind == Kind::Monster => Weight::Plain,
        (_, Condition::Dead) => Weight::Death,
        (Condition::Dying | Condition::Dead, _) => Weight::Rescue,
        (_, Condition::Dying | Condition::Unconscious) => Weight::Fall,
        (Condition::Unconscious, _) => Weight::Rescue,
        _ => Weight::Plain,
    };
    Sentence { text: full_stop(summary.sentence()), weight }
}

fn full_stop(text: String) -> String {
    if text.ends_with(['.', '!', '?', '。']) { text } else { text + "." }
}
