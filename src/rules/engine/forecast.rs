//! What lies ahead. Everything here runs the reducer forward on a copy and reads its effects.

use std::borrow::Cow;

use super::{subject::Subject, time};
use crate::rules::{
    Change, Condition, Creature, Effect, Length, Luck, Marker, Offer, Rounds, Rules, State, Unrested, Vitals, markers,
};

/// The next thing that will happen to a creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Due {
    pub what: Upcoming,
    pub wait: Rounds,
    /// It happens then only if the creature rests.
    pub needs_rest: bool,
    /// It happens in somebody's turn, and not as the round ends.
    pub mid_round: bool,
    /// A marker's dice or a death save could make it later.
    pub is_uncertain: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Upcoming {
    Death,
    Stabilised,
    Revived,
    ComaEnds,
    Fit,
    DoorCloses,
    Whole,
    /// So many hit points, unless dice will decide.
    Points(Option<i32>),
    TempExpires,
    /// A marker takes so many hit points, unless dice will decide.
    Loss(Option<i32>),
    Bleeds,
}

/// How many timers ahead a forecast looks: for each creature, and if that is more, for all together.
const TIMERS: usize = 2_500;
const ALL_TIMERS: usize = 1_200_000;

pub fn due(state: &State, who: &Creature) -> Option<Due> {
    let now = who.vitals(&state.rules);
    let is_threatened = who.markers.iter().any(Marker::can_kill);
    if who.is_dead() || (now.is_whole() && who.temporary.is_none() && !is_threatened) {
        return None;
    }
    // What a marker's dice will give is not for anyone to know yet.
    let has_dice = |marker: &Marker| marker.tick.as_ref().is_some_and(|tick| !tick.amount.sides().is_empty());
    let mut rules = Cow::Borrowed(&state.rules);
    let is_uncertain = who.markers.iter().any(has_dice) || who.death_saves().is_some();
    if is_uncertain {
        rules.to_mut().load_dice(Luck::Highest);
    }
    // Where recovery is a matter of stages, the next stage says more than the next hit point.
    let in_stages = !now.condition.can_act() && (state.rules.family.offers(Offer::Coma) || who.is_subdued());
    let is_news = |effect: &Effect| {
        effect.change == Change::DoorClosed
            || if in_stages { effect.changes_condition() } else { effect.before != effect.after }
    };
    let heals_by_dice = who.family().heals_by_dice(who, &state.rules);
    let look = |needs_rest| {
        ahead(state, &rules, who, needs_rest, TIMERS).filter(is_news).find_map(|effect| {
            Some(Due {
                what: upcoming(&effect, heals_by_dice, is_uncertain)?,
                wait: effect.due_at() - state.clock,
                needs_rest,
                mid_round: effect.mid_round,
                is_uncertain,
            })
        })
    };
    [look(false), look(true)].into_iter().flatten().min_by_key(|due| due.wait)
}

/// `None` for what is no news of itself.
fn upcoming(effect: &Effect, heals_by_dice: bool, is_uncertain: bool) -> Option<Upcoming> {
    if effect.is_death() {
        return Some(Upcoming::Death);
    }
    Some(match effect.change {
        Change::Bound => Upcoming::Stabilised,
        Change::ComaEnded => Upcoming::ComaEnds,
        Change::DoorClosed => Upcoming::DoorCloses,
        Change::TempExpired => Upcoming::TempExpires,
        Change::Slept => Upcoming::Whole,
        Change::LongRested if effect.after.hp > effect.before.hp => Upcoming::Whole,
        Change::CameTo => Upcoming::Fit,
        Change::MarkerHealed if effect.before.death_saves.is_some() => Upcoming::Fit,
        Change::MarkerDamaged if effect.before.death_saves.is_some() => Upcoming::Loss(None),
        Change::Mended if heals_by_dice => Upcoming::Points(None),
        Change::Rested if heals_by_dice && !effect.changes_condition() => Upcoming::Points(None),
        Change::Rested | Change::MarkerHealed
            if effect.after.condition == Condition::Coma && effect.changes_condition() =>
        {
            Upcoming::Revived
        }
        Change::MarkerHealed if effect.before.condition == Condition::Dying => Upcoming::Stabilised,
        Change::MarkerDamaged if effect.changes_condition() && effect.after.condition == Condition::Dying => {
            Upcoming::Bleeds
        }
        Change::Rested | Change::ConvalescenceEnded if effect.changes_condition() => Upcoming::Fit,
        Change::MarkerHealed | Change::SubdualFaded
            if !effect.before.condition.can_act() && effect.after.condition.can_act() =>
        {
            Upcoming::Fit
        }
        Change::MarkerHealed => Upcoming::Points((!is_uncertain).then(|| effect.points())),
        Change::MarkerDamaged => Upcoming::Loss((!is_uncertain).then(|| -effect.points())),
        Change::Rested | Change::ConvalescenceEnded | Change::Mended | Change::ShortRested | Change::Bled => {
            Upcoming::Points(Some(effect.points()))
        }
        Change::Arrived
        | Change::Damaged
        | Change::Healed
        | Change::Cured
        | Change::Killed
        | Change::RestBroken
        | Change::AidBegun
        | Change::AidSpoiled
        | Change::ScarDue
        | Change::ScarSettled
        | Change::DoorOpened
        | Change::Levelled
        | Change::Drained
        | Change::TempGranted
        | Change::Raised
        | Change::Overridden
        | Change::Edited
        | Change::Reassessed
        | Change::Recalled
        | Change::TempEnded
        | Change::Restored
        | Change::Marked
        | Change::Unmarked
        | Change::MarkerRanOut
        | Change::MarkerKilled
        | Change::RestBlocked
        | Change::SubdualFaded
        | Change::Aided
        | Change::DeathSaved
        | Change::DiceSpent
        | Change::LongRested
        | Change::RestInterrupted
        | Change::HealingSkipped
        | Change::ConcentrationTested
        | Change::ConcentrationLost => return None,
    })
}

/// How long until something comes about: one figure, or two where dice are still to come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Prospect {
    pub soonest: Rounds,
    pub latest: Rounds,
}

/// What becomes of a creature that rests from now. `None` is never, and a wait of zero is already.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Forecast {
    pub dies: Option<Prospect>,
    /// At one end of the dice, if not both, it does not die. Or else its death saves will decide.
    pub may_live: bool,
    pub wakes: Option<Prospect>,
    pub fit: Option<Prospect>,
    pub whole: Option<Prospect>,
}

/// `among` is how many creatures are being asked about, who share the bound on the work.
pub fn forecast(state: &State, who: &Creature, among: usize) -> Forecast {
    let goals: [fn(Vitals) -> bool; 4] = [
        |vitals| vitals.condition == Condition::Dead,
        |vitals| vitals.condition.is_awake() && !vitals.helpless,
        Vitals::can_act,
        Vitals::is_whole,
    ];
    let mut saves_decide = who.death_saves().is_some();
    let [lowest, highest] = [Luck::Lowest, Luck::Highest].map(|luck| {
        let mut rules = state.rules.clone();
        rules.load_dice(luck);
        let mut waits = goals.map(|reached| reached(who.vitals(&rules)).then_some(Rounds::ZERO));
        for effect in ahead(state, &rules, who, true, (ALL_TIMERS / among.max(1)).max(TIMERS)) {
            saves_decide |= effect.after.death_saves.is_some();
            for (wait, reached) in waits.iter_mut().zip(goals) {
                // A marker can undo what has been reached, and then the wait is for when it holds.
                *wait = reached(effect.after).then(|| wait.unwrap_or(effect.due_at() - state.clock));
            }
        }
        waits
    });
    let [dies, wakes, fit, whole] = std::array::from_fn(|goal| {
        let (a, b) = (lowest[goal], highest[goal]);
        // Where only bad dice would kill it, that is still the thing to know.
        let (a, b) = if goal == 0 { (a.or(b)?, b.or(a)?) } else { (a?, b?) };
        Some(Prospect { soonest: a.min(b), latest: a.max(b) })
    });
    Forecast { dies, may_live: saves_decide || lowest[0].is_none() || highest[0].is_none(), wakes, fit, whole }
}

/// What will befall `who`, up to the longest span or so many `timers`.
fn ahead(state: &State, rules: &Rules, who: &Creature, resting: bool, timers: usize) -> impl Iterator<Item = Effect> {
    let (mut who, mut now) = (state.up_to_date(who), state.clock);
    markers::turn::close_until(&mut who, &state.order, state.order.under_way().map_or(0, |index| index + 1));
    let end = now + Length::longest(rules.month());
    let step = move |_| {
        let mut effects = Vec::new();
        let mut subject = Subject::new(&mut who, rules, Some(now).filter(|now| *now < end)?, &mut effects);
        subject.order = Some(&state.order);
        time::step(subject.family(), &mut subject, end, resting);
        now = subject.now;
        Some(effects)
    };
    (0..timers).map_while(step).flatten()
}

/// Why `who` has yet to have the good of a long rest, where there are such and one would do it any.
pub fn unrested(state: &State, who: &Creature) -> Option<Unrested> {
    who.family().unrested(state, who)
}
