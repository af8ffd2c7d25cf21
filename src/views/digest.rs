//! A battle or a session in brief: who was fought, and what became of the party.

use std::collections::BTreeMap;

use super::{EffectView, EntryView, Opponent, Scene, secrecy::UNSEEN_FOES};
use crate::{
    english::list,
    rules::{Change, Condition, CreatureId},
};

#[derive(Debug, Clone, Default)]
pub struct Digest {
    foes: BTreeMap<CreatureId, Opponent>,
    fates: BTreeMap<CreatureId, Fate>,
}

/// What became of one of the party.
#[derive(Debug, Clone, Default)]
pub struct Fate {
    name: String,
    turns: Vec<(Turn, String)>,
    /// Whoever is binding its wounds, which takes effect in a later entry.
    helper: Option<String>,
}

/// A turn in somebody's fortunes, from the slightest to the gravest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    Changes,
    Saved,
    Falls,
    Raised,
    Dies,
}

impl Turn {
    /// The turn in a character's fortunes between two conditions.
    pub fn between(before: Condition, after: Condition) -> Option<Self> {
        let is_down = |condition| matches!(condition, Condition::Dying | Condition::Unconscious | Condition::Out);
        match (before, after) {
            _ if before == after => None,
            (_, Condition::Dead) => Some(Self::Dies),
            (Condition::Dead, _) => Some(Self::Raised),
            (Condition::Dying, _) => Some(Self::Saved),
            _ if is_down(after) => Some(Self::Falls),
            _ if is_down(before) => Some(Self::Saved),
            _ => None,
        }
    }
}

impl Digest {
    pub fn follow(&mut self, scene: &Scene) {
        let entry = &scene.entry;
        for foe in &scene.foes {
            match self.foes.get_mut(&foe.id) {
                Some(known) => {
                    known.name.clone_from(&foe.name);
                    // A blow struck as a foe fell does not put it back on its feet.
                    if entry.effects.iter().any(|effect| effect.creature == foe.id) {
                        known.is_down = foe.is_down;
                    }
                }
                // Time passes for the wounded of earlier fights too.
                None if entry.passes_time => {}
                None => drop(self.foes.insert(foe.id, foe.clone())),
            }
        }
        for effect in entry.effects.iter().filter(|effect| !effect.is_foe) {
            self.fates.entry(effect.creature).or_default().follow(entry, effect);
        }
    }

    /// "Goblin ×3 and Ogre".
    pub fn foes(&self) -> Option<String> {
        let bands = bands(self.opponents(), |foe| &foe.name);
        (!bands.is_empty()).then(|| list(bands.into_iter().map(|(name, _)| name), "and"))
    }

    /// The foes, and how they fared: "Goblin ×3 and Ogre, who all fall".
    pub fn foes_and_their_fate(&self) -> Option<String> {
        let fate = match (self.opponents().filter(|foe| foe.is_down).count(), self.opponents().count()) {
            (0, _) => String::new(),
            (1, 1) => ", who falls".into(),
            (2, 2) => ", who both fall".into(),
            (down, all) if down == all => ", who all fall".into(),
            (1, _) => ", of whom 1 falls".into(),
            (down, _) => format!(", of whom {down} fall"),
        };
        self.foes().map(|foes| foes + &fate)
    }

    /// Those in sight, and then the one that stands for the unseen.
    fn opponents(&self) -> impl Iterator<Item = &Opponent> {
        self.foes.range(UNSEEN_FOES.next()..).map(|(_, foe)| foe).chain(self.foes.get(&UNSEEN_FOES))
    }

    /// Those to whom something worth telling happened.
    pub fn fates(&self) -> impl Iterator<Item = &Fate> {
        self.fates.values().filter(|fate| !fate.turns.is_empty())
    }

    /// "Pell dies", "Aldric and Mira fall": only the gravest thing that befell each, and any raising.
    pub fn headlines(&self) -> impl Iterator<Item = (Turn, String)> {
        [(Turn::Dies, "dies", "die"), (Turn::Raised, "is raised", "are raised"), (Turn::Falls, "falls", "fall")]
            .into_iter()
            .filter_map(|(turn, one, many)| {
                let fits = |fate: &&Fate| match turn {
                    Turn::Raised => fate.turns.iter().any(|(other, _)| *other == turn),
                    _ => fate.gravest() == turn,
                };
                let names: Vec<_> = self.fates().filter(fits).map(|fate| &fate.name).collect();
                let verb = if names.len() == 1 { one } else { many };
                (!names.is_empty()).then(|| (turn, format!("{} {verb}", list(names, "and"))))
            })
    }
}

impl Fate {
    fn follow(&mut self, entry: &EntryView, effect: &EffectView) {
        self.name.clone_from(&effect.name);
        let cause = entry.actor.as_ref().or(entry.source.as_ref()).or(effect.marker.as_ref());
        let with = |preposition, cause: Option<&String>| {
            cause.map(|cause| format!(" {preposition} {cause}")).unwrap_or_default()
        };
        if effect.change == Change::AidBegun {
            self.helper = entry.actor.clone();
        }
        let turn = Turn::between(effect.condition_before(), effect.condition);
        let words = match turn {
            Some(Turn::Dies) if effect.change == Change::Bled => "bleeds to death".into(),
            Some(Turn::Dies) if cause.is_some() => format!("is killed{}", with("by", cause)),
            Some(Turn::Dies) => "dies".into(),
            Some(Turn::Raised) => format!("is raised from the dead{}", with("by", entry.actor.as_ref())),
            Some(Turn::Falls) => format!("falls{}", with("to", cause)),
            // Coming round after the bleeding was stopped is the same rescue.
            Some(Turn::Saved)
                if self
                    .turns
                    .iter()
                    .rfind(|(turn, _)| *turn > Turn::Changes)
                    .is_some_and(|(last, _)| *last == Turn::Saved) =>
            {
                return;
            }
            Some(Turn::Saved) if effect.condition_before() != Condition::Dying => "comes round".into(),
            Some(Turn::Saved) => {
                let helper = self.helper.take().filter(|_| effect.change == Change::Bound);
                format!("is saved{}", with("by", entry.actor.as_ref().or(helper.as_ref())))
            }
            _ if effect.change == Change::Arrived => "joins the party".into(),
            _ if effect.change == Change::Levelled => "gains a level".into(),
            _ if effect.change == Change::Drained => format!("loses a level{}", with("to", cause)),
            _ if effect.change == Change::Restored => "regains a level".into(),
            _ if effect.change == Change::ScarSettled => effect.deed.clone(),
            _ => return,
        };
        self.turns.push((turn.unwrap_or(Turn::Changes), words));
    }

    pub fn gravest(&self) -> Turn {
        self.turns.iter().map(|(turn, _)| *turn).max().unwrap_or(Turn::Changes)
    }

    /// "Aldric falls to Ogre and is saved by Mira". Of a long tale it keeps the gravest turns, and the latest.
    pub fn sentence(&self) -> String {
        const MOST: usize = 6;
        let mut kept: Vec<_> = self.turns.iter().enumerate().collect();
        kept.sort_by_key(|(index, (turn, _))| {
            std::cmp::Reverse((*turn >= Turn::Raised, *turn > Turn::Changes, *index))
        });
        kept.truncate(MOST);
        kept.sort_by_key(|(index, _)| *index);
        format!("{} {}", self.name, list(kept.into_iter().map(|(_, (_, words))| words), "and"))
    }
}

/// Gathers Goblin 1, Goblin 2 and Goblin 3 under "Goblin ×3". One on its own keeps its name.
pub fn bands<T>(creatures: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &String) -> Vec<(String, Vec<T>)> {
    let mut bands: Vec<(String, Vec<T>)> = Vec::new();
    for creature in creatures {
        let name = name(&creature);
        let stem =
            name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(&**name, |(stem, _)| stem);
        match bands.iter_mut().find(|(other, _)| other == stem) {
            Some((_, band)) => band.push(creature),
            None => bands.push((stem.to_owned(), vec![creature])),
        }
    }
    for (stem, band) in &mut bands {
        *stem = if let [only] = &band[..] { name(only).clone() } else { format!("{stem} ×{}", band.len()) };
    }
    bands
}
