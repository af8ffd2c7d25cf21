//! Blows that lower the maximum: `fifth.withering`.

use super::clause;
use crate::rules::{
    Creature,
    engine::{blow::Blow, subject::Subject},
    limits::POINTS,
};

pub(super) fn wither(subject: &mut Subject, blow: Blow) {
    if !blow.withers {
        return;
    }
    let (is_up, who) = (subject.who.hp > 0, &mut *subject.who);
    let loss = blow.amount.min(who.max_hp);
    who.max_hp -= loss;
    who.hp = who.hp.min(who.max_hp);
    who.fifth_mut().withered = (who.fifth().withered + loss).min(POINTS);
    let kills = who.max_hp == 0 && !who.is_dead();
    if kills {
        who.die();
    }
    subject.show_whole(blow.amount);
    if kills || is_up {
        subject.cite(clause::WITHERING);
    }
}

pub(super) fn restore(who: &mut Creature) {
    who.max_hp = (who.max_hp + std::mem::take(&mut who.fifth_mut().withered)).min(POINTS);
}
