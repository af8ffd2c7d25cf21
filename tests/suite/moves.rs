//! `move`, `rewind --as-recorded`, `--throughout`, amending a part, and what a correction says of itself.

use serde_json::{Value, json};

use crate::support::{Table, assert_has, assert_lacks, each};

/// Entries 1 to 3.
const PARTY: &str = "init --seed 1 --set coma-turns=2\nadd Aldric --hp 20 --level 3\nadd Mira --hp 16 --level 4";

/// Aldric is at 8 after entry 5, falls to -2 in 6, and is cured to 4, in a coma, in 7.
const LATE_CURE: &str = "damage Aldric 12\nnote pause\ndamage Aldric 10\nheal Aldric 6";
const MOVE: &str = "move 7 --after 4 --reason 'the cure came first'";

fn after(script: &str) -> Table {
    Table::with(&format!("{PARTY}\n{script}"))
}

fn numbers(table: &Table, line: &str) -> Value {
    each(&table.json(line)["entries"], "entry")
}

fn forked(table: &Table, point: u32) -> String {
    table.ok(&format!("fork {point} at{point}.hpl"));
    table.ok(&format!("verify -f at{point}.hpl"));
    table.standing(&format!("Aldric -f at{point}.hpl"))
}

#[test]
fn a_moved_cure_comes_before_the_blow_on_one_timeline_only() {
    let table = after(LATE_CURE);
    let receipt = table.json(MOVE);
    assert_eq!(receipt["fates"], json!([{"id": 1, "name": "Aldric", "fate": "fall", "before": 6, "after": null}]));
    let at = |flags: &str| [4, 5, 6, 7].map(|entry| table.standing(&format!("Aldric --at {entry} {flags}")));
    assert_eq!(at(""), ["8 ok", "14 ok", "4 ok", "4 ok"]);
    assert_eq!(at("--as-recorded"), ["8 ok", "8 ok", "-2 dying", "4 coma"]);
    assert_eq!([4, 5, 6, 7].map(|point| forked(&table, point)), at(""));
    assert_eq!(numbers(&table, "log"), json!([1, 2, 3, 4, 7, 5, 6, 8]));
    assert_has(&table.ok("why Aldric"), "moved in #8 by gm: the cure came first");
}

#[test]
fn a_move_acts_as_a_void_and_an_insert_for_every_point_and_rewind() {
    for (entry, place, command) in [(7, 4, "heal Aldric 6"), (4, 6, "damage Aldric 12"), (6, 7, "damage Aldric 10")] {
        for point in 3..=7 {
            let rewind = format!("rewind {point} --reason r");
            let moved = after(&format!("{LATE_CURE}\nmove {entry} --after {place} --reason r --yes"));
            let twice = after(&format!(
                "{LATE_CURE}\nvoid {entry} --reason r --yes\ninsert {place} --reason r {command} --yes"
            ));
            for (line, flags) in
                [("status", format!("--at {point}")), (&*rewind, String::new()), ("undo", String::new())]
            {
                let [moved, twice] = [&moved, &twice].map(|table| {
                    table.ok(&format!("--yes {line}"));
                    table.standing(&format!("Aldric {flags}"))
                });
                assert_eq!(moved, twice, "{entry} after {place}, then {line} {flags}");
            }
        }
    }
}

#[test]
fn a_moved_entry_keeps_its_number() {
    let table = after(&format!("{LATE_CURE}\n{MOVE}\namend 7 --reason r --amount 9\ndispute open 7 'it was 10'"));
    assert_eq!(
        [table.standing("Aldric --at 5"), table.standing("Aldric"), forked(&table, 5)],
        ["17 ok", "7 ok", "17 ok"]
    );
    assert_has(&table.ok("why Aldric"), "disputed in #10");

    table.ok("insert 7 --reason r damage Aldric 1");
    assert_eq!(table.standing("Aldric --at 5"), "16 ok");
    table.ok("undo");
    table.ok("void 7 --reason r");
    assert_eq!(
        [table.standing("Aldric --at 5"), table.standing("Aldric"), forked(&table, 6)],
        ["8 ok", "-2 dying", "-2 dying"]
    );
    // Cancelling the move keeps the amendment.
    table.run("undo\nvoid 8 --reason r");
    assert_eq!(table.standing("Aldric"), "7 coma");
    table.ok("verify");
}

#[test]
fn a_move_takes_the_version_in_force_across_a_snapshot() {
    let padding = "note padding\n".repeat(200);
    let table = after(&format!("damage Aldric 12\n{padding}heal Aldric 6\namend 205 --reason r --amount 3"));
    table.ok("move 205 --after 4 --reason r");
    assert_eq!([table.standing("Aldric --at 130"), table.standing("Aldric --at 130 --as-recorded")], ["11 ok", "8 ok"]);
    assert_has(&table.refused("void 206 --reason r"), "`amend 205` changes it again");
    table.ok("move 205 --after 150 --reason r");
    table.ok("void 207 --reason r");
    assert_eq!([130, 151, 206].map(|point| forked(&table, point)), ["8 ok", "11 ok", "11 ok"]);
    table.ok("verify");
}

#[test]
fn what_is_said_of_an_entry_follows_it_far_on() {
    let padding = "note padding\n".repeat(200);
    let table =
        after(&format!("damage Aldric 12\ndispute open 4 late\ndismiss Mira\n{padding}move 4 --after 205 --reason r"));
    assert_has(&table.ok("log --last 5"), "disputed in #5");
    table.ok("amend 4 --reason r recall Mira");
    table.sql().execute_batch("DELETE FROM snapshots WHERE position > 128").unwrap();
    assert_eq!(table.standing("Mira"), "16 ok");
}

#[test]
fn only_actions_move_and_only_somewhere_else() {
    let table = after("session start\nround\ndamage Aldric 1\ndismiss Mira\nundo");
    for (line, message) in [
        ("3 --after 5", "only actions move"),
        ("4 --after 5", "only actions move"),
        ("5 --after 3", "only actions move"),
        ("7 --after 3", "already struck"),
        ("8 --after 3", "cannot be moved"),
        ("6 --after 6", "cannot follow itself"),
        ("6 --after 5", "already comes after #5"),
        ("6 --after 99", "there is no entry #99"),
        ("6 --after 1", "1 new conflict"),
    ] {
        assert_has(&table.refused(&format!("move {line} --reason r")), message);
    }
}

/// Session 1 ends at 6 with Aldric at 15. Session 2 leaves him at 6 on day 3, and is rewound in 11.
const REWOUND: &str =
    "session start\ndamage Aldric 5\nsession end\nsession start\npass 2 days\ndamage Aldric 9\nsession end";

#[test]
fn a_rewind_counts_what_it_strikes() {
    let table = after(REWOUND);
    let strikes = &table.json("rewind session:1 --reason r")["strikes"];
    assert_eq!(strikes, &json!({"entries": 4, "sessions": [2], "days": 2, "corrections": []}));
    assert_has(&table.ok("log --session 2"), "#7  rewound  Session 2");
}

#[test]
fn a_rewind_that_was_played_on_from_is_reversed_as_recorded() {
    let table = after(&format!("{REWOUND}\nrewind 6 --reason r"));
    assert_eq!(table.json("undo --dry-run")["warnings"], json!([]));
    table.run("damage Aldric 8\namend 5 --reason r damage Aldric 6\ndispute open 5 unfair");
    let warnings = table.json("void 11 --reason r --dry-run")["warnings"].to_string();
    assert_has(&warnings, "both stories now count");
    assert_has(&warnings, "`rewind 10 --as-recorded`");

    let receipt = table.json("rewind 10 --as-recorded --reason r");
    assert_eq!(each(&receipt["strikes"]["corrections"], "entry"), json!([11, 13]));
    assert_eq!(table.json("status")["creatures"], table.json("status --at 10 --as-recorded")["creatures"]);
    assert_eq!([table.standing("Aldric"), forked(&table, 5), forked(&table, 9)], ["6 ok", "15 ok", "6 ok"]);
    assert_eq!(each(&table.json("dispute list")["disputes"], "entry"), json!([14]));
    table.ok("undo");
    assert_eq!(table.standing("Aldric"), "6 ok");
    assert_eq!(table.json("status")["clock"], 0);
    table.ok("verify");
}

#[test]
fn throughout_masks_one_key_in_the_changes_recorded_before_it() {
    // At -9 with a round to go, aid saves him only if it counts before the loss.
    let table = after(
        "rules set aid-timing=after-loss daily-healing=one\ndamage Aldric 28\nround 2\naid Aldric --by Mira\nround",
    );
    let plain = table.json("rules set aid-timing=before-loss --since 1");
    assert_has(&plain["warnings"].to_string(), "#4 later sets aid-timing=after-loss");
    assert_eq!(table.standing("Aldric"), "-10 dead");

    assert_eq!(table.json("rules set aid-timing=before-loss --throughout")["warnings"], json!([]));
    assert_eq!(
        [table.standing("Aldric"), table.standing("Aldric --at 8 --as-recorded")],
        ["-9 unconscious", "-10 dead"]
    );
    assert_eq!(forked(&table, 8), "-9 unconscious");
    let value = |key: &str| {
        let settings = table.json("rules")["settings"].as_array().unwrap().clone();
        settings.into_iter().find(|setting| setting["key"] == key).unwrap()["value"].clone()
    };
    assert_eq!(value("daily-healing"), "one");
    assert_has(&table.ok("log"), "overruled in #10");
    table.ok("rules set aid-timing=instant");
    assert_eq!(value("aid-timing"), "instant");
    table.ok("void 10 --reason r");
    assert_eq!(table.standing("Aldric"), "-10 dead");
}

#[test]
fn what_cannot_be_enacted_says_so() {
    let table = after("damage Aldric 25\nround");
    assert_has(&table.ok("whatif --rules cyllian"), "a campaign keeps the rule family");
    for question in ["whatif --void 4", "why Aldric", "audit"] {
        assert_has(&table.ok(&format!("{question} --at 4")), "it stops at a past point");
    }
    let commands = table.json("whatif --rules osric --set death-at=-4")["enact"].clone();
    table.ok(commands[0].as_str().unwrap());
    assert_eq!(table.standing("Aldric"), "-5 dead");
}

#[test]
fn a_past_that_changes_is_told_although_the_present_does_not() {
    let table = after("damage Aldric 5\nround\nrest 1 week");
    let whatif = table.json("whatif --amend 4 'damage Aldric 3'");
    let receipt = table.json("amend 4 --reason r --amount 3 --dry-run");
    for answer in [whatif, receipt] {
        let stretch = &answer["meanwhile"][0];
        assert_eq!(answer["differences"], json!([]));
        assert_eq!(
            [&stretch["from"], &stretch["until"], &stretch["before"]["hp"], &stretch["after"]["hp"]],
            [4, 6, 15, 17]
        );
    }
    assert_lacks(&table.ok("amend 4 --reason r --amount 3"), "Nobody's hit points");
}

#[test]
fn a_refusal_shows_what_the_correction_would_bring() {
    let refusal = after("damage Aldric 23\naid Aldric --by Mira").refused("amend 4 --reason r --amount 3");
    assert_has(&refusal, "#5 Aldric is ok, not dying It would bring: Aldric -3/20 dying → 17/20 ok");
}

#[test]
fn a_dry_run_records_nothing() {
    let table = after("damage Aldric 5\nheal Aldric 1\nnote n\nundo");
    let before = std::fs::read(table.ledger()).unwrap();
    for line in [
        "undo",
        "redo",
        "void 4 --reason r",
        "amend 4 --reason r --amount 2",
        "amend 4 --reason r damage Aldric 2",
        "amend 3 --reason r add Mira --hp 9",
        "insert 4 --reason r battle start",
        "insert 4 --reason r rules set death-at=con",
        "move 5 --after 3 --reason r",
        "rewind 4 --reason r",
        "rewind 4 --as-recorded --reason r",
        "rules set death-at=con --since 2",
        "rules set death-at=con --throughout",
    ] {
        assert_has(&table.ok(&format!("{line} --dry-run")), "nothing was recorded");
        assert_eq!(std::fs::read(table.ledger()).unwrap(), before, "{line}");
    }
}

#[test]
fn a_part_is_amended_and_the_rest_stays() {
    let table = after("add Ogre --hp 20 --monster\ndamage Aldric Mira 2d6 --by Ogre --source club --note hard");
    let blow = || table.json("log --kind damage")["entries"][0].clone();
    let first = blow();
    for part in ["--half Aldric", "--half Mira", "--by Mira"] {
        assert_eq!(table.json(&format!("amend 5 --reason r {part}"))["warnings"], json!([]));
    }
    assert_has(blow()["text"].as_str().unwrap(), "from Mira (club), half for Aldric and Mira");
    assert_eq!([&blow()["roll"], &blow()["note"]], [&first["roll"], &first["note"]]);
    table.ok("amend 5 --reason r --amount 10");
    assert_eq!([table.standing("Aldric"), table.standing("Mira")], ["15 ok", "11 ok"]);
    assert_has(&table.refused("amend 5 --reason r --to Ogre"), "several targets");

    let warnings = table.json("amend 5 --reason r damage Aldric 10 --half Aldric")["warnings"].to_string();
    assert_has(&warnings, r#"drops who did it (Mira), the source \"club\" and the note \"hard\""#);
    table.ok("amend 5 --reason r --to Ogre");
    assert_eq!([table.standing("Aldric"), table.standing("Ogre")], ["20 ok", "15 ok"]);
}

#[test]
fn a_spells_roll_and_one_creature_of_an_add_are_parts_too() {
    let table = after("add Orc --hd 1 --count 1d2+3\ndamage Aldric 12\ncast clw Aldric --by Mira");
    table.ok("amend 6 --reason r --amount 8");
    assert_eq!(table.standing("Aldric"), "16 ok");
    assert_has(&table.refused("amend 6 --reason r --amount 9"), "from 1 to 8");

    let mut expected = table.json("status");
    table.ok("amend 4 --reason r --creature orc2 --hp 30 --level 4");
    for (field, value) in [("hp", 30), ("max_hp", 30), ("level", 4)] {
        expected["creatures"][3][field] = value.into();
    }
    for field in ["id", "name", "hp", "max_hp", "level"] {
        assert_eq!(each(&table.json("status")["creatures"], field), each(&expected["creatures"], field));
    }
    for (parts, message) in [
        ("4 --creature Mira --hp 3", "#4 adds Orc 1, Orc 2, Orc 3"),
        ("5 --creature Aldric --hp 3", "--creature has nothing to change"),
        ("4 --amount 3", "--amount has nothing to change"),
        ("6 --half Aldric", "--half has nothing to change"),
        ("5 --half Mira", "not a target"),
    ] {
        assert_has(&table.refused(&format!("amend --reason r {parts}")), message);
    }
}

#[test]
fn the_log_finds_entries_by_text_actor_and_point() {
    let table = after(
        "damage Aldric 1 --by Mira --source Sling\npass 1 day\ndamage Mira 1 --note 'a sling stone'\npass 2 days",
    );
    assert_eq!(numbers(&table, "log --grep SLING"), json!([4, 6]));
    assert_eq!(numbers(&table, "log --by mira"), json!([4]));
    assert_eq!(numbers(&table, "log --since 5"), json!([6, 7]));
    assert_eq!(numbers(&table, "log --since day:1"), json!([6, 7]));
    assert_eq!(numbers(&table, "log --since day:2"), json!([7]));
    assert_eq!(numbers(&table, "log --since 4 --grep sling"), json!([6]));
}

#[test]
fn why_says_whose_round_it_is_where_the_trail_crosses_battles() {
    let fight =
        |title| format!("session start\nbattle start {title}\ndamage Aldric 2\nbattle end\nsession end\npass 1 day\n");
    let table = after(&fight("Ford"));
    assert_lacks(&table.ok("why Aldric"), "Session");
    table.run(&fight("Crypt"));
    assert_has(&table.ok("why Aldric"), "Session 1, day 1, in the battle \"Ford\"");
    assert_has(&table.ok("why Aldric"), "Session 2, day 2, in the battle \"Crypt\"");
}

#[test]
fn markers_subdual_and_burns_show_in_every_comparison() {
    let table = after("mark Aldric cursed\ndamage Mira 8 --subdual\ndamage Aldric 3 --burns");
    for (entry, told) in [(4, "cursed"), (5, "subdual"), (6, "3 in burns")] {
        assert_has(&table.ok(&format!("whatif --void {entry}")), told);
        assert_has(&table.ok(&format!("void {entry} --reason r --dry-run")), told);
    }
    assert_has(&table.ok("why Aldric"), "cursed");
    assert_has(&table.ok("why Mira"), "Under subdual-real=none, Mira would be ok at 16, with 8 subdual.");
    assert_has(&table.ok("audit Mira"), "16/16 ok, 8 subdual instead of 14/16 ok, 6 subdual");
}
