//! The whole story under each other reading of the rules.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    error::Result,
    ledger::{Ledger, Shadow, Step, Variant, Viewpoint},
    rules::{Condition, Creature, CreatureId, Rules, Ruling, Seq, Setting, State},
    views::{Enacting, Side},
};

/// A reading that would have made a difference.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Finding {
    pub key: &'static str,
    pub value: String,
    pub in_force: String,
    pub creatures: Vec<Divergence>,
    #[serde(flatten)]
    pub enacting: Enacting,
}

/// Where a creature's two stories part: at the death if one is at stake, or else at the first difference.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Divergence {
    pub id: CreatureId,
    pub name: String,
    pub entry: Seq,
    pub changes_death: bool,
    pub actual: Side,
    pub otherwise: Side,
}

impl Divergence {
    pub fn sentence(&self) -> String {
        let either_way = if !self.changes_death && one_is_dead(&self.actual, &self.otherwise) {
            ", and dies either way"
        } else {
            ""
        };
        format!("{} would be {} instead of {}{either_way}", self.name, self.otherwise, self.actual)
    }
}

impl Finding {
    pub fn title(&self) -> String {
        match self.value == self.in_force {
            true => format!("{}={} from the start", self.key, self.value),
            false => format!("{}={} instead of {}", self.key, self.value, self.in_force),
        }
    }

    pub fn changes_death(&self) -> bool {
        self.creatures.iter().any(|divergence| divergence.changes_death)
    }
}

/// Each reading that the rules name, but for those that have always been in force.
pub(in crate::views) fn alternatives(rules: &Rules) -> Vec<Ruling> {
    let is_other = |ruling: &Ruling| {
        *ruling != rules.settings.get(ruling.setting()) || rules.set_in(ruling.setting()) > Seq::FIRST
    };
    Setting::of(rules.family).flat_map(Setting::named_rulings).filter(is_other).collect()
}

/// A roster so long that reading the entries twice costs less than carrying it.
const MANY: usize = 64;

/// Tries all of `rulings` in one replay, on the characters or else on `only`. `also` sees each step.
pub(in crate::views) fn try_readings(
    ledger: &Ledger,
    viewpoint: Viewpoint,
    rulings: &[Ruling],
    only: Option<CreatureId>,
    mut also: impl FnMut(&Step) -> Result<()>,
) -> Result<Vec<Finding>> {
    let is_watched = |who: &Creature| only.map_or(!who.is_monster(), |id| id == who.id);
    let mut replay = ledger.replay(Seq::ZERO, viewpoint, &Variant::default())?;
    let mut shadows: Vec<_> =
        rulings.iter().map(|ruling| Shadow::holding_to(ruling, replay.state(), viewpoint)).collect();
    let mut trials: Vec<_> = rulings.iter().map(|_| Trial::default()).collect();
    let mut last_mentions = None;
    while let Some(step) = replay.lead(&mut shadows)? {
        trials.iter_mut().zip(&shadows).for_each(|(trial, shadow)| trial.compare(&step, shadow, is_watched));
        // Otherwise each shadow would keep its own copy of every foe that nobody dismissed.
        if step.applied().is_some_and(|event| !event.sheets().is_empty()) && step.state.roster.len() > MANY {
            let mentions = match &mut last_mentions {
                Some(mentions) => &*mentions,
                None => last_mentions.insert(ledger.last_mentions(viewpoint.horizon)?),
            };
            let is_done_with = |who: &Creature| !is_watched(who) && mentions.get(&who.id) < Some(&step.position);
            shadows.iter_mut().for_each(|shadow| shadow.state.roster.forget(is_done_with));
        }
        also(&step)?;
    }
    let head = ledger.head()?;
    let findings = trials.into_iter().zip(rulings).zip(&shadows).filter_map(|((trial, ruling), shadow)| {
        trial.finish(replay.state(), shadow, ruling, Enacting::reading(ruling, Seq::FIRST, viewpoint, head))
    });
    Ok(findings.collect())
}

/// Where one shadow has parted from the story.
#[derive(Default)]
struct Trial {
    found: Vec<Divergence>,
    /// The entry in which each last died in either story.
    died_in: HashMap<CreatureId, Seq>,
}

impl Trial {
    fn compare(&mut self, step: &Step, shadow: &Shadow, is_watched: impl Fn(&Creature) -> bool) {
        let (actual, other) = (&step.outcome.effects, &shadow.outcome.effects);
        // Stories part only where their effects do.
        if actual.len() == other.len()
            && actual.iter().zip(other).all(|(a, b)| a.creature == b.creature && a.after == b.after)
        {
            return;
        }
        for effect in actual.iter().chain(other) {
            let id = effect.creature;
            let known = self.found.iter().position(|divergence| divergence.id == id);
            if known.is_some_and(|index| self.found[index].changes_death || !effect.changes_condition()) {
                continue;
            }
            let Some(who) = step.state.creature(id).filter(|who| is_watched(who)) else { continue };
            let (actual, Some(otherwise)) = (Side::new(step.state, who), Side::of(&shadow.state, id)) else {
                continue;
            };
            if effect.is_death() {
                self.died_in.insert(id, step.entry.seq);
            }
            // One who is dead in one story and dying in the other may yet die in both.
            let changes_death = one_is_dead(&actual, &otherwise)
                && [&actual, &otherwise].iter().all(|side| side.vitals.condition != Condition::Dying);
            let entry = self.died_in.get(&id).copied().filter(|_| changes_death).unwrap_or(step.entry.seq);
            let differs = actual.vitals != otherwise.vitals;
            let divergence = || Divergence { id, name: who.name.to_string(), entry, changes_death, actual, otherwise };
            match known {
                Some(index) if changes_death => self.found[index] = divergence(),
                None if differs => self.found.push(divergence()),
                _ => {}
            }
        }
    }

    fn finish(mut self, state: &State, shadow: &Shadow, ruling: &Ruling, enacting: Enacting) -> Option<Finding> {
        for divergence in self.found.iter_mut().filter(|divergence| !divergence.changes_death) {
            let sides = Side::of(state, divergence.id).zip(Side::of(&shadow.state, divergence.id));
            if let Some((actual, otherwise)) = sides.filter(|(actual, otherwise)| one_is_dead(actual, otherwise)) {
                divergence.entry = self.died_in.get(&divergence.id).copied().unwrap_or(divergence.entry);
                (divergence.changes_death, divergence.actual, divergence.otherwise) = (true, actual, otherwise);
            }
        }
        self.found.sort_by_key(|divergence| !divergence.changes_death);
        let setting = ruling.setting();
        let in_force = state.rules.settings.get(setting).value();
        (!self.found.is_empty()).then(|| Finding {
            key: setting.key(),
            value: ruling.value(),
            in_force,
            creatures: self.found,
            enacting,
        })
    }
}

fn one_is_dead(a: &Side, b: &Side) -> bool {
    (a.vitals.condition == Condition::Dead) != (b.vitals.condition == Condition::Dead)
}
