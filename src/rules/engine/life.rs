//! The clauses that move hit points in the same way under both families.

use super::subject::Subject;
use crate::rules::{
    Change, Length,
    event::{Damaged, Edited},
    family::Magic,
    limits::{LEVEL, POINTS},
    model::creature::Temporary,
};

pub(super) fn blow(subject: &mut Subject, blow: &Damaged) {
    let saved = blow.half.contains(&subject.who.id);
    damage(subject, if saved { blow.amount.get() / 2 } else { blow.amount.get() });
}

pub(in crate::rules) fn damage(subject: &mut Subject, amount: i32) {
    subject.effect(Change::Damaged, |subject| {
        if amount == 0 {
            return;
        }
        let absorbed = amount.min(subject.who.temp_hp());
        subject.who.temporary = subject
            .who
            .temporary
            .map(|temporary| Temporary { points: temporary.points - absorbed, ..temporary })
            .filter(|temporary| temporary.points > 0);
        lose(subject, amount - absorbed);
    });
}

fn lose(subject: &mut Subject, points: i32) {
    subject.who.hp -= points;
    subject.who.disturb();
    subject.family().hurt(subject, points);
}

pub(in crate::rules) fn heal(subject: &mut Subject, change: Change, amount: i32, magic: Magic) {
    subject.effect(change, |subject| {
        // The heal spell ends convalescence even when it has no hit points to give.
        if amount > 0 || magic == Magic::HealSpell {
            let before = subject.who.hp;
            subject.who.gain(amount);
            if before < 0 {
                subject.by_project_ruling();
            }
            subject.family().healed(subject, before, magic);
        }
    });
}

pub(in crate::rules) fn kill(subject: &mut Subject) {
    subject.effect(Change::Killed, |subject| {
        subject.by_project_ruling();
        subject.who.die();
    });
}

pub(in crate::rules) fn level_up(subject: &mut Subject, gain: i32) {
    subject.effect(Change::Levelled, |Subject { who, .. }| {
        let gain = gain.min(POINTS - who.max_hp);
        who.level = (who.level + 1).min(LEVEL);
        who.max_hp += gain;
        who.gains.push(gain);
        if who.hp > 0 {
            who.hp += gain;
        }
    });
}

pub(in crate::rules) fn drain(subject: &mut Subject, given: Option<i32>) {
    subject.effect(Change::Drained, |subject| {
        subject.by_project_ruling();
        if subject.who.level == 1 {
            return subject.who.die();
        }
        let remembered = subject.who.gains.pop();
        let loss = given.or(remembered).unwrap_or(subject.who.max_hp / subject.who.level);
        let loss = loss.min(subject.who.max_hp - subject.family().least_maximum(subject.who));
        subject.who.level -= 1;
        subject.who.max_hp -= loss;
        if loss > 0 {
            lose(subject, loss);
        }
    });
}

pub(in crate::rules) fn grant_temporary(subject: &mut Subject, points: i32, length: Option<Length>) {
    subject.effect(Change::TempGranted, |subject| {
        if subject.who.temporary.is_some() {
            subject.by_project_ruling();
        }
        if points > subject.who.temp_hp() {
            let until = length.map(|length| subject.now + length.in_rounds(subject.settings().month()));
            subject.who.temporary = Some(Temporary { points, until });
        }
    });
}

pub(in crate::rules) fn raise(subject: &mut Subject, hp: i32) {
    subject.effect(Change::Raised, |subject| {
        place(subject, hp);
        subject.family().raised(subject);
    });
}

pub(in crate::rules) fn set(subject: &mut Subject, hp: i32) {
    subject.effect(Change::Overridden, |subject| {
        place(subject, hp);
        if subject.who.hp <= subject.who.death_line(subject.rules) {
            subject.who.die();
        }
    });
}

fn place(subject: &mut Subject, hp: i32) {
    subject.by_project_ruling();
    subject.who.hp = hp.min(subject.who.max_hp);
    subject.who.clear_timers();
    subject.family().placed(subject);
}

pub(in crate::rules) fn edit(subject: &mut Subject, edit: &Edited) {
    let who = &mut *subject.who;
    // A modifier given earlier would otherwise hide the new score.
    who.con_mod = edit.con_mod.or(who.con_mod.filter(|_| edit.con.is_none()));
    who.con = edit.con.or(who.con);
    if edit.class.is_some() {
        who.class.clone_from(&edit.class);
    }
    if let Some(max_hp) = edit.max_hp {
        subject.effect(Change::Edited, |Subject { who, .. }| {
            who.max_hp = max_hp.get();
            who.hp = who.hp.min(who.max_hp);
        });
    }
}
