//! Going down: `classic.fall`, `classic.death`, `classic.stable` and `classic.scar`.

use super::{
    Stage, clause, coma,
    settings::{BleedAtZero, DeathAt, DeepBlow, HitWhileDown},
};
use crate::rules::{
    Creature, Rounds, Rules,
    engine::subject::Subject,
    model::settings::{Value, common::MonstersAtZero},
    zero,
};

const USUAL_DEATH: i32 = -10;
const DEEP_BLOW: i32 = -4;
const SCAR: i32 = -6;

pub(super) fn death_at(who: &Creature, rules: &Rules) -> i32 {
    match rules.settings.reading::<DeathAt>() {
        DeathAt::Hp(hp) => hp.get(),
        DeathAt::Con => who.con.map_or(USUAL_DEATH, |con| -con.get()),
    }
}

/// One who was felled as an ally goes on bleeding as one, whatever side it is on now.
pub(super) fn dies_at_zero(who: &Creature, rules: &Rules, by_a_blow: bool) -> bool {
    let reading: MonstersAtZero = rules.settings.reading();
    reading.kills(who) && (by_a_blow || reading == MonstersAtZero::Dead)
}

pub(super) fn hurt(subject: &mut Subject, lost: i32) {
    if let Stage::Dying { aid, .. } = &mut subject.who.classic_mut().stage {
        *aid = None;
    }
    if lost == 0 || subject.who.hp > 0 || settle_loss(subject, Some(subject.who.hp + lost)) {
        return;
    }
    if subject.who.hp == 0 {
        subject.turns_on(BleedAtZero::SETTING);
        if subject.reading::<BleedAtZero>() == BleedAtZero::No {
            subject.cite(clause::STABLE);
            return coma::stabilise(subject);
        }
    }
    if !subject.who.is_dying() {
        if subject.who.hp + lost <= 0 {
            subject.by_project_ruling();
        }
        subject.cite(clause::FALL);
        // The round of the fall costs nothing.
        let round_ends = if subject.round_is_ending { subject.now } else { subject.now + Rounds::ONE };
        subject.who.classic_mut().stage = Stage::Dying { first_loss: round_ends + Rounds::ONE, aid: None };
    }
}

/// Death or a scar, after a loss that leaves the creature at 0 or less. `blow_from` is where a blow
/// found it; bleeding has none. True if it is past bleeding.
pub(super) fn settle_loss(subject: &mut Subject, blow_from: Option<i32>) -> bool {
    if zero::settle(subject) {
        subject.who.classic_mut().stage = Stage::Plain;
        return true;
    }
    let dies = is_fatal(subject, blow_from);
    if dies {
        subject.cite(clause::DEATH);
        subject.who.die();
    } else if subject.who.hp <= SCAR {
        subject.who.classic_mut().scar_due = true;
    }
    dies
}

fn is_fatal(subject: &mut Subject, blow_from: Option<i32>) -> bool {
    let hp = subject.who.hp;
    let past_the_line = hp <= death_at(subject.who, subject.rules);
    if past_the_line || hp <= USUAL_DEATH {
        subject.turns_on(DeathAt::SETTING);
    }
    if past_the_line {
        return true;
    }
    let readings = [
        (
            MonstersAtZero::SETTING,
            subject.who.is_monster(),
            dies_at_zero(subject.who, subject.rules, blow_from.is_some()),
        ),
        (
            DeepBlow::SETTING,
            blow_from.is_some_and(|from| from > 0) && hp <= DEEP_BLOW,
            subject.reading::<DeepBlow>() == DeepBlow::Kills,
        ),
        (
            HitWhileDown::SETTING,
            blow_from.is_some_and(|from| from <= 0),
            subject.reading::<HitWhileDown>() == HitWhileDown::Kills,
        ),
    ];
    let fatal = readings.iter().any(|&(_, applies, kills)| applies && kills);
    for (setting, applies, kills) in readings {
        if applies && kills == fatal && (kills || blow_from.is_some()) {
            subject.turns_on(setting);
        }
    }
    fatal
}
