//! One creature under the rules at one moment, and the record of what they do to it.

use crate::rules::{
    Change, Clause, Creature, CreatureId, Effect, Outcome, Rounds, Rules, Setting, SettingSet, State, Vitals,
    family::Reducer, limits::MaxHp, model::settings::Settings,
};

/// Past this many effects in one entry, runs of like effects are folded, which bounds memory.
const UNFOLDED_EFFECTS: usize = 10_000;

pub(in crate::rules) struct Subject<'a> {
    pub who: &'a mut Creature,
    pub rules: &'a Rules,
    pub now: Rounds,
    /// A real die for a coma that starts now.
    pub coma_turns: Option<MaxHp>,
    effects: &'a mut Vec<Effect>,
    grounds: Grounds,
}

#[derive(Default)]
struct Grounds {
    clause: Option<Clause>,
    settings: SettingSet,
    project_ruling: bool,
}

impl<'a> Subject<'a> {
    pub fn new(who: &'a mut Creature, rules: &'a Rules, now: Rounds, effects: &'a mut Vec<Effect>) -> Self {
        Self { who, rules, now, coma_turns: None, effects, grounds: Grounds::default() }
    }

    pub fn open(state: &'a mut State, id: CreatureId, outcome: &'a mut Outcome) -> Option<Self> {
        let who = state.roster.iter_mut().find(|who| who.id == id)?;
        Some(Self::new(who, &state.rules, state.clock, &mut outcome.effects))
    }

    pub fn settings(&self) -> &'a Settings {
        &self.rules.settings
    }

    pub fn family(&self) -> &'static dyn Reducer {
        self.rules.family.reducer()
    }

    /// Runs `rule` and records what it did as one effect, followed by the side effects that hit points
    /// and condition do not show.
    pub fn effect(&mut self, change: Change, rule: impl FnOnce(&mut Self)) {
        let before = self.who.vitals(self.rules);
        let (scar_was_due, was_being_bound) = (self.who.scar_due, self.who.is_being_bound());
        rule(self);
        self.record(change, before);
        if was_being_bound && self.who.is_dying() && !self.who.is_being_bound() {
            self.by_project_ruling();
            self.record(Change::AidSpoiled, self.who.vitals(self.rules));
        }
        if self.who.scar_due && !scar_was_due {
            self.record(Change::ScarDue, self.who.vitals(self.rules));
        }
    }

    /// Records a change from `before` to how the creature now stands, on the grounds noted so far.
    pub fn record(&mut self, change: Change, before: Vitals) {
        let (after, grounds) = (self.who.vitals(self.rules), std::mem::take(&mut self.grounds));
        let effect = Effect {
            creature: self.who.id,
            change,
            at: self.now,
            since: self.now,
            times: 1,
            before,
            after,
            clause: grounds.clause.unwrap_or(change.clause()),
            settings: grounds.settings,
            project_ruling: grounds.project_ruling,
        };
        let crowded = self.effects.len() > UNFOLDED_EFFECTS;
        if !(crowded && self.effects.last_mut().is_some_and(|last| last.absorb(&effect))) {
            self.effects.push(effect);
        }
    }

    /// Names the clause that decides the effect in progress.
    pub fn cite(&mut self, clause: Clause) {
        self.grounds.clause = Some(clause);
    }

    /// Notes that another reading of `setting` would give another result.
    pub fn turns_on(&mut self, setting: Setting) {
        self.grounds.settings.insert(setting);
    }

    /// Notes that the result rests on a sentence marked † in the rules.
    pub fn by_project_ruling(&mut self) {
        self.grounds.project_ruling = true;
    }
}
