//! An entry, decoded.

use std::cmp::Ordering;

use chrono::{DateTime, Utc};

use super::{Correction, CorrectionKind, Disclosure, DisclosureKind, Dispute, DisputeKind, Packed};
use crate::{
    english::quoted,
    error::{Error, Result},
    printable::printable_json,
    rules::{Event, EventKind, Preparation, Seq, Version, Versioned},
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
#[allow(
    clippy::large_enum_variant,
    reason = "nearly every record is an event, and a box would cost each step of a replay"
)]
pub enum Record {
    Event(Event),
    Correction(Correction),
    Dispute(Dispute),
    Disclosure(Disclosure),
    Preparation(Packed),
}

/// A record's kind, as a type that views can branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Event(EventKind),
    Correction(CorrectionKind),
    Dispute(DisputeKind),
    Disclosure(DisclosureKind),
    Preparation,
}

impl Record {
    /// Each stored kind, with the command that records it.
    pub fn kinds() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        [Event::KINDS, Correction::KINDS, Dispute::KINDS, Disclosure::KINDS, Preparation::KINDS]
            .into_iter()
            .flatten()
            .copied()
    }

    pub fn version(&self) -> Version {
        match self {
            Self::Event(event) => event.version(),
            Self::Correction(correction) => correction.version(),
            Self::Dispute(dispute) => dispute.version(),
            Self::Disclosure(disclosure) => disclosure.version(),
            Self::Preparation(packed) => packed.version,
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
                    && correction.slot().is_none_or(|slot| slot.after < seq && slot.position <= seq)
                    && !correction.event().is_some_and(|event| begins(event) || event.marks_session())
            }
            Self::Dispute(_) | Self::Disclosure(_) => {
                self.subject().is_some_and(|subject| (Seq::FIRST..seq).contains(&subject))
            }
            Self::Preparation(_) => seq > Seq::FIRST,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Event(event) => event.kind(),
            Self::Correction(correction) => correction.kind(),
            Self::Dispute(dispute) => dispute.kind(),
            Self::Disclosure(disclosure) => disclosure.kind(),
            Self::Preparation(packed) => packed.kind,
        }
    }

    pub fn sort(&self) -> Sort {
        match self {
            Self::Event(event) => Sort::Event(event.sort()),
            Self::Correction(correction) => Sort::Correction(correction.sort()),
            Self::Dispute(dispute) => Sort::Dispute(dispute.sort()),
            Self::Disclosure(disclosure) => Sort::Disclosure(disclosure.sort()),
            Self::Preparation(_) => Sort::Preparation,
        }
    }

    pub fn payload(&self) -> String {
        match self {
            Self::Event(event) => event.payload(),
            Self::Correction(correction) => correction.payload(),
            Self::Dispute(dispute) => dispute.payload(),
            Self::Disclosure(disclosure) => disclosure.payload(),
            Self::Preparation(packed) => Ok(packed.payload.to_string()),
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

    /// The earlier entry that it strikes, amends, moves, disputes, hides or reveals.
    pub fn subject(&self) -> Option<Seq> {
        match self {
            Self::Event(_) | Self::Preparation(_) => None,
            Self::Correction(correction) if correction.insert().is_some() || correction.rewind().is_some() => None,
            Self::Correction(correction) => Some(correction.target()),
            Self::Dispute(Dispute::Opened(opened)) => Some(opened.target),
            Self::Dispute(Dispute::Ruled(ruled)) => Some(ruled.dispute),
            Self::Disclosure(disclosure) => Some(disclosure.target()),
        }
    }

    pub fn is_undo_or_redo(&self) -> bool {
        matches!(self, Self::Correction(Correction::Undone(_) | Correction::Redone(_)))
    }

    pub fn is_insert(&self) -> bool {
        self.correction().and_then(Correction::insert).is_some()
    }

    pub fn is_rewind(&self) -> bool {
        self.correction().and_then(Correction::rewind).is_some()
    }

    /// It is no part of the story, and so survives every rewind.
    pub fn is_aside(&self) -> bool {
        self.concerns_dispute() || self.concerns_preparation() || self.concerns_disclosure()
    }

    /// It is preparation or comes down to some, which neither the players nor a chronicle may know of.
    pub fn concerns_preparation(&self) -> bool {
        matches!(self, Self::Preparation(_))
            || self.correction().and_then(Correction::strike).is_some_and(|strike| strike.of_preparation)
    }

    pub fn concerns_disclosure(&self) -> bool {
        matches!(self, Self::Disclosure(_))
            || self.correction().and_then(Correction::strike).is_some_and(|strike| strike.of_disclosure)
    }

    pub fn concerns_dispute(&self) -> bool {
        matches!(self, Self::Dispute(_))
            || self.correction().and_then(Correction::strike).is_some_and(|strike| strike.of_dispute)
    }
}

impl Entry {
    /// Whatever this release does not know is refused as newer, since passing over it would tell the story wrongly.
    pub fn decode(seq: Seq, kind: &str, version: i64, payload: &str) -> Result<Self> {
        let decoded = Event::from_stored(kind, payload, Record::Event)
            .or_else(|| Correction::from_stored(kind, payload, Record::Correction))
            .or_else(|| Dispute::from_stored(kind, payload, Record::Dispute))
            .or_else(|| Disclosure::from_stored(kind, payload, Record::Disclosure))
            .or_else(|| Packed::from_stored(kind, version, payload).map(Record::Preparation).map(Ok))
            .ok_or_else(|| Error::newer(format_args!("entry {seq}"), format!("the unknown kind {}", quoted(kind))))?;
        match as_versioned(seq, kind, version, decoded, Record::version)? {
            record if record.fits_at(seq) => Ok(Self { seq, record, stamp: None }),
            _ => Err(Error::damaged(format!("entry {seq} makes no sense in its place"))),
        }
    }

    /// Reads even what decoding leaves packed.
    pub fn check(&self) -> Result<()> {
        if let Record::Preparation(packed) = &self.record { packed.open(self.seq).map(drop) } else { Ok(()) }
    }

    /// The first position whose state depends on this entry.
    pub fn reach(&self) -> Seq {
        self.record.correction().map_or(self.seq, Correction::reach)
    }
}

/// What was `decoded`, if the `stored` version is the one that it needs.
#[inline]
pub(super) fn as_versioned<T>(
    seq: Seq,
    kind: &str,
    stored: i64,
    decoded: serde_json::Result<T>,
    version: impl Fn(&T) -> Version,
) -> Result<T> {
    let newer = |because: String| Error::newer(format_args!("entry {seq}"), because);
    let later_version = || newer(format!("version {stored} of {}, which this hpledger does not know", quoted(kind)));
    match decoded {
        Ok(decoded) => match stored.cmp(&version(&decoded).into()) {
            Ordering::Greater => Err(later_version()),
            Ordering::Less => Err(Error::damaged(format!("entry {seq} misstates its version"))),
            Ordering::Equal => Ok(decoded),
        },
        Err(error) => Err(match stranger(&error) {
            Some(stranger) => newer(format!("the {stranger}")),
            None if stored > 1 && error.is_data() => later_version(),
            None => Error::damaged(format!("entry {seq} cannot be read: {error}")),
        }),
    }
}

/// "unknown field `burns`", where that is all that is wrong. Serde tells this only in words.
fn stranger(error: &serde_json::Error) -> Option<String> {
    let message = error.to_string();
    let (what, rest) = message.strip_prefix("unknown ")?.split_once(" `")?;
    Some(format!("unknown {} {}", what.replace("variant", "value"), quoted(rest.split('`').next()?)))
}
