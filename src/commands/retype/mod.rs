//! An entry as the command that would record it again.

mod event;
mod sheets;
#[cfg(test)]
mod tests;
mod words;

use self::{event::Names, words::Words};
use crate::{
    error::Result,
    history::{Correction, Dispute, Entry, Record},
    ledger::Ledger,
    rules::{Event, Seq},
};

/// What stands in the place of entry `seq` now, for an amendment to start from.
pub fn as_command(ledger: &Ledger, seq: Seq) -> Result<String> {
    let (entry, now) = (ledger.entry(seq)?, ledger.head()?);
    let original = ledger.original(&entry, now)?;
    let standing = ledger.amendment(&original, now)?.unwrap_or(entry);
    Ok(match standing.record.event() {
        Some(event) => in_its_place(ledger, event, &original, now)?,
        None => as_recorded(ledger, &standing)?,
    }
    .to_string())
}

/// The command that made `entry`, or one that would have made the same.
fn as_recorded(ledger: &Ledger, entry: &Entry) -> Result<Words> {
    let about = |verb, target: Seq| Words::new(verb).word(target.0);
    Ok(match &entry.record {
        Record::Event(event) => in_its_place(ledger, event, entry, entry.seq)?,
        Record::Correction(Correction::Undone(_)) => Words::new("undo"),
        Record::Correction(Correction::Redone(_)) => Words::new("redo"),
        Record::Correction(Correction::Voided(void)) => about("void", void.target).flag("--reason", &void.reason),
        Record::Correction(Correction::Rewound(rewind)) => {
            about("rewind", rewind.to).flag("--reason", [&rewind.reason])
        }
        Record::Correction(Correction::Amended(amended)) => {
            let original = ledger.original(entry, entry.seq)?;
            about("amend", amended.target)
                .flag("--reason", [&amended.reason])
                .switch("--reroll", was_rerolled(ledger, &original, entry.seq, &amended.event)?)
                .then(in_its_place(ledger, &amended.event, &original, entry.seq.back(1))?)
        }
        Record::Correction(Correction::Inserted(inserted)) => {
            let inner = in_its_place(ledger, &inserted.event, entry, entry.seq)?;
            match &inserted.reason {
                Some(reason) => about("insert", inserted.after).flag("--reason", [reason]).then(inner),
                // Only a back-dated ruling needs no reason.
                None => inner.flag("--since", [inserted.after.0]),
            }
        }
        Record::Dispute(Dispute::Opened(opened)) => about("dispute open", opened.target).word(&opened.claim),
        Record::Dispute(Dispute::Ruled(ruled)) => about("dispute rule", ruled.dispute).word(&ruled.ruling),
    })
}

/// `event`, with the names that held just before `place` in the story as corrected up to `horizon`.
fn in_its_place(ledger: &Ledger, event: &Event, place: &Entry, horizon: Seq) -> Result<Words> {
    let recalled = if let Event::Recalled(recall) = event { &recall.targets[..] } else { &[] };
    let state = ledger.state_before(place, horizon, recalled)?;
    Ok(event::words(event, &Names { ledger, state: &state }))
}

/// It has dice, and none of them fell as in an earlier version.
fn was_rerolled(ledger: &Ledger, original: &Entry, amendment: Seq, event: &Event) -> Result<bool> {
    let timeline = ledger.timeline(original.reach().back(1), original.reach(), amendment.back(1), &[])?;
    let faces = |event: &Event| -> Vec<_> {
        let rolls = event.roll().into_iter().chain(event.sheets().iter().flat_map(|sheet| &sheet.roll));
        rolls.map(|roll| roll.faces.clone()).filter(|faces| !faces.is_empty()).collect()
    };
    let earlier: Vec<_> =
        original.record.event().into_iter().chain(timeline.versions(original.seq)).flat_map(faces).collect();
    let own = faces(event);
    Ok(!own.is_empty() && own.iter().all(|faces| !earlier.contains(faces)))
}
