//! Healing after a short rest: `fifth.hit-dice` and `fifth.short-rest`.

use super::settings::{HitDiceBack, HitDieLeast, Rests};
use crate::rules::{
    Block, Change, Condition, Creature, HitDicePool, Obstacle, Rules, engine::subject::Subject, event::Spent, markers,
    model::settings::Value,
};

pub(super) fn pool(who: &Creature) -> HitDicePool {
    let own = who.fifth();
    let sides = who.hit_die.map_or_else(|| sides_by_class(who), |sides| sides.get());
    HitDicePool { sides, left: (who.rank() - own.spent_dice).max(0), has_rested: own.has_rested }
}

/// Of "Fighter 3/Wizard 2", the first class decides. A word such as "Elf" before it is passed over.
fn sides_by_class(who: &Creature) -> i32 {
    let first = who.class.as_ref().and_then(|class| class.as_str().split('/').next()).unwrap_or_default();
    let sides = |word: &str| match word.to_lowercase().as_str() {
        "barbarian" => Some(12),
        "fighter" | "paladin" | "ranger" => Some(10),
        "artificer" | "bard" | "cleric" | "druid" | "monk" | "rogue" | "warlock" => Some(8),
        "sorcerer" | "wizard" => Some(6),
        _ => None,
    };
    first.split(|c: char| !c.is_alphabetic()).find_map(sides).unwrap_or(8)
}

fn constitution_modifier(who: &Creature) -> i32 {
    who.con_mod.map(|given| given.get()).or(who.con.map(|score| (score.get() - 10).div_euclid(2))).unwrap_or(0)
}

#[inline]
pub(super) fn has_rested(subject: &Subject) -> bool {
    subject.who.streak >= subject.reading::<Rests>().short().in_rounds(subject.rules)
}

pub(super) fn obstacle(who: &Creature, dice: i32, rules: &Rules) -> Option<Obstacle> {
    match (who.condition(rules), pool(who)) {
        (Condition::Ok, HitDicePool { left, .. }) if left < dice => Some(Obstacle::TooFewHitDice { left }),
        (Condition::Ok, pool) => (!pool.has_rested).then_some(Obstacle::NoShortRest),
        (condition, _) => Some(Obstacle::CannotSpend(condition)),
    }
}

pub(super) fn spend(subject: &mut Subject, spent: &Spent) {
    let dice = spent.dice.get();
    subject.effect(Change::DiceSpent, |subject| {
        subject.who.fifth_mut().spent_dice += dice;
        if markers::forbid(subject, Block::Rest) {
            return;
        }
        let points = spent.total.get() + dice * constitution_modifier(subject.who);
        if points < dice {
            subject.turns_on(HitDieLeast::SETTING);
            subject.by_project_ruling();
        }
        subject.who.gain(points.max(if subject.reading::<HitDieLeast>() == HitDieLeast::One { dice } else { 0 }));
    });
}

/// As part of a long rest.
pub(super) fn give_back(subject: &mut Subject) {
    let (spent, half) = (subject.who.fifth().spent_dice, (subject.who.rank() / 2).max(1));
    if spent > half {
        subject.turns_on(HitDiceBack::SETTING);
    }
    subject.who.fifth_mut().spent_dice = match subject.reading() {
        HitDiceBack::Half => (spent.min(subject.who.rank()) - half).max(0),
        HitDiceBack::All => 0,
    };
}
