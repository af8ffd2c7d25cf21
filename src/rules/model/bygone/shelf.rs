//! Some pages, and what sorts of creature they hold between them.

use std::{collections::BTreeMap, sync::Arc};

use super::{Page, Sort};
use crate::rules::{Creature, input::name::split_number};

/// A page with fewer on it than this may yet be bound into another.
const SMALL: usize = 256;

#[derive(Debug, Clone, Default)]
pub(super) struct Shelf {
    pub pages: Vec<Arc<Page>>,
    /// By stem.
    sorts: Arc<BTreeMap<String, Sort>>,
}

impl Shelf {
    pub fn sorts(&self) -> impl Iterator<Item = &Sort> + Clone {
        self.sorts.values()
    }

    pub fn named(&self, key: &str) -> Option<&Creature> {
        let stem = split_number(key).0;
        self.sorts.get(stem).filter(|sort| sort.may_be_numbered_as(key))?;
        let may_be_among = |sort: &Sort| sort.stem() == stem && sort.may_be_numbered_as(key);
        let pages = self.pages.iter().filter(|page| page.contents.sorts.iter().any(may_be_among));
        pages.flat_map(|page| page.creatures()).map(AsRef::as_ref).find(|who| who.name.key() == key)
    }

    pub fn push(&mut self, page: Arc<Page>) {
        let sorts = Arc::make_mut(&mut self.sorts);
        for sort in &page.contents.sorts {
            match sorts.get_mut(sort.stem()) {
                Some(known) => known.widen(sort),
                None => drop(sorts.insert(sort.stem().into(), sort.clone())),
            }
        }
        self.pages.push(page);
    }

    /// Adds a page. Once there are `many` small ones due on its day they are bound into one, which keeps them few to read.
    pub fn put(&mut self, creatures: Vec<Arc<Creature>>, many: usize) {
        let Some(page) = Page::of(creatures) else { return };
        let day = page.due_day();
        self.push(Arc::new(page));
        let is_loose = |page: &Page| page.contents.count < SMALL && page.due_day() == day;
        if self.pages.iter().filter(|page| is_loose(page)).count() >= many {
            let loose: Vec<_> = self.pages.extract_if(.., |page| is_loose(page)).collect();
            self.pages
                .extend(Page::of(loose.iter().flat_map(|page| page.creatures()).cloned().collect()).map(Arc::new));
        }
    }

    /// Only a page that `may_hold` any who are `wanted` is read.
    pub fn take(&mut self, may_hold: impl Fn(&Page) -> bool, wanted: impl Fn(&Creature) -> bool) -> Vec<Creature> {
        let holds = |page: &Page| may_hold(page) && page.creatures().iter().any(|who| wanted(who));
        let mut taken = Vec::new();
        if self.pages.iter().any(|page| holds(page)) {
            for page in std::mem::take(self).pages {
                if holds(&page) {
                    let (wanted, left): (Vec<_>, Vec<_>) =
                        page.creatures().iter().cloned().partition(|who| wanted(who));
                    // So that the creatures can be moved out, unless another state shares them.
                    drop(page);
                    taken.extend(wanted.into_iter().map(Arc::unwrap_or_clone));
                    Page::of(left).into_iter().for_each(|page| self.push(Arc::new(page)));
                } else {
                    self.push(page);
                }
            }
        }
        taken
    }
}

impl PartialEq for Shelf {
    fn eq(&self, other: &Self) -> bool {
        self.pages == other.pages
    }
}

impl Eq for Shelf {}
