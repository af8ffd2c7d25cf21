//! The end of a dying creature's round: `classic.bleed`, and the aid that races it.

use super::{coma, fall};
use crate::rules::{
    Change, Setting,
    engine::subject::Subject,
    model::{condition::Standing, settings::AidTiming},
};

pub(super) fn end_round(subject: &mut Subject) {
    let Standing::Dying { first_loss, aid } = subject.who.standing else { return };
    let loss_is_due = first_loss <= subject.now;
    let loss_comes_first = aid.is_none() || subject.settings().aid_timing == AidTiming::AfterLoss;
    if loss_is_due && loss_comes_first {
        subject.effect(Change::Bled, |subject| {
            if aid.is_some() {
                subject.turns_on(Setting::AidTiming);
            }
            subject.who.hp -= 1;
            fall::settle_loss(subject, None);
        });
    }
    if let Some(aid) = aid.filter(|_| subject.who.is_dying()) {
        subject.coma_turns = aid.coma_turns.or(subject.coma_turns);
        subject.effect(Change::Bound, |subject| {
            subject.turns_on(Setting::AidTiming);
            coma::stabilise(subject);
        });
    }
}
