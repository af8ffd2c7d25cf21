//! The end of a dying creature's round: `classic.bleed`, and the aid that races it.

use super::{
    Stage, coma, fall,
    settings::{AidTiming, DeathAt},
};
use crate::rules::{AtZero, Change, Marker, Rounds, engine::subject::Subject, model::settings::Value};

/// Below this, under a very deep `death-at`, the points are no longer told one by one.
const DEEP: i32 = -100;

/// The time until the next loss that can change anything but the figure.
pub(super) fn wait(subject: &Subject) -> Rounds {
    let who = &*subject.who;
    let is_uneventful = who.hp <= DEEP
        && who.classic().scar_due
        && who.at_zero == AtZero::Usual
        && !who.markers.iter().any(Marker::heals)
        && matches!(who.classic().stage, Stage::Dying { first_loss, aid: None } if first_loss <= subject.now + Rounds::ONE);
    if is_uneventful { Rounds::ONE * (who.hp - who.death_line(subject.rules)).max(1) } else { Rounds::ONE }
}

/// The losses of all but the span's last round.
pub(super) fn count(subject: &mut Subject, span: Rounds) {
    if span > Rounds::ONE {
        let points = i32::try_from(span.0 - 1).unwrap_or(i32::MAX);
        subject.a_round_ago(|subject| {
            subject.effect(Change::Bled, |subject| {
                subject.run_of(points, Rounds::ONE);
                subject.turns_on(DeathAt::SETTING);
                subject.who.hp -= points;
            })
        });
    }
}

pub(super) fn end_round(subject: &mut Subject) {
    let Stage::Dying { first_loss, aid } = subject.who.classic().stage else { return };
    let loss_is_due = first_loss <= subject.now;
    let loss_comes_first = aid.is_none() || subject.reading::<AidTiming>() == AidTiming::AfterLoss;
    if loss_is_due && loss_comes_first {
        subject.effect(Change::Bled, |subject| {
            if aid.is_some() {
                subject.turns_on(AidTiming::SETTING);
            }
            subject.who.hp -= 1;
            fall::settle_loss(subject, None);
        });
    }
    if let Some(aid) = aid.filter(|_| subject.who.is_dying()) {
        subject.coma_turns = aid.coma_turns.or(subject.coma_turns);
        subject.effect(Change::Bound, |subject| {
            subject.turns_on(AidTiming::SETTING);
            coma::stabilise(subject);
        });
    }
}
