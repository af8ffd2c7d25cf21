//! Foes of earlier fights to whom nothing can happen until they are named, or next heal.
//!
//! They are on the roster like anyone else. They are only kept apart, so that the thousands whom a
//! game master never dismisses cost a replay, a snapshot and a command next to nothing.

mod page;
mod shelf;

use std::sync::Arc;

pub use page::{Page, PageKey, Sort};
use serde::{Deserialize, Serialize};
use shelf::Shelf;

use crate::rules::{Creature, CreatureId, Name, Rounds};

/// No more are put on a page at once, since to name one is to write the others again.
const FULL: usize = 512;

/// So many small pages are bound into one that each of the settled is written only twice.
const SETTLED_GATHERED: usize = 16;
/// Fewer, since the hurt have small pages for each day on which some are due.
const HURT_GATHERED: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Bygone {
    /// The dead and the whole.
    settled: Shelf,
    /// The hurt come and go, and must not make the others' pages be written again.
    hurt: Shelf,
}

/// From when a hurt foe was set aside until it next heals, both in the state's `healing_time`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lull {
    pub since: Rounds,
    pub until: Rounds,
}

impl Bygone {
    pub fn of(pages: Vec<Arc<Page>>) -> Self {
        let mut bygone = Self::default();
        for page in pages {
            if page.contents.due.is_some() { &mut bygone.hurt } else { &mut bygone.settled }.push(page);
        }
        bygone
    }

    pub fn pages(&self) -> impl Iterator<Item = &Arc<Page>> {
        self.settled.pages.iter().chain(&self.hurt.pages)
    }

    pub fn is_empty(&self) -> bool {
        self.pages().next().is_none()
    }

    pub fn len(&self) -> usize {
        self.pages().map(|page| page.contents.count).sum()
    }

    pub fn any_hurt(&self) -> bool {
        !self.hurt.pages.is_empty()
    }

    /// How many heal on other days than the first to do so. Each day then changes some of their pages.
    pub fn out_of_step(&self) -> usize {
        let first = self.hurt.pages.iter().map(|page| page.due_day()).min();
        self.hurt.pages.iter().filter(|page| Some(page.due_day()) != first).map(|page| page.contents.count).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Creature> {
        self.on_pages(|_| true)
    }

    pub fn get(&self, id: CreatureId) -> Option<&Creature> {
        self.on_pages(move |page| page.contents.ids.contains(&id)).find(|who| who.id == id)
    }

    pub fn named(&self, key: &str) -> Option<&Creature> {
        self.settled.named(key).or_else(|| self.hurt.named(key))
    }

    /// A stem may come twice.
    pub fn sorts(&self) -> impl Iterator<Item = &Sort> + Clone {
        self.settled.sorts().chain(self.hurt.sorts())
    }

    /// The highest numbered of each sort.
    pub fn last_names(&self) -> impl Iterator<Item = &Name> + Clone {
        self.sorts().map(|sort| &sort.last)
    }

    /// Everybody who shares a page with a sort that is `wanted`.
    pub fn on_pages_with(&self, wanted: impl Fn(&Sort) -> bool) -> impl Iterator<Item = &Creature> {
        self.on_pages(move |page| page.contents.sorts.iter().any(&wanted))
    }

    /// Those who may stand otherwise than in `other`.
    pub fn unlike<'a>(&'a self, other: &Self) -> impl Iterator<Item = &'a Creature> {
        self.on_pages(|page| other.pages().all(|other| other.contents.ids != page.contents.ids || **other != *page))
    }

    fn on_pages(&self, wanted: impl Fn(&Page) -> bool) -> impl Iterator<Item = &Creature> {
        self.pages().filter(move |page| wanted(page)).flat_map(|page| page.creatures()).map(AsRef::as_ref)
    }

    /// The hurt have a lull. Those due on one day share a page, so that few pages fall due at once.
    pub(in crate::rules) fn put(&mut self, creatures: impl Iterator<Item = Creature>) {
        let day = |who: &Arc<Creature>| who.lull.map(|lull| page::day_of(lull.until));
        let mut creatures: Vec<_> = creatures.map(Arc::new).collect();
        creatures.sort_by_key(day);
        for alike in creatures.chunk_by(|a, b| day(a) == day(b)).flat_map(|alike| alike.chunks(FULL)) {
            match day(&alike[0]) {
                None => self.settled.put(alike.to_vec(), SETTLED_GATHERED),
                Some(_) => self.hurt.put(alike.to_vec(), HURT_GATHERED),
            }
        }
    }

    /// `ids` are in order.
    pub(in crate::rules) fn take(&mut self, ids: &[CreatureId]) -> Vec<Creature> {
        let may_hold = |page: &Page| ids.iter().any(|id| page.contents.ids.contains(id));
        let take = |shelf: &mut Shelf| shelf.take(may_hold, |who| ids.binary_search(&who.id).is_ok());
        [&mut self.settled, &mut self.hurt].into_iter().flat_map(take).collect()
    }

    /// Those whose lull is over by `time`.
    pub(in crate::rules) fn take_due(&mut self, time: Rounds) -> Vec<Creature> {
        self.hurt.take(|page| page.contents.due <= Some(time), |who| who.lull.is_some_and(|lull| lull.until <= time))
    }
}
