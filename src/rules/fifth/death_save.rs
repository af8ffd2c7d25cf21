//! Three of either kind: `fifth.death-save`.

use super::{Stage, fall};
use crate::rules::{Change, DeathSaves, engine::subject::Subject, event::DeathSaved};

const NEEDS: i32 = 10;
const ENOUGH: u8 = 3;

pub(super) fn roll(subject: &mut Subject, save: &DeathSaved) {
    let (die, bonus) = (save.die.get(), save.bonus.map_or(0, |bonus| bonus.get()));
    subject.effect(Change::DeathSaved, |subject| match die {
        20 => {
            subject.who.gain(1);
            subject.who.fifth_mut().stage = Stage::Plain;
        }
        1 => fail(subject, 2),
        _ if die + bonus >= NEEDS => succeed(subject),
        _ => fail(subject, 1),
    });
}

fn succeed(subject: &mut Subject) {
    let saves = subject.who.death_saves().unwrap_or_default();
    match saves.successes + 1 {
        ENOUGH => fall::stabilise(subject),
        successes => subject.who.fifth_mut().stage = Stage::Dying(DeathSaves { successes, ..saves }),
    }
}

/// One who was stable is dying again.
pub(super) fn fail(subject: &mut Subject, times: u8) {
    let saves = subject.who.death_saves().unwrap_or_default();
    match saves.failures + times {
        ENOUGH.. => subject.who.die(),
        failures => subject.who.fifth_mut().stage = Stage::Dying(DeathSaves { failures, ..saves }),
    }
}
