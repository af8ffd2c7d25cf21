//! CSV: one row per effect, and one per note.

use std::io::Write;

use chrono::SecondsFormat;
use serde::Serialize;

use super::{Scope, escape::cell, unwritable};
use crate::{
    error::Result,
    rules::{Change, Clause, Condition, Dating, Kind, Seq},
    views::{EffectView, EntryView, Part, Scene},
};

const HEADER: [&str; 20] = [
    "entry",
    "session",
    "real_time",
    "game_day",
    "game_time",
    "clock",
    "creature",
    "side",
    "actor",
    "kind",
    "effect",
    "dice",
    "before",
    "after",
    "change",
    "condition",
    "clause",
    "settings",
    "source",
    "note",
];

#[derive(Serialize)]
struct CsvLine {
    entry: Seq,
    session: Option<u32>,
    real_time: String,
    game_day: u64,
    game_time: String,
    clock: u64,
    creature: Option<String>,
    side: Option<Kind>,
    actor: Option<String>,
    kind: &'static str,
    effect: Option<Change>,
    dice: Option<String>,
    before: Option<i32>,
    after: Option<i32>,
    change: Option<i32>,
    condition: Option<Condition>,
    clause: Option<Clause>,
    settings: Option<String>,
    source: Option<String>,
    note: Option<String>,
    /// A campaign without a calendar has no such column.
    #[serde(skip_serializing_if = "Option::is_none")]
    game_date: Option<String>,
}

/// Excel takes a file for UTF-8 only if it starts with a byte order mark.
pub(super) fn write_for_excel(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    out.write_all("\u{feff}".as_bytes()).map_err(unwritable)?;
    write(scope, out)
}

pub(super) fn write(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    let (mut replay, narrator) = scope.stretch()?;
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    let dating = narrator.dating();
    csv.write_record(HEADER.into_iter().chain(dating.calendar().map(|_| "game_date"))).map_err(unwritable)?;
    while let Some(step) = replay.advance()? {
        let Some(Scene { entry, part, .. }) = narrator.scene(&step)? else { continue };
        let words = match &part {
            Part::Note { text, .. } if step.applied().is_some() => Some(text),
            _ => (!entry.upset.is_empty()).then_some(&entry.text),
        };
        if let Some(words) = words {
            csv.serialize(CsvLine { note: Some(cell(words)), ..line(&entry, None, dating) }).map_err(unwritable)?;
        }
        entry
            .effects
            .iter()
            .try_for_each(|effect| csv.serialize(line(&entry, Some(effect), dating)))
            .map_err(unwritable)?;
    }
    csv.flush().map_err(unwritable)
}

fn line(entry: &EntryView, effect: Option<&EffectView>, dating: &Dating) -> CsvLine {
    let clock = effect.map_or(entry.clock, |effect| effect.clock);
    let (before, after) = effect.map_or((None, None), |effect| (effect.before, effect.after));
    // Programs rely on the header, so what has no column of its own is told in words.
    let lacks_a_column = |effect: &&EffectView| {
        let tallies =
            effect.before.zip(effect.after).is_some_and(|(a, b)| (a.subdual, a.burns) != (b.subdual, b.burns));
        effect.change == Change::ScarSettled || effect.marker.is_some() || effect.is_cushioned() || tallies
    };
    let told = effect.filter(lacks_a_column).map(|effect| &effect.text);
    let notes = [entry.note.as_ref(), entry.overridden.as_ref(), told]
        .into_iter()
        .flatten()
        .cloned()
        .reduce(|a, b| format!("{a}; {b}"));
    CsvLine {
        entry: entry.entry,
        session: entry.session,
        real_time: entry.time.to_rfc3339_opts(SecondsFormat::Secs, true),
        game_day: clock.day(),
        game_time: clock.time_of_day(),
        clock: clock.rounds.0,
        creature: effect.map(|effect| cell(&effect.name)),
        side: effect.map(|effect| effect.kind),
        actor: entry.actor.as_deref().map(cell),
        kind: entry.kind,
        effect: effect.map(|effect| effect.change),
        dice: effect.and_then(|effect| effect.roll.as_ref()).map(|roll| cell(&roll.to_string())),
        before: before.map(|vitals| vitals.hp),
        after: after.map(|vitals| vitals.hp),
        change: effect.and_then(EffectView::change_in_hp),
        condition: effect.map(|effect| effect.condition),
        clause: effect.map(|effect| effect.clause),
        settings: effect.map(|effect| effect.settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")),
        source: entry.source.as_deref().map(cell),
        note: notes.as_deref().map(cell),
        game_date: dating.date(clock.day()).as_deref().map(cell),
    }
}
