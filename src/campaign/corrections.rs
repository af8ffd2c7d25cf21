//! Putting the record right, arguing about it, and keeping parts of it secret.

use super::{
    Action,
    order::{Disputed, Order},
};
use crate::{
    error::Result,
    history::DisclosureKind,
    ledger::{At, Beside, Fix, Replacement},
    rules::{Seq, Who},
};

/// # Corrections
impl Action {
    /// Strikes the latest entry in force, whoever recorded it.
    pub fn undo() -> Self {
        Self::fixing(|| Ok(Fix::Undo))
    }

    /// Reverses the latest undo.
    pub fn redo() -> Self {
        Self::fixing(|| Ok(Fix::Redo))
    }

    /// Strikes an entry, and recomputes everything since.
    pub fn void(entry: u32, reason: &str) -> Self {
        Self::fixing(|| Ok(Fix::Void { target: Seq(entry), reason: reason.parse()? }))
    }

    /// Puts `with` in an entry's place, and recomputes everything since. Like dice keep their faces, unless
    /// [`rerolled`](Self::rerolled).
    pub fn amend(entry: u32, reason: &str, with: Self) -> Self {
        let amendment = Self::fixing(|| {
            let with = Replacement { command: with.order?.into_the_story()?, reroll: false };
            Ok(Fix::Amend { target: Seq(entry), reason: reason.parse()?, with })
        });
        Self { is_confirmed: with.is_confirmed, ..amendment }
    }

    /// Adds a `forgotten` action after an earlier entry, and recomputes everything since.
    pub fn insert(after: u32, reason: &str, forgotten: Self) -> Self {
        let insert = Self::fixing(|| {
            Ok(Fix::Insert { after: Seq(after), reason: reason.parse()?, command: forgotten.order?.into_the_story()? })
        });
        Self { is_confirmed: forgotten.is_confirmed, ..insert }
    }

    /// Puts an entry just after an `other`, and recomputes everything since.
    pub fn move_after(entry: u32, other: u32, reason: &str) -> Self {
        Self::moving(entry, Beside::After(Seq(other)), reason)
    }

    /// Puts an entry just before an `other`, and recomputes everything since.
    pub fn move_before(entry: u32, other: u32, reason: &str) -> Self {
        Self::moving(entry, Beside::Before(Seq(other)), reason)
    }

    /// Returns the campaign to an earlier point. [`At::AsRecorded`] drops the later corrections too.
    pub fn rewind(to: At, reason: &str) -> Self {
        Self::fixing(|| Ok(Fix::Rewind { to, reason: reason.parse()? }))
    }

    fn moving(entry: u32, to: Beside, reason: &str) -> Self {
        Self::fixing(|| Ok(Fix::Move { target: Seq(entry), to, reason: reason.parse()? }))
    }

    pub(super) fn fixing(fix: impl FnOnce() -> Result<Fix>) -> Self {
        Self::ordering(|| fix().map(Order::Correct))
    }
}

/// # Disputes
impl Action {
    /// Records a claim against an entry. The receipt's entry is the dispute's number.
    pub fn dispute(entry: u32, claim: &str) -> Self {
        Self::disputing(Disputed::Entry(Seq(entry)), claim)
    }

    /// Records a claim against the entry in which a creature last fell or died.
    pub fn dispute_fall(who: impl Into<Who>, claim: &str) -> Self {
        Self::disputing(Disputed::Fall(who.into()), claim)
    }

    /// Closes a dispute with a ruling, which itself corrects nothing.
    pub fn rule_on(dispute: u32, ruling: &str) -> Self {
        Self::ordering(|| Ok(Order::Rule { dispute: Seq(dispute), ruling: ruling.parse()? }))
    }

    fn disputing(about: Disputed, claim: &str) -> Self {
        Self::ordering(|| Ok(Order::Dispute { about, claim: claim.parse()?, from_player: false }))
    }
}

/// # Secrets
impl Action {
    /// Makes an entry secret, so that the players see only what it does.
    pub fn hide(entry: u32) -> Self {
        Self::ordering(|| Ok(Order::Disclose(DisclosureKind::Hidden, Seq(entry))))
    }

    /// Shows the players an entry in full, in the versions recorded so far, with any marker that it placed.
    pub fn reveal(entry: u32) -> Self {
        Self::ordering(|| Ok(Order::Disclose(DisclosureKind::Revealed, Seq(entry))))
    }
}
