//! Catching one's breath: `cyllian.short-rest`.

use super::{settings::ShortRestRounding, wound};
use crate::rules::{Change, Condition, Rounds, engine::subject::Subject, markers, model::settings::Value};

pub(super) fn count_loss(subject: &mut Subject, lost: i32) {
    if lost > 0 {
        let only_scratched = !subject.who.is_monster()
            && !subject.who.is_dead()
            && wound::condition(subject.who, subject.rules) == Condition::Ok;
        let loss = &mut subject.who.cyllian_mut().battle_loss;
        *loss = if only_scratched { loss.saturating_add(lost) } else { 0 };
    }
}

pub(super) fn wait(subject: &Subject, resting: bool) -> Option<Rounds> {
    (resting && subject.who.cyllian().battle_loss > 0).then(|| subject.rules.round().turn() - subject.who.streak)
}

pub(super) fn take(subject: &mut Subject) {
    if subject.who.streak < subject.rules.round().turn() {
        return;
    }
    let loss = std::mem::take(&mut subject.who.cyllian_mut().battle_loss);
    if loss == 0 || !subject.who.is_hurt() || markers::forbid_rest(subject) {
        return;
    }
    subject.effect(Change::ShortRested, |subject| {
        if loss % 2 == 1 {
            subject.turns_on(ShortRestRounding::SETTING);
        }
        subject.who.gain(match subject.reading::<ShortRestRounding>() {
            ShortRestRounding::Down => loss / 2,
            ShortRestRounding::Up => loss - loss / 2,
        });
    });
}
