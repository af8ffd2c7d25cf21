//! Coming back: `classic.magic-halts`, `classic.coma`, `classic.convalescence` and `classic.heal-spell`.

use crate::rules::{
    Change, Clause, Creature, Rounds, Setting,
    engine::subject::Subject,
    family::Magic,
    model::{
        condition::Standing,
        settings::{HealEndsComa, RevivedAt},
    },
};

/// The bleeding stops.
pub(super) fn stabilise(subject: &mut Subject) {
    subject.who.standing = Standing::Plain;
    revive_if_stable_is_enough(subject);
}

pub(super) fn revive_if_stable_is_enough(subject: &mut Subject) {
    if subject.who.deaths_door.is_none() && !subject.who.dropped {
        subject.turns_on(Setting::RevivedAt);
        if subject.settings().revived_at == RevivedAt::Stabilised {
            fall_into_coma(subject, false);
        }
    }
}

pub(super) fn healed(subject: &mut Subject, before: i32, magic: Magic) {
    if magic == Magic::HealSpell && subject.who.deaths_door.is_none() && !subject.who.dropped {
        return heal_spell(subject, before);
    }
    if subject.who.is_dying() && subject.who.hp <= 0 {
        subject.cite(Clause::MagicHalts);
        stabilise(subject);
    }
    risen(subject, before);
}

fn heal_spell(subject: &mut Subject, before: i32) {
    match subject.who.standing {
        Standing::Plain if before > 0 => return,
        Standing::Convalescent { .. } => subject.who.standing = Standing::Plain,
        standing => {
            subject.turns_on(Setting::HealEndsComa);
            match (subject.settings().heal_ends_coma, standing) {
                (HealEndsComa::Yes, _) => subject.who.standing = Standing::Plain,
                (HealEndsComa::No, Standing::Coma { until, .. }) => {
                    subject.who.standing = Standing::Coma { until, spared_convalescence: true };
                }
                (HealEndsComa::No, _) => fall_into_coma(subject, true),
            }
        }
    }
    subject.cite(Clause::HealSpell);
}

/// Magic or rest has raised hit points from `before`, perhaps past 0.
pub(super) fn risen(subject: &mut Subject, before: i32) {
    if before > 0 || subject.who.hp <= 0 {
        return;
    }
    if subject.who.deaths_door.take().is_some() {
        subject.cite(Clause::DeathsDoor);
        subject.who.standing = Standing::Plain;
        return;
    }
    match subject.who.standing {
        _ if subject.who.dropped => {}
        Standing::Plain | Standing::Dying { .. } => {
            if subject.who.is_monster() {
                subject.by_project_ruling();
            }
            fall_into_coma(subject, false);
        }
        _ if has_convalesced(subject.who) => {
            subject.cite(Clause::Convalescence);
            subject.turns_on(Setting::RevivedAt);
            subject.who.standing = Standing::Plain;
        }
        _ => {}
    }
}

fn fall_into_coma(subject: &mut Subject, spared_convalescence: bool) {
    subject.cite(Clause::Coma);
    // Rolled even when a real die is given, so that giving one leaves later comas as they were.
    let derived = subject.rules.fate.roll(&subject.settings().coma_turns.0, subject.who);
    if subject.coma_turns.is_none() {
        subject.turns_on(Setting::ComaTurns);
    }
    let turns = subject.coma_turns.map_or(derived, |turns| turns.get());
    subject.who.standing = Standing::Coma { until: subject.now + Rounds::TURN * turns, spared_convalescence };
}

pub(super) fn convalesce(subject: &mut Subject, spared: bool) {
    let days = if spared {
        subject.cite(Clause::HealSpell);
        0
    } else {
        subject.turns_on(Setting::ConvalescenceDays);
        subject.settings().convalescence_days.get()
    };
    subject.who.standing = Standing::Convalescent { needs: Rounds::DAY * days, rested: Rounds::ZERO };
    if has_convalesced(subject.who) {
        subject.who.standing = Standing::Plain;
    }
}

pub(super) fn count_rest(who: &mut Creature, span: Rounds) {
    if let Standing::Convalescent { needs, rested } = &mut who.standing {
        *rested = (*rested + span).min(*needs);
    }
}

pub(super) fn end_stage(subject: &mut Subject) {
    match subject.who.standing {
        Standing::Coma { until, spared_convalescence } if until <= subject.now => {
            subject.effect(Change::ComaEnded, |subject| convalesce(subject, spared_convalescence));
        }
        _ if has_convalesced(subject.who) => subject.effect(Change::ConvalescenceEnded, |subject| {
            subject.turns_on(Setting::ConvalescenceDays);
            subject.by_project_ruling();
            subject.who.standing = Standing::Plain;
        }),
        _ => {}
    }
}

fn has_convalesced(who: &Creature) -> bool {
    who.hp > 0 && matches!(who.standing, Standing::Convalescent { needs, rested } if rested >= needs)
}
