//! The ids of the Cyllian clauses.

use crate::rules::{Change, Clause, model::clause::clauses};

clauses! {
    WOUNDED = "cyllian.wounded",
    DOWN = "cyllian.down",
    OUT = "cyllian.out",
    DEATH = "cyllian.death",
    SHORT_REST = "cyllian.short-rest",
    SLEEP = "cyllian.sleep",
    MEND = "cyllian.mend",
    LARGE = "cyllian.large",
}

pub fn behind(change: Change) -> Option<Clause> {
    Some(match change {
        Change::Reassessed => WOUNDED,
        Change::ShortRested => SHORT_REST,
        Change::Slept => SLEEP,
        Change::Mended => MEND,
        _ => return None,
    })
}
