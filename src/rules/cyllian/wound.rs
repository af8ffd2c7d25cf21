//! What hit points mean: `cyllian.wounded`, `cyllian.down`, `cyllian.out` and `cyllian.death`.

use crate::rules::{
    Clause, Condition, Creature, Rules, Setting,
    case::Case,
    settings::{DeathRounding, WoundedAt},
};

pub(super) fn condition(who: &Creature, rules: &Rules) -> Condition {
    condition_at(who.hp, who, rules)
}

fn condition_at(hp: i32, who: &Creature, rules: &Rules) -> Condition {
    let into_vitality = match rules.settings.wounded_at {
        WoundedAt::Vitality => hp <= who.vitality(),
        WoundedAt::BelowVitality => hp < who.vitality(),
    };
    match hp {
        ..=0 if who.is_monster() => Condition::Out,
        ..=0 => Condition::Unconscious,
        _ if hp < who.max_hp && into_vitality => Condition::Wounded,
        _ => Condition::Ok,
    }
}

/// The highest hit points at which a creature of this level dies.
pub(super) fn death_line(level: i32, rounding: DeathRounding) -> i32 {
    let half = match rounding {
        DeathRounding::Down => level / 2,
        DeathRounding::Up => (level + 1) / 2,
    };
    -(1 + half) - 1
}

pub(super) fn suffer(case: &mut Case, lost: i32) {
    if lost == 0 {
        return;
    }
    let dies_under = |rounding| case.who.hp <= death_line(case.who.level, rounding);
    let dies = dies_under(case.settings().death_rounding);
    if dies_under(DeathRounding::Down) != dies_under(DeathRounding::Up) {
        case.turns_on(Setting::DeathRounding);
    }
    if dies {
        case.cite(Clause::CyllianDeath);
        case.by_project_ruling();
        case.who.die();
    } else {
        cite_condition(case, case.who.hp + lost);
    }
}

/// Names the clause behind a change of condition since hit points were `before`.
pub(super) fn cite_condition(case: &mut Case, before: i32) {
    note_threshold(case);
    match (condition_at(before, case.who, case.rules), condition(case.who, case.rules)) {
        (was, is) if was == is => {}
        (Condition::Out, _) | (_, Condition::Out) => case.cite(Clause::Out),
        (Condition::Unconscious, _) | (_, Condition::Unconscious) => case.cite(Clause::Down),
        _ => case.cite(Clause::Wounded),
    }
}

pub(super) fn note_threshold(case: &mut Case) {
    if case.who.is_hurt() && case.who.hp == case.who.vitality() {
        case.turns_on(Setting::WoundedAt);
    }
}
