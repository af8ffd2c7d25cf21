//! Coming back: `classic.magic-halts`, `classic.coma`, `classic.convalescence` and `classic.heal-spell`.

use super::{
    Stage, clause,
    settings::{ComaTurns, ConvalescenceDays, HealEndsComa, RevivedAt},
};
use crate::rules::{Change, Creature, Rounds, engine::subject::Subject, family::Magic, model::settings::Value};

/// The bleeding stops.
pub(super) fn stabilise(subject: &mut Subject) {
    subject.who.classic_mut().stage = Stage::Plain;
    revive_if_stable_is_enough(subject);
}

pub(super) fn revive_if_stable_is_enough(subject: &mut Subject) {
    if subject.who.classic().deaths_door.is_none() && !subject.who.dropped {
        subject.turns_on(RevivedAt::SETTING);
        if subject.reading::<RevivedAt>() == RevivedAt::Stabilised {
            fall_into_coma(subject, false);
        }
    }
}

pub(super) fn healed(subject: &mut Subject, before: i32, magic: Magic) {
    if magic == Magic::HealSpell && subject.who.classic().deaths_door.is_none() && !subject.who.dropped {
        return heal_spell(subject, before);
    }
    if subject.who.is_dying() && subject.who.hp <= 0 {
        subject.cite(clause::MAGIC_HALTS);
        stabilise(subject);
    }
    risen(subject, before);
}

fn heal_spell(subject: &mut Subject, before: i32) {
    match subject.who.classic().stage {
        Stage::Plain if before > 0 => return,
        Stage::Convalescent { .. } => subject.who.classic_mut().stage = Stage::Plain,
        standing => {
            subject.turns_on(HealEndsComa::SETTING);
            match (subject.reading::<HealEndsComa>(), standing) {
                (HealEndsComa::Yes, _) => subject.who.classic_mut().stage = Stage::Plain,
                (HealEndsComa::No, Stage::Coma { until, .. }) => {
                    subject.who.classic_mut().stage = Stage::Coma { until, spared_convalescence: true };
                }
                (HealEndsComa::No, _) => fall_into_coma(subject, true),
            }
        }
    }
    subject.cite(clause::HEAL_SPELL);
}

/// Magic or rest has raised hit points from `before`, perhaps past 0.
pub(super) fn risen(subject: &mut Subject, before: i32) {
    if before > 0 || subject.who.hp <= 0 {
        return;
    }
    if subject.who.classic_mut().deaths_door.take().is_some() {
        subject.cite(clause::DEATHS_DOOR);
        subject.who.classic_mut().stage = Stage::Plain;
        return;
    }
    match subject.who.classic().stage {
        _ if subject.who.dropped => {}
        Stage::Plain | Stage::Dying { .. } => {
            if subject.who.is_monster() {
                subject.by_project_ruling();
            }
            fall_into_coma(subject, false);
        }
        _ if has_convalesced(subject.who) => {
            subject.cite(clause::CONVALESCENCE);
            subject.turns_on(RevivedAt::SETTING);
            subject.who.classic_mut().stage = Stage::Plain;
        }
        _ => {}
    }
}

fn fall_into_coma(subject: &mut Subject, spared_convalescence: bool) {
    subject.cite(clause::COMA);
    // Rolled even when a real die is given, so that giving one leaves later comas as they were.
    let derived = subject.rules.fate.roll(&subject.reading::<ComaTurns>().0, subject.who);
    if subject.coma_turns.is_none() {
        subject.turns_on(ComaTurns::SETTING);
    }
    let turns = subject.coma_turns.map_or(derived, |turns| turns.get());
    subject.who.classic_mut().stage =
        Stage::Coma { until: subject.now + subject.rules.round().turn() * turns, spared_convalescence };
}

pub(super) fn convalesce(subject: &mut Subject, spared: bool) {
    let days = if spared {
        subject.cite(clause::HEAL_SPELL);
        0
    } else {
        subject.turns_on(ConvalescenceDays::SETTING);
        subject.reading::<ConvalescenceDays>().get()
    };
    subject.who.classic_mut().stage =
        Stage::Convalescent { needs: subject.rules.round().day() * days, rested: Rounds::ZERO };
    if has_convalesced(subject.who) {
        subject.who.classic_mut().stage = Stage::Plain;
    }
}

pub(super) fn count_rest(who: &mut Creature, span: Rounds) {
    if let Stage::Convalescent { needs, rested } = &mut who.classic_mut().stage {
        *rested = (*rested + span).min(*needs);
    }
}

pub(super) fn end_stage(subject: &mut Subject) {
    match subject.who.classic().stage {
        Stage::Coma { until, spared_convalescence } if until <= subject.now => {
            subject.effect(Change::ComaEnded, |subject| convalesce(subject, spared_convalescence));
        }
        _ if has_convalesced(subject.who) => subject.effect(Change::ConvalescenceEnded, |subject| {
            subject.turns_on(ConvalescenceDays::SETTING);
            subject.by_project_ruling();
            subject.who.classic_mut().stage = Stage::Plain;
        }),
        _ => {}
    }
}

fn has_convalesced(who: &Creature) -> bool {
    who.hp > 0 && matches!(who.classic().stage, Stage::Convalescent { needs, rested } if rested >= needs)
}
