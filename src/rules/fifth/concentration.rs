//! Keeping a spell going: `fifth.concentration`.

use super::presets::OF_2024;
use crate::rules::{
    Change, Creature, Detail,
    engine::{blow::Blow, subject::Subject},
    markers,
};

pub(super) const MARKER: &str = "concentrating";

pub(super) fn shake(who: &mut Creature, blow: Blow) {
    who.fifth_mut().shaken_by = who.marker(MARKER).map(|_| blow.amount);
}

/// Follows every effect on the creature.
pub(super) fn test(subject: &mut Subject) {
    let blow = subject.who.fifth_mut().shaken_by.take();
    let Some(index) = subject.who.markers.iter().position(|marker| marker.name.key() == MARKER) else { return };
    if !subject.who.vitals(subject.rules).can_act() {
        markers::end(subject, index, Change::ConcentrationLost);
    } else if let Some(blow) = blow {
        let most = if subject.rules.preset.key == OF_2024.key { 30 } else { i32::MAX };
        let keeps = Box::new(subject.who.markers[index].clone());
        subject.detail(Detail::Save { needs: (blow / 2).clamp(10, most), keeps });
        subject.note(Change::ConcentrationTested);
    }
}
