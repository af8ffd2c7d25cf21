//! Working out a blow: `damage`, `damage.parts`, `damage.untyped` and `damage.burns`.

use super::subject::Subject;
use crate::rules::{
    Change, Clause, DamageType, Offer, Part, Working,
    event::Damaged,
    limits::{Amount, POINTS},
    markers,
    model::{
        creature::Temporary,
        settings::{Value, common::HalfDamage},
    },
    subdual,
};

/// What a blow comes to for one target.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::rules) struct Blow {
    pub amount: i32,
    /// How much of the amount is fire or acid.
    pub burning: i32,
    pub subdual: bool,
    pub crit: bool,
    pub spares: bool,
    pub withers: bool,
}

pub(super) fn strike(subject: &mut Subject, damaged: &Damaged) {
    subject.effect(Change::Damaged, |subject| {
        let (id, was_subdued) = (subject.who.id, subject.who.is_subdued());
        let (has_saved, is_resisted) = (damaged.half.contains(&id), damaged.resisted.contains(&id));
        let mut part = |amount: Amount, kind| {
            let saved = if has_saved { half(subject, amount.get()) } else { amount.get() };
            Part { saved, dealt: saved, resisted: is_resisted, ..Part::plain(amount.get(), kind) }
        };
        let first = part(damaged.amount, damaged.kind);
        let blow = if damaged.plus.is_empty() {
            work_out(subject, &mut [first], damaged.burns)
        } else {
            let mut parts: Vec<_> =
                [first].into_iter().chain(damaged.plus.iter().map(|plus| part(plus.amount, plus.kind))).collect();
            work_out(subject, &mut parts, damaged.burns)
        };
        let Damaged { subdual, crit, spares, withers, .. } = *damaged;
        let mut blow = Blow { subdual, crit, spares, withers, ..blow };
        if subdual && blow.amount > 0 && subject.rules.family.offers(Offer::SubdualPoints) {
            blow.amount = subdual::strike(subject, blow.amount);
        }
        wound(subject, blow);
        subdual::note_knockout(subject, was_subdued);
    });
}

/// What the subject's defences leave of the `parts` of a blow. It notes the working for the effect in progress.
#[inline]
pub(in crate::rules) fn work_out(subject: &mut Subject, parts: &mut [Part], all_burns: bool) -> Blow {
    if let [Part { kind: None, resisted: false, saved: amount, .. }] = *parts {
        return Blow { amount, burning: if all_burns { amount } else { 0 }, ..Blow::default() };
    }
    let (defences, is_halved_by_request) = (subject.who.defences(), parts.iter().any(|part| part.resisted));
    let mut blow = Blow::default();
    for part in &mut *parts {
        if let Some(kind) = part.kind {
            part.resisted |= defences.resists.contains(kind);
            (part.vulnerable, part.immune) = (defences.vulnerable.contains(kind), defences.immune.contains(kind));
        }
        let resisted = if part.resisted { part.saved / 2 } else { part.saved };
        part.dealt = if part.immune {
            0
        } else if part.vulnerable {
            resisted * 2
        } else {
            resisted
        };
        blow.amount = (blow.amount + part.dealt).min(POINTS);
        if all_burns || part.kind.is_some_and(DamageType::burns) {
            blow.burning = (blow.burning + part.dealt).min(POINTS);
        }
    }
    if is_halved_by_request {
        subject.cite(Clause::Untyped);
        subject.by_project_ruling();
    } else if parts.iter().any(Part::is_changed) {
        subject.cite(Clause::Parts);
    } else if (1..blow.amount).contains(&blow.burning) {
        subject.cite(Clause::PartBurns);
    }
    subject.show(Working(parts.to_vec()));
    blow
}

fn half(subject: &mut Subject, amount: i32) -> i32 {
    if amount % 2 == 1 {
        subject.turns_on(HalfDamage::SETTING);
    }
    match subject.reading() {
        HalfDamage::Down => amount / 2,
        HalfDamage::Up => amount - amount / 2,
        HalfDamage::AtLeastOne => (amount / 2).max(amount.min(1)),
    }
}

/// Deals `blow`, as part of the effect in progress.
pub(in crate::rules) fn wound(subject: &mut Subject, blow: Blow) {
    if blow.amount == 0 {
        return;
    }
    let absorbed = blow.amount.min(subject.who.temp_hp());
    subject.who.temporary = subject
        .who
        .temporary
        .map(|temporary| Temporary { points: temporary.points - absorbed, ..temporary })
        .filter(|temporary| temporary.points > 0);
    subject.who.burns += blow.burning.min(blow.amount - absorbed);
    lose(subject, blow.amount - absorbed, blow);
}

pub(super) fn lose(subject: &mut Subject, points: i32, blow: Blow) {
    subject.who.hp -= points;
    subject.who.disturb(subject.rules);
    subject.family().hurt(subject, points, blow);
    markers::staunch(subject);
}
