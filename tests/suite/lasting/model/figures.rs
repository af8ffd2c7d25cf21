//! What the model and the ledger must agree on.

use std::collections::BTreeSet;

use hpledger::{Condition, CreatureStatus, Status};

use super::{Creature, Family, Rules, World};
use crate::lasting::deeds::NAMES;

#[derive(PartialEq)]
pub struct Figures {
    table: Table,
    creatures: Vec<Standing>,
}

#[derive(Debug, PartialEq)]
struct Table {
    clock: u64,
    order: Vec<(i32, BTreeSet<u32>)>,
    turn: BTreeSet<u32>,
}

#[derive(Debug, PartialEq)]
struct Standing {
    hp: i32,
    max: i32,
    temp: i32,
    burns: i32,
    subdual: i32,
    withered: i32,
    condition: Condition,
    death_saves: Option<(u8, u8)>,
    hit_dice_left: Option<i32>,
    lists: [BTreeSet<String>; 3],
    markers: Vec<String>,
    /// Of the markers that count the ends of rounds. The manual does not say what the others show.
    rounds_left: Vec<Option<u64>>,
}

impl World {
    pub fn disagreement(&self, status: &Status) -> Option<String> {
        let ids = |all: &[u32]| all.iter().copied().collect();
        let order = status.order.iter().map(|place| (place.figure, ids(&place.creatures))).collect();
        let (recorded, modelled) = (Table { clock: status.clock, order, turn: ids(&status.turn) }, self.figures());
        if recorded != modelled.table {
            return Some(format!("it is {recorded:?}\nand should be {:?}", modelled.table));
        }
        modelled.creatures.iter().enumerate().find_map(|(who, modelled)| {
            let recorded = Standing::recorded(&status.creatures[who], &self.creatures[who]);
            (recorded != *modelled).then(|| format!("{} is {recorded:?}\nand should be {modelled:?}", NAMES[who]))
        })
    }

    pub fn figures(&self) -> Figures {
        let ids = |all: &[usize]| all.iter().map(|who| *who as u32 + 1).collect();
        let order = self.order.places.iter().map(|(rank, place)| (rank.0.0, ids(place))).collect();
        let table = Table { clock: self.creatures[0].now, order, turn: ids(self.order.whose_turn()) };
        Figures { table, creatures: self.creatures.iter().map(|who| Standing::modelled(who, &self.rules)).collect() }
    }
}

impl Standing {
    fn recorded(who: &CreatureStatus, model: &Creature) -> Self {
        let &CreatureStatus {
            hp, max_hp: max, temp_hp: temp, burns, subdual, withered, condition, hit_dice_left, ..
        } = who;
        let death_saves = who.death_saves.as_ref().map(|saves| (saves.successes, saves.failures));
        let lists =
            [&who.resists, &who.immune, &who.vulnerable].map(|list| list.iter().map(ToString::to_string).collect());
        let markers = who.markers.iter().map(|marker| marker.name.clone()).collect();
        let plain = who.markers.iter().zip(&model.markers).filter(|(_, borne)| borne.marker.moment.is_none());
        let rounds_left = plain.map(|(marker, _)| marker.rounds).collect();
        Self {
            hp,
            max,
            temp,
            burns,
            subdual,
            withered,
            condition,
            death_saves,
            hit_dice_left,
            lists,
            markers,
            rounds_left,
        }
    }

    fn modelled(who: &Creature, rules: &Rules) -> Self {
        let &Creature { hp, max, temp, burns, subdual, withered, .. } = who;
        let (is_fifth, condition) = (rules.family == Family::Fifth, who.condition(rules));
        let death_saves = is_fifth.then(|| who.tallies());
        let hit_dice_left = is_fifth.then_some(who.level - who.rests.dice_spent);
        let lists = [0, 1, 2].map(|which| who.listed(which).map(String::from).collect());
        let markers = who.markers.iter().map(|borne| borne.marker.name.into()).collect();
        let rounds_left =
            who.markers.iter().filter(|borne| borne.marker.moment.is_none()).map(|borne| borne.left).collect();
        Self {
            hp,
            max,
            temp,
            burns,
            subdual,
            withered,
            condition,
            death_saves,
            hit_dice_left,
            lists,
            markers,
            rounds_left,
        }
    }
}
