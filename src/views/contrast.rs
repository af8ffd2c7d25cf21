//! How two stories differ along the way, whether or not they end alike.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Side, difference::in_words};
use crate::{
    english::list,
    ledger::{Pair, Step},
    rules::{Change, Conflict, Creature, CreatureId, Effect, Seq, State},
};

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Contrast {
    /// Who stood differently on the way, the party first.
    pub meanwhile: Vec<Stretch>,
    /// The falls, scars and deaths that appear, go, or come at another entry.
    pub fates: Vec<Fate>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Stretch {
    pub id: CreatureId,
    pub name: String,
    /// The first entry at which it stands differently.
    pub from: Seq,
    /// The entry from which it stands alike again, or is gone from both. Absent if there is none.
    pub until: Option<Seq>,
    /// How it stood at `from` in each story. Absent where it was not on the roster.
    pub before: Option<Side>,
    pub after: Option<Side>,
    #[serde(skip)]
    pub(super) is_foe: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Fate {
    pub id: CreatureId,
    pub name: String,
    pub fate: Turn,
    /// The entry in which it happens in each story, if it does.
    pub before: Option<Seq>,
    pub after: Option<Seq>,
    #[serde(skip)]
    pub(super) is_foe: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Fall,
    Scar,
    Death,
}

impl Turn {
    fn of(effect: &Effect) -> Option<Self> {
        let falls = effect.before.condition.can_act() && !effect.after.condition.can_act();
        match effect.change {
            _ if effect.is_death() => Some(Self::Death),
            Change::ScarDue => Some(Self::Scar),
            _ => falls.then_some(Self::Fall),
        }
    }
}

impl Stretch {
    /// "Aldric stood differently from #5 until #9, at first 8/20 ok instead of 3/20 ok."
    pub fn sentence(&self, verb: &str) -> String {
        let when = match self.until {
            Some(until) if until == self.from => format!("just before {until}"),
            Some(until) => format!("from {} until {until}", self.from),
            None => format!("from {} on", self.from),
        };
        let (name, [before, after]) = (&self.name, in_words(self.before.as_ref(), self.after.as_ref()));
        match (&self.before, &self.after) {
            (None, _) => format!("{name} {verb} on the roster {when}."),
            (_, None) => format!("{name} {verb} off the roster {when}."),
            _ => format!("{name} {verb} differently {when}, at first {after} instead of {before}."),
        }
    }
}

impl Fate {
    /// "Pell no longer falls (#55) or dies (#67)", of one creature's fates.
    pub fn sentence(own: &[&Self]) -> String {
        let (mut gone, mut new, mut shifted) = (Vec::new(), Vec::new(), Vec::new());
        for Self { fate, before, after, .. } in own {
            let verb = match fate {
                Turn::Fall => "falls",
                Turn::Scar => "earns a scar",
                Turn::Death => "dies",
            };
            match (before, after) {
                (Some(before), Some(after)) => shifted.push(format!("{verb} in {after} instead of {before}")),
                (Some(before), None) => gone.push(format!("{verb} ({before})")),
                (None, after) => new.extend(after.map(|after| format!("{verb} ({after})"))),
            }
        }
        let clauses = [("no longer ", list(gone, "or")), ("now ", list(new, "and")), ("", list(shifted, "and"))];
        let clauses =
            clauses.iter().filter(|(_, deeds)| !deeds.is_empty()).map(|(lead, deeds)| format!("{lead}{deeds}"));
        format!("{} {}.", own[0].name, clauses.collect::<Vec<_>>().join("; "))
    }
}

/// Follows two stories to make a [`Contrast`] of them.
#[derive(Default)]
pub(super) struct Contrasting {
    stretches: BTreeMap<CreatureId, Stretch>,
    /// Those who stand differently just now.
    apart: HashSet<CreatureId>,
    turns: BTreeMap<(CreatureId, Turn), Turns>,
}

/// The entries in which one thing befell one creature, in each story.
struct Turns {
    name: String,
    is_foe: bool,
    entries: [Vec<Seq>; 2],
}

impl Contrasting {
    pub fn watch(&mut self, pair: &Pair) {
        let steps = [pair.was, pair.would];
        let is_same = pair.was.zip(pair.would).is_some_and(|(was, would)| {
            let (a, b) = (was.applied(), would.applied());
            was.outcome.effects == would.outcome.effects
                && (a.map(std::ptr::from_ref) == b.map(std::ptr::from_ref) || a == b)
        });
        if is_same && self.apart.is_empty() {
            return;
        }
        for (story, step) in steps.iter().enumerate().filter_map(|(story, step)| Some((story, step.as_ref()?))) {
            let affected = step.outcome.effects.iter().map(|effect| effect.creature);
            let mut last = None;
            for id in affected.chain(step.applied().into_iter().flat_map(|event| event.targets().iter().copied())) {
                if last.replace(id) != Some(id) && (!is_same || (story == 0 && self.apart.contains(&id))) {
                    self.compare(id, pair);
                }
            }
            if !is_same {
                self.note_turns(story, step);
            }
        }
    }

    fn compare(&mut self, id: CreatureId, pair: &Pair) {
        let (creatures, position) = (pair.states.map(|state| state.creature(id)), pair.step.position);
        let side = |state: &State, who: Option<&Creature>| who.map(|who| Side::new(state, who));
        let (before, after) = (side(pair.states[0], creatures[0]), side(pair.states[1], creatures[1]));
        match (creatures[1].or(creatures[0]).filter(|_| before != after), self.apart.contains(&id)) {
            (Some(who), false) => {
                self.apart.insert(id);
                let (name, is_foe) = (who.name.to_string(), who.is_foe());
                let first = Stretch { id, name, from: position, until: None, before, after, is_foe };
                self.stretches.entry(id).or_insert(first).until = None;
            }
            (None, true) => {
                self.apart.remove(&id);
                self.stretches.entry(id).and_modify(|stretch| stretch.until = Some(position));
            }
            (Some(_), true) | (None, false) => {}
        }
    }

    fn note_turns(&mut self, story: usize, step: &Step) {
        for (effect, turn) in step.outcome.effects.iter().filter_map(|effect| Some((effect, Turn::of(effect)?))) {
            // Nobody settles a foe's scar.
            let Some(who) = step.state.anyone(effect.creature).filter(|who| turn != Turn::Scar || !who.is_foe()) else {
                continue;
            };
            let unknown = || Turns { name: who.name.to_string(), is_foe: who.is_foe(), entries: Default::default() };
            self.turns.entry((who.id, turn)).or_insert_with(unknown).entries[story].push(step.entry.seq);
        }
    }

    pub fn finish(self) -> Contrast {
        let mut meanwhile: Vec<_> = self.stretches.into_values().collect();
        let mut fates = Vec::new();
        for ((id, fate), Turns { name, is_foe, entries }) in self.turns {
            let shared: HashSet<_> = &entries[0].iter().collect::<HashSet<_>>() & &entries[1].iter().collect();
            let [mut gone, mut new] =
                entries.each_ref().map(|own| own.iter().filter(|seq| !shared.contains(seq)).copied());
            let pairs = std::iter::from_fn(|| Some((gone.next(), new.next())).filter(|pair| *pair != (None, None)));
            fates.extend(pairs.map(|(before, after)| Fate { id, name: name.clone(), fate, before, after, is_foe }));
        }
        meanwhile.sort_by_key(|stretch| stretch.is_foe);
        fates.sort_by_key(|fate| fate.is_foe);
        Contrast { meanwhile, fates }
    }
}

/// The conflicts that only the variant has.
pub(super) fn new_conflicts<'a>(pair: &Pair<'a>) -> impl Iterator<Item = &'a Conflict> {
    let [was, would] = [pair.was, pair.would].map(|step| step.map_or(&[][..], |step| &step.outcome.conflicts));
    would.iter().filter(|new| !was.iter().any(|old| old.is_like(new)))
}
