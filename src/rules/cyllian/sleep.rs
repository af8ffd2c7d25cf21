//! A night's sleep: `cyllian.sleep`.

use super::{settings::TravelSleep, vitality};
use crate::rules::{
    Change, Creature, Rounds,
    engine::{subject::Subject, time::soonest},
    family::Cycle,
    markers,
    model::settings::Value,
};

/// Sleep has something to give, or a battle loss to wipe, and vitality is whole.
fn would_help(who: &Creature) -> bool {
    !who.is_monster() && who.hp >= vitality(who) && (who.is_hurt() || who.cyllian().battle_loss > 0)
}

fn sleeps_on_the_road(subject: &Subject) -> bool {
    subject.reading::<TravelSleep>() == TravelSleep::Yes
}

pub(super) fn wait(subject: &Subject, resting: bool) -> Option<Cycle> {
    let (own, round) = (subject.who.cyllian(), subject.rules.round());
    let in_bed = resting.then(|| round.night() - own.asleep);
    let on_the_road = sleeps_on_the_road(subject).then(|| round.day() - own.unharmed);
    let wait = soonest([in_bed, on_the_road]).filter(|_| would_help(subject.who))?;
    Some(Cycle { wait, period: if resting { round.night() } else { round.day() } })
}

pub(super) fn count(who: &mut Creature, span: Rounds, resting: bool) {
    if would_help(who) {
        who.cyllian_mut().unharmed += span;
        if resting {
            who.cyllian_mut().asleep += span;
        }
    }
}

pub(super) fn finish(subject: &mut Subject) {
    let in_bed = subject.who.cyllian().asleep >= subject.rules.round().night();
    let on_the_road = sleeps_on_the_road(subject) && subject.who.cyllian().unharmed >= subject.rules.round().day();
    let has_slept = would_help(subject.who) && (in_bed || on_the_road);
    if has_slept {
        subject.who.cyllian_mut().battle_loss = 0;
        if subject.who.is_hurt() && !markers::forbid_rest(subject) {
            subject.effect(Change::Slept, |subject| {
                if !in_bed {
                    subject.turns_on(TravelSleep::SETTING);
                }
                if !in_bed || subject.who.hp == vitality(subject.who) {
                    subject.by_project_ruling();
                }
                subject.who.hp = subject.who.max_hp;
            });
        }
    }
    if has_slept || !would_help(subject.who) {
        let own = subject.who.cyllian_mut();
        (own.asleep, own.unharmed) = (Rounds::ZERO, Rounds::ZERO);
    }
}
