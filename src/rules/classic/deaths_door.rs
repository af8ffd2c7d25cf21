//! The spell that holds a creature at the brink: `classic.deaths-door`.

use super::coma;
use crate::rules::{Change, Rounds, Setting, case::Case, condition::Standing, settings::DeathsDoorHp};

pub(in crate::rules) fn cast(case: &mut Case, caster_level: i32) {
    case.effect(Change::DoorOpened, |case| {
        case.turns_on(Setting::DeathsDoorHp);
        if case.settings().deaths_door_hp == DeathsDoorHp::Zero {
            case.who.hp = 0;
        }
        case.who.standing = Standing::Plain;
        case.who.deaths_door = Some(case.now + Rounds::HOUR * caster_level);
    });
}

pub(super) fn run_out(case: &mut Case) {
    if case.who.deaths_door.is_some_and(|until| until <= case.now) {
        case.effect(Change::DoorClosed, |case| {
            case.by_project_ruling();
            case.who.deaths_door = None;
            if case.who.standing == Standing::Plain {
                coma::revive_if_stable_is_enough(case);
            }
        });
    }
}
