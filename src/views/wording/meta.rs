//! What the entries outside the story say: corrections, disputes and preparation.

use super::headline::of_event;
use crate::{
    english::{count, list},
    history::{Correction, Disclosure, Dispute, Packed, Record},
    rules::{Definition, Preparation, Seq},
    views::narrator::Names,
};

/// With `in_full`, a correction also tells the event that it brings in.
pub(in crate::views) fn of_record(record: &Record, names: &Names, in_full: bool) -> String {
    match record {
        Record::Event(event) => of_event(event, names),
        Record::Correction(correction) => of_correction(correction, names, in_full),
        Record::Dispute(dispute) => of_dispute(dispute),
        Record::Disclosure(disclosure) => of_disclosure(disclosure),
        Record::Preparation(packed) => of_preparation(packed),
    }
}

fn of_correction(correction: &Correction, names: &Names, in_full: bool) -> String {
    let target = correction.target();
    let deed = match correction {
        Correction::Voided(_) => format!("Voids {target}"),
        Correction::Undone(_) => format!("Undoes {target}"),
        Correction::Redone(_) => format!("Redoes what {target} undid"),
        Correction::Rewound(_) => format!("Rewinds to {target}"),
        Correction::Amended(_) => format!("Amends {target}"),
        Correction::Inserted(_) => format!("Inserts after {target}"),
        Correction::Moved(moved) if moved.position > moved.after && names.stands_elsewhere(moved.after) => {
            format!("Moves {target} to before {}", moved.position)
        }
        Correction::Moved(moved) => format!("Moves {target} to after {}", moved.after),
        Correction::Reverted(_) => format!("Rewinds to {target} as recorded"),
        Correction::Overruled(_) => format!("Overrules all since {target}"),
    };
    let reason = correction.reason().map(|reason| format!(" ({reason})")).unwrap_or_default();
    let event = correction.event().filter(|_| in_full).map(|event| format!(": {}", of_event(event, names)));
    format!("{deed}{reason}{}", event.unwrap_or_default())
}

fn of_dispute(dispute: &Dispute) -> String {
    match dispute {
        Dispute::Opened(opened) => format!("A dispute is opened about {}: {}", opened.target, opened.claim),
        Dispute::Ruled(ruled) => format!("Dispute {} is ruled on: {}", ruled.dispute, ruled.ruling),
    }
}

pub(in crate::views) fn of_disclosure(disclosure: &Disclosure) -> String {
    match disclosure {
        Disclosure::Hidden(hidden) => format!("Hides {} from the players", hidden.target),
        Disclosure::Revealed(revealed) => format!("Reveals {} to the players", revealed.target),
    }
}

pub(in crate::views) fn of_preparation(packed: &Packed) -> String {
    if let Some(names) = packed.encounter_names() {
        return match &names[..] {
            [only] => format!("Prepares the encounter {only}"),
            _ => format!("Prepares {}: {}", count(names.len(), "encounter"), list(&names, "and")),
        };
    }
    match packed.open(Seq::ZERO) {
        Ok(Preparation::Dropped(dropped)) => format!("Drops the encounter {}", dropped.name),
        Ok(Preparation::Defined(Definition { name, work: Some(work) })) => format!("Defines {name}: it {work}"),
        Ok(Preparation::Defined(Definition { name, work: None })) => format!("Gives up the table's own {name}"),
        Ok(Preparation::CalendarSet(set)) => format!("Sets the calendar: day {} is {}", set.day, set.today),
        Ok(Preparation::Retitled(retitled)) => format!("Calls the campaign {}", retitled.title),
        Ok(Preparation::Prepared(_)) | Err(_) => "Prepares something that this hpledger cannot read".into(),
    }
}
