//! An entry as the command that would record it again.

mod event;
mod preparation;
mod sheets;
#[cfg(test)]
mod tests;
mod words;

use self::{event::Names, words::Words};
use crate::{
    error::Result,
    history::{Correction, Disclosure, Dispute, Entry, Record},
    ledger::Ledger,
    rules::{Event, Seq},
};

/// What stands in the place of entry `seq` now, for an amendment to start from.
pub fn as_command(ledger: &Ledger, seq: Seq) -> Result<String> {
    altered(ledger, seq, |_| Ok(()))
}

/// As [`as_command`], with the event altered first.
pub(super) fn altered(ledger: &Ledger, seq: Seq, alter: impl FnOnce(&mut Event) -> Result<()>) -> Result<String> {
    let (entry, now) = (ledger.entry(seq)?, ledger.head()?);
    let original = ledger.original(&entry, now)?;
    let standing = ledger.amendment(&original, now)?.unwrap_or_else(|| original.clone());
    let Some(mut event) = standing.record.event().cloned() else { return Ok(as_recorded(ledger, &entry)?.to_string()) };
    alter(&mut event)?;
    Ok(in_its_place(ledger, &event, &original, now)?.to_string())
}

/// `words` as a line, quoted where they need it.
pub(super) fn typed(words: &[String]) -> String {
    let each = words.iter().map(|word| Words::new("").word(word).to_string());
    each.map(|word| word.strip_prefix("-- ").map_or(word.clone(), String::from)).collect::<Vec<_>>().join(" ")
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
        Record::Correction(Correction::Reverted(rewind)) => {
            about("rewind", rewind.to).switch("--as-recorded", true).flag("--reason", [&rewind.reason])
        }
        Record::Correction(Correction::Moved(moved)) => {
            about("move", moved.target).flag("--after", [moved.after.0]).flag("--reason", [&moved.reason])
        }
        Record::Correction(Correction::Overruled(ruling)) => in_its_place(ledger, &ruling.event, entry, entry.seq)?
            .flag("--since", [ruling.after.0])
            .switch("--throughout", true)
            .flag("--reason", &ruling.reason),
        Record::Preparation(packed) => preparation::words(&packed.open(entry.seq)?),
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
        Record::Dispute(Dispute::Opened(opened)) => {
            about("dispute open", opened.target).word(&opened.claim).switch("--from-player", opened.from_player)
        }
        Record::Disclosure(Disclosure::Hidden(hidden)) => about("hide", hidden.target),
        Record::Disclosure(Disclosure::Revealed(revealed)) => about("reveal", revealed.target),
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
