//! The Constitution modifier.

use crate::rules::Creature;

pub(super) fn modifier(who: &Creature) -> i32 {
    let class = who.class.as_ref().map_or("", |class| class.as_str());
    who.con_mod.map_or_else(|| constitution_modifier(who.con.map(|score| score.get()), class), |given| given.get())
}

pub fn constitution_modifier(score: Option<i32>, class: &str) -> i32 {
    match score {
        None | Some(7..=14) => 0,
        Some(..=3) => -2,
        Some(4..=6) => -1,
        Some(15) => 1,
        Some(score @ 17..) if is_warrior(class) => (score - 14).min(5),
        Some(_) => 2,
    }
}

/// A fighter, paladin or ranger, alone or in a multi-class such as "Fighter/Thief" or "F/MU".
fn is_warrior(class: &str) -> bool {
    const WARRIORS: [&str; 7] = ["fighter", "paladin", "ranger", "f", "ftr", "pal", "rgr"];
    let mut words = class.split(|c: char| !c.is_alphabetic());
    words.any(|word| WARRIORS.iter().any(|warrior| warrior.eq_ignore_ascii_case(word)))
}
