//! The entries, with their effects.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Audience, EntryView, Narrator, look_back::look_back};
use crate::{
    english::{quoted, suggest},
    error::{Error, Result},
    history::{Correction, Entry, Record},
    ledger::{At, Ledger, Step, Viewpoint},
    rules,
    rules::{Among, CreatureId, Event, Seq, Who},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Log {
    /// In the story's order: an inserted entry is where it takes effect.
    pub entries: Vec<EntryView>,
    /// There may be earlier entries that match.
    pub cut: bool,
}

#[derive(Debug, Default)]
pub struct LogFilter {
    pub who: Vec<Who>,
    pub session: Option<u32>,
    /// Commands, or stored kinds.
    pub kinds: Vec<String>,
    pub last: Option<usize>,
    pub audience: Audience,
}

pub fn log(ledger: &Ledger, at: At, filter: &LogFilter) -> Result<Log> {
    let (floor, viewpoint) = ledger.resolve_stretch(at, filter.session)?;
    let (ids, kinds) = (creatures(ledger, ledger.resolve(at)?, &filter.who)?, kinds(&filter.kinds)?);
    let pick = |narrator: &Narrator, step: &Step| {
        let is_of_kind = |kind| kinds.contains(&kind);
        let fits = (kinds.is_empty()
            || is_of_kind(step.entry.record.kind())
            || step.event.map(Event::kind).is_some_and(is_of_kind))
            && !is_told_elsewhere(step, floor)
            && (ids.is_empty() || concerns(ledger, step, &ids)?)
            && narrator.may_tell(step)?;
        let view = fits.then(|| narrator.entry(step)).transpose()?;
        Ok(view.map(|mut view| {
            if view.passes_time && !ids.is_empty() {
                view.effects.retain(|effect| ids.contains(&effect.creature));
            }
            view.folded()
        }))
    };
    let last = filter.last.unwrap_or(usize::MAX);
    let mut entries = look_back(ledger, viewpoint, floor, filter.audience, pick, |found| found.len() > last)?;
    let cut = entries.drain(..entries.len().saturating_sub(last)).count() > 0;
    Ok(Log { entries, cut })
}

/// One entry in its place in the story.
pub fn told(ledger: &Ledger, seq: Seq) -> Result<EntryView> {
    let (entry, now) = (ledger.entry(seq)?, ledger.now()?);
    let position = if is_insert(&entry) { entry.reach() } else { seq };
    let pick = |narrator: &Narrator, step: &Step| (step.entry.seq == seq).then(|| narrator.entry(step)).transpose();
    let found = look_back(ledger, now.upto(position), position.back(1), Audience::Master, pick, |_| false)?;
    found
        .into_iter()
        .next()
        .map(EntryView::folded)
        .ok_or_else(|| Error::damaged(format!("entry {seq} has no place in the story")))
}

/// An insert is shown once: where it takes effect or, if that is out of view, where it was recorded.
fn is_told_elsewhere(step: &Step, floor: Seq) -> bool {
    is_insert(step.entry) && !step.inserted && step.entry.reach() > floor
}

fn is_insert(entry: &Entry) -> bool {
    matches!(entry.record, Record::Correction(Correction::Inserted(_)))
}

/// Whether the step touches one of `ids`, or is about an entry that names one.
pub(super) fn concerns(ledger: &Ledger, step: &Step, ids: &[CreatureId]) -> Result<bool> {
    if step.outcome.effects.iter().any(|effect| ids.contains(&effect.creature))
        || step.event.is_some_and(|event| names_any(event, ids))
    {
        return Ok(true);
    }
    ledger.is_about(step.entry, |event| names_any(event, ids))
}

fn names_any(event: &Event, ids: &[CreatureId]) -> bool {
    let named = event.targets().iter().copied().chain(event.actor()).chain(event.sheets().iter().map(|sheet| sheet.id));
    named.into_iter().any(|id| ids.contains(&id))
}

fn creatures(ledger: &Ledger, viewpoint: Viewpoint, words: &[Who]) -> Result<Vec<CreatureId>> {
    let mut ids = Vec::new();
    for word in words {
        if matches!(word, Who::Typed(word) if word.contains('*')) {
            let state = ledger.state(viewpoint)?;
            ids.extend(
                rules::find_all(&state.roster, std::slice::from_ref(word), Among::Everyone)?.iter().map(|who| who.id),
            );
        } else {
            ids.push(ledger.find_anyone(viewpoint, word)?.id);
        }
    }
    Ok(ids)
}

fn kinds(words: &[String]) -> Result<Vec<&'static str>> {
    let mut kinds = Vec::new();
    for word in words {
        let word = if word.eq_ignore_ascii_case("round") { "pass".into() } else { word.to_lowercase() };
        let known = kinds.len();
        kinds.extend(
            Record::kinds().filter(|(kind, verb)| [*kind, *verb].contains(&word.as_str())).map(|(kind, _)| kind),
        );
        if kinds.len() == known {
            let verbs = Record::kinds().map(|(_, verb)| verb);
            return Err(
                Error::usage(format!("{} is not a kind of entry", quoted(&word))).try_this(suggest(&word, verbs))
            );
        }
    }
    Ok(kinds)
}
