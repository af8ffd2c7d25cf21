//! Going down and getting up: `fifth.zero`, `fifth.massive`, `fifth.hit-while-down`, `fifth.knock-out`,
//! `fifth.stable` and `fifth.healed`.

use super::{
    Stage, clause, death_save,
    settings::{AbsorbedAtZero, KnockOut, Rests, StableHours},
};
use crate::rules::{
    AtZero, Change, Creature, DeathSaves, Rounds, Rules,
    engine::{blow::Blow, subject::Subject},
    model::settings::{Value, common::MonstersAtZero},
    zero,
};

pub(super) fn dies_at_zero(who: &Creature, rules: &Rules) -> bool {
    who.at_zero == AtZero::Usual && rules.settings.reading::<MonstersAtZero>().kills(who)
}

pub(super) fn hurt(subject: &mut Subject, lost: i32, blow: Blow) {
    if subject.who.hp > 0 {
        return;
    }
    let (was_up, left_over) = (subject.who.hp + lost > 0, -subject.who.hp);
    subject.show_whole(blow.amount);
    subject.cite(if was_up { clause::ZERO } else { clause::HIT_WHILE_DOWN });
    if was_up && blow.spares {
        subject.who.hp = 1;
        return;
    }
    subject.who.hp = 0;
    subject.who.fifth_mut().count = subject.who.fifth().count.emptied();
    if was_up && blow.subdual {
        knock_out(subject);
    } else if lost > 0 && zero::settle(subject) {
        subject.who.fifth_mut().stage = Stage::Plain;
    } else if lost > 0 && is_fatal(subject, was_up, left_over) {
        subject.who.die();
    } else if was_up {
        subject.who.fifth_mut().stage = Stage::Dying(DeathSaves::default());
    } else if lost > 0 || counts_although_absorbed(subject) {
        death_save::fail(subject, if blow.crit { 2 } else { 1 });
    }
}

fn is_fatal(subject: &mut Subject, was_up: bool, left_over: i32) -> bool {
    if left_over >= subject.who.max_hp {
        subject.cite(clause::MASSIVE);
        return true;
    }
    if subject.who.is_monster() && subject.who.at_zero == AtZero::Usual {
        subject.turns_on(MonstersAtZero::SETTING);
    }
    let dies = dies_at_zero(subject.who, subject.rules);
    if dies && !was_up {
        subject.by_project_ruling();
    }
    dies
}

fn counts_although_absorbed(subject: &mut Subject) -> bool {
    if subject.who.dropped {
        return false;
    }
    subject.turns_on(AbsorbedAtZero::SETTING);
    subject.reading::<AbsorbedAtZero>() == AbsorbedAtZero::Failure
}

fn knock_out(subject: &mut Subject) {
    subject.cite(clause::KNOCK_OUT);
    subject.turns_on(KnockOut::SETTING);
    match subject.reading() {
        KnockOut::Zero => lie_still(subject),
        KnockOut::OneHp => {
            let until = subject.now + subject.reading::<Rests>().short().in_rounds(subject.rules);
            (subject.who.hp, subject.who.fifth_mut().stage) = (1, Stage::KnockedOut { until });
        }
    }
}

/// The creature is at 0, and in no danger.
fn lie_still(subject: &mut Subject) {
    subject.who.fifth_mut().stage = Stage::Plain;
    zero::placed(subject);
    if !subject.who.dropped {
        stabilise(subject);
    }
}

pub(super) fn placed(subject: &mut Subject) {
    if subject.who.max_hp == 0 {
        subject.who.die();
    } else if subject.who.hp <= 0 {
        subject.cite(clause::ZERO);
        lie_still(subject);
    }
}

pub(super) fn stabilise(subject: &mut Subject) {
    subject.turns_on(StableHours::SETTING);
    let hours = subject.rules.fate.roll(&subject.reading::<StableHours>().0, subject.who);
    subject.who.fifth_mut().stage = Stage::Stable { until: subject.now + subject.rules.round().hour() * hours };
}

pub(super) fn aid(subject: &mut Subject) {
    subject.effect(Change::Aided, |subject| {
        if subject.who.is_dying() {
            stabilise(subject);
        } else {
            subject.cite(clause::KNOCK_OUT);
            subject.who.fifth_mut().stage = Stage::Plain;
        }
    });
}

pub(super) fn healed(subject: &mut Subject) {
    if subject.who.hp > 0 && subject.who.fifth().stage != Stage::Plain {
        subject.cite(clause::HEALED);
        subject.who.fifth_mut().stage = Stage::Plain;
    }
}

/// How long until one who is stable or knocked out comes to.
#[inline]
pub(super) fn wait(subject: &Subject) -> Option<Rounds> {
    match subject.who.fifth().stage {
        Stage::Stable { until } | Stage::KnockedOut { until } => Some(until - subject.now),
        Stage::Plain | Stage::Dying(_) => None,
    }
}

#[inline]
pub(super) fn come_to(subject: &mut Subject) {
    if wait(subject) == Some(Rounds::ZERO) {
        subject.effect(Change::CameTo, |subject| {
            if subject.who.hp > 0 {
                subject.cite(clause::KNOCK_OUT);
            } else {
                subject.turns_on(StableHours::SETTING);
                subject.who.gain(1);
            }
            subject.who.fifth_mut().stage = Stage::Plain;
        });
    }
}
