//! Battles, and which foes belong to the present one.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::rules::{
    Creature, CreatureId, Kind, Marker, Order, Rounds, Seq, State,
    event::{Added, BattleEnded},
    limits::Text,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    pub entry: Seq,
    pub began: Rounds,
    pub title: Option<Text>,
}

/// Where a monster stands to the present fight. It has no bearing on hit points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// At hand, outside any marked battle.
    Waiting,
    Fighting,
    /// A prisoner: in sight, and in no fight until it joins one.
    Kept,
    /// Left behind by the battle that has just ended.
    JustPast,
    /// Left behind by an earlier fight.
    Past,
}

pub(in crate::rules) fn start(state: &mut State, entry: Seq, title: Option<Text>) {
    leave_the_fallen(state);
    state.retired_names.clear();
    for who in state.roster.active_mut() {
        recede(who);
        who.family().battle_starts(who);
    }
    state.battle = Some(Battle { entry, began: state.clock, title });
}

pub(super) fn end(state: &mut State, end: &BattleEnded) {
    let side = fighting_side(state);
    for who in state.roster.active_mut().filter(|who| who.is_foe()) {
        if end.kept.contains(&who.id) {
            who.presence = Presence::Kept;
        } else if who.presence == side {
            who.presence = Presence::JustPast;
        } else if end.sat_out.contains(&who.id) {
            who.presence = Presence::Past;
        }
    }
    (state.battle, state.order) = (None, Order::default());
}

pub(super) fn change_sides(state: &mut State, id: CreatureId, ally: bool) {
    let presence = present(state);
    if let Some(who) = state.roster.get_mut(id).filter(|who| who.is_monster()) {
        (who.ally, who.presence) = (ally, presence);
    }
}

fn recede(who: &mut Creature) {
    if who.presence == Presence::JustPast {
        who.presence = Presence::Past;
    }
}

/// The monsters of the battle in progress.
pub(in crate::rules) fn monsters(state: &State) -> impl Iterator<Item = &Creature> {
    let side = fighting_side(state);
    state.roster.in_play().filter(move |who| who.is_foe() && who.presence == side)
}

/// The recalled foes who have had no part in the battle in progress. One who was added may be meant for the next.
pub(in crate::rules) fn bystanders(state: &State) -> impl Iterator<Item = &Creature> {
    let has_joined = fighting_side(state) == Presence::Fighting;
    state
        .roster
        .in_play()
        .filter(move |who| has_joined && who.is_foe() && who.recalled && who.presence == Presence::Waiting)
}

/// If no monster has joined in, the battle is with those at hand.
fn fighting_side(state: &State) -> Presence {
    let joined = state.roster.in_play().any(|who| who.is_foe() && who.presence == Presence::Fighting);
    if joined { Presence::Fighting } else { Presence::Waiting }
}

/// A monster that strikes or is struck is in the fight, along with those waiting that came with it.
pub(in crate::rules) fn involve(state: &mut State, id: CreatureId) {
    let presence = present(state);
    let Some(band) = state.creature(id).filter(|who| who.is_foe() && who.presence != presence).map(|who| who.band)
    else {
        return;
    };
    for who in state.roster.active_mut() {
        if who.id == id || (who.band == band && who.presence == Presence::Waiting) {
            who.presence = presence;
        }
    }
}

/// Battles need not be marked: when new monsters come, bands that have all fallen are left behind.
/// Gives the newcomers' presence.
pub(in crate::rules) fn make_room(state: &mut State, added: &Added) -> Presence {
    let stands = |who: &Creature| who.is_foe() && !has_fallen(who);
    if state.battle.is_none() && added.creatures.iter().any(|sheet| sheet.kind == Kind::Monster && !sheet.ally) {
        let bands: HashSet<_> = state.roster.in_play().filter(|who| stands(who)).map(|who| who.band).collect();
        for who in state.roster.active_mut().filter(|who| who.is_foe()) {
            recede(who);
            if is_left_lying(who) && !bands.contains(&who.band) {
                who.presence = Presence::Past;
            }
        }
        if !state.roster.in_play().any(|who| who.is_foe() && who.presence != Presence::Kept) {
            state.retired_names.clear();
        }
    }
    present(state)
}

fn leave_the_fallen(state: &mut State) {
    for who in state.roster.active_mut().filter(|who| who.is_foe() && is_left_lying(who)) {
        who.presence = Presence::Past;
    }
}

/// A prisoner may be senseless, and a troll will get up again.
fn is_left_lying(who: &Creature) -> bool {
    who.is_dead() || (has_fallen(who) && who.presence != Presence::Kept && !who.markers.iter().any(Marker::heals))
}

pub(in crate::rules) fn has_fallen(who: &Creature) -> bool {
    who.hp <= 0 || who.is_dead()
}

fn present(state: &State) -> Presence {
    if state.battle.is_some() { Presence::Fighting } else { Presence::Waiting }
}
