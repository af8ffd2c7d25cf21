//! A night's sleep: `cyllian.sleep`.

use crate::rules::{Change, Creature, Rounds, Setting, case::Case, settings::TravelSleep, time::soonest};

/// Sleep has something to give, or a battle loss to wipe, and vitality is whole.
fn would_help(who: &Creature) -> bool {
    !who.is_monster() && who.hp >= who.vitality() && (who.is_hurt() || who.recovery.battle_loss > 0)
}

fn sleeps_on_the_road(case: &Case) -> bool {
    case.settings().travel_sleep == TravelSleep::Yes
}

pub(super) fn wait(case: &Case, resting: bool) -> Option<Rounds> {
    let recovery = &case.who.recovery;
    let in_bed = resting.then(|| Rounds::NIGHT - recovery.asleep);
    let on_the_road = sleeps_on_the_road(case).then(|| Rounds::DAY - recovery.unharmed);
    soonest([in_bed, on_the_road]).filter(|_| would_help(case.who))
}

pub(super) fn count(who: &mut Creature, span: Rounds, resting: bool) {
    if would_help(who) {
        who.recovery.unharmed += span;
        if resting {
            who.recovery.asleep += span;
        }
    }
}

pub(super) fn finish(case: &mut Case) {
    let in_bed = case.who.recovery.asleep >= Rounds::NIGHT;
    let on_the_road = sleeps_on_the_road(case) && case.who.recovery.unharmed >= Rounds::DAY;
    if would_help(case.who) && (in_bed || on_the_road) {
        case.who.recovery.forfeit_battle_loss();
        if case.who.is_hurt() {
            case.effect(Change::Slept, |case| {
                if !in_bed {
                    case.turns_on(Setting::TravelSleep);
                }
                if !in_bed || case.who.hp == case.who.vitality() {
                    case.by_project_ruling();
                }
                case.who.hp = case.who.max_hp;
            });
        }
    }
    if !would_help(case.who) {
        (case.who.recovery.asleep, case.who.recovery.unharmed) = (Rounds::ZERO, Rounds::ZERO);
    }
}
