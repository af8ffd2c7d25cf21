//! Blows meant to stun: `subdual`, `subdual.out` and `subdual.fades`.

use serde::{Deserialize, Serialize};

use super::{
    Change, Clause, Creature, Rounds,
    engine::subject::Subject,
    limits,
    model::settings::{
        Value,
        common::{SubdualFades, SubdualReal},
    },
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subdual {
    pub points: i32,
    /// The time until the next point fades.
    left: Rounds,
}

/// Adds the part of `amount` that only stuns, and gives the part that is ordinary damage.
pub(super) fn strike(subject: &mut Subject, amount: i32) -> i32 {
    subject.turns_on(SubdualReal::SETTING);
    let real = match subject.reading::<SubdualReal>() {
        SubdualReal::Quarter => amount / 4,
        SubdualReal::Half => amount / 2,
        SubdualReal::None => 0,
    };
    if subject.who.subdual.points == 0 {
        subject.who.subdual.left = period(subject);
    }
    subject.who.subdual.points = (subject.who.subdual.points + amount - real).min(limits::POINTS);
    subject.who.disturb(subject.rules);
    subject.cite(Clause::Subdual);
    real
}

/// Names the clause where subdual points, and nothing worse, have just put it out.
pub(super) fn note_knockout(subject: &mut Subject, was_subdued: bool) {
    if !was_subdued && subject.who.is_subdued() && subject.who.hp > 0 {
        subject.cite(Clause::SubdualOut);
        subject.by_project_ruling();
    }
}

pub(super) fn relieve(who: &mut Creature, points: i32) {
    who.subdual.points = (who.subdual.points - points).max(0);
}

/// The time until the creature wakes, or its last point has gone.
pub(super) fn wait(subject: &Subject) -> Option<Rounds> {
    let (who, Subdual { points, left }) = (&*subject.who, subject.who.subdual);
    let must_fade = if who.hp > 0 && who.is_subdued() { points - who.hp + 1 } else { points };
    (points > 0).then(|| left + period(subject) * (must_fade - 1))
}

/// Lets the `span` that ends now do its work.
#[inline]
pub(super) fn fade(subject: &mut Subject, span: Rounds) {
    let Subdual { points, left } = subject.who.subdual;
    if points == 0 || span < left {
        subject.who.subdual.left = left - span;
    } else {
        lose_points(subject, span);
    }
}

fn lose_points(subject: &mut Subject, span: Rounds) {
    let Subdual { points, left } = subject.who.subdual;
    let (period, beyond) = (period(subject), span - left);
    let faded = i32::try_from(1 + beyond.0 / period.0).map_or(points, |faded| faded.min(points));
    subject.effect(Change::SubdualFaded, |subject| {
        subject.turns_on(SubdualFades::SETTING);
        subject.run_of(faded, period);
        subject.who.subdual = Subdual { points: points - faded, left: period - Rounds(beyond.0 % period.0) };
    });
}

fn period(subject: &Subject) -> Rounds {
    match subject.reading::<SubdualFades>() {
        SubdualFades::Round => Rounds::ONE,
        SubdualFades::Turn => subject.rules.round().turn(),
        SubdualFades::Hour => subject.rules.round().hour(),
    }
}
