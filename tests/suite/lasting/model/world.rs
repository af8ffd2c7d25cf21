//! The whole table: which deeds it allows, and what they do to it.

use std::collections::BTreeSet;

use super::{Act, Creature, Pace, Rules, order::Order};
use crate::lasting::deeds::Deed;

#[derive(Clone)]
pub struct World {
    pub rules: Rules,
    pub creatures: [Creature; 3],
    pub is_in_battle: bool,
    pub(super) order: Order,
    seen: BTreeSet<&'static str>,
}

impl World {
    pub fn new(rules: Rules, creatures: [Creature; 3]) -> Self {
        Self { rules, creatures, is_in_battle: false, order: Order::default(), seen: BTreeSet::new() }
    }

    pub fn situations(&self) -> impl Iterator<Item = &'static str> {
        self.creatures.iter().flat_map(|who| &who.seen).chain(&self.seen).copied()
    }

    pub(super) fn note(&mut self, situation: &'static str, holds: bool) -> bool {
        self.seen.extend(holds.then_some(situation));
        holds
    }

    fn party(&self) -> impl Iterator<Item = &Creature> {
        self.creatures.iter().filter(|who| who.is_of_the_party())
    }

    /// The deed as its entry stores it, unless it is refused.
    pub fn decide(&self, deed: &Deed) -> Option<Deed> {
        let is_allowed = match deed {
            Deed::Turn(_) => return self.next_turn().map(Deed::Turn),
            // Its length is left open, and `settles` turns it away.
            Deed::LongRest(_)
                if self
                    .party()
                    .any(|who| who.markers.iter().any(|borne| borne.marker.dose.is_some() || borne.marker.fatal)) =>
            {
                return Some(Deed::LongRest(0));
            }
            Deed::LongRest(_) => {
                return self.party().filter_map(|who| who.wait_for_long_rest(&self.rules)).max().map(Deed::LongRest);
            }
            Deed::Initiative(places) if places.first().is_some_and(|(all, _)| all.len() == self.creatures.len()) => {
                // Everybody is typed as a pattern, which passes over the dead.
                let mut places = places.clone();
                places[0].0.retain(|who| !self.creatures[*who].is_dead());
                return (!places[0].0.is_empty()).then_some(Deed::Initiative(places));
            }
            Deed::Battle { starts } => *starts != self.is_in_battle,
            Deed::To(who, act) => {
                let who = &self.creatures[*who];
                who.qualifies(act, &self.rules) && (!matches!(act, Act::Stir) || who.can_act(&self.rules))
            }
            _ => true,
        };
        is_allowed.then(|| deed.clone())
    }

    /// Whether the manual says what a decided deed does here. The model makes no guess where it does not.
    pub fn settles(&self, deed: &Deed) -> bool {
        match deed {
            Deed::Turn(reached) => self.order.find(reached).is_some(),
            Deed::LongRest(rounds) => *rounds > 0,
            Deed::Battle { starts } => *starts != self.is_in_battle,
            Deed::Initiative(places) => !places.is_empty() || self.has_order(),
            Deed::To(who, Act::Set(hp)) => (*hp).max(1) <= self.creatures[*who].max,
            Deed::To(who, Act::Adjust(by)) => self.creatures[*who].max + by.min(&0) > 0,
            _ => true,
        }
    }

    /// After a correction the deed may be one that is no longer allowed.
    pub fn apply(&mut self, deed: &Deed) {
        let is_span = matches!(deed, Deed::Pass(_) | Deed::Rest(_));
        self.note("a span plays out a turn under way", is_span && self.order.under_way.is_some());
        match deed {
            Deed::Pass(rounds) => self.spend(*rounds, Pace::Active),
            Deed::Rest(rounds) => self.spend(*rounds, Pace::Resting),
            Deed::ShortRest => self.spend(self.rules.short_rest(), Pace::NamedRest),
            Deed::LongRest(rounds) => {
                self.spend(*rounds, Pace::NamedRest);
                for who in self.creatures.iter_mut().filter(|who| who.hp > 0 && !who.is_dead()) {
                    who.complete_long_rest("a named long rest", &self.rules);
                }
            }
            Deed::Initiative(places) if places.is_empty() => self.clear_order(),
            Deed::Initiative(places) => places.iter().for_each(|(all, figure)| self.give_place(all, *figure)),
            Deed::Turn(reached) => self.turn(reached),
            Deed::Battle { starts } => {
                self.is_in_battle = *starts;
                if self.note("a battle's end clears the order", !starts && self.has_order()) {
                    self.clear_order();
                }
            }
            Deed::To(who, act) if self.creatures[*who].qualifies(act, &self.rules) => {
                let who = &mut self.creatures[*who];
                who.undergo(act, &self.rules);
                if let Act::Mark(marker) = act
                    && let Some((_, whose)) = marker.moment
                {
                    who.markers.last_mut().unwrap().sits_out = self.order.whose_turn().contains(&whose);
                }
            }
            Deed::To(..) => {}
        }
    }

    pub(super) fn spend(&mut self, rounds: u64, pace: Pace) {
        let placed = self.order.placed();
        let mut markers = self.creatures.iter().flat_map(|who| &who.markers);
        let turns_matter = self.has_order() && markers.any(|borne| borne.marker.moment.is_some());
        for round in 0..rounds {
            if round == 0 || turns_matter {
                self.play_turns(None);
            }
            for who in &mut self.creatures {
                who.end_round(pace, placed, &self.rules);
            }
        }
    }
}
