//! The order of a fight, and the markers that count turns.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{Borne, Moment, Pace, World};

/// The highest figure sorts first, and of equals the one given earlier.
type Rank = (Reverse<i32>, u32);

#[derive(Clone, Default)]
pub struct Order {
    pub places: BTreeMap<Rank, Vec<usize>>,
    pub under_way: Option<Rank>,
    given: u32,
}

/// What a turn's entry stores.
#[derive(Clone, Default)]
pub struct Reached {
    figure: i32,
    creatures: Vec<usize>,
    ends_round: bool,
}

/// Something that a marker may count.
#[derive(Clone, Copy)]
pub enum Beat<'a> {
    Turn(Moment, &'a [usize]),
    RoundEnds { placed: [bool; 3] },
}

impl Borne {
    pub(super) fn counts(&self, beat: Beat, round: u64, seen: &mut BTreeSet<&'static str>) -> bool {
        let Some((moment, whose)) = self.marker.moment else { return matches!(beat, Beat::RoundEnds { .. }) };
        let (counts, situation) = match beat {
            Beat::Turn(now, place) if now != moment || !place.contains(&whose) => return false,
            Beat::RoundEnds { placed } if placed[whose] => return false,
            _ if self.counted_in == round => (false, "a marker has counted this round"),
            Beat::Turn(..) if self.sits_out => (false, "a marker sits out a turn"),
            Beat::Turn(..) => (true, "a marker counts a turn"),
            Beat::RoundEnds { .. } => (true, "a marker without a place counts rounds"),
        };
        // Once for each marker is enough, and it may count a great many rounds.
        if !counts || self.counted_in == 0 {
            seen.insert(situation);
        }
        counts
    }
}

impl Order {
    pub fn whose_turn(&self) -> &[usize] {
        self.under_way.and_then(|rank| self.places.get(&rank)).map_or(&[], Vec::as_slice)
    }

    pub fn placed(&self) -> [bool; 3] {
        [0, 1, 2].map(|who| self.places.values().any(|place| place.contains(&who)))
    }

    /// `None` if a correction has taken that place away, or left it behind the turn under way.
    pub fn find(&self, reached: &Reached) -> Option<Rank> {
        let (rank, _) =
            self.places.iter().find(|(rank, all)| rank.0.0 == reached.figure && **all == reached.creatures)?;
        (reached.ends_round || Some(*rank) > self.under_way).then_some(*rank)
    }
}

impl World {
    pub fn has_order(&self) -> bool {
        !self.order.places.is_empty()
    }

    pub(super) fn clear_order(&mut self) {
        self.order = Order::default();
        self.leave_turn();
    }

    pub(super) fn give_place(&mut self, creatures: &[usize], figure: i32) {
        let placed = self.order.placed();
        self.note("a creature leaves its place", creatures.iter().any(|who| placed[*who]));
        self.order.places.retain(|_, place| {
            place.retain(|who| !creatures.contains(who));
            !place.is_empty()
        });
        self.note("places tie", self.order.places.keys().any(|rank| rank.0.0 == figure));
        self.order.given += 1;
        self.order.places.insert((Reverse(figure), self.order.given), creatures.to_vec());
    }

    fn is_active(&self, who: usize) -> bool {
        let who = &self.creatures[who];
        !who.is_dead() && (who.is_of_the_party() || who.hp > 0)
    }

    fn takes_its_turn(&self, place: &[usize]) -> bool {
        let counts_it = |borne: &Borne| borne.marker.moment.is_some_and(|(_, whose)| place.contains(&whose));
        place.iter().any(|who| self.is_active(*who) || self.creatures[*who].markers.iter().any(counts_it))
    }

    /// Each place is judged as it is reached, after all that the turns before it and the round's end have done.
    pub(super) fn next_turn(&self) -> Option<Reached> {
        let mut world = self.clone();
        for ends_round in [false, true] {
            if ends_round {
                world.spend(1, Pace::Active);
            }
            let from = world.order.under_way;
            let mut later = self.order.places.iter().filter(|(rank, _)| Some(**rank) > from);
            let reached = later.find(|(rank, place)| {
                world.play_turns(Some(**rank));
                let takes_it = world.takes_its_turn(place);
                world.start_turn(**rank);
                takes_it
            });
            if let Some((rank, creatures)) = reached {
                return Some(Reached { figure: rank.0.0, creatures: creatures.clone(), ends_round });
            }
        }
        None
    }

    pub(super) fn turn(&mut self, reached: &Reached) {
        let rank = self.order.find(reached).unwrap();
        if self.note("a turn ends the round", reached.ends_round) {
            self.spend(1, Pace::Active);
        }
        let passed = self.play_turns(Some(rank));
        self.note("a place is passed over", passed > 0);
        self.note("only a marker keeps a place", !reached.creatures.iter().any(|who| self.is_active(*who)));
        self.start_turn(rank);
    }

    fn start_turn(&mut self, rank: Rank) {
        self.order.under_way = Some(rank);
        self.beat(Moment::Start, &self.order.places[&rank].clone());
    }

    /// Ends the turn under way, and plays those up to `stop` or to the round's end. Says how many it played.
    pub(super) fn play_turns(&mut self, stop: Option<Rank>) -> usize {
        let order = std::mem::take(&mut self.order);
        if order.under_way.is_some() {
            self.beat(Moment::End, order.whose_turn());
            self.leave_turn();
        }
        let mut played = 0;
        for (rank, place) in &order.places {
            if Some(*rank) > order.under_way && stop.is_none_or(|stop| *rank < stop) {
                self.beat(Moment::Start, place);
                self.beat(Moment::End, place);
                played += 1;
            }
        }
        self.order = Order { under_way: None, ..order };
        played
    }

    fn leave_turn(&mut self) {
        self.creatures.iter_mut().flat_map(|who| &mut who.markers).for_each(|borne| borne.sits_out = false);
    }

    fn beat(&mut self, moment: Moment, place: &[usize]) {
        for who in &mut self.creatures {
            who.count_markers(Beat::Turn(moment, place), who.now + 1, &self.rules);
        }
    }
}
