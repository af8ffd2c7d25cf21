//! `show`: what the book says of a creature, or of a prepared encounter.

use super::{Report, encounter};
use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules::{Name, Who},
    views::{self, EncounterProfile},
};

/// A whole name goes before a part of one, and a creature before an encounter.
pub(super) fn show(ledger: &Ledger, viewpoint: Viewpoint, typed: &str) -> Result<Box<dyn Report>> {
    let is_whole_name = |name: &str| Name::key_of(name) == Name::key_of(typed);
    let creature = match views::profile(ledger, viewpoint, &Who::typed(typed)) {
        Ok(profile) if is_whole_name(&profile.creature.name) => return Ok(Box::new(profile)),
        creature => creature,
    };
    match encounter::find(ledger, typed) {
        Ok(encounter) if creature.is_err() || is_whole_name(encounter.name.as_str()) => {
            Ok(Box::new(EncounterProfile::from(encounter)))
        }
        _ => Ok(Box::new(creature?)),
    }
}
