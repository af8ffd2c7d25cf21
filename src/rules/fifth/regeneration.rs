//! Trolls and fire: `fifth.regeneration`.

use crate::rules::{
    Change, Creature, Marker, Marking, Moment, REGENERATING,
    engine::{blow::Blow, subject::Subject},
};

pub(super) fn timed(marking: Marking) -> Marking {
    Marking { on: Some(Moment::Start), ..marking }
}

/// Burns are not counted up in this family: one is as good as many.
pub(super) fn burn(who: &mut Creature, blow: Blow) {
    who.burns = 0;
    if blow.burning > 0 {
        who.fifth_mut().burnt = who.marker(REGENERATING).filter(|marker| marker.heals()).map(|marker| marker.placed_in);
    }
}

pub(super) fn will_skip(who: &Creature, marker: &Marker) -> bool {
    who.fifth().burnt == Some(marker.placed_in) && marker.name.key() == REGENERATING
}

/// True if `marker`, which is about to act, does not.
pub(super) fn skip(subject: &mut Subject, marker: &Marker) -> bool {
    let skips = marker.name.key() == REGENERATING && subject.who.fifth_mut().burnt.take() == Some(marker.placed_in);
    if skips {
        subject.effect(Change::HealingSkipped, |subject| {
            subject.because_of(marker.clone());
            if subject.who.hp == 0 {
                subject.who.die();
            }
        });
    }
    skips
}
