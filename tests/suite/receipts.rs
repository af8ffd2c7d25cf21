//! What corrections say of themselves, as they are made and afterwards.

use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, each};

/// The wound is #4, in session 1. #8 is an insert after it, recorded in session 2 between #7 and #9.
const TWO_SESSIONS: &str = "init\nadd Ann --hp 20\nsession start\ndamage Ann 3\nsession end\nsession start\n\
    damage Ann 4\ninsert 4 --reason forgot damage Ann 1\ndamage Ann 5\nheal Ann 20";

fn flowing(text: String) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_move_goes_before_an_entry_and_names_where_it_lands() {
    let table = Table::with(TWO_SESSIONS);
    assert_has(
        &flowing(table.ok("move 10 --after 8 --reason r --dry-run")),
        "It lands in session 1 (day 1, 00:00), after #8 (Ann takes 1) and before #5 (Session 1 ends).",
    );
    let answer = flowing(table.ok("move 10 --before 9 --reason r"));
    assert_has(&answer, "Moves #10 to before #9");
    assert_has(&answer, "It lands in session 2 (day 1, 00:00), before #9 (Ann takes 5).");
    assert_eq!(each(&table.json("log")["entries"], "entry"), json!([1, 2, 3, 4, 8, 5, 6, 7, 10, 9, 11]));
    assert_eq!(table.standing("Ann"), "15 ok");
    table.ok("verify");
}

#[test]
fn nothing_moves_before_an_entry_that_has_no_place_of_its_own() {
    let table = Table::with(&format!("{TWO_SESSIONS}\nmove 7 --after 3 --reason r"));
    for (line, cause) in [
        ("10 --before 8", "#8 was itself inserted or moved"),
        ("10 --before 7", "#7 was itself inserted or moved"),
        ("10 --before 1", "nothing can come before it"),
        ("10 --before 10", "cannot come before itself"),
        ("9 --before 10", "already comes before #10"),
        ("9 --before 99", "there is no entry #99"),
    ] {
        assert_has(&table.refused(&format!("move {line} --reason r")), cause);
    }
    // An insert stands between these two.
    table.ok("move 4 --before 5 --reason r");
    assert_eq!(each(&table.json("log --session 1")["entries"], "entry"), json!([3, 7, 8, 4, 5]));
}

#[test]
fn an_entry_shows_that_it_was_inserted_amended_and_moved() {
    let (amend, shift) = ("amend 8 --reason misheard --amount 2", "move 8 --after 9 --reason later");
    for (script, amended, moved) in [([amend, shift], 11, 12), ([shift, amend], 12, 11)] {
        let table = Table::with(&format!("{TWO_SESSIONS}\n{}", script.join("\n")));
        for told in ["log", "why Ann --all", "export --format markdown"].map(|line| flowing(table.ok(line))) {
            assert_has(&told, "inserted in #8 by gm: forgot");
            assert_has(&told, &format!("amended in #{amended} by gm: misheard (was: Ann takes 1)"));
            assert_has(&told, &format!("moved in #{moved} by gm: later"));
        }
    }
    let table = Table::with(&format!("{TWO_SESSIONS}\n{shift}\n{amend}\nvoid 11 --reason back"));
    assert_lacks(&table.ok("log"), "moved in");
}

#[test]
fn an_amendment_takes_a_save_away() {
    let table =
        Table::with("init\nadd Ann --hp 20\nadd Bob --hp 20\nadd Cy --hp 20\ndamage Ann Bob Cy 10 --half Ann,Bob");
    assert_has(&table.refused("amend 5 --reason r --full Cy"), "Cy did not save in entry #5");
    table.ok("amend 5 --reason r --full Ann --half Cy");
    assert_eq!(["Ann", "Bob", "Cy"].map(|who| table.standing(who)), ["10 ok", "15 ok", "15 ok"]);
}

#[test]
fn a_long_rewind_tells_what_it_drops_then_the_party_then_the_foes_in_a_line() {
    let table = Table::with(
        "init\nadd Rat --hp 3 --monster --count 30\nadd Ann --hp 20\ndamage Ann 5\namend 4 --reason r --amount 7\n\
         add Orc --hp 5 --monster --count 220\ndamage @foes 9",
    );
    let answer = table.ok("rewind 4 --as-recorded --reason again");
    let places = ["It drops 1 later correction", "Ann  13/20 ok", "It changes 250 foes: Rat ×30 and Orc ×220."]
        .map(|part| answer.find(part).unwrap_or_else(|| panic!("{part:?} is not in:\n{answer}")));
    assert!(places.is_sorted() && answer.lines().count() < 10, "{answer}");
    assert_eq!(table.json("undo")["differences"].as_array().unwrap().len(), 251);
}

#[test]
fn the_dismissed_are_named_as_they_last_were() {
    let table = Table::with(
        "init\nadd Rat --hp 3 --monster --count 2\nadd Orc --hp 5 --monster\nedit rat2 --name Nip\nedit Nip --name Tuck\n\
         edit Orc --name Grish\nundo\ndismiss @foes\nround",
    );
    assert_has(&flowing(table.ok("void 8 --reason r")), "Rat 1, Tuck and Orc leave the roster");
}

#[test]
fn a_round_that_only_breaks_a_rest_is_no_blank_entry_in_the_chronicle() {
    let table = Table::with("init\nadd Ann --hp 20\ndamage Ann 5\nrest 1 day\nround");
    assert_eq!(table.json("log")["entries"][4]["effects"][0]["change"], "rest_broken");
    assert_lacks(&table.ok("export --format markdown"), "(#5)");
    table.ok("dispute open 5 'We were resting'");
    assert_has(&table.ok("export --format markdown"), "1 round passes. (#5)");
}
