//! The spell that holds a creature at the brink: `classic.deaths-door`.

use super::{Stage, coma, settings::DeathsDoorHp};
use crate::rules::{Change, engine::subject::Subject, model::settings::Value};

pub(super) fn cast(subject: &mut Subject, caster_level: i32) {
    subject.effect(Change::DoorOpened, |subject| {
        subject.turns_on(DeathsDoorHp::SETTING);
        if subject.reading::<DeathsDoorHp>() == DeathsDoorHp::Zero {
            subject.who.hp = 0;
        }
        subject.who.classic_mut().stage = Stage::Plain;
        subject.who.classic_mut().deaths_door = Some(subject.now + subject.rules.round().hour() * caster_level);
    });
}

pub(super) fn run_out(subject: &mut Subject) {
    if subject.who.classic().deaths_door.is_some_and(|until| until <= subject.now) {
        subject.effect(Change::DoorClosed, |subject| {
            subject.by_project_ruling();
            subject.who.classic_mut().deaths_door = None;
            if subject.who.classic().stage == Stage::Plain {
                coma::revive_if_stable_is_enough(subject);
            }
        });
    }
}
