//! What hit points mean: `cyllian.wounded`, `cyllian.down`, `cyllian.out` and `cyllian.death`.

use super::{
    clause,
    settings::{DeathRounding, WoundedAt},
    vitality,
};
use crate::rules::{Condition, Creature, Rules, engine::subject::Subject, model::settings::Value, zero};

pub(super) fn condition(who: &Creature, rules: &Rules) -> Condition {
    condition_at(who.hp, who, rules)
}

fn condition_at(hp: i32, who: &Creature, rules: &Rules) -> Condition {
    let into_vitality = match rules.settings.reading::<WoundedAt>() {
        WoundedAt::Vitality => hp <= vitality(who),
        WoundedAt::BelowVitality => hp < vitality(who),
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

pub(super) fn suffer(subject: &mut Subject, lost: i32) {
    if lost == 0 || (subject.who.hp <= 0 && zero::settle(subject)) {
        return;
    }
    let dies_under = |rounding| subject.who.hp <= death_line(subject.who.rank(), rounding);
    let dies = dies_under(subject.reading::<DeathRounding>());
    if dies_under(DeathRounding::Down) != dies_under(DeathRounding::Up) {
        subject.turns_on(DeathRounding::SETTING);
    }
    if dies {
        subject.cite(clause::DEATH);
        subject.by_project_ruling();
        subject.who.die();
    } else {
        cite_condition(subject, subject.who.hp + lost);
    }
}

/// Names the clause behind a change of condition since hit points were `before`.
pub(super) fn cite_condition(subject: &mut Subject, before: i32) {
    note_threshold(subject);
    match (condition_at(before, subject.who, subject.rules), condition(subject.who, subject.rules)) {
        (was, is) if was == is => {}
        (Condition::Out, _) | (_, Condition::Out) => subject.cite(clause::OUT),
        (Condition::Unconscious, _) | (_, Condition::Unconscious) => subject.cite(clause::DOWN),
        _ => subject.cite(clause::WOUNDED),
    }
}

pub(super) fn note_threshold(subject: &mut Subject) {
    if subject.who.is_hurt() && subject.who.hp == vitality(subject.who) {
        subject.turns_on(WoundedAt::SETTING);
    }
}
