//! Creatures that have a rule of their own at 0: `zero.dies`, `zero.drops` and `burns`.

use super::{AtZero, Clause, engine::subject::Subject, limits};

/// Settles a loss that leaves the creature at 0 or less. False if the family's own rules are to decide.
pub(super) fn settle(subject: &mut Subject) -> bool {
    subject.who.dropped = false;
    match subject.who.at_zero {
        AtZero::Usual | AtZero::Dying => return false,
        AtZero::Dies => die(subject, Clause::ZeroDies),
        AtZero::Drops if subject.who.burns >= subject.who.max_hp => die(subject, Clause::Burns),
        AtZero::Drops => {
            subject.cite(Clause::ZeroDrops);
            subject.who.hp = subject.who.hp.max(-limits::POINTS);
            subject.who.dropped = true;
        }
    }
    subject.by_project_ruling();
    true
}

/// The creature's hit points were set outright.
pub(super) fn placed(subject: &mut Subject) {
    subject.who.dropped = subject.who.at_zero == AtZero::Drops && subject.who.hp <= 0;
}

fn die(subject: &mut Subject, clause: Clause) {
    subject.cite(clause);
    subject.who.die();
}
