//! Stat lines, from the command line to the roster. The styles of line are in `fixtures/rosters/stat-lines.txt`.

use serde_json::json;

use crate::support::{Table, assert_has, each};

#[test]
fn a_pasted_line_adds_numbered_foes_as_one_entry() {
    let table = Table::with("init");
    let answer = table.json("add 'Wolves (2): HD 2+2, hp 14, 11\nRed Maud (F3; hp 11 (normally 19))'");
    assert_eq!(answer["entry"], 2);
    let creatures = table.json("status")["creatures"].clone();
    assert_eq!(
        ["name", "kind", "level", "hp", "max_hp"].map(|field| each(&creatures, field)),
        [
            json!(["Wolf 1", "Wolf 2", "Red Maud"]),
            json!(["monster", "monster", "monster"]),
            json!([2, 2, 3]),
            json!([14, 11, 11]),
            json!([14, 11, 19]),
        ]
    );
}

#[test]
fn a_choice_is_refused_until_it_is_settled() {
    let table = Table::with("init");
    assert_has(&table.refused("add 'Zombies (4 or 8) HD 2'"), "\"Zombies (4 or 8)\"");
    table.ok("add 'Zombies (4 or 8) HD 2' --count 8");
    assert_eq!(each(&table.json("status")["creatures"], "level"), json!([2, 2, 2, 2, 2, 2, 2, 2]));
}

#[test]
fn what_was_pasted_is_kept() {
    let table = Table::with("init");
    for (line, who, ac, xp) in [
        ("Wight: AC 5; HD 4+3; SD silver or magic to hit; XP 655", "Wight", json!("5"), json!(655)),
        ("Imp (AC -2 [21], HD 2, XP: 1,250, ML 9)", "Imp", json!("-2 [21]"), json!(1250)),
        ("Boar, AC 7 (hide), hp 9, 35 XP", "Boar", json!("7"), json!(35)),
        ("Rat (hp 2)", "Rat", json!(null), json!(null)),
    ] {
        table.ok(&format!("add '{line}'"));
        let shown = table.json(&format!("show {who}"));
        assert_eq!([&shown["ac"], &shown["xp"], &shown["statistics"]], [&ac, &xp, &json!(line)]);
    }
    table.ok("add 'Orc (AC 6; hp 5) and an ogre (AC 5; hp 22; XP 90)'");
    assert_eq!(table.json("show Ogre")["statistics"], "an ogre (AC 5; hp 22; XP 90)");
    for verb in ["add", "encounter add den"] {
        let answer = table.ok(&format!("{verb} 'Ghast (HD 4; XP 190+4/hp)'"));
        assert_has(&answer.split_whitespace().collect::<Vec<_>>().join(" "), "XP is a formula and is left out");
    }
    assert_eq!(table.json("show Ghast")["xp"], json!(null));
}
