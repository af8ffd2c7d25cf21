//! The entries, with their effects.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Audience, EntryView, Narrator,
    look_back::{look_back, stretch},
};
use crate::{
    english::{quoted, suggest},
    error::{Error, Result},
    history::Record,
    ledger::{At, Ledger, Point, Step, Viewpoint},
    rules::{CreatureId, Event, Seq, Who},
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
    /// Only what these creatures did.
    pub by: Vec<Who>,
    /// Only what follows this point.
    pub since: Option<Point>,
    /// Only entries that are told with each of these texts somewhere, in any case.
    pub grep: Vec<String>,
    pub last: Option<usize>,
    pub audience: Audience,
}

pub fn log(ledger: &Ledger, at: At, filter: &LogFilter) -> Result<Log> {
    let mut whole = Log { entries: Vec::new(), cut: false };
    log_in_parts(ledger, at, filter, |part| {
        whole.entries.extend(part.entries);
        whole.cut = part.cut;
        Ok(())
    })?;
    Ok(whole)
}

/// The log in one or more parts, so that a long history is never all in memory.
pub fn log_in_parts(
    ledger: &Ledger,
    at: At,
    filter: &LogFilter,
    mut visit: impl FnMut(Log) -> Result<()>,
) -> Result<()> {
    const PART: usize = 2048;
    let (mut floor, viewpoint) = ledger.resolve_stretch(at, filter.session)?;
    if let Some(since) = filter.since {
        // An entry that runs past the end of a day has its share in what follows.
        let since = ledger.resolve(At::new(since, matches!(at, At::AsRecorded(_))))?;
        let runs_on = match since.day_end {
            Some(day_end) => ledger.state(Viewpoint { day_end: None, ..since })?.clock > day_end,
            None => false,
        };
        floor = floor.max(since.end.back(runs_on.into()));
    }
    let [ids, actors] = [&filter.who, &filter.by].map(|words| ledger.namesakes(ledger.resolve(at)?, words));
    let (ids, actors, kinds) = (Vec::from_iter(ids?), actors?, kinds(&filter.kinds)?);
    let sought: Vec<_> = filter.grep.iter().map(|text| text.to_lowercase()).collect();
    let involves = |step: &Step, withheld: &[CreatureId]| {
        let actor = step.event.and_then(Event::actor).filter(|actor| !withheld.contains(actor));
        let told: Cow<[_]> = match withheld {
            [] => Cow::Borrowed(&ids),
            _ => ids.iter().copied().filter(|id| !withheld.contains(id)).collect(),
        };
        let is_by_them = actors.is_empty() || actor.is_some_and(|actor| actors.contains(&actor));
        Ok::<_, Error>(is_by_them && (ids.is_empty() || concerns(ledger, step, &told)?))
    };
    let pick = |narrator: &Narrator, step: &Step| {
        let is_of_kind = |kind| kinds.contains(&kind);
        let fits = (kinds.is_empty()
            || is_of_kind(step.entry.record.kind())
            || step.event.map(Event::kind).is_some_and(is_of_kind))
            && !is_told_elsewhere(step, floor)
            && involves(step, &[])?;
        let mut view = if fits { narrator.tell(step)? } else { None };
        // A search must not find what the entry, as it is told, would not show.
        if let Some(told) = view.as_ref().filter(|_| filter.audience != Audience::Master)
            && !(involves(step, &told.withheld)? && (actors.is_empty() || told.actor.is_some()))
        {
            view = None;
        }
        let view = view.map(|mut view| {
            if view.passes_time && !ids.is_empty() {
                view.effects.retain(|effect| ids.binary_search(&effect.creature).is_ok());
            }
            view.folded()
        });
        Ok(view.filter(|view| sought.is_empty() || mentions_all(view, &sought)))
    };
    if let Some(last) = filter.last {
        let mut entries = look_back(ledger, viewpoint, floor, filter.audience, pick, |found| found.len() > last)?;
        let cut = entries.drain(..entries.len().saturating_sub(last)).count() > 0;
        return visit(Log { entries, cut });
    }
    let (mut replay, narrator) = stretch(ledger, floor, viewpoint, filter.audience)?;
    let mut entries = Vec::new();
    while let Some(step) = replay.advance()? {
        if let Some(entry) = pick(&narrator, &step)? {
            if entries.len() == PART {
                visit(Log { entries: std::mem::take(&mut entries), cut: false })?;
            }
            entries.push(entry);
        }
    }
    visit(Log { entries, cut: false })
}

/// An insert is shown where it takes effect or, if that is out of view, where it was recorded. A back-dated
/// ruling is shown in both places, since it takes effect where nobody would look for it.
fn is_told_elsewhere(step: &Step, floor: Seq) -> bool {
    let record = &step.entry.record;
    let is_ruling = matches!(record.event(), Some(Event::RulesSet(_)));
    record.is_insert() && !step.inserted && step.entry.reach() > floor && !is_ruling
}

fn mentions_all(view: &EntryView, sought: &[String]) -> bool {
    let effects = view.effects.iter().map(|effect| format!("{} {}", effect.name, effect.text));
    let remarks = view.remarks().into_iter().map(|remark| remark.text);
    let told: Vec<_> = [view.text.clone()].into_iter().chain(effects).chain(remarks).collect();
    let told = told.join("\n").to_lowercase();
    sought.iter().all(|text| told.contains(text))
}

/// Whether the step touches one of `ids`, which are in order, or is about an entry that names one.
pub(super) fn concerns(ledger: &Ledger, step: &Step, ids: &[CreatureId]) -> Result<bool> {
    if step.outcome.effects.iter().any(|effect| ids.binary_search(&effect.creature).is_ok())
        || step.event.is_some_and(|event| names_any(event, ids))
    {
        return Ok(true);
    }
    ledger.is_about(step.entry, |event| names_any(event, ids))
}

fn names_any(event: &Event, ids: &[CreatureId]) -> bool {
    let named = event.targets().iter().copied().chain(event.actor()).chain(event.sheets().iter().map(|sheet| sheet.id));
    named.into_iter().any(|id| ids.binary_search(&id).is_ok())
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
