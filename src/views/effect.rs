//! One effect, as it is shown.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    narrator::Names,
    wording::{
        blow,
        deed::{Told, consequence, deed, recurring},
        when::Frame,
    },
};
use crate::rules::{
    Change, Clause, Condition, CreatureId, Dating, Effect, Event, GameTime, Kind, Part, Roll, Rounds, Rules, Seq,
    Setting, Vitals,
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct EffectView {
    pub creature: CreatureId,
    pub name: String,
    pub change: Change,
    /// Game time, in rounds.
    pub clock: GameTime,
    /// How many like effects in a row this stands for.
    pub times: u32,
    /// Absent for a monster in the players' view, as is `after`.
    pub before: Option<Vitals>,
    pub after: Option<Vitals>,
    pub roll: Option<Roll>,
    /// How each part of a blow was worked out, if it had a type or was resisted. Empty for a foe in the players' view.
    pub parts: Vec<Part>,
    /// The marker that it is about, or that was behind it.
    pub marker: Option<String>,
    pub clause: Clause,
    /// The settings under whose other readings it would have gone differently.
    pub settings: Vec<RulingView>,
    /// It rests on a sentence marked † in the rules.
    pub project_ruling: bool,
    pub when: String,
    /// What happened, to follow the name: "takes 23 from Ogre and falls, dying".
    pub text: String,
    #[serde(skip)]
    pub kind: Kind,
    #[serde(skip)]
    pub is_foe: bool,
    /// It stands for all the unseen foes that the entry touches.
    #[serde(skip)]
    pub(super) is_unseen: bool,
    #[serde(skip)]
    pub(super) keeps_secrets: bool,
    #[serde(skip)]
    pub condition: Condition,
    /// `text` without its consequence.
    #[serde(skip)]
    pub deed: String,
    #[serde(skip)]
    pub(super) effect: Effect,
    #[serde(skip)]
    frame: Frame,
    #[serde(skip)]
    dating: Dating,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RulingView {
    pub key: &'static str,
    pub value: String,
    pub set_in: Seq,
}

impl fmt::Display for RulingView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

impl RulingView {
    pub fn new(rules: &Rules, setting: Setting) -> Self {
        Self { key: setting.key(), value: rules.settings.get(setting).value(), set_in: rules.set_in(setting) }
    }
}

impl EffectView {
    pub(super) fn new(effect: &Effect, event: &Event, names: &Names) -> Self {
        let rules = &names.state.rules;
        let (who, frame) = (names.get(effect.creature), Frame::of(names.state));
        // A broken rest or a spoiled binding is a side effect, and owes nothing to the dice.
        let is_direct = event.targets().contains(&effect.creature) && !effect.change.is_side_effect();
        let roll = match event.sheets().iter().find(|sheet| sheet.id == effect.creature) {
            Some(sheet) => sheet.roll.as_ref().filter(|_| effect.change == Change::Arrived),
            None => event.roll().filter(|_| is_direct),
        };
        let roll = roll.filter(|_| !who.is_hidden || effect.change == Change::Damaged);
        let starts_the_span = effect.change == Change::RestBroken
            && effect.at + event.length().map_or(Rounds::ZERO, |length| length.in_rounds(rules)) <= names.state.clock;
        let keeps_secrets = names.keeps_secrets();
        let (from, by) = (&names.cause(event, "from"), &names.cause(event, "by"));
        let deed = deed(
            effect,
            &Told { event: Some(event), from, by, is_hidden: who.is_hidden, keeps_secrets, round: rules.round() },
        );
        Self {
            creature: effect.creature,
            name: if who.is_unseen { "Something unseen".into() } else { who.name },
            kind: who.kind,
            is_foe: who.is_foe,
            is_unseen: who.is_unseen,
            keeps_secrets,
            marker: effect
                .marker()
                .filter(|marker| !(marker.secret && keeps_secrets))
                .map(|marker| marker.name.to_string()),
            change: effect.change,
            clock: rules.round().at(effect.at),
            times: effect.times,
            before: (!who.is_hidden).then_some(effect.before),
            after: (!who.is_hidden).then_some(effect.after),
            condition: effect.after.condition,
            roll: roll.cloned(),
            parts: effect.parts().filter(|_| !who.is_hidden).copied().collect(),
            clause: effect.clause,
            settings: effect.settings.iter(rules.family).map(|setting| RulingView::new(rules, setting)).collect(),
            project_ruling: effect.project_ruling,
            when: if effect.mid_round {
                frame.ending(effect.since + Rounds::ONE, effect.due_at(), names.dating())
            } else if (event.length().is_some() && !starts_the_span) || effect.change.is_timed() {
                frame.ending(effect.since, effect.at, names.dating())
            } else {
                frame.during(effect.at, names.dating())
            },
            text: consequence(effect).map_or_else(|| deed.clone(), |consequence| format!("{deed} and {consequence}")),
            deed,
            effect: effect.clone(),
            frame,
            dating: names.dating().clone(),
        }
    }

    /// Folds `next` into this effect if it is more of the same.
    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        if !self.effect.absorb(&next.effect) {
            return false;
        }
        let fresh: Vec<_> = next.settings.iter().filter(|ruling| !self.settings.contains(ruling)).cloned().collect();
        self.settings.extend(fresh);
        self.project_ruling |= next.project_ruling;
        (self.clock, self.times, self.after) = (next.clock, self.effect.times, next.after);
        self.when = self.frame.ending(
            self.effect.since + Rounds(self.effect.mid_round.into()),
            self.effect.due_at(),
            &self.dating,
        );
        if !self.parts.is_empty() {
            self.parts = self.effect.parts().copied().collect();
        }
        self.deed = recurring(&self.effect, self).unwrap_or_default();
        self.text.clone_from(&self.deed);
        true
    }

    pub fn condition_before(&self) -> Condition {
        self.effect.before.condition
    }

    pub fn changes_condition(&self) -> bool {
        self.effect.changes_condition()
    }

    /// Hit points before and after, where they moved and may be told.
    pub fn movement(&self) -> Option<(i32, i32)> {
        let (before, after) = (self.before?.hp, self.after?.hp);
        (before != after || matches!(self.change, Change::Damaged | Change::Healed | Change::Cured))
            .then_some((before, after))
    }

    /// Temporary points took some of the blow, as far as the audience is told.
    pub fn is_cushioned(&self) -> bool {
        self.change.is_damage()
            && self.before.zip(self.after).is_some_and(|(before, after)| after.temp_hp < before.temp_hp)
    }

    /// Hit points gained or lost. Of a monster, the players know only the damage that they rolled.
    pub fn change_in_hp(&self) -> Option<i32> {
        let known = self.before.zip(self.after).map(|(before, after)| after.hp - before.hp);
        known.or(self.change.is_damage().then(|| self.effect.points_as_rolled()))
    }

    /// "14 fire, resisted: 7", where a defence bore on a blow and that may be told.
    pub fn working(&self) -> Option<String> {
        blow::working(&self.effect).filter(|_| !self.parts.is_empty())
    }

    /// What † means, if any of `effects` is cited with it.
    pub fn footnote<'a>(mut effects: impl Iterator<Item = &'a Self>) -> Option<&'static str> {
        effects
            .any(|effect| effect.project_ruling)
            .then_some("† rests on hpledger's own ruling, where the house rules are silent.")
    }

    /// The clause, with the mark of a project ruling.
    pub fn citation(&self) -> String {
        format!("{}{}", self.clause, if self.project_ruling { " †" } else { "" })
    }
}
