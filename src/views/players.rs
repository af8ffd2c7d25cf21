//! The table as the players see it.

use super::{OrderView, Status, secrecy::Secrecy};
use crate::{
    error::Result,
    ledger::Ledger,
    rules::{Creature, CreatureId, State},
};

#[derive(Debug)]
pub struct Table {
    /// Its creatures are the party and its allies, and its order has only those in sight.
    pub status: Status,
    pub foes: Vec<Glimpse>,
}

/// All that the players see of a foe.
#[derive(Debug)]
pub struct Glimpse {
    pub id: CreatureId,
    pub name: String,
    /// Unhurt, hurt, badly hurt or down.
    pub appearance: &'static str,
    pub markers: Vec<String>,
}

/// As it stands now.
pub fn table(ledger: &Ledger) -> Result<Table> {
    let (now, secrecy) = (ledger.now()?, Secrecy::new(ledger));
    let state = ledger.state(now)?;
    let mut status = Status::new(ledger, &state, now.end, &secrecy.party(&state)?)?;
    status.battle = status.battle.and(Some(secrecy.battle_title(&state)?.unwrap_or_default()));
    let OrderView { order, turn, .. } = OrderView::of_those(&state, |who| !who.is_unseen());
    (status.order, status.turn, status.next_turn) = (order, turn, seemingly_next(&state));
    let foes = state.roster.in_play().filter(|who| who.is_foe() && !who.is_unseen());
    Ok(Table { status, foes: foes.map(|who| Ok(glimpse(&state, &secrecy.as_seen(who)?))).collect::<Result<_>>()? })
}

/// Whose turn looks to be next. The rules' own answer would give away what secret markers are about to do.
fn seemingly_next(state: &State) -> Vec<u32> {
    let (played, to_play) = state.order.places().split_at(state.order.under_way().map_or(0, |index| index + 1));
    let seems_to_go =
        |who: &&Creature| if who.is_foe() { who.condition(&state.rules).is_awake() } else { !who.is_dead() };
    let mut places = to_play.iter().chain(played).map(|place| {
        Vec::from_iter(place.creatures.iter().filter_map(|id| state.creature(*id)).filter(|who| !who.is_unseen()))
    });
    places.find(|seen| seen.iter().any(seems_to_go)).into_iter().flatten().map(|who| who.id.0).collect()
}

fn glimpse(state: &State, who: &Creature) -> Glimpse {
    let appearance = match who.hp {
        _ if !who.condition(&state.rules).is_awake() => "down",
        hp if hp == who.max_hp => "unhurt",
        hp if hp * 2 > who.max_hp => "hurt",
        _ => "badly hurt",
    };
    let markers = who.markers.iter().map(|marker| marker.name.to_string()).collect();
    Glimpse { id: who.id, name: who.name.to_string(), appearance, markers }
}
