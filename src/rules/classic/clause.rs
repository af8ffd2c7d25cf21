//! The ids of the classic clauses.

use crate::rules::{Change, Clause, model::clause::clauses};

clauses! {
    FALL = "classic.fall",
    BLEED = "classic.bleed",
    DEATH = "classic.death",
    AID = "classic.aid",
    MAGIC_HALTS = "classic.magic-halts",
    STABLE = "classic.stable",
    SCAR = "classic.scar",
    COMA = "classic.coma",
    CONVALESCENCE = "classic.convalescence",
    HEAL_SPELL = "classic.heal-spell",
    DEATHS_DOOR = "classic.deaths-door",
    REST_DAY = "classic.rest-day",
    CON_PENALTY = "classic.con-penalty",
    CON_BONUS = "classic.con-bonus",
    FOUR_WEEKS = "classic.four-weeks",
}

pub fn behind(change: Change) -> Option<Clause> {
    Some(match change {
        Change::Bled => BLEED,
        Change::AidBegun | Change::AidSpoiled | Change::Bound => AID,
        Change::ScarDue | Change::ScarSettled => SCAR,
        Change::ComaEnded => COMA,
        Change::ConvalescenceEnded => CONVALESCENCE,
        Change::DoorOpened | Change::DoorClosed => DEATHS_DOOR,
        Change::Rested => REST_DAY,
        _ => return None,
    })
}
