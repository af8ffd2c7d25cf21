//! The pages of those who are set aside, kept few enough to read and small enough to write again.

use std::sync::Arc;

use super::Page;
use crate::rules::{Creature, CreatureId, Rounds};

/// No more are put on a page at once, since to name one is to write the others again.
const FULL: usize = 512;
/// A page with fewer on it than this may yet be bound into another.
const SMALL: usize = 256;

/// So many small pages are bound into one that each of the settled is written only twice.
const SETTLED_GATHERED: usize = 16;
/// Fewer, since the hurt have small pages for each day on which some are due.
const HURT_GATHERED: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Pages {
    /// The dead and the whole.
    settled: Vec<Arc<Page>>,
    /// The hurt come and go, and must not make the others' pages be written again.
    hurt: Vec<Arc<Page>>,
}

impl Pages {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Page>> {
        self.settled.iter().chain(&self.hurt)
    }

    pub fn contains(&self, page: &Page) -> bool {
        self.iter().any(|own| **own == *page)
    }

    pub fn creatures(&self, wanted: impl Fn(&Page) -> bool) -> impl Iterator<Item = &Creature> {
        self.iter().filter(move |page| wanted(page)).flat_map(|page| page.creatures())
    }

    pub fn any_hurt(&self) -> bool {
        !self.hurt.is_empty()
    }

    /// How many heal on other days than the first to do so. Each day then changes some of their pages.
    pub fn out_of_step(&self) -> usize {
        let first = self.hurt.iter().map(|page| due_day(page)).min();
        self.hurt.iter().filter(|page| Some(due_day(page)) != first).map(|page| page.len()).sum()
    }

    /// The hurt have a lull. Those due on one day share a page, so that few pages fall due at once.
    pub fn put(&mut self, creatures: impl Iterator<Item = Creature>) {
        let day = |who: &Arc<Creature>| who.lull.map(|lull| lull.day);
        let mut creatures: Vec<_> = creatures.map(Arc::new).collect();
        creatures.sort_by_key(day);
        for alike in creatures.chunk_by(|a, b| day(a) == day(b)).flat_map(|alike| alike.chunks(FULL)) {
            let (pages, gathered) = match day(&alike[0]) {
                None => (&mut self.settled, SETTLED_GATHERED),
                Some(_) => (&mut self.hurt, HURT_GATHERED),
            };
            pages.extend(Page::of(alike.to_vec()).map(Arc::new));
            let is_loose = |page: &Page| page.len() < SMALL && due_day(page) == day(&alike[0]);
            if pages.iter().filter(|page| is_loose(page)).count() >= gathered {
                let loose: Vec<_> = pages.extract_if(.., |page| is_loose(page)).collect();
                pages.extend(Page::of(loose.iter().flat_map(|page| page.shared()).cloned().collect()).map(Arc::new));
            }
        }
    }

    /// `ids` are in order.
    pub fn take(&mut self, ids: &[CreatureId]) -> Vec<Creature> {
        let may_hold = |page: &Page| ids.iter().any(|id| page.may_have_id(*id));
        let take = |pages| take(pages, may_hold, |who| ids.binary_search(&who.id).is_ok());
        [&mut self.settled, &mut self.hurt].into_iter().flat_map(take).collect()
    }

    /// Takes out the foes whose lull is over by `time`.
    pub fn take_due(&mut self, time: Rounds) -> Vec<Creature> {
        let may_hold = |page: &Page| page.due().is_some_and(|lull| lull.until <= time);
        take(&mut self.hurt, may_hold, |who| who.lull.is_some_and(|lull| lull.until <= time))
    }
}

impl FromIterator<Arc<Page>> for Pages {
    fn from_iter<T: IntoIterator<Item = Arc<Page>>>(pages: T) -> Self {
        let (settled, hurt) = pages.into_iter().partition(|page| page.due().is_none());
        Self { settled, hurt }
    }
}

fn due_day(page: &Page) -> Option<u64> {
    page.due().map(|lull| lull.day)
}

/// Only a page that `may_hold` any who are `wanted` is opened.
fn take(
    pages: &mut Vec<Arc<Page>>,
    may_hold: impl Fn(&Page) -> bool,
    wanted: impl Fn(&Creature) -> bool,
) -> Vec<Creature> {
    let mut taken = Vec::new();
    pages.retain_mut(|page| {
        if !may_hold(page) || !page.creatures().any(&wanted) {
            return true;
        }
        let (wanted, left): (Vec<_>, Vec<_>) = page.shared().iter().cloned().partition(|who| wanted(who));
        taken.extend(wanted);
        Page::of(left).map(|left| *page = Arc::new(left)).is_some()
    });
    // The old pages are gone by now, so a creature is copied only if another state shares it.
    taken.into_iter().map(Arc::unwrap_or_clone).collect()
}
