//! Setting foes of earlier fights aside, and taking them up again. Neither changes how anybody stands.

use serde::{Deserialize, Serialize};

use super::Roster;
use crate::rules::{Creature, CreatureId, Event, Presence, Rounds, State, engine::subject::Subject, markers};

/// When a roster sets foes aside. The two extremes are for the tests, which require the same answers of all three.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum SetAside {
    Never,
    /// When foes arrive and enough have gathered to be a burden.
    #[default]
    InCrowds,
    AtOnce,
}

/// From when a hurt foe was set aside until it next heals, both in the roster's `healing_time`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lull {
    since: Rounds,
    pub(super) until: Rounds,
    /// The day that `until` falls in, or is the end of.
    pub(super) day: u64,
}

impl Roster {
    pub fn follow(&mut self, policy: SetAside) {
        self.policy = policy;
    }
}

impl State {
    /// Sets aside whoever can be, now that `event` has been applied.
    pub(in crate::rules) fn set_aside(&mut self, event: &Event) {
        let Self { roster, rules, clock, .. } = self;
        let crowd = match roster.policy {
            SetAside::InCrowds if matches!(event, Event::Added(_)) => 24,
            SetAside::AtOnce => 1,
            SetAside::InCrowds | SetAside::Never => return,
        };
        if roster.active.len() < crowd {
            return;
        }
        let (streak, since) = (roster.common_streak, roster.healing_time);
        let is_settled =
            |who: &Creature| is_left_behind(who) && (who.is_dead() || (is_idle(who, streak) && !who.is_hurt()));
        let is_hurt = |who: &Creature| is_left_behind(who) && !who.is_dead() && is_idle(who, streak) && who.is_hurt();
        if roster.active.iter().filter(|who| is_settled(who)).count() >= crowd {
            roster.aside.put(roster.active.extract_if(.., |who| is_settled(who)));
        }
        if roster.active.iter().filter(|who| is_hurt(who)).count() >= crowd {
            for who in roster.active.iter_mut().filter(|who| is_hurt(who)) {
                let next = who.family().next_healing(&Subject::new(who, rules, *clock, &mut Vec::new()), true);
                let until = next.map(|next| since + next.wait);
                who.lull = until.map(|until| Lull { since, until, day: rules.round().at(until - Rounds::ONE).day() });
            }
            roster.aside.put(roster.active.extract_if(.., |who| who.lull.is_some()));
        }
    }

    /// Makes these active, so that something can happen to them.
    #[inline]
    pub(in crate::rules) fn take_up(&mut self, ids: impl IntoIterator<Item = CreatureId>) {
        if self.roster.aside.iter().next().is_some() {
            let mut ids: Vec<_> = ids.into_iter().filter(|id| self.roster.place_of(*id).is_none()).collect();
            ids.sort();
            let named = if ids.is_empty() { Vec::new() } else { self.roster.aside.take(&ids) };
            self.bring_back(named);
        }
    }

    /// Takes up those who will heal in the `span` that is about to pass, and counts it for the others.
    pub(in crate::rules) fn pass_for_those_set_aside(&mut self, span: Rounds, resting: bool) {
        if self.roster.aside.any_hurt() {
            let counted =
                self.rules.family.reducer().healing_time(&self.rules, self.roster.common_streak, span, resting);
            let due = self.roster.aside.take_due(self.roster.healing_time + counted);
            self.bring_back(due);
            self.roster.healing_time += counted;
        } else {
            // Starting over lets two stories come to the same state again.
            self.roster.healing_time = Rounds::ZERO;
        }
        if span > Rounds::ZERO {
            self.roster.common_streak = if resting { self.roster.common_streak + span } else { Rounds::ZERO };
        }
    }

    /// A copy of `who` that time can be run forward on.
    pub(in crate::rules) fn up_to_date(&self, who: &Creature) -> Creature {
        let is_set_aside = self.roster.place_of(who.id).is_none() && self.roster.get(who.id).is_some();
        if is_set_aside { self.caught_up(who.clone()) } else { who.clone() }
    }

    fn bring_back(&mut self, taken: Vec<Creature>) {
        if !taken.is_empty() {
            let mut taken = taken.into_iter().map(|who| self.caught_up(who)).collect();
            self.roster.active.append(&mut taken);
            self.roster.active.sort_by_cached_key(|who| who.arrival);
        }
    }

    /// Gives one who was set aside the time that has passed since.
    fn caught_up(&self, mut who: Creature) -> Creature {
        if !who.is_dead() {
            who.streak = self.roster.common_streak;
        }
        if let Some(lull) = who.lull.take() {
            let mut effects = Vec::new();
            let mut subject = Subject::new(&mut who, &self.rules, self.clock, &mut effects);
            subject.family().count(&mut subject, self.roster.healing_time - lull.since, true);
        }
        who
    }
}

fn is_left_behind(who: &Creature) -> bool {
    who.presence == Presence::Past && who.is_foe() && !who.is_busy() && !who.just_fell
}

/// A living foe with no timer but that of natural healing, and the `streak` of everybody who goes unnamed.
fn is_idle(who: &Creature, streak: Rounds) -> bool {
    (who.streak, who.subdual()) == (streak, 0)
        && !who.bedrest
        && who.temporary.is_none()
        && markers::are_dormant(who)
        && who.family().is_idle(who)
}
