//! One creature under the rules at one moment, and the record of what they do to it.

use std::mem::take;

use crate::rules::{
    Change, Clause, Condition, Creature, CreatureId, Detail, Effect, Marker, NamedRest, Offer, Order, Outcome, Part,
    Rounds, Rules, Setting, SettingSet, State, Vitals, Working, family::Reducer, limits::MaxHp, model::settings::Value,
};

/// Past this many effects in one entry, runs of like effects are folded, which bounds memory.
const UNFOLDED_EFFECTS: usize = 10_000;

pub(in crate::rules) struct Subject<'a> {
    pub who: &'a mut Creature,
    pub rules: &'a Rules,
    pub now: Rounds,
    /// A real die for a coma that starts now.
    pub coma_turns: Option<MaxHp>,
    /// The round that ends at `now` is not yet done with, so a marker's damage belongs to it.
    pub round_is_ending: bool,
    /// A marker is counting a turn of the round that begins `now`.
    pub mid_round: bool,
    /// The rest by name that it is taking, and when that ends.
    pub named_rest: Option<(NamedRest, Rounds)>,
    /// The order of the fight, for one who is on the roster.
    pub order: Option<&'a Order>,
    effects: &'a mut Vec<Effect>,
    grounds: Grounds,
}

#[derive(Default)]
struct Grounds {
    clause: Option<Clause>,
    settings: SettingSet,
    project_ruling: bool,
    detail: Detail,
    working: Option<Box<Working>>,
    /// Where the effect stands for a run: when that began, and how long it is.
    run: Option<(Rounds, u32)>,
}

impl<'a> Subject<'a> {
    pub fn new(who: &'a mut Creature, rules: &'a Rules, now: Rounds, effects: &'a mut Vec<Effect>) -> Self {
        Self {
            who,
            rules,
            now,
            coma_turns: None,
            round_is_ending: false,
            mid_round: false,
            named_rest: None,
            order: None,
            effects,
            grounds: Grounds::default(),
        }
    }

    pub fn open(state: &'a mut State, id: CreatureId, outcome: &'a mut Outcome) -> Option<Self> {
        let subject = Self::new(state.roster.get_mut(id)?, &state.rules, state.clock, &mut outcome.effects);
        Some(Self { order: Some(&state.order), ..subject })
    }

    /// The value of a setting.
    #[inline]
    pub fn reading<T: Value>(&self) -> T {
        self.rules.settings.reading()
    }

    pub fn family(&self) -> &'static dyn Reducer {
        self.rules.family.reducer()
    }

    /// Runs `rule` and records what it did as one effect, followed by the side effects that hit points
    /// and condition do not show.
    pub fn effect(&mut self, change: Change, rule: impl FnOnce(&mut Self)) {
        let before = self.who.vitals(self.rules);
        let (own, rest) = (self.who.own, self.rest_at_stake());
        rule(self);
        self.who.burns = self.who.burns.min(self.who.max_hp - self.who.hp);
        if self.who.dropped && self.who.hp > 0 {
            self.who.dropped = false;
            self.cite(Clause::ZeroDrops);
        }
        if self.who.is_dead() && before.condition != Condition::Dead {
            self.who.died_at = self.now;
        }
        self.record(change, before);
        if let Some(rest) = rest {
            self.report_if_broken(rest);
        }
        self.family().side_effects(self, own);
    }

    /// Records a change that leaves hit points and condition as they are.
    pub fn note(&mut self, change: Change) {
        self.record(change, self.who.vitals(self.rules));
    }

    /// Runs `rule` for what came about in a span before its last round.
    pub fn a_round_ago(&mut self, rule: impl FnOnce(&mut Self)) {
        let now = self.now;
        self.now = now - Rounds::ONE;
        rule(self);
        self.now = now;
    }

    /// Runs `rule`, which may break the creature's rest and does nothing else.
    #[inline]
    pub fn interrupt(&mut self, rule: impl FnOnce(&mut Creature, &Rules)) {
        if self.who.streak == Rounds::ZERO && !self.who.bedrest {
            return rule(self.who, self.rules);
        }
        let (own, rest) = (self.who.own, self.rest_at_stake());
        rule(self.who, self.rules);
        if let Some(rest) = rest {
            self.report_if_broken(rest);
        }
        self.family().side_effects(self, own);
    }

    /// The length of a streak whose loss is worth telling, and whether the creature is in bed.
    /// A short streak, or that of someone with nothing to recover from, would only clutter the log.
    /// Where there are long rests, it is their count that matters, and the family tells of that.
    #[inline]
    fn rest_at_stake(&self) -> Option<(Rounds, bool)> {
        let who = &*self.who;
        let matters = who.bedrest
            || (who.streak > self.rules.round().night()
                && !self.rules.family.offers(Offer::LongRests)
                && !who.is_foe()
                && !who.vitals(self.rules).is_whole());
        matters.then_some((who.streak, who.bedrest))
    }

    fn report_if_broken(&mut self, (length, was_in_bed): (Rounds, bool)) {
        let in_bed = was_in_bed && !self.who.bedrest;
        if !self.who.is_dead() && (in_bed || self.who.streak < length) {
            self.detail(Detail::Rest { length, in_bed });
            self.note(Change::RestBroken);
        }
    }

    /// Records a change from `before` to how the creature now stands, on the grounds noted so far.
    pub fn record(&mut self, change: Change, before: Vitals) {
        let grounds = &mut self.grounds;
        let (since, times) = grounds.run.take().unwrap_or((self.now, 1));
        self.effects.push(Effect {
            creature: self.who.id,
            change,
            at: self.now,
            since,
            times,
            before,
            after: self.who.vitals(self.rules),
            clause: grounds.clause.take().or_else(|| self.who.family().clause(change)).unwrap_or(change.clause()),
            settings: take(&mut grounds.settings),
            project_ruling: take(&mut grounds.project_ruling),
            detail: take(&mut grounds.detail),
            working: grounds.working.take(),
            mid_round: self.mid_round,
        });
        if let Some([.., last, next]) = self.effects.get_mut(UNFOLDED_EFFECTS..)
            && last.absorb(next)
        {
            self.effects.pop();
        }
    }

    /// Names the clause that decides the effect in progress.
    pub fn cite(&mut self, clause: Clause) {
        self.grounds.clause = Some(clause);
    }

    pub fn detail(&mut self, detail: Detail) {
        self.grounds.detail = detail;
    }

    /// Notes how the blow of the effect in progress was worked out.
    pub fn show(&mut self, working: Working) {
        self.grounds.working = Some(Box::new(working));
    }

    /// Notes that the blow was of this `amount`, which the hit points that it took would not show.
    pub fn show_whole(&mut self, amount: i32) {
        self.grounds.working.get_or_insert_with(|| Box::new(Working(vec![Part::plain(amount, None)])));
    }

    pub fn latest_change(&self) -> Option<Change> {
        self.effects.last().map(|effect| effect.change)
    }

    /// Notes the marker behind the effect in progress. Every rule of markers is this project's own.
    pub fn because_of(&mut self, marker: Marker) {
        self.detail(Detail::Marker(Box::new(marker)));
        self.by_project_ruling();
    }

    /// The effect in progress stands for `times` like ones, a `period` apart, of which the last is now.
    pub fn run_of(&mut self, times: i32, period: Rounds) {
        self.grounds.run = Some((self.now - period * (times - 1), times.unsigned_abs()));
    }

    /// Notes that another reading of `setting` would give another result.
    pub fn turns_on(&mut self, setting: Setting) {
        self.grounds.settings.insert(self.rules.family, setting);
    }

    /// Notes that the result rests on a sentence marked † in the rules.
    pub fn by_project_ruling(&mut self) {
        self.grounds.project_ruling = true;
    }
}
