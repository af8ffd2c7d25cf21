//! Battles, and which monsters belong to the present one.

use serde::{Deserialize, Serialize};

use crate::rules::{Creature, CreatureId, Kind, Rounds, Seq, State, event::Added, limits::Text};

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
    /// Left behind by an earlier fight.
    Past,
}

pub(in crate::rules) fn start(state: &mut State, entry: Seq, title: Option<Text>) {
    leave_the_fallen(state);
    for who in &mut state.roster {
        who.recovery.forfeit_battle_loss();
    }
    state.battle = Some(Battle { entry, began: state.clock, title });
}

pub(in crate::rules) fn end(state: &mut State) {
    let side = fighting_side(state);
    for who in state.roster.iter_mut().filter(|who| who.is_monster() && who.presence == side) {
        who.presence = Presence::Past;
    }
    state.battle = None;
}

/// The monsters of the battle in progress.
pub(in crate::rules) fn monsters(state: &State) -> impl Iterator<Item = &Creature> {
    let side = fighting_side(state);
    state.roster.iter().filter(move |who| who.is_monster() && who.presence == side)
}

/// If no monster has joined in, the battle is with those at hand.
fn fighting_side(state: &State) -> Presence {
    let joined = state.roster.iter().any(|who| who.is_monster() && who.presence == Presence::Fighting);
    if joined { Presence::Fighting } else { Presence::Waiting }
}

/// A monster that strikes or is struck is in the fight, along with those waiting that came with it.
pub(in crate::rules) fn involve(state: &mut State, id: CreatureId) {
    let presence = present(state);
    let Some(band) = state.creature(id).filter(|who| who.is_monster() && who.presence != presence).map(|who| who.band)
    else {
        return;
    };
    for who in &mut state.roster {
        if who.id == id || (who.band == band && who.presence == Presence::Waiting) {
            who.presence = presence;
        }
    }
}

/// Battles need not be marked: when new monsters come, bands that have all fallen are left behind.
/// Gives the newcomers' presence.
pub(in crate::rules) fn make_room(state: &mut State, added: &Added) -> Presence {
    let stands = |who: &Creature| who.is_monster() && who.presence != Presence::Past && !has_fallen(who);
    if state.battle.is_none() && added.creatures.iter().any(|sheet| sheet.kind == Kind::Monster) {
        let bands: Vec<_> = state.roster.iter().filter(|who| stands(who)).map(|who| who.band).collect();
        for who in state.roster.iter_mut().filter(|who| who.is_monster() && has_fallen(who)) {
            if !bands.contains(&who.band) {
                who.presence = Presence::Past;
            }
        }
    }
    present(state)
}

fn leave_the_fallen(state: &mut State) {
    for who in state.roster.iter_mut().filter(|who| who.is_monster() && has_fallen(who)) {
        who.presence = Presence::Past;
    }
}

fn has_fallen(who: &Creature) -> bool {
    who.hp <= 0 || who.is_dead()
}

fn present(state: &State) -> Presence {
    if state.battle.is_some() { Presence::Fighting } else { Presence::Waiting }
}
