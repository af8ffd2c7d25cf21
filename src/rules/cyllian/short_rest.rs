//! Catching one's breath: `cyllian.short-rest`.

use crate::rules::{Change, Condition, Creature, Rounds, Setting, case::Case, settings::ShortRestRounding};

pub(super) fn count_loss(case: &mut Case, lost: i32) {
    if lost > 0 {
        let only_scratched = !case.who.is_monster() && case.who.condition(case.rules) == Condition::Ok;
        let loss = &mut case.who.recovery.battle_loss;
        *loss = if only_scratched { loss.saturating_add(lost) } else { 0 };
    }
}

pub(super) fn wait(who: &Creature, resting: bool) -> Option<Rounds> {
    (resting && who.recovery.battle_loss > 0).then(|| Rounds::TURN - who.streak)
}

pub(super) fn take(case: &mut Case) {
    if case.who.streak < Rounds::TURN {
        return;
    }
    let loss = std::mem::take(&mut case.who.recovery.battle_loss);
    if loss == 0 || !case.who.is_hurt() {
        return;
    }
    case.effect(Change::ShortRested, |case| {
        if loss % 2 == 1 {
            case.turns_on(Setting::ShortRestRounding);
        }
        case.who.gain(match case.settings().short_rest_rounding {
            ShortRestRounding::Down => loss / 2,
            ShortRestRounding::Up => loss - loss / 2,
        });
    });
}
