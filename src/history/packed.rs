//! Preparation as it is stored. A bestiary is one large entry, so it is unpacked only by those who use it.

use std::convert::identity;

use serde::Deserialize;

use super::entry::as_versioned;
use crate::{
    error::Result,
    printable::printable_json,
    rules::{Preparation, Seq, Version, Versioned, limits::Text},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packed {
    pub(super) kind: &'static str,
    pub(super) version: Version,
    pub(super) payload: Box<str>,
}

impl From<&Preparation> for Packed {
    fn from(preparation: &Preparation) -> Self {
        let payload = preparation.payload().expect("payloads hold only strings, integers, lists and objects");
        Self { kind: preparation.kind(), version: preparation.version(), payload: printable_json(payload).into() }
    }
}

impl Packed {
    /// `None` for a kind that is not preparation.
    pub(super) fn from_stored(kind: &str, version: i64, payload: &str) -> Option<Self> {
        let &(kind, _) = Preparation::KINDS.iter().find(|(known, _)| *known == kind)?;
        Some(Self { kind, version: version.clamp(0, Version::MAX.into()) as Version, payload: payload.into() })
    }

    pub fn is_large(&self) -> bool {
        self.payload.len() > 32 << 10
    }

    pub fn open(&self, seq: Seq) -> Result<Preparation> {
        let decoded = Preparation::from_stored(self.kind, &self.payload, identity).expect("its kind is one of these");
        as_versioned(seq, self.kind, self.version.into(), decoded, Preparation::version)
    }

    /// The names of the encounters that it prepares, if it does, without reading their creatures.
    pub fn encounter_names(&self) -> Option<Vec<Text>> {
        #[derive(Deserialize)]
        struct Outline {
            encounters: Vec<Named>,
        }
        #[derive(Deserialize)]
        struct Named {
            name: Text,
        }
        let outline: Outline = serde_json::from_str(&self.payload).ok()?;
        Some(outline.encounters.into_iter().map(|encounter| encounter.name).collect())
    }
}
