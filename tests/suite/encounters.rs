//! Preparation: encounters and a table's own spells, which are outside the story.

use serde_json::{Value, json};

use crate::support::{Table, assert_has, assert_lacks, each};

/// Entries 1 to 3.
const LAIR: &str =
    "init --seed 1\nadd Aldric --hp 20\nencounter add 12 '3 orcs (HD 1; hp 7, 5, 4)' 'ogre (HD 4+1; hp 21)'";

fn after(script: &str) -> Table {
    Table::with(&format!("{LAIR}\n{script}"))
}

fn prepared(table: &Table, flags: &str) -> Value {
    each(&table.json(&format!("encounter list {flags}"))["encounters"], "name")
}

fn roster(table: &Table, who: &str, field: &str) -> Value {
    each(&table.json(&format!("status {who}"))["creatures"], field)
}

#[test]
fn an_encounter_is_on_no_roster_until_it_is_met() {
    let table = after("add Ogre --hp 9 --monster");
    assert_eq!(roster(&table, "", "name"), json!(["Aldric", "Ogre"]));
    assert_eq!(table.json("meet 12")["entry"], 5);
    assert_eq!(roster(&table, "@12", "name"), json!(["Orc 1", "Orc 2", "Orc 3", "Ogre 1"]));
    assert_eq!(roster(&table, "@12", "hp"), json!([7, 5, 4, 21]));
    table.ok("meet 12");
    assert_eq!(roster(&table, "@12", "name"), json!(["Orc 4", "Orc 5", "Orc 6", "Ogre 2"]));

    let met = table.json("status")["creatures"].clone();
    table.run("encounter add 12 'rat (hp 1)' --replace\nvoid 3 --reason r\nencounter drop 12");
    assert_eq!(table.json("status")["creatures"], met);
}

#[test]
fn a_name_that_is_taken_needs_replace_and_undo_brings_the_old_one_back() {
    let table = after("");
    let first = table.json("encounter list 12");
    assert_has(&table.refused("encounter add 12 'rat (hp 1)'"), "--replace");
    assert_eq!(table.json("encounter add 12 'rat (hp 1)' --dry-run")["replaced"], json!(["12"]));
    assert_eq!(table.json("encounter list 12"), first);
    table.run("encounter add 12 'rat (hp 1)' --replace\nencounter drop 12");
    assert_has(&table.refused("meet 12"), "no encounter is called");
    table.ok("undo");
    assert_has(&table.ok("encounter list"), "Rat");
    table.ok("undo");
    assert_eq!(table.json("encounter list 12"), first);
}

#[test]
fn a_number_finds_only_its_own_room() {
    let table = after("encounter add '1. Guard room' 'rat (hp 1)'\nencounter add '121. Guard post' 'bat (hp 1)'");
    assert_eq!([prepared(&table, "1"), prepared(&table, "12")], [json!(["1. Guard room"]), json!(["12"])]);
    assert_has(&table.refused("meet 2"), "no encounter is called");
    assert_has(&table.refused("meet guard"), "could be");
    assert_has(&table.ok("meet guard post"), "Bat");
    assert_has(&table.refused("status @1"), "there is no group called");
    table.ok("meet 1");
    assert_eq!([roster(&table, "@1", "name"), roster(&table, "@121", "name")], [json!(["Rat"]), json!(["Bat"])]);
}

#[test]
fn a_count_is_for_one_sort_of_creature() {
    let table = after("encounter add wolves '2-8 wolves (HD 2+2)'\nencounter add pair '2 bears (hp 30, 25)'");
    assert_has(&table.refused("meet 12 --count 2"), "2 sorts");
    assert_has(&table.refused("meet pair --count 3"), "hit points for 2");
    table.run("meet pair --count 1\nmeet wolves --count 9 --unseen");
    assert_eq!(roster(&table, "@pair", "hp"), json!([30]));
    assert_eq!(roster(&table, "@wolves", "name").as_array().unwrap().len(), 9);
    assert_lacks(&table.ok("export --format markdown --players"), "Wolf");
}

#[test]
fn meeting_can_be_inserted_or_amended_in() {
    let table = after("encounter add den 'bear (hp 30)'\nround\ninsert 4 --reason r meet 12");
    assert_eq!(roster(&table, "@foes --at 5", "hp"), json!([7, 5, 4, 21]));
    table.ok("amend 6 --reason r meet den");
    assert_eq!(roster(&table, "@foes", "name"), json!(["Bear"]));
}

#[test]
fn preparation_and_its_strikes_survive_every_rewind_and_fork() {
    let script = "damage Aldric 1\nencounter add den 'bear (hp 30)'\nvoid 3 --reason r\ndefine zap damage 4";
    for rewind in ["rewind 2", "rewind 2 --as-recorded"] {
        let table = after(&format!("{script}\n{rewind} --reason r"));
        assert_eq!((prepared(&table, ""), table.standing("Aldric")), (json!(["den"]), "20 ok".into()));
        table.ok("cast zap Aldric");
        assert_eq!(table.standing("Aldric"), "16 ok");
    }
    let table = after(script);
    for (name, flags) in [("a.hpl", "2"), ("b.hpl", "4"), ("c.hpl", "2 --as-recorded")] {
        table.ok(&format!("fork {flags} {name}"));
        assert_eq!(prepared(&table, &format!("-f {name}")), json!(["den"]));
        table.ok(&format!("cast zap Aldric -f {name}"));
        table.ok(&format!("verify -f {name}"));
    }
}

#[test]
fn only_the_log_and_the_archive_tell_of_it() {
    let table = after("define zap damage 4\nencounter add ambush 'bear (hp 30)'\nvoid 5 --reason 'too deadly'");
    for line in ["log", "export"] {
        ["zap", "ambush", "too deadly"].iter().for_each(|told| assert_has(&table.ok(line), told));
    }
    for format in ["markdown", "html", "csv", "markdown --players", "html --players"] {
        let export = table.ok(&format!("export --format {format}"));
        ["zap", "ambush", "too deadly", "Orc"].iter().for_each(|secret| assert_lacks(&export, secret));
    }
    assert_has(&table.refused("dispute open 3 unfair"), "is preparation");
    assert_has(&table.refused("amend 3 --reason r round"), "cannot be amended");
}

#[test]
fn a_spell_is_redefined_given_up_and_undone() {
    let table = after("define zap damage 4\ncast zap Aldric\ndefine ZAP damage 1\ncast zap Aldric\ndefine zap --none");
    assert_eq!(table.standing("Aldric"), "15 ok");
    assert_lacks(&table.ok("rules").to_lowercase(), "zap");
    assert_has(&table.refused("define zap --none"), "no spell of its own");
    table.run("undo\nvoid 6 --reason r\ncast zap Aldric");
    assert_eq!(table.standing("Aldric"), "11 ok");
}

#[test]
fn a_file_is_imported_as_one_entry_and_only_by_the_shell() {
    let table = after("");
    let rooms: String = (1..=1000).map(|room| format!("## {room}\n2 orcs (HD 1; hp 3, {})\n", room % 8 + 1)).collect();
    table.write("lair.md", rooms);
    assert_has(&table.refused("encounter import lair.md"), "already prepared: \"12\"");
    assert_eq!(table.json("encounter import lair.md --dry-run")["entry"], Value::Null);
    assert_eq!(table.json("encounter import lair.md --replace")["entry"], 4);
    table.ok("meet 999");
    assert_eq!(roster(&table, "@999", "hp"), json!([3, 8]));
    let script = table.feed("run -", "encounter import lair.md --replace");
    assert_has(&String::from_utf8_lossy(&script.stderr), "reads a file");
    table.run("undo\nundo");
    assert_eq!(prepared(&table, ""), json!(["12"]));
}

#[test]
fn what_could_never_be_met_is_refused_while_preparing() {
    let table = after("");
    assert_has(&table.refused("encounter add horde '1d6-3 rats (hp 1)'"), "1d6-3");
    assert_has(&table.refused("encounter add horde 'rat (hp 1)' --mark 'x --for 2000 years'"), "encounter \"horde\"");
    assert_has(&table.refused("encounter add den 'a bear, asleep'"), "neither hit points nor Hit Dice");
}
