//! Catching one's breath: `cyllian.short-rest`.

use super::wound;
use crate::rules::{
    Change, Condition, Creature, Rounds, Setting, engine::subject::Subject, markers, model::settings::ShortRestRounding,
};

pub(super) fn count_loss(subject: &mut Subject, lost: i32) {
    if lost > 0 {
        let only_scratched = !subject.who.is_monster()
            && !subject.who.is_dead()
            && wound::condition(subject.who, subject.rules) == Condition::Ok;
        let loss = &mut subject.who.recovery.battle_loss;
        *loss = if only_scratched { loss.saturating_add(lost) } else { 0 };
    }
}

pub(super) fn wait(who: &Creature, resting: bool) -> Option<Rounds> {
    (resting && who.recovery.battle_loss > 0).then(|| Rounds::TURN - who.streak)
}

pub(super) fn take(subject: &mut Subject) {
    if subject.who.streak < Rounds::TURN {
        return;
    }
    let loss = std::mem::take(&mut subject.who.recovery.battle_loss);
    if loss == 0 || !subject.who.is_hurt() || markers::forbid_rest(subject) {
        return;
    }
    subject.effect(Change::ShortRested, |subject| {
        if loss % 2 == 1 {
            subject.turns_on(Setting::ShortRestRounding);
        }
        subject.who.gain(match subject.settings().short_rest_rounding {
            ShortRestRounding::Down => loss / 2,
            ShortRestRounding::Up => loss - loss / 2,
        });
    });
}
