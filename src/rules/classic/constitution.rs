//! The Constitution modifier.

use crate::rules::Creature;

pub(super) fn modifier(who: &Creature) -> i32 {
    if let Some(given) = who.con_mod {
        return given.get();
    }
    match who.con.map(|score| score.get()) {
        None | Some(7..=14) => 0,
        Some(..=3) => -2,
        Some(4..=6) => -1,
        Some(15) => 1,
        Some(score @ 17..) if is_warrior(who) => (score - 14).min(5),
        Some(_) => 2,
    }
}

/// A fighter, paladin or ranger, alone or in a multi-class such as "Fighter/Thief" or "F/MU".
fn is_warrior(who: &Creature) -> bool {
    const WARRIORS: [&str; 7] = ["fighter", "paladin", "ranger", "f", "ftr", "pal", "rgr"];
    let mut words = who.class.iter().flat_map(|class| class.as_str().split(|c: char| !c.is_alphabetic()));
    words.any(|word| WARRIORS.iter().any(|warrior| warrior.eq_ignore_ascii_case(word)))
}
