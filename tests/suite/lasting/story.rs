//! The model's side of a campaign. A correction rewrites its deeds, and plays them again from there.

use std::rc::Rc;

use rand::RngExt;

use super::{deeds::Deed, model::World, referee::Referee};

/// A correction names a deed by how many standing deeds follow it.
#[derive(Clone)]
pub enum Step {
    Do(Deed),
    Amend(usize, Deed),
    Insert(usize, Deed),
    Void(usize),
    Rewind(usize),
    Undo,
}

impl Step {
    pub fn correction(&self) -> Option<&'static str> {
        match self {
            Self::Do(_) => None,
            Self::Amend(..) => Some("amend"),
            Self::Insert(..) => Some("insert"),
            Self::Void(_) => Some("void"),
            Self::Rewind(_) => Some("rewind"),
            Self::Undo => Some("undo"),
        }
    }
}

#[derive(Clone)]
struct Told {
    /// Ends with its entry's number. What is inserted after `[5]` is at `[5, n]`.
    place: Vec<u32>,
    deed: Deed,
    after: Rc<World>,
}

pub struct Story {
    start: Rc<World>,
    told: Vec<Told>,
    /// What each `undo` would return to, the latest last.
    earlier: Vec<Vec<Told>>,
    head: u32,
}

impl Story {
    pub fn new(start: &World) -> Self {
        let head = 1 + start.creatures.len() as u32;
        Self { start: Rc::new(start.clone()), told: Vec::new(), earlier: Vec::new(), head }
    }

    pub fn now(&self) -> &World {
        self.before(self.told.len())
    }

    fn before(&self, index: usize) -> &Rc<World> {
        self.told[..index].last().map_or(&self.start, |told| &told.after)
    }

    pub fn improvise(&self, referee: &mut Referee) -> Step {
        let back = referee.dice.random_range(0..12);
        let index = self.told.len().saturating_sub(back);
        match referee.dice.random_range(0..40) {
            0 | 1 => Step::Void(back),
            2 | 3 => Step::Amend(back, referee.deed(self.before(index.saturating_sub(1)))),
            4 | 5 => Step::Insert(back, referee.deed(self.before(index))),
            6 => Step::Rewind(back / 2),
            7 => Step::Undo,
            _ => Step::Do(referee.deed(self.now())),
        }
    }

    /// The step as it is typed, and whether the rules allow it.
    /// `None` if it has no deed to correct, or leads to something that the manual leaves open.
    pub fn take(&mut self, step: &Step) -> Option<(String, bool)> {
        let (count, new) = (self.told.len(), self.head + 1);
        let named = |back: &usize| {
            let index = count.checked_sub(back + 1)?;
            let place = self.told[index].place.clone();
            Some((index, *place.last()?, place))
        };
        let (line, replaced, added) = match step {
            Step::Do(deed) => (deed.to_string(), count..count, Some((vec![new], deed))),
            Step::Amend(back, deed) => {
                let (index, entry, place) = named(back)?;
                (format!("amend {entry} --reason r {deed}"), index..index + 1, Some((place, deed)))
            }
            Step::Insert(back, deed) => {
                let (_, entry, mut place) = named(back)?;
                place.push(new);
                let index = self.told.partition_point(|told| told.place < place);
                (format!("insert {entry} --reason r {deed}"), index..index, Some((place, deed)))
            }
            Step::Void(back) => {
                let (index, entry, _) = named(back)?;
                (format!("void {entry} --reason r"), index..index + 1, None)
            }
            Step::Rewind(back) => {
                let (index, entry, _) = named(back).filter(|(.., place)| place.len() == 1 && *back > 0)?;
                (format!("rewind {entry} --reason r"), index + 1..count, None)
            }
            Step::Undo => {
                (self.told, self.head) = (self.earlier.pop()?, new);
                return Some(("undo".into(), true));
            }
        };
        let (mut told, mut world) = (self.told[..replaced.start].to_vec(), self.before(replaced.start).clone());
        let added = match added.map(|(place, deed)| (place, world.decide(deed))) {
            Some((_, None)) => return Some((line, false)),
            Some((place, Some(deed))) => Some((place, deed)),
            None => None,
        };
        let later = self.told[replaced.end..].iter().map(|told| (told.place.clone(), told.deed.clone()));
        for (place, deed) in added.into_iter().chain(later) {
            world.settles(&deed).then(|| Rc::make_mut(&mut world).apply(&deed))?;
            told.push(Told { place, deed, after: world.clone() });
        }
        self.earlier.push(std::mem::replace(&mut self.told, told));
        self.head = new;
        Some((line, true))
    }
}
