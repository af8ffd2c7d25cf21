//! Finding entries, by name and by their words.

use serde_json::{Value, json};

use crate::support::{Table, assert_has, assert_lacks, each, server::Server};

/// Three orcs are called Orc 2: one who is dismissed (hit in #5), one who is renamed (#9, #11), and the last (#13).
const ORCS: &str = "init\nadd Ann --hp 50\nadd Orc --hp 9 --monster --count 2\nsession start\n\
    damage Ann 1 --by orc2\ndismiss @foes\nsession end\n\
    add Orc --hp 9 --monster --count 2\ndamage Ann 2 --by orc2 --source 'a rusty old nail'\nedit orc2 --name Grish\n\
    damage Ann 3 --by Grish\nadd 'Orc 2' --hp 9 --monster\ndamage Ann 4 --by orc2\ndamage Ann 5 --by orc1";

fn found(table: &Table, filters: &str) -> Value {
    each(&table.json(&format!("log {filters}"))["entries"], "entry")
}

#[test]
fn a_name_means_everyone_who_has_had_it() {
    let table = Table::with(ORCS);
    for name in ["'Orc 2'", "orc2", "o2"] {
        assert_eq!(found(&table, &format!("--by {name}")), json!([5, 9, 11, 13]), "{name}");
    }
    assert_eq!(found(&table, "--by 'Orc 2' --session 1"), json!([5]));
    assert_eq!(found(&table, "'Orc 2'"), json!([3, 5, 6, 8, 9, 10, 11, 12, 13]));
    assert_eq!(found(&table, "--by Grish"), json!([9, 11]));
    assert_eq!(found(&table, "--by grish,orc1"), json!([9, 11, 14]));
    assert_eq!(found(&table, "--by 'orc*'"), json!([5, 9, 11, 13, 14]));
    // Now nobody on the roster has the name.
    table.ok("dismiss @foes");
    assert_eq!(found(&table, "--by 'orc*' --session 1"), json!([5]));
    assert_eq!(found(&table, "--by orc2"), json!([5, 9, 11, 13]));
    assert_has(&table.refused("log --by Troll"), "Troll");
}

#[test]
fn the_browsers_search_means_them_all_too() {
    let table = Table::with(ORCS);
    let server = Server::start(&table, "--port 0");
    let page = server.get(&format!("{}history?by=Orc+2", server.master)).body;
    for blow in ["takes 1 from Orc 2", "takes 2 from Orc 2", "takes 3 from Grish", "takes 4 from Orc 2"] {
        assert_has(&page, blow);
    }
    assert_lacks(&page, "takes 5 from Orc 1");
}

#[test]
fn each_text_must_be_somewhere_in_the_entry() {
    let table = Table::with(ORCS);
    assert_eq!(found(&table, "--grep nail --grep RUSTY"), json!([9]));
    assert_eq!(found(&table, "--grep 'rusty nail'"), json!([]));
}

#[test]
fn a_back_dated_ruling_is_found_where_it_holds_and_where_it_was_recorded() {
    let table = Table::with("init\nadd Ann --hp 9\nround\nrules set death-at=con --throughout --reason agreed\nround");
    assert_eq!(found(&table, ""), json!([1, 4, 2, 3, 4, 5]));
    for told in [table.ok("log"), table.ok("export --format markdown")] {
        assert_has(&told, "back-dated in #4 by gm: agreed");
    }
}
