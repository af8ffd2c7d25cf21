//! One effect, in words.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::{narrator::Names, when::Frame};
use crate::{
    english::{count, list},
    rules::{
        Change, Clause, Condition, CreatureId, Effect, Event, Kind, Roll, Rounds, Rules, Seq, Setting, Spell, Vitals,
    },
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct EffectView {
    pub creature: CreatureId,
    pub name: String,
    pub change: Change,
    /// Game time, in rounds.
    pub clock: Rounds,
    /// How many like effects in a row this stands for.
    pub times: u32,
    /// Absent for a monster in the players' view, as is `after`.
    pub before: Option<Vitals>,
    pub after: Option<Vitals>,
    pub roll: Option<Roll>,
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
    pub condition: Condition,
    /// `text` without its consequence.
    #[serde(skip)]
    pub deed: String,
    #[serde(skip)]
    pub(super) effect: Effect,
    #[serde(skip)]
    frame: Frame,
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
        let (who, frame) = (names.get(effect.creature), Frame::of(names.state));
        let roll = match effect.change {
            Change::Damaged => event.roll(),
            _ if who.is_hidden => None,
            Change::Arrived => {
                event.sheets().iter().find(|sheet| sheet.id == effect.creature).and_then(|sheet| sheet.roll.as_ref())
            }
            Change::Healed | Change::Cured | Change::Levelled | Change::TempGranted => event.roll(),
            _ => None,
        };
        let deed = recurring(effect, who.is_hidden).unwrap_or_else(|| deed(effect, event, names, who.is_hidden));
        Self {
            creature: effect.creature,
            name: who.name,
            kind: who.kind,
            change: effect.change,
            clock: effect.at,
            times: effect.times,
            before: (!who.is_hidden).then_some(effect.before),
            after: (!who.is_hidden).then_some(effect.after),
            condition: effect.after.condition,
            roll: roll.cloned(),
            clause: effect.clause,
            settings: effect.settings.iter().map(|setting| RulingView::new(&names.state.rules, setting)).collect(),
            project_ruling: effect.project_ruling,
            when: if event.length().is_some() || effect.change.is_timed() {
                frame.ending(effect.since, effect.at)
            } else {
                frame.during(effect.at)
            },
            text: consequence(effect).map_or_else(|| deed.clone(), |consequence| format!("{deed} and {consequence}")),
            deed,
            effect: *effect,
            frame,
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
        (self.clock, self.times, self.after) = (self.effect.at, self.effect.times, next.after);
        self.when = self.frame.ending(self.effect.since, self.effect.at);
        self.deed = recurring(&self.effect, self.after.is_none()).unwrap_or_default();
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

    /// Hit points gained or lost. Of a monster, the players know only the damage that they rolled.
    pub fn change_in_hp(&self) -> Option<i32> {
        let known = self.before.zip(self.after).map(|(before, after)| after.hp - before.hp);
        known.or((self.change == Change::Damaged).then(|| self.effect.points()))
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

/// All that one entry did to one creature.
#[derive(Debug, Clone)]
pub struct Summary<'a> {
    pub first: &'a EffectView,
    pub last: &'a EffectView,
    /// To follow the name.
    pub deeds: String,
    pub consequence: Option<&'static str>,
    pub movement: Option<(i32, i32)>,
}

impl<'a> Summary<'a> {
    /// `effects` are one creature's, in order.
    pub(super) fn new(effects: &[&'a EffectView]) -> Option<Self> {
        // Folding leaves a scar after the run of bleeding that it fell in the middle of.
        let effects: Vec<_> = effects.iter().copied().filter(|view| view.change != Change::ScarDue).collect();
        let (first, last) = (*effects.first()?, *effects.last()?);
        let mut deeds = Vec::new();
        for (index, view) in effects.iter().enumerate() {
            let alike = |other: &&&EffectView| other.change == view.change;
            if effects[..index].iter().any(|other| alike(&other)) {
                continue;
            }
            let mut total = view.effect;
            for later in effects[index + 1..].iter().filter(alike) {
                total.after.hp += later.effect.points();
                total.times += later.times;
            }
            deeds.push(recurring(&total, view.after.is_none()).unwrap_or_else(|| view.deed.clone()));
        }
        let turning_point = effects.iter().rfind(|view| view.changes_condition());
        let hp = first.before.zip(last.after).map(|(before, after)| (before.hp, after.hp));
        Some(Self {
            first,
            last,
            deeds: list(deeds, "and"),
            consequence: turning_point.and_then(|view| consequence(&view.effect)),
            movement: hp.filter(|_| effects.iter().any(|view| view.movement().is_some())),
        })
    }

    /// "Aldric takes 23 from Ogre (20 → -3) and falls, dying".
    pub fn sentence(&self) -> String {
        let movement = self.movement.map(|(before, after)| format!(" ({before} → {after})")).unwrap_or_default();
        let comma = if self.deeds.contains(" and ") { "," } else { "" };
        let consequence = self.consequence.map(|consequence| format!("{comma} and {consequence}")).unwrap_or_default();
        format!("{} {}{movement}{consequence}", self.first.name, self.deeds)
    }
}

/// The effects that fold into runs need nothing from their event.
fn recurring(effect: &Effect, is_hidden: bool) -> Option<String> {
    let points = figure(effect.points().abs(), is_hidden);
    Some(match effect.change {
        Change::Bled => format!("bleeds{points}"),
        Change::Mended => format!("mends{points}"),
        Change::Rested if is_hidden => "rests".into(),
        Change::Rested if effect.points() == 0 => format!("heals nothing in {}", count(effect.times, "day")),
        Change::Rested => format!("heals{points} in {}", count(effect.times, "day")),
        _ => return None,
    })
}

fn deed(effect: &Effect, event: &Event, names: &Names, is_hidden: bool) -> String {
    let (before, after, points) = (effect.before, effect.after, effect.points());
    let (from, by) = (names.cause(event, "from"), names.cause(event, "by"));
    match (effect.change, event) {
        (Change::Damaged, Event::Damaged(blow)) => {
            let saved = if blow.half.contains(&effect.creature) { "saves, and " } else { "" };
            let absorbed = (before.temp_hp - after.temp_hp).min(-points);
            let cushion = match absorbed {
                _ if absorbed <= 0 || is_hidden => String::new(),
                _ if absorbed == -points => ", all on temporary points".into(),
                _ => format!(", {absorbed} of it on temporary points"),
            };
            format!("{saved}takes {}{from}{cushion}", -points)
        }
        (Change::Arrived, _) if is_hidden => "appears".into(),
        (Change::Arrived, _) if after.hp < after.max_hp => format!("joins at {} of {}", after.hp, after.max_hp),
        (Change::Arrived, _) => format!("joins with {}", count(after.hp, "hit point")),
        (Change::Healed, Event::Healed(heal)) if !is_hidden && points < heal.amount.get() => {
            format!("is healed {points} of {}{by}", heal.amount)
        }
        (Change::Healed, _) => format!("is healed{}{by}", figure(points, is_hidden)),
        (Change::Cured, Event::Cast(cast)) if is_hidden => format!("is given {}{by}", cast.spell),
        (Change::Cured, Event::Cast(cast)) => match cast.total.map(|total| total.get()) {
            Some(total) if cast.spell == Spell::Heal => format!("regains {points} from heal{by}, which rolled {total}"),
            Some(total) if points < total => format!("regains {points} of {total} from {}{by}", cast.spell),
            _ => format!("regains {points} from {}{by}", cast.spell),
        },
        (Change::Killed, _) => format!("is killed{by}"),
        (Change::RestBroken, _) => "stops resting".into(),
        (Change::AidBegun, _) => format!("is being bound{by}"),
        (Change::AidSpoiled, _) => "has the binding spoiled".into(),
        (Change::Bound, _) => format!("is bound{by}"),
        (Change::ScarDue, _) => "is due a scar".into(),
        (Change::ScarSettled, Event::Scarred(scarred)) => {
            scarred.scar.as_ref().map_or("escapes without a scar".into(), |scar| format!("is scarred: {scar}"))
        }
        (Change::ComaEnded, _) => "wakes from the coma".into(),
        (Change::ConvalescenceEnded, _) => "finishes convalescing".into(),
        (Change::DoorOpened, _) => format!("is held at death's door{by}"),
        (Change::DoorClosed, _) => "is no longer held at death's door".into(),
        (Change::ShortRested, _) => format!("regains {points} in a short rest"),
        (Change::Slept, _) => format!("regains {points} in a night's sleep"),
        (Change::Levelled, _) if is_hidden => "gains a level".into(),
        (Change::Levelled, _) => format!("gains a level, for a maximum of {}", after.max_hp),
        (Change::Drained, _) if is_hidden || effect.is_death() => format!("is drained of a level{by}"),
        (Change::Drained, _) => format!("is drained of a level{by}, to a maximum of {}", after.max_hp),
        (Change::TempGranted, _) if is_hidden => format!("is granted temporary points{by}"),
        (Change::TempGranted, _) if points == 0 => format!("keeps {}", count(after.temp_hp, "temporary point")),
        (Change::TempGranted, Event::TempGranted(grant)) => {
            let length = grant.length.map(|length| format!(" for {length}")).unwrap_or_default();
            format!("has {}{length}{from}", count(after.temp_hp, "temporary point"))
        }
        (Change::TempExpired, _) => "loses the temporary points".into(),
        (Change::Raised, _) => format!("is raised{by}"),
        (Change::Overridden | Change::Edited, _) if is_hidden => "has its hit points changed".into(),
        (Change::Overridden, _) => format!("is set to {}", after.hp),
        (Change::Edited, _) => format!("now has a maximum of {}", after.max_hp),
        (Change::Recalled, _) => "returns".into(),
        _ => "is reassessed".into(),
    }
}

fn figure(points: i32, is_hidden: bool) -> String {
    if is_hidden { String::new() } else { format!(" {points}") }
}

fn consequence(effect: &Effect) -> Option<&'static str> {
    use Condition::*;
    Some(match (effect.before.condition, effect.after.condition) {
        (before, after) if before == after || effect.change == Change::Killed => return None,
        (_, Dead) => "dies",
        (Unconscious, Dying) => "is dying again",
        (_, Dying) => "falls, dying",
        (Dying, Unconscious) => "stops bleeding",
        (_, Unconscious) => "lies unconscious",
        (_, Coma) => "revives into a coma",
        (_, Convalescent) => "is convalescent",
        (_, Out) => "is out of play",
        (Ok, Wounded) => "is wounded",
        (_, Wounded) => "wakes, wounded",
        (Wounded, Ok) => "is no longer wounded",
        (_, Ok) => "can act again",
    })
}
