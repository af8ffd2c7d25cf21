//! The spell that holds a creature at the brink: `classic.deaths-door`.

use super::coma;
use crate::rules::{
    Change, Rounds, Setting,
    engine::subject::Subject,
    model::{condition::Standing, settings::DeathsDoorHp},
};

pub(in crate::rules) fn cast(subject: &mut Subject, caster_level: i32) {
    subject.effect(Change::DoorOpened, |subject| {
        subject.turns_on(Setting::DeathsDoorHp);
        if subject.settings().deaths_door_hp == DeathsDoorHp::Zero {
            subject.who.hp = 0;
        }
        subject.who.standing = Standing::Plain;
        subject.who.deaths_door = Some(subject.now + Rounds::HOUR * caster_level);
    });
}

pub(super) fn run_out(subject: &mut Subject) {
    if subject.who.deaths_door.is_some_and(|until| until <= subject.now) {
        subject.effect(Change::DoorClosed, |subject| {
            subject.by_project_ruling();
            subject.who.deaths_door = None;
            if subject.who.standing == Standing::Plain {
                coma::revive_if_stable_is_enough(subject);
            }
        });
    }
}
