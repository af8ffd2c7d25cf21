//! A night's rest, and what spoils it: `fifth.long-rest`, `fifth.interruption` and `fifth.named-rests`.

use serde::{Deserialize, Serialize};

use super::{
    Fifth, clause, hit_dice,
    settings::{LongRestBreak, LongRestHeals, Rests},
    withering,
};
use crate::rules::{
    Block, Change, Creature, Detail, Length, NamedRest, Rounds, Rules, State, Unrested,
    engine::{subject::Subject, time},
    markers,
    model::settings::Value,
};

/// A creature's progress toward its next long rest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Count {
    rested: Rounds,
    /// Time without rest since the count began.
    missed: Rounds,
    extra_hours: i32,
    /// When its last long rest was complete.
    last: Option<Rounds>,
}

impl Count {
    pub fn emptied(self) -> Self {
        Self { last: self.last, ..Self::default() }
    }

    /// How much more rest would fill it.
    fn lacks(self, rules: &Rules) -> Rounds {
        length(rules) + rules.round().hour() * self.extra_hours - self.rested
    }

    /// How much rest from `now` completes it. There is only one long rest in a day.
    fn complete_in(self, now: Rounds, rules: &Rules) -> Rounds {
        self.lacks(rules).max(self.last.map_or(Rounds::ZERO, |last| last + rules.round().day() - now))
    }
}

fn length(rules: &Rules) -> Rounds {
    rules.settings.reading::<Rests>().long().in_rounds(rules)
}

fn would_heal(who: &Creature, rules: &Rules) -> bool {
    who.is_hurt() && rules.settings.reading::<LongRestHeals>() == LongRestHeals::All
}

/// A long rest would change more than the count.
#[inline]
fn would_matter(who: &Creature, rules: &Rules) -> bool {
    let own = who.fifth();
    own.spent_dice > 0
        || own.withered > 0
        || who.temporary.is_some()
        || (would_heal(who, rules) && who.blocker(Block::Rest).is_none())
}

#[inline]
fn is_counting(subject: &Subject, resting: bool) -> bool {
    resting && subject.who.hp > 0 && subject.named_rest.is_none()
}

/// A long rest that does not matter sets no timer, or a year's rest would cost 360 steps.
#[inline]
pub(super) fn wait(subject: &Subject, resting: bool) -> Option<Rounds> {
    (is_counting(subject, resting) && would_matter(subject.who, subject.rules))
        .then(|| subject.who.fifth().count.complete_in(subject.now, subject.rules))
}

/// Counts the `span` that is ending. A rest that is complete in its last round is left to [`end_round`].
#[inline]
pub(super) fn count(subject: &mut Subject, span: Rounds, resting: bool) {
    let (before, rules) = (subject.who.fifth().count, subject.rules);
    if is_counting(subject, resting) {
        let first = before.complete_in(subject.now - span, rules).max(Rounds::ONE);
        subject.who.fifth_mut().count.rested += span;
        if first < span {
            // These long rests do not matter, so only the time of the last is kept.
            let rested = (span - first - Rounds::ONE) % length(rules).max(rules.round().day()) + Rounds::ONE;
            subject.who.fifth_mut().count = Count { rested, last: Some(subject.now - rested), ..Count::default() };
            report_if_blocked(subject);
        }
    } else if !resting && before.rested > Rounds::ZERO {
        let missed = before.missed + span;
        let is_spoiled = missed >= rules.round().hour();
        subject.who.fifth_mut().count = if is_spoiled { before.emptied() } else { Count { missed, ..before } };
        report_interruption(subject, before);
    }
}

#[inline]
pub(super) fn end_round(subject: &mut Subject, resting: bool) {
    let count = subject.who.fifth().count;
    let is_complete = match subject.named_rest {
        Some((name, end)) => name == NamedRest::Long && subject.now == end,
        None => resting && count.complete_in(subject.now, subject.rules) == Rounds::ZERO,
    };
    if is_complete && subject.who.hp > 0 {
        subject.who.fifth_mut().count = Count { last: Some(subject.now), ..Count::default() };
        if would_matter(subject.who, subject.rules) {
            subject.effect(Change::LongRested, |subject| refresh(subject, count));
        }
        report_if_blocked(subject);
    }
}

fn refresh(subject: &mut Subject, count: Count) {
    subject.turns_on(Rests::SETTING);
    if subject.named_rest.is_some() {
        subject.cite(clause::NAMED_RESTS);
        subject.by_project_ruling();
    } else if count.rested > subject.who.streak {
        subject.turns_on(LongRestBreak::SETTING);
    }
    subject.who.temporary = None;
    withering::restore(subject.who);
    if subject.who.is_hurt() {
        subject.turns_on(LongRestHeals::SETTING);
    }
    if would_heal(subject.who, subject.rules) && subject.who.blocker(Block::Rest).is_none() {
        subject.who.hp = subject.who.max_hp;
    }
    hit_dice::give_back(subject);
}

fn report_if_blocked(subject: &mut Subject) {
    if would_heal(subject.who, subject.rules) {
        markers::forbid_rest(subject);
    }
}

#[inline]
pub(super) fn break_streak(who: &mut Creature, rules: &Rules) {
    let (had_streak, count) = (who.streak > Rounds::ZERO, &mut who.fifth_mut().count);
    if count.rested > Rounds::ZERO {
        match rules.settings.reading() {
            LongRestBreak::Hour => {}
            LongRestBreak::Resume => count.extra_hours = count.extra_hours.saturating_add(had_streak.into()),
            LongRestBreak::Any => *count = count.emptied(),
        }
    }
}

/// Tells of a count that has been emptied or lengthened since it was `before`, where the party would care.
pub(super) fn report_interruption(subject: &mut Subject, before: Count) {
    let (who, now) = (&*subject.who, subject.who.fifth().count);
    let lost = if now.last == before.last { before.rested - now.rested } else { Rounds::ZERO };
    let is_news = lost > Rounds::ZERO || now.extra_hours > before.extra_hours;
    // Falling, dying and being set outright empty the count under any reading.
    let is_interrupted = who.hp > 0 && !who.is_dead() && subject.latest_change() != Some(Change::Overridden);
    if is_news && is_interrupted && !who.is_foe() && would_matter(who, subject.rules) {
        subject.turns_on(LongRestBreak::SETTING);
        subject.detail(Detail::Rest { length: lost, in_bed: false });
        subject.note(Change::RestInterrupted);
    }
}

/// How much rest from now would complete a long rest for `who`, with all that its markers will do meanwhile.
pub(super) fn complete_in(state: &State, who: &Creature) -> Option<Rounds> {
    /// More than the blows of all the markers that it could bear.
    const TIMERS: usize = 50_000;
    let (mut who, mut effects) = (who.clone(), Vec::new());
    let (last, limit) = (who.fifth().count.last, state.clock + Length::longest(state.rules.month()));
    let mut subject = Subject::new(&mut who, &state.rules, state.clock, &mut effects);
    subject.order = Some(&state.order);
    for _ in 0..TIMERS {
        // Even one at 0 is asked afresh after that long, since a marker may have raised it.
        let end = subject.now + subject.who.fifth().count.complete_in(subject.now, subject.rules).max(Rounds::ONE);
        let is_past_help = subject.who.hp == 0 && subject.who.markers.is_empty() && subject.who.is_dying();
        if subject.who.is_dead() || is_past_help || end > limit {
            break;
        }
        time::step(&Fifth, &mut subject, end, true);
        if subject.who.fifth().count.last != last {
            return Some(subject.now - state.clock);
        }
    }
    None
}

/// What stands between `who` and the good of a long rest, if one would do it any.
pub(super) fn unrested(state: &State, who: &Creature) -> Option<Unrested> {
    let rules = &state.rules;
    if let Some(marker) = who.blocker(Block::Rest).filter(|_| would_heal(who, rules)) {
        return Some(Unrested::Blocked(marker.name.clone()));
    }
    if who.is_dead() || (who.hp > 0 && !would_matter(who, rules)) {
        return None;
    }
    Some(match complete_in(state, who) {
        None => Unrested::Cannot(who.condition(rules)),
        Some(needs) if who.hp == 0 => Unrested::Down { needs },
        Some(needs) if who.fifth().count.lacks(rules) == Rounds::ZERO => Unrested::TooSoon { needs },
        Some(needs) => Unrested::TooShort { needs },
    })
}
