//! An entry, decoded.

use chrono::{DateTime, Utc};

use super::{Correction, CorrectionKind, Dispute, DisputeKind};
use crate::{
    english::quoted,
    error::{Error, Result},
    printable::printable_json,
    rules::{Event, EventKind, Seq, Version, Versioned},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub seq: Seq,
    pub record: Record,
    /// Read only for those who show it.
    pub stamp: Option<Box<Stamp>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamp {
    pub time: DateTime<Utc>,
    pub author: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Record {
    Event(Event),
    Correction(Correction),
    Dispute(Dispute),
}

/// A record's kind, as a type that views can branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Event(EventKind),
    Correction(CorrectionKind),
    Dispute(DisputeKind),
}

impl Record {
    /// Each stored kind, with the command that records it.
    pub fn kinds() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        [Event::KINDS, Correction::KINDS, Dispute::KINDS].into_iter().flatten().copied()
    }

    /// Whatever this release does not know is refused as newer, since passing over it would tell the story wrongly.
    pub fn decode(seq: Seq, kind: &str, version: i64, payload: &str) -> Result<Self> {
        let newer = |because: String| Error::newer(format_args!("entry {seq}"), because);
        let later_version =
            || newer(format!("version {version} of {}, which this hpledger does not know", quoted(kind)));
        let decoded = match Event::from_stored(kind, payload) {
            Some(event) => event.map(Self::Event),
            None => Correction::from_stored(kind, payload)
                .map(|correction| correction.map(Self::Correction))
                .or_else(|| Some(Dispute::from_stored(kind, payload)?.map(Self::Dispute)))
                .ok_or_else(|| newer(format!("the unknown kind {}", quoted(kind))))?,
        };
        match decoded {
            Ok(record) if version > record.version().into() => Err(later_version()),
            Ok(record) if version < record.version().into() => {
                Err(Error::damaged(format!("entry {seq} misstates its version")))
            }
            Ok(record) if record.fits_at(seq) => Ok(record),
            Ok(_) => Err(Error::damaged(format!("entry {seq} makes no sense in its place"))),
            Err(error) => Err(match stranger(&error) {
                Some(stranger) => newer(format!("the {stranger}")),
                None if version > 1 && error.is_data() => later_version(),
                None => Error::damaged(format!("entry {seq} cannot be read: {error}")),
            }),
        }
    }

    pub fn version(&self) -> Version {
        match self {
            Self::Event(event) => event.version(),
            Self::Correction(correction) => correction.version(),
            Self::Dispute(dispute) => dispute.version(),
        }
    }

    /// A campaign begins once, and corrections look only backward.
    fn fits_at(&self, seq: Seq) -> bool {
        let begins = |event: &Event| matches!(event, Event::Begun(_));
        match self {
            Self::Event(event) => begins(event) == (seq == Seq::FIRST),
            Self::Correction(correction) => {
                correction.target() < seq
                    && (Seq(2)..=seq).contains(&correction.reach())
                    && !correction.event().is_some_and(|event| begins(event) || event.marks_session())
            }
            Self::Dispute(_) => self.subject().is_some_and(|subject| (Seq::FIRST..seq).contains(&subject)),
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Event(event) => event.kind(),
            Self::Correction(correction) => correction.kind(),
            Self::Dispute(dispute) => dispute.kind(),
        }
    }

    pub fn sort(&self) -> Sort {
        match self {
            Self::Event(event) => Sort::Event(event.sort()),
            Self::Correction(correction) => Sort::Correction(correction.sort()),
            Self::Dispute(dispute) => Sort::Dispute(dispute.sort()),
        }
    }

    pub fn payload(&self) -> String {
        match self {
            Self::Event(event) => event.payload(),
            Self::Correction(correction) => correction.payload(),
            Self::Dispute(dispute) => dispute.payload(),
        }
        .map(printable_json)
        .expect("payloads hold only strings, integers, lists and objects")
    }

    pub fn correction(&self) -> Option<&Correction> {
        match self {
            Self::Correction(correction) => Some(correction),
            _ => None,
        }
    }

    /// The event that it is, or that it carries.
    pub fn event(&self) -> Option<&Event> {
        match self {
            Self::Event(event) => Some(event),
            _ => self.correction()?.event(),
        }
    }

    /// The earlier entry that it strikes, amends or disputes.
    pub fn subject(&self) -> Option<Seq> {
        match self {
            Self::Event(_) | Self::Correction(Correction::Inserted(_) | Correction::Rewound(_)) => None,
            Self::Correction(correction) => Some(correction.target()),
            Self::Dispute(Dispute::Opened(opened)) => Some(opened.target),
            Self::Dispute(Dispute::Ruled(ruled)) => Some(ruled.dispute),
        }
    }

    pub fn is_undo_or_redo(&self) -> bool {
        matches!(self, Self::Correction(Correction::Undone(_) | Correction::Redone(_)))
    }

    pub fn concerns_dispute(&self) -> bool {
        matches!(self, Self::Dispute(_))
            || self.correction().and_then(Correction::strike).is_some_and(|strike| strike.of_dispute)
    }
}

impl Entry {
    /// The first position whose state depends on this entry.
    pub fn reach(&self) -> Seq {
        self.record.correction().map_or(self.seq, Correction::reach)
    }
}

/// "unknown field `burns`", where that is all that is wrong. Serde tells this only in words.
fn stranger(error: &serde_json::Error) -> Option<String> {
    let message = error.to_string();
    let (what, rest) = message.strip_prefix("unknown ")?.split_once(" `")?;
    Some(format!("unknown {} {}", what.replace("variant", "value"), quoted(rest.split('`').next()?)))
}
