//! The ids of the fifth edition's clauses.

use crate::rules::{Change, Clause, model::clause::clauses};

clauses! {
    ZERO = "fifth.zero",
    MASSIVE = "fifth.massive",
    DEATH_SAVE = "fifth.death-save",
    HIT_WHILE_DOWN = "fifth.hit-while-down",
    STABLE = "fifth.stable",
    HEALED = "fifth.healed",
    KNOCK_OUT = "fifth.knock-out",
    SHORT_REST = "fifth.short-rest",
    LONG_REST = "fifth.long-rest",
    INTERRUPTION = "fifth.interruption",
    NAMED_RESTS = "fifth.named-rests",
    WITHERING = "fifth.withering",
    REGENERATION = "fifth.regeneration",
    CONCENTRATION = "fifth.concentration",
}

pub fn behind(change: Change) -> Option<Clause> {
    Some(match change {
        Change::DeathSaved => DEATH_SAVE,
        Change::Aided | Change::CameTo => STABLE,
        Change::DiceSpent => SHORT_REST,
        Change::LongRested => LONG_REST,
        Change::RestInterrupted => INTERRUPTION,
        Change::Restored => WITHERING,
        Change::HealingSkipped => REGENERATION,
        Change::ConcentrationTested | Change::ConcentrationLost => CONCENTRATION,
        _ => return None,
    })
}
