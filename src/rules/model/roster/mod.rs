//! Everybody who has been added and not dismissed.
//!
//! Game masters seldom dismiss anyone, so a roster can hold thousands of foes from earlier fights. It
//! *sets aside* those to whom nothing can happen, in pages that snapshots share and that a command
//! seldom opens. The rest are *active*. That is a cache: nothing outside this folder can tell the two apart.

mod groups;
mod page;
mod pages;
mod set_aside;

use std::{collections::HashSet, sync::Arc};

pub use groups::{FOES, Group, Membership, PARTY};
use memchr::memmem::Finder;
pub use page::{Page, PageKey, Sort};
use serde::{Deserialize, Serialize};
pub use set_aside::{Lull, SetAside};

use self::pages::Pages;
use super::filter::Token;
use crate::rules::{
    Creature, CreatureId, Name, Presence, Rounds,
    input::name::{split_number, unaccented},
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// Everybody who is not set aside, in the order of their arrival.
    active: Vec<Creature>,
    /// A snapshot names these pages, and stores them apart.
    #[serde(skip)]
    aside: Pages,
    #[serde(skip)]
    policy: SetAside,
    /// The streak of somebody who is never named, and rests when everybody does.
    common_streak: Rounds,
    /// How much time has counted toward such a one's natural healing, since a hurt foe was first set aside.
    healing_time: Rounds,
    /// How many have been added or recalled.
    arrivals: u32,
    highest_id: Option<CreatureId>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.active.len() + self.aside.iter().map(|page| page.len()).sum::<usize>()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, id: CreatureId) -> Option<&Creature> {
        match self.place_of(id) {
            Some(place) => Some(&self.active[place]),
            None => self.aside.creatures(|page| page.may_have_id(id)).find(|who| who.id == id),
        }
    }

    /// The whole roster, in its order. This opens every page, so prefer a narrower question.
    pub fn everyone(&self) -> Vec<&Creature> {
        in_order(self.search(|_| true))
    }

    /// Those of `ids` who are on the roster, once each and in its order.
    pub fn those(&self, ids: impl IntoIterator<Item = CreatureId>) -> Vec<&Creature> {
        in_order(HashSet::<_>::from_iter(ids).into_iter().filter_map(|id| self.get(id)))
    }

    /// The characters and their allies.
    pub fn party(&self) -> impl Iterator<Item = &Creature> {
        self.active.iter().filter(|who| !who.is_foe())
    }

    pub fn in_play(&self) -> impl Iterator<Item = &Creature> {
        self.active.iter().filter(|who| who.is_in_play())
    }

    /// Those in play, the foes of the battle that has just ended, and anybody who is still dying.
    pub fn recent(&self) -> impl Iterator<Item = &Creature> {
        self.active.iter().filter(|who| !who.is_foe() || who.presence != Presence::Past || who.is_dying())
    }

    pub fn named(&self, key: &str) -> Option<&Creature> {
        self.spelt_like(key).find(|who| who.name.key() == key)
    }

    /// Somebody other than `but` whose name looks like `name` on a screen.
    pub fn lookalike(&self, name: &Name, but: Option<CreatureId>) -> Option<&Creature> {
        let look = name.look();
        self.spelt_like(name.key()).find(|who| Some(who.id) != but && who.name.look() == look)
    }

    /// Includes everybody whose key differs from `key` in no more than accents and invisible marks.
    fn spelt_like(&self, key: &str) -> impl Iterator<Item = &Creature> {
        let token = Token::of(&unaccented(key));
        self.search(move |page| page.may_have(token))
    }

    /// The highest number that follows the name `sort` in anybody's name, or 0.
    pub fn highest_number(&self, sort: &Name) -> u32 {
        let highest_of =
            |creatures: &mut dyn Iterator<Item = &Creature>| sort.highest_number(creatures.map(|who| &who.name));
        let spelling = unaccented(sort.key());
        let stem = split_number(&spelling).0;
        let line = Sort::line_starting(&format!("{stem} "));
        let finder = Finder::new(&line);
        let bound = |page: &Page| page.sorts(&finder).map(|sort| *sort.numbers.end()).max();
        let mut bounded: Vec<_> = self.aside.iter().filter_map(|page| Some((bound(page)?, page))).collect();
        bounded.sort_by_key(|(bound, _)| std::cmp::Reverse(*bound));
        bounded.into_iter().fold(highest_of(&mut self.active.iter()), |highest, (bound, page)| {
            if bound > highest.into() { highest.max(highest_of(&mut page.creatures())) } else { highest }
        })
    }

    /// Includes, in no order, everybody of a sort that is `wanted` and whose line in a page's index has `part`.
    pub(in crate::rules) fn of_sorts(
        &self,
        part: &str,
        wanted: impl Fn(&Sort) -> bool,
    ) -> impl Iterator<Item = &Creature> {
        let finder = Finder::new(part);
        self.search(move |page| page.sorts(&finder).any(|sort| wanted(&sort)))
    }

    /// The active, and then everybody on each page that is `wanted`. A page is opened only when it is reached.
    fn search(&self, wanted: impl Fn(&Page) -> bool) -> impl Iterator<Item = &Creature> {
        self.active.iter().chain(self.aside.creatures(wanted))
    }

    /// Includes everybody on either roster who stands otherwise on the other, as this one has them if it does.
    pub fn unlike<'a>(&'a self, other: &'a Self) -> Vec<&'a Creature> {
        let candidates = |one: &'a Self, other: &'a Self| in_order(one.search(|page| !other.aside.contains(page)));
        let mut unlike = candidates(self, other);
        let ids: HashSet<_> = unlike.iter().map(|who| who.id).collect();
        unlike.extend(candidates(other, self).into_iter().filter(|who| !ids.contains(&who.id)));
        unlike
    }

    /// Never false for one who has been dismissed by now.
    pub fn may_have_dismissed(&self, id: CreatureId) -> bool {
        Some(id) <= self.highest_id && self.get(id).is_none()
    }

    /// Drops foes of earlier fights. One that no entry will name again has no bearing on how the others stand.
    pub fn forget(&mut self, is_done_with: impl Fn(&Creature) -> bool) {
        self.active.retain(|who| who.is_in_play() || !is_done_with(who));
    }

    #[inline]
    fn place_of(&self, id: CreatureId) -> Option<usize> {
        // The party mostly heads the roster and the latest foes end it, each with ids that run on.
        let (first, last) = (self.active.first()?.id.0, self.active.last()?.id.0);
        let guesses = [id.0.wrapping_sub(first), id.0.wrapping_sub(last).wrapping_add(self.active.len() as u32 - 1)];
        let is_at = |place: &usize| self.active.get(*place).is_some_and(|who| who.id == id);
        guesses.into_iter().map(|guess| guess as usize).find(is_at).or_else(|| self.look_for(id))
    }

    fn look_for(&self, id: CreatureId) -> Option<usize> {
        // Only a recall or a correction puts ids out of order.
        let guess = (self.active.len() > 64).then(|| self.active.binary_search_by_key(&id, |who| who.id).ok());
        guess.flatten().or_else(|| self.active.iter().position(|who| who.id == id))
    }
}

/// What the reducer needs, once it has taken up everybody that the event in hand can touch.
impl Roster {
    #[inline]
    pub(in crate::rules) fn get_mut(&mut self, id: CreatureId) -> Option<&mut Creature> {
        self.place_of(id).map(|place| &mut self.active[place])
    }

    /// Everybody to whom something can happen without their being named.
    pub(in crate::rules) fn active_mut(&mut self) -> impl Iterator<Item = &mut Creature> {
        self.active.iter_mut()
    }

    pub(in crate::rules) fn enrol(&mut self, who: Creature) {
        (self.arrivals, self.highest_id) = (self.arrivals + 1, self.highest_id.max(Some(who.id)));
        self.active.push(Creature { arrival: self.arrivals, ..who });
    }

    pub(in crate::rules) fn remove(&mut self, leaves: impl Fn(CreatureId) -> bool) -> impl Iterator<Item = Creature> {
        self.active.extract_if(.., move |who| leaves(who.id)).map(|who| Creature { groups: Vec::new(), ..who })
    }
}

/// What snapshots need, since they store the pages apart.
impl Roster {
    pub fn pages(&self) -> impl Iterator<Item = &Arc<Page>> {
        self.aside.iter()
    }

    pub fn restore_pages(&mut self, pages: Vec<Arc<Page>>) {
        self.aside = pages.into_iter().collect();
    }

    /// About how many creatures' worth of bytes one more snapshot would add to the file.
    pub fn weight(&self) -> usize {
        self.active.len() + self.aside.out_of_step() / 2
    }
}

impl FromIterator<Creature> for Roster {
    fn from_iter<T: IntoIterator<Item = Creature>>(creatures: T) -> Self {
        let mut roster = Self::default();
        creatures.into_iter().for_each(|who| roster.enrol(who));
        roster
    }
}

/// The `creatures`, in the order of the roster.
pub(in crate::rules) fn in_order<'a>(creatures: impl Iterator<Item = &'a Creature>) -> Vec<&'a Creature> {
    let mut creatures = Vec::from_iter(creatures);
    creatures.sort_by_key(|who| who.arrival);
    creatures
}
