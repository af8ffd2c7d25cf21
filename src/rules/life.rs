//! The clauses that move hit points in the same way under both families.

use super::{
    Change, Length,
    case::Case,
    creature::Temporary,
    event::Edited,
    family::Magic,
    limits::{LEVEL, POINTS},
};

pub(super) fn damage(case: &mut Case, amount: i32) {
    case.effect(Change::Damaged, |case| {
        if amount == 0 {
            return;
        }
        let absorbed = amount.min(case.who.temp_hp());
        case.who.temporary = case
            .who
            .temporary
            .map(|temporary| Temporary { points: temporary.points - absorbed, ..temporary })
            .filter(|temporary| temporary.points > 0);
        lose(case, amount - absorbed);
    });
}

fn lose(case: &mut Case, points: i32) {
    case.who.hp -= points;
    case.who.disturb();
    case.family().hurt(case, points);
}

pub(super) fn heal(case: &mut Case, change: Change, amount: i32, magic: Magic) {
    case.effect(change, |case| {
        // The heal spell ends convalescence even when it has no hit points to give.
        if amount > 0 || magic == Magic::HealSpell {
            let before = case.who.hp;
            case.who.gain(amount);
            if before < 0 {
                case.by_project_ruling();
            }
            case.family().healed(case, before, magic);
        }
    });
}

pub(super) fn kill(case: &mut Case) {
    case.effect(Change::Killed, |case| {
        case.by_project_ruling();
        case.who.die();
    });
}

pub(super) fn level_up(case: &mut Case, gain: i32) {
    case.effect(Change::Levelled, |Case { who, .. }| {
        let gain = gain.min(POINTS - who.max_hp);
        who.level = (who.level + 1).min(LEVEL);
        who.max_hp += gain;
        who.gains.push(gain);
        if who.hp > 0 {
            who.hp += gain;
        }
    });
}

pub(super) fn drain(case: &mut Case, given: Option<i32>) {
    case.effect(Change::Drained, |case| {
        case.by_project_ruling();
        if case.who.level == 1 {
            return case.who.die();
        }
        let remembered = case.who.gains.pop();
        let loss = given.or(remembered).unwrap_or(case.who.max_hp / case.who.level);
        let loss = loss.min(case.who.max_hp - case.family().least_maximum(case.who));
        case.who.level -= 1;
        case.who.max_hp -= loss;
        if loss > 0 {
            lose(case, loss);
        }
    });
}

pub(super) fn grant_temporary(case: &mut Case, points: i32, length: Option<Length>) {
    case.effect(Change::TempGranted, |case| {
        if case.who.temporary.is_some() {
            case.by_project_ruling();
        }
        if points > case.who.temp_hp() {
            let until = length.map(|length| case.now + length.in_rounds(case.settings().month()));
            case.who.temporary = Some(Temporary { points, until });
        }
    });
}

pub(super) fn raise(case: &mut Case, hp: i32) {
    case.effect(Change::Raised, |case| {
        place(case, hp);
        case.family().raised(case);
    });
}

pub(super) fn set(case: &mut Case, hp: i32) {
    case.effect(Change::Overridden, |case| {
        place(case, hp);
        if case.who.hp <= case.who.death_line(case.rules) {
            case.who.die();
        }
    });
}

fn place(case: &mut Case, hp: i32) {
    case.by_project_ruling();
    case.who.hp = hp.min(case.who.max_hp);
    case.who.clear_timers();
    case.family().placed(case);
}

pub(super) fn edit(case: &mut Case, edit: &Edited) {
    let who = &mut *case.who;
    // A modifier given earlier would otherwise hide the new score.
    who.con_mod = edit.con_mod.or(who.con_mod.filter(|_| edit.con.is_none()));
    who.con = edit.con.or(who.con);
    if edit.class.is_some() {
        who.class.clone_from(&edit.class);
    }
    if let Some(max_hp) = edit.max_hp {
        case.effect(Change::Edited, |Case { who, .. }| {
            who.max_hp = max_hp.get();
            who.hp = who.hp.min(who.max_hp);
        });
    }
}
