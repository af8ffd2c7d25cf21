//! A night's sleep: `cyllian.sleep`.

use crate::rules::{
    Change, Creature, Rounds, Setting,
    engine::{subject::Subject, time::soonest},
    family::Cycle,
    markers,
    model::settings::TravelSleep,
};

/// Sleep has something to give, or a battle loss to wipe, and vitality is whole.
fn would_help(who: &Creature) -> bool {
    !who.is_monster() && who.hp >= who.vitality() && (who.is_hurt() || who.recovery.battle_loss > 0)
}

fn sleeps_on_the_road(subject: &Subject) -> bool {
    subject.settings().travel_sleep == TravelSleep::Yes
}

pub(super) fn wait(subject: &Subject, resting: bool) -> Option<Cycle> {
    let recovery = &subject.who.recovery;
    let in_bed = resting.then(|| Rounds::NIGHT - recovery.asleep);
    let on_the_road = sleeps_on_the_road(subject).then(|| Rounds::DAY - recovery.unharmed);
    let wait = soonest([in_bed, on_the_road]).filter(|_| would_help(subject.who))?;
    Some(Cycle { wait, period: if resting { Rounds::NIGHT } else { Rounds::DAY } })
}

pub(super) fn count(who: &mut Creature, span: Rounds, resting: bool) {
    if would_help(who) {
        who.recovery.unharmed += span;
        if resting {
            who.recovery.asleep += span;
        }
    }
}

pub(super) fn finish(subject: &mut Subject) {
    let in_bed = subject.who.recovery.asleep >= Rounds::NIGHT;
    let on_the_road = sleeps_on_the_road(subject) && subject.who.recovery.unharmed >= Rounds::DAY;
    let has_slept = would_help(subject.who) && (in_bed || on_the_road);
    if has_slept {
        subject.who.recovery.forfeit_battle_loss();
        if subject.who.is_hurt() && !markers::forbid_rest(subject) {
            subject.effect(Change::Slept, |subject| {
                if !in_bed {
                    subject.turns_on(Setting::TravelSleep);
                }
                if !in_bed || subject.who.hp == subject.who.vitality() {
                    subject.by_project_ruling();
                }
                subject.who.hp = subject.who.max_hp;
            });
        }
    }
    if has_slept || !would_help(subject.who) {
        (subject.who.recovery.asleep, subject.who.recovery.unharmed) = (Rounds::ZERO, Rounds::ZERO);
    }
}
