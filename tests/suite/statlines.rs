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
