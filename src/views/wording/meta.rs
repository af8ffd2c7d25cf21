//! What the entries outside the story say: corrections, disputes and preparation.

use super::headline::of_event;
use crate::{
    history::{Correction, Dispute, Record},
    views::narrator::Names,
};

/// With `in_full`, a correction also tells the event that it brings in.
pub(in crate::views) fn of_record(record: &Record, names: &Names, in_full: bool) -> String {
    match record {
        Record::Event(event) => of_event(event, names),
        Record::Correction(correction) => of_correction(correction, Some(names).filter(|_| in_full)),
        Record::Dispute(dispute) => of_dispute(dispute),
    }
}

fn of_correction(correction: &Correction, names: Option<&Names>) -> String {
    let target = correction.target();
    let deed = match correction {
        Correction::Voided(_) => format!("Voids {target}"),
        Correction::Undone(_) => format!("Undoes {target}"),
        Correction::Redone(_) => format!("Redoes what {target} undid"),
        Correction::Rewound(_) => format!("Rewinds to {target}"),
        Correction::Amended(_) => format!("Amends {target}"),
        Correction::Inserted(_) => format!("Inserts after {target}"),
    };
    let reason = correction.reason().map(|reason| format!(" ({reason})")).unwrap_or_default();
    let event = correction.event().zip(names).map(|(event, names)| format!(": {}", of_event(event, names)));
    format!("{deed}{reason}{}", event.unwrap_or_default())
}

fn of_dispute(dispute: &Dispute) -> String {
    match dispute {
        Dispute::Opened(opened) => format!("A dispute is opened about {}: {}", opened.target, opened.claim),
        Dispute::Ruled(ruled) => format!("Dispute {} is ruled on: {}", ruled.dispute, ruled.ruling),
    }
}
