//! The end of a dying creature's round: `classic.bleed`, and the aid that races it.

use super::{coma, fall};
use crate::rules::{Change, Setting, case::Case, condition::Standing, settings::AidTiming};

pub(super) fn end_round(case: &mut Case) {
    let Standing::Dying { first_loss, aid } = case.who.standing else { return };
    let loss_is_due = first_loss <= case.now;
    let loss_comes_first = aid.is_none() || case.settings().aid_timing == AidTiming::AfterLoss;
    if loss_is_due && loss_comes_first {
        case.effect(Change::Bled, |case| {
            if aid.is_some() {
                case.turns_on(Setting::AidTiming);
            }
            case.who.hp -= 1;
            fall::settle_loss(case, None);
        });
    }
    if let Some(aid) = aid.filter(|_| case.who.is_dying()) {
        case.coma_turns = aid.coma_turns.or(case.coma_turns);
        case.effect(Change::Bound, |case| {
            case.turns_on(Setting::AidTiming);
            coma::stabilise(case);
        });
    }
}
