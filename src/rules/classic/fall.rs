//! Going down: `classic.fall`, `classic.death`, `classic.stable` and `classic.scar`.

use super::coma;
use crate::rules::{
    Clause, Creature, Rounds, Rules, Setting,
    case::Case,
    condition::Standing,
    settings::{BleedAtZero, DeathAt, DeepBlow, HitWhileDown, MonstersAtZero},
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

pub(super) fn hurt(case: &mut Case, lost: i32) {
    if let Standing::Dying { aid, .. } = &mut case.who.standing {
        *aid = None;
    }
    if lost == 0 || case.who.hp > 0 || settle_loss(case, Some(case.who.hp + lost)) {
        return;
    }
    if case.who.hp == 0 {
        case.turns_on(Setting::BleedAtZero);
        if case.settings().bleed_at_zero == BleedAtZero::No {
            case.cite(Clause::Stable);
            return coma::stabilise(case);
        }
    }
    if !case.who.is_dying() {
        if case.who.hp + lost <= 0 {
            case.by_project_ruling();
        }
        case.cite(Clause::Fall);
        // This round ends at now + 1, and costs nothing.
        case.who.standing = Standing::Dying { first_loss: case.now + Rounds(2), aid: None };
    }
}

/// Death or a scar, after a loss that leaves the creature at 0 or less. `blow_from` is where a blow
/// found it; bleeding has none. True if it died.
pub(super) fn settle_loss(case: &mut Case, blow_from: Option<i32>) -> bool {
    let dies = is_fatal(case, blow_from);
    if dies {
        case.cite(Clause::ClassicDeath);
        case.who.die();
    } else if case.who.hp <= SCAR {
        case.who.scar_due = true;
    }
    dies
}

fn is_fatal(case: &mut Case, blow_from: Option<i32>) -> bool {
    let (hp, settings) = (case.who.hp, case.settings());
    let past_the_line = hp <= death_at(case.who, case.rules);
    if past_the_line || hp <= USUAL_DEATH {
        case.turns_on(Setting::DeathAt);
    }
    if past_the_line {
        return true;
    }
    let readings = [
        (Setting::MonstersAtZero, case.who.is_monster(), dies_at_zero(case.who, case.rules)),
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
            case.turns_on(setting);
        }
    }
    fatal
}
