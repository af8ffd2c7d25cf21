//! Going down: `classic.fall`, `classic.death`, `classic.stable` and `classic.scar`.

use super::coma;
use crate::rules::{
    Clause, Creature, Rounds, Rules, Setting,
    engine::subject::Subject,
    model::{
        condition::Standing,
        settings::{BleedAtZero, DeathAt, DeepBlow, HitWhileDown, MonstersAtZero},
    },
    zero,
};

const USUAL_DEATH: i32 = -10;
const DEEP_BLOW: i32 = -4;
const SCAR: i32 = -6;

pub(super) fn death_at(who: &Creature, rules: &Rules) -> i32 {
    match rules.settings.death_at {
        DeathAt::Hp(hp) => hp.get(),
        DeathAt::Con => who.con.map_or(USUAL_DEATH, |con| -con.get()),
    }
}

pub(super) fn dies_at_zero(who: &Creature, rules: &Rules) -> bool {
    who.is_monster() && rules.settings.monsters_at_zero == MonstersAtZero::Dead
}

pub(super) fn hurt(subject: &mut Subject, lost: i32) {
    if let Standing::Dying { aid, .. } = &mut subject.who.standing {
        *aid = None;
    }
    if lost == 0 || subject.who.hp > 0 || settle_loss(subject, Some(subject.who.hp + lost)) {
        return;
    }
    if subject.who.hp == 0 {
        subject.turns_on(Setting::BleedAtZero);
        if subject.settings().bleed_at_zero == BleedAtZero::No {
            subject.cite(Clause::Stable);
            return coma::stabilise(subject);
        }
    }
    if !subject.who.is_dying() {
        if subject.who.hp + lost <= 0 {
            subject.by_project_ruling();
        }
        subject.cite(Clause::Fall);
        // The round of the fall costs nothing.
        let round_ends = if subject.round_is_ending { subject.now } else { subject.now + Rounds::ONE };
        subject.who.standing = Standing::Dying { first_loss: round_ends + Rounds::ONE, aid: None };
    }
}

/// Death or a scar, after a loss that leaves the creature at 0 or less. `blow_from` is where a blow
/// found it; bleeding has none. True if it is past bleeding.
pub(super) fn settle_loss(subject: &mut Subject, blow_from: Option<i32>) -> bool {
    if zero::settle(subject) {
        return true;
    }
    let dies = is_fatal(subject, blow_from);
    if dies {
        subject.cite(Clause::ClassicDeath);
        subject.who.die();
    } else if subject.who.hp <= SCAR {
        subject.who.scar_due = true;
    }
    dies
}

fn is_fatal(subject: &mut Subject, blow_from: Option<i32>) -> bool {
    let (hp, settings) = (subject.who.hp, subject.settings());
    let past_the_line = hp <= death_at(subject.who, subject.rules);
    if past_the_line || hp <= USUAL_DEATH {
        subject.turns_on(Setting::DeathAt);
    }
    if past_the_line {
        return true;
    }
    let readings = [
        (Setting::MonstersAtZero, subject.who.is_monster(), dies_at_zero(subject.who, subject.rules)),
        (
            Setting::DeepBlow,
            blow_from.is_some_and(|from| from > 0) && hp <= DEEP_BLOW,
            settings.deep_blow == DeepBlow::Kills,
        ),
        (
            Setting::HitWhileDown,
            blow_from.is_some_and(|from| from <= 0),
            settings.hit_while_down == HitWhileDown::Kills,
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
