//! Foes of earlier fights to whom nothing can happen until they are named.
//!
//! They are on the roster like anyone else. They are only kept apart, so that the thousands whom a
//! game master never dismisses cost a replay, a snapshot and a command next to nothing.

mod page;

use std::{collections::BTreeMap, sync::Arc};

pub use page::{Page, PageKey, Sort};

use crate::rules::{Creature, CreatureId, Name, input::name::split_number};

/// So many small pages are bound into one, which keeps them few to read and each written only twice.
const GATHERED: usize = 16;
const SMALL: usize = 256;

#[derive(Debug, Clone, Default)]
pub struct Bygone {
    pages: Vec<Arc<Page>>,
    /// The pages' sorts together, by stem.
    sorts: Arc<BTreeMap<String, Sort>>,
}

impl Bygone {
    pub fn of(pages: Vec<Arc<Page>>) -> Self {
        let mut bygone = Self::default();
        pages.into_iter().for_each(|page| bygone.push(page));
        bygone
    }

    pub fn pages(&self) -> &[Arc<Page>] {
        &self.pages
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn len(&self) -> usize {
        self.pages.iter().map(|page| page.contents.count).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Creature> {
        self.on_pages(|_| true)
    }

    pub fn get(&self, id: CreatureId) -> Option<&Creature> {
        self.on_pages(move |page| page.contents.ids.contains(&id)).find(|who| who.id == id)
    }

    pub fn named(&self, key: &str) -> Option<&Creature> {
        let stem = split_number(key).0;
        self.sorts.get(stem).filter(|sort| sort.may_be_numbered_as(key))?;
        self.on_pages_with(|sort| sort.stem() == stem && sort.may_be_numbered_as(key)).find(|who| who.name.key() == key)
    }

    pub fn sorts(&self) -> impl Iterator<Item = &Sort> + Clone {
        self.sorts.values()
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
        self.on_pages(|page| {
            other.pages.iter().all(|other| other.contents.ids != page.contents.ids || **other != *page)
        })
    }

    fn on_pages(&self, wanted: impl Fn(&Page) -> bool) -> impl Iterator<Item = &Creature> {
        self.pages.iter().filter(move |page| wanted(page)).flat_map(|page| page.creatures()).map(AsRef::as_ref)
    }

    pub(in crate::rules) fn put(&mut self, creatures: impl Iterator<Item = Creature>) {
        Page::of(creatures.map(Arc::new).collect()).into_iter().for_each(|page| self.push(Arc::new(page)));
        let small = self.pages.iter().rev().take_while(|page| page.contents.count < SMALL).count();
        if small >= GATHERED {
            let pages = self.pages.split_off(self.pages.len() - small);
            self.pages
                .extend(Page::of(pages.iter().flat_map(|page| page.creatures()).cloned().collect()).map(Arc::new));
        }
    }

    /// `ids` are in order.
    pub(in crate::rules) fn take(&mut self, ids: &[CreatureId]) -> Vec<Creature> {
        let is_wanted = |who: &Arc<Creature>| ids.binary_search(&who.id).is_ok();
        let mut taken = Vec::new();
        for page in std::mem::take(self).pages {
            if ids.iter().any(|id| page.contents.ids.contains(id)) && page.creatures().iter().any(is_wanted) {
                let (wanted, left): (Vec<_>, Vec<_>) = page.creatures().iter().cloned().partition(is_wanted);
                taken.extend(wanted.into_iter().map(Arc::unwrap_or_clone));
                Page::of(left).into_iter().for_each(|page| self.push(Arc::new(page)));
            } else {
                self.push(page);
            }
        }
        taken
    }

    fn push(&mut self, page: Arc<Page>) {
        let sorts = Arc::make_mut(&mut self.sorts);
        for sort in &page.contents.sorts {
            match sorts.get_mut(sort.stem()) {
                Some(known) => known.widen(sort),
                None => drop(sorts.insert(sort.stem().into(), sort.clone())),
            }
        }
        self.pages.push(page);
    }
}

impl PartialEq for Bygone {
    fn eq(&self, other: &Self) -> bool {
        self.pages == other.pages
    }
}

impl Eq for Bygone {}
