//! Fewer keys: runs, spaced dice and handles, and the hints for what just misses.

use serde_json::json;

use crate::{
    support::{Table, assert_has, assert_lacks, each},
    table::{hurt, of_each, typed},
};

const CAMP: &str = "init\nadd Durin --hp 50\nadd Pip --hp 50\nadd Goblin --hp 50 --monster --count 12";

fn camp(more: &str) -> Table {
    Table::with(&format!("{CAMP}\n{more}"))
}

/// One field of the latest entry.
fn latest(table: &Table, field: &str) -> serde_json::Value {
    table.json("log --last 1")["entries"][0][field].clone()
}

/// What the command line says to `line`, which it must refuse.
fn complaint(table: &Table, line: &str) -> String {
    let output = table.command(line).output().unwrap();
    assert!(!output.status.success(), "{line}");
    String::from_utf8(output.stderr).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_run_is_the_living_of_one_sort_between_two_numbers() {
    for (line, after) in [
        ("d g1-2 4", "Goblin 1 46, Goblin 2 46"),
        ("d 4 goblin11-goblin40", "Goblin 11 46, Goblin 12 46"),
        ("d g1–g2,pi 4 --half g2-3", "Pip 46, Goblin 1 46, Goblin 2 48"),
        ("d g1-12 4 --except lin2-11", "Goblin 1 46, Goblin 12 46"),
        ("dismiss g1\nkill g2\nd g1-3 4\ndismiss g2-2", "Goblin 3 46"),
        ("add 'Goblin Chief 2' --hp 9 --monster\nd goblin2-3 4", "Goblin 2 46, Goblin 3 46"),
        ("add 'Dog 2' --hp 9 --monster\nd g2-3 4", "Goblin 2 46, Goblin 3 46"),
    ] {
        assert_eq!(hurt(&camp(line)), after, "{line}");
    }
    let table = camp("add Gnoll --hp 9 --monster --count 2\nadd 'Hill Giant' --hp 9 --monster --count 2");
    assert_has(&table.refused("damage g1-6 4"), "could be Gnoll 1-6 or Goblin 1-6");
    assert_has(&table.refused("why go1-2"), "name one (goblin1)");
    for run in ["g20-99999999999", "go6-1", "zz1-2"] {
        assert_has(&table.refused(&format!("damage {run} 4")), "no living creature matches");
    }
    assert_has(&table.refused("damage go1-gn2 4"), "nobody on the roster");
    // Without a verb, a later part of a name is not enough.
    assert_eq!(typed(&table, "g3-4 4\ngn1-gn2 1\niant1-2 1\n").matches("error:").count(), 1);
    assert_eq!(hurt(&table), "Goblin 3 46, Goblin 4 46, Gnoll 1 8, Gnoll 2 8");
    assert_eq!(table.json("log gn1-2 --kind damage")["entries"].as_array().unwrap().len(), 1);
}

#[test]
fn two_numbers_are_never_joined_into_one() {
    let table = camp("add Gnoll --hp 9 --monster --count 3\nadd 'Guard L1' --hp 9 --monster --count 2");
    for line in [
        "damage go1 1 5",
        "d go1 2 gn3 5",
        "d 5 goblin1 2",
        "d 'Goblin 1 2' 5",
        "d go1.2 5",
        "heal goblin1 1 5",
        "mark go1 1 held",
        "kill go1 2",
        "d gn1 3 by go1 1",
        "why goblin1-2",
    ] {
        table.refused(line);
    }
    assert_eq!(typed(&table, "go1 2 gn3 5\ngo1 1 5\n").matches("is a bare number").count(), 2);
    assert_eq!(hurt(&table), "");
    table.run("d guard l1 2 3\nd l1-2 1\nd gnoll 3 4");
    typed(&table, "gl1-2 1\nguardl1 1 2\n");
    assert_eq!(hurt(&table), "Gnoll 3 5, Guard L1 1 7, Guard L1 2 4");
}

#[test]
fn dice_may_have_spaces_wherever_they_go() {
    let table = camp("");
    for (line, dice) in [
        ("d g3 2d6 + 3", "2d6+3"),
        ("d g3 1d20 -5 by du", "1d20-5"),
        ("d 1d4 - 1 g3", "1d4-1"),
        ("d g3 1d4+-1", "1d4-1"),
        ("d g3 (1d4 + 1) * 2", "(1d4+1)*2"),
        ("heal g3 1d8 +2", "1d8+2"),
        ("temp pi 1d8 -1 by du", "1d8-1"),
        ("level pi 1d10 + 2", "1d10+2"),
    ] {
        assert_eq!(table.json(line)["roll"]["dice"], dice, "{line}");
    }
    for (line, dice, kind) in [
        ("g4 2d6 +3", "2d6+3", "damaged"),
        ("g4 1d6 - 1 by du", "1d6-1", "damaged"),
        ("g4 +1d4 + 1", "1d4+1", "healed"),
    ] {
        assert_lacks(&typed(&table, &format!("{line}\n")), "error");
        assert_eq!((&latest(&table, "roll")["dice"], latest(&table, "kind")), (&json!(dice), json!(kind)), "{line}");
    }
    assert_has(&table.ok("save pi 1d20 -2 --needs 9"), "1d20-2");
    let order = table.json("initiative du 1d1 + 2 pi 1d1 -3 g1-3 2")["order"].clone();
    assert_eq!(each(&order["order"], "figure"), json!([3, 2, -2]));
    assert_has(&table.run("define bolt damage 1d6 + L"), "1d6+L");
    assert_has(&complaint(&table, "d g3 2d6 3"), "`g3 2d6+3`");
}

#[test]
fn words_that_have_a_reading_are_not_joined() {
    let table = Table::with("init\nadd Al --hp 9 --current 1\nadd 'Dog 6' --hp 9 --current 1 --ally");
    typed(&table, "al d6 +3\nheal al d6 +1\nset d6 -1 --reason r\n");
    assert_eq!(hurt(&table), "Al 5, Dog 6 -1");
}

#[test]
fn a_near_miss_is_refused_with_the_line_that_was_meant() {
    let table = camp("add 'Giant Spider' --hp 9 --monster");
    for (line, meant) in [
        ("spider 7 by du", "`damage spider 7 by du`"),
        ("pi poisoned", "`mark pi poisoned`"),
        ("g1-3 pi held --for 2 rounds", "`mark g1-3 pi held --for 2 rounds`"),
        ("pi aid", "`aid pi`"),
        ("du 2 3 5", "`du 2+3+5`"),
        ("du 2 + 3 by g1", "`du 2+3 by g1`"),
        ("du +2 3", "`du +2+3`"),
        ("goblin 3 4 5", "`goblin 3 4+5`"),
        ("stauts 3", "did you mean status?"),
    ] {
        assert_has(&typed(&table, &format!("{line}\n")), meant);
    }
    assert_has(&table.refused("damage du 2 3 5"), "`du 2+3+5`");
    for (line, meant) in
        [("pi poisoned", "`mark pi poisoned`"), ("-f campaign.hpl g3 7 --by du", "`damage goblin3 7 --by du`")]
    {
        assert_has(&complaint(&table, line), meant);
    }
    assert_eq!(table.json("status")["entry"], 5);
}

#[test]
fn a_handle_of_the_party_stays_put_as_foes_come_and_go() {
    let table =
        Table::with("init\nadd Mira --hp 50\nadd 'Sir Aldric' --hp 50\nadd Gorm --hp 50\nadd 'Guard 1' --hp 50 --ally");
    let party = of_each(&table, "handle");
    assert_eq!(party, json!(["mi", "si", "go", "gu1"]));
    for foes in [
        "add Minotaur --hp 9 --monster\nadd 'Mountain Imp' --hp 9 --monster",
        "battle start\nadd Siren --hp 9 --monster\nadd Assassin --hp 9 --monster",
        "add Goblin --hp 9 --monster --count 2\nadd 'Gull 1' --hp 9 --monster",
        "dismiss minotaur siren",
    ] {
        table.run(foes);
        assert_eq!(each(&table.json("status @party")["creatures"], "handle"), party, "{foes}");
    }
    assert_lacks(&typed(&table, "mi 1\nd si 2 by mi\ngo 3\nd gu1 4\n"), "careful");
    assert_eq!(hurt(&table), "Mira 49, Sir Aldric 48, Gorm 47, Guard 1 46");
    assert_eq!(table.json("status mountain")["creatures"][0]["handle"], "mo");
    // Only the handle itself is theirs.
    assert_has(&table.refused("damage g 1"), "could be");
}

#[test]
fn one_who_joins_the_party_takes_no_handle_from_a_foe() {
    let table =
        Table::with("init\nadd Mimic --hp 9 --monster\nadd Mira --hp 9\nadd Al --hp 9\nadd Ogre --hp 9 --monster");
    table.ok("edit al --name Ogden");
    assert_eq!(of_each(&table, "handle"), json!(["mim", "mir", "ogd", "ogr"]));
    assert_eq!(typed(&table, "mi 1\nog 1\n").matches("could be").count(), 2);
}

#[test]
fn a_slash_makes_the_first_word_a_verb() {
    let table = camp("/damage pi 1");
    table.ok("--json /d pi 2");
    assert_has(&typed(&table, "/d pi 4\n/pi 8\n"), "no command called \"pi\"");
    assert_eq!(hurt(&table), "Pip 43");
}

#[test]
fn a_count_of_dice_may_be_a_sum() {
    let table = camp("define missile damage '((L+1)/2)d4'");
    for (level, dice) in [(1, "1d4"), (2, "1d4"), (5, "3d4")] {
        assert_eq!(table.json(&format!("cast missile g1 --caster-level {level}"))["roll"]["dice"], dice);
    }
    assert_has(&complaint(&table, "define fizzle damage '(L/2)d4'"), "too few dice at level 1");
}

#[test]
fn wounding_a_sleeper_is_a_reminder_that_it_may_wake() {
    let table = camp("mark g1-4 asleep\nmark g5 held");
    assert_eq!(
        table.json("d g1-2 g5-6 3")["warnings"],
        json!(["Goblin 1 and Goblin 2 are still marked asleep, and may wake"])
    );
    for line in ["d g3 0", "d g4 50", "heal g1 1"] {
        assert_eq!(table.json(line)["warnings"], json!([]), "{line}");
    }
}

#[test]
fn types_of_damage_may_follow_the_amount() {
    let stored = |table: &Table| {
        let query = "SELECT payload FROM events ORDER BY seq DESC";
        table.sql().query_row(query, [], |row| row.get::<_, String>(0)).unwrap()
    };
    let table = camp("add 'Fire Giant' --hp 50 --monster");
    for (short, long) in [
        ("g3 7 fire", "g3 7 --type fire"),
        ("goblin 3 7 Cold by du", "g3 7 --type cold --by du"),
        ("g3 7 slashing + 3 fire", "g3 7 --type slashing --plus '3 fire'"),
        ("g4-5 1d1 + 1 acid +2 cold + 3 --half g4", "g4 g5 1d1+1 --type acid --plus '2 cold' --plus 3 --half g4"),
        ("d pi fire 2 fire --plus '1 cold'", "pi fg 2 --type fire --plus '1 cold'"),
        ("d 2 g6 cold", "g6 2 --type cold"),
        // These name the giant, as they always did.
        ("d 2 g6 fire", "g6 fg 2"),
        ("goblin 7 fire 2", "g7 fg 2"),
    ] {
        table.ok(&format!("damage {long}"));
        let expected = stored(&table);
        assert_lacks(&typed(&table, &format!("undo\n{short}\n")), "error");
        assert_eq!(stored(&table), expected, "{short}");
    }
    let before = hurt(&table);
    for (line, said) in [
        ("g3 7 fier", "did you mean fire?"),
        ("d g3 7 slashing + 3 fier", "did you mean fire?"),
        ("g3 7 fire 3 cold", "add another part with a plus"),
        ("g3 7 fire --type cold", "given twice"),
        ("g3 2 3 fire", "`g3 2+3 fire`"),
        ("g99 7 fire", "nobody on the roster is called \"g99\""),
        ("du +7 fire", "error"),
    ] {
        assert_has(&typed(&table, &format!("{line}\n")), said);
    }
    assert_eq!(hurt(&table), before);
}

#[test]
fn from_a_pipe_a_new_verb_takes_nothing_from_a_line_without_one() {
    let table = Table::with("init\nadd Rollo --hp 50\nadd Turner --hp 50\nadd Show --hp 50\nadd Savina --hp 50");
    assert_eq!(of_each(&table, "handle"), json!(["ro", "tu", "sh", "sa"]));
    let answer = typed(&table, "roll 2 --by tu\nshow 3\n");
    assert_has(&answer, "warning: \"roll\" could be the command, or Rollo");
    assert_has(&answer, "write `/roll 2 --by tu` for the command");
    // The verb can make nothing of these.
    assert_lacks(&typed(&table, "turn 4\nroll 1 --source club\n"), "warning");
    let wounds = "Rollo 47, Turner 46, Show 47";
    assert_eq!(hurt(&table), wounds);
    // And these never were blows.
    let lines = "/roll 2d6\nroll 2d6 --for morale\nroll 2d6 --secret\nroll 2d6 + 1\nsave sa 4 --needs 9\n";
    assert_lacks(&typed(&table, lines), "warning");
    table.run("roll 2d6");
    assert_eq!((hurt(&table).as_str(), table.json("status")["entry"].clone()), (wounds, json!(15)));
    assert_lacks(&typed(&table, "kill rollo\nroll 2d6\n"), "warning");
    assert_eq!(latest(&table, "kind"), "rolled");
}
