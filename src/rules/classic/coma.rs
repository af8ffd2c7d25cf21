//! Coming back: `classic.magic-halts`, `classic.coma`, `classic.convalescence` and `classic.heal-spell`.

use crate::rules::{
    Change, Clause, Creature, Rounds, Setting,
    case::Case,
    condition::Standing,
    family::Magic,
    settings::{HealEndsComa, RevivedAt},
};

/// The bleeding stops.
pub(super) fn stabilise(case: &mut Case) {
    case.who.standing = Standing::Plain;
    revive_if_stable_is_enough(case);
}

pub(super) fn revive_if_stable_is_enough(case: &mut Case) {
    if case.who.deaths_door.is_none() {
        case.turns_on(Setting::RevivedAt);
        if case.settings().revived_at == RevivedAt::Stabilised {
            fall_into_coma(case, false);
        }
    }
}

pub(super) fn healed(case: &mut Case, before: i32, magic: Magic) {
    if magic == Magic::HealSpell && case.who.deaths_door.is_none() {
        return heal_spell(case, before);
    }
    if case.who.is_dying() && case.who.hp <= 0 {
        case.cite(Clause::MagicHalts);
        stabilise(case);
    }
    risen(case, before);
}

fn heal_spell(case: &mut Case, before: i32) {
    match case.who.standing {
        Standing::Plain if before > 0 => return,
        Standing::Convalescent { .. } => case.who.standing = Standing::Plain,
        standing => {
            case.turns_on(Setting::HealEndsComa);
            match (case.settings().heal_ends_coma, standing) {
                (HealEndsComa::Yes, _) => case.who.standing = Standing::Plain,
                (HealEndsComa::No, Standing::Coma { until, .. }) => {
                    case.who.standing = Standing::Coma { until, spared_convalescence: true };
                }
                (HealEndsComa::No, _) => fall_into_coma(case, true),
            }
        }
    }
    case.cite(Clause::HealSpell);
}

/// Magic or rest has raised hit points from `before`, perhaps past 0.
pub(super) fn risen(case: &mut Case, before: i32) {
    if before > 0 || case.who.hp <= 0 {
        return;
    }
    if case.who.deaths_door.take().is_some() {
        case.cite(Clause::DeathsDoor);
        case.who.standing = Standing::Plain;
        return;
    }
    match case.who.standing {
        Standing::Plain | Standing::Dying { .. } => {
            if case.who.is_monster() {
                case.by_project_ruling();
            }
            fall_into_coma(case, false);
        }
        _ if has_convalesced(case.who) => {
            case.cite(Clause::Convalescence);
            case.turns_on(Setting::RevivedAt);
            case.who.standing = Standing::Plain;
        }
        _ => {}
    }
}

fn fall_into_coma(case: &mut Case, spared_convalescence: bool) {
    case.cite(Clause::Coma);
    // Rolled even when a real die is given, so that giving one leaves later comas as they were.
    let derived = case.rules.fate.roll(&case.settings().coma_turns.0, case.who);
    if case.coma_turns.is_none() {
        case.turns_on(Setting::ComaTurns);
    }
    let turns = case.coma_turns.map_or(derived, |turns| turns.get());
    case.who.standing = Standing::Coma { until: case.now + Rounds::TURN * turns, spared_convalescence };
}

pub(super) fn convalesce(case: &mut Case, spared: bool) {
    let days = if spared {
        case.cite(Clause::HealSpell);
        0
    } else {
        case.turns_on(Setting::ConvalescenceDays);
        case.settings().convalescence_days.get()
    };
    case.who.standing = Standing::Convalescent { needs: Rounds::DAY * days, rested: Rounds::ZERO };
    if has_convalesced(case.who) {
        case.who.standing = Standing::Plain;
    }
}

pub(super) fn count_rest(who: &mut Creature, span: Rounds) {
    if let Standing::Convalescent { needs, rested } = &mut who.standing {
        *rested = (*rested + span).min(*needs);
    }
}

pub(super) fn end_stage(case: &mut Case) {
    match case.who.standing {
        Standing::Coma { until, spared_convalescence } if until <= case.now => {
            case.effect(Change::ComaEnded, |case| convalesce(case, spared_convalescence));
        }
        _ if has_convalesced(case.who) => case.effect(Change::ConvalescenceEnded, |case| {
            case.turns_on(Setting::ConvalescenceDays);
            case.by_project_ruling();
            case.who.standing = Standing::Plain;
        }),
        _ => {}
    }
}

fn has_convalesced(who: &Creature) -> bool {
    who.hp > 0 && matches!(who.standing, Standing::Convalescent { needs, rested } if rested >= needs)
}
