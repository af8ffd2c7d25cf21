//! The clauses that move hit points in the same way under every family.

use super::{
    blow::{self, Blow},
    subject::Subject,
};
use crate::rules::{
    Block, Change, Clause, Creature, DamageTypes, Detail, Length, Seq, Spell,
    event::{Cast, Edited, Raised},
    family::Magic,
    limits::{LEVEL, POINTS},
    markers,
    model::creature::Temporary,
    subdual, zero,
};

pub(in crate::rules) fn heal(subject: &mut Subject, change: Change, amount: i32, magic: Magic) {
    subject.effect(change, |subject| {
        // The heal spell ends convalescence even when it has no hit points to give.
        if (amount > 0 || magic == Magic::HealSpell) && !markers::forbid(subject, Block::Magic) {
            let relief = match magic {
                Magic::Cure => amount,
                Magic::HealSpell => subject.who.subdual(),
                Magic::Marker => 0,
            };
            subdual::relieve(subject.who, relief);
            let before = subject.who.hp;
            subject.who.gain(amount);
            if before < 0 {
                subject.by_project_ruling();
            }
            subject.family().healed(subject, before, magic);
        }
    });
}

/// A built-in spell that gives hit points.
pub(in crate::rules) fn cure(subject: &mut Subject, cast: &Cast, caster_level: i32) {
    let total = cast.total.map_or(0, |total| total.get());
    let (amount, magic) = match cast.spell {
        Spell::Heal => (((subject.who.max_hp - total).max(1) - subject.who.hp).max(0), Magic::HealSpell),
        Spell::LayOnHands => (2 * caster_level, Magic::Cure),
        _ => (total, Magic::Cure),
    };
    heal(subject, Change::Cured, amount, magic);
}

pub(in crate::rules) fn kill(subject: &mut Subject) {
    subject.effect(Change::Killed, |subject| {
        subject.by_project_ruling();
        subject.who.die();
    });
}

pub(super) fn level_up(subject: &mut Subject, gain: i32) {
    subject.effect(Change::Levelled, |subject| rise_a_level(subject.who, gain));
}

pub(super) fn restore(subject: &mut Subject) {
    subject.effect(Change::Restored, |subject| {
        subject.family().restore_maximum(subject.who);
        if let Some(lost) = subject.who.drained.pop() {
            rise_a_level(subject.who, lost);
        }
    });
}

fn rise_a_level(who: &mut Creature, gain: i32) {
    let gain = gain.min(POINTS - who.max_hp);
    who.level = (who.level + 1).min(LEVEL);
    who.max_hp += gain;
    who.gains.push(gain);
    if who.hp > 0 {
        who.hp += gain;
    }
}

pub(in crate::rules) fn drain(subject: &mut Subject, given: Option<i32>) {
    subject.effect(Change::Drained, |subject| {
        subject.by_project_ruling();
        if subject.who.rank() == 1 {
            return subject.who.die();
        }
        let remembered = subject.who.gains.pop();
        let loss = given.or(remembered).unwrap_or(subject.who.max_hp / subject.who.level);
        let loss = loss.min(subject.who.max_hp - subject.family().least_maximum(subject.who));
        subject.who.level -= 1;
        subject.who.max_hp -= loss;
        subject.who.drained.push(loss);
        if loss > 0 {
            blow::lose(subject, loss, Blow::default());
        }
    });
}

pub(in crate::rules) fn grant_temporary(subject: &mut Subject, points: i32, length: Option<Length>) {
    subject.effect(Change::TempGranted, |subject| {
        if subject.who.temporary.is_some() {
            subject.by_project_ruling();
        }
        if points > subject.who.temp_hp() {
            let until = length.map(|length| subject.now + length.in_rounds(subject.rules));
            subject.who.temporary = Some(Temporary { points, until });
        }
    });
}

pub(super) fn end_temporary(subject: &mut Subject) {
    subject.effect(Change::TempEnded, |subject| subject.who.temporary = None);
}

pub(super) fn raise(subject: &mut Subject, raise: &Raised) {
    subject.effect(Change::Raised, |subject| {
        subject.detail(Detail::Death(subject.now - subject.who.died_at));
        subject.family().restore_maximum(subject.who);
        place(subject, raise.hp.map_or(1, |hp| hp.get()));
        let rest = raise.rest.map(|rest| rest.in_rounds(subject.rules));
        subject.family().raised(subject, rest);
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
    zero::placed(subject);
    subject.family().placed(subject);
}

pub(in crate::rules) fn edit(subject: &mut Subject, edit: &Edited, entry: Seq) {
    let who = &mut *subject.who;
    // A modifier given earlier would otherwise hide the new score.
    who.con_mod = edit.con_mod.or(who.con_mod.filter(|_| edit.con.is_none()));
    who.con = edit.con.or(who.con);
    who.level = edit.level.map_or(who.level, |level| level.get());
    who.at_zero = edit.at_zero.unwrap_or(who.at_zero);
    who.ac = edit.ac.clone().or(who.ac.take());
    who.hit_die = edit.hit_die.or(who.hit_die);
    who.xp = edit.xp.or(who.xp);
    who.described_in = edit.statistics.as_ref().map(|_| entry).or(who.described_in);
    let own = &mut who.own_defences;
    for (list, given) in
        [(&mut own.resists, &edit.resists), (&mut own.immune, &edit.immune), (&mut own.vulnerable, &edit.vulnerable)]
    {
        *list = given.as_deref().map_or(*list, DamageTypes::of);
    }
    if edit.class.is_some() {
        who.class.clone_from(&edit.class);
    }
    if let Some(max_hp) = edit.max_hp {
        subject.effect(Change::Edited, |Subject { who, .. }| {
            who.max_hp = max_hp.get();
            who.hp = who.hp.min(who.max_hp);
        });
    }
    if let Some(points) = edit.adjust {
        subject.effect(Change::Edited, |subject| {
            subject.cite(Clause::Edit);
            subject.by_project_ruling();
            subject.who.max_hp += points.get();
            subject.who.hp += points.get();
        });
    }
}
