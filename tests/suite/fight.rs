//! Statistics, rolls, kinds of damage and turns, beyond the arithmetic that the cases hold.

use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, each};

const FIGHT: &str = "init --set monsters-at-zero=foes-dead\nadd Ann --hp 30 --level 3\n\
    add Wight --hp 9,8,7 --ac 5 --xp 655 --statistics 'SD silver or magic to hit' --resists fire\nbattle start";

#[test]
fn statistics_are_stored_once_and_follow_edits_and_corrections() {
    let table = Table::with(FIGHT);
    let copies = "SELECT (length(payload) - length(replace(payload, 'silver', ''))) / 6 FROM events WHERE seq = 3";
    assert_eq!(table.sql().query_row(copies, [], |row| row.get::<_, i64>(0)).unwrap(), 1);
    let shown = table.json("show wight3");
    assert_eq!(
        json!([shown["ac"], shown["xp"], shown["resists"], shown["statistics"]]),
        json!(["5", 655, ["fire"], "SD silver or magic to hit"])
    );
    table.run(
        "edit wight2 --statistics chief\namend 3 --reason r add Wight --hp 9,8,7 --statistics plain\ndismiss wight3",
    );
    assert_eq!(
        [1, 2, 3].map(|n| table.json(&format!("show wight{n}"))["statistics"].take()),
        ["plain", "chief", "plain"]
    );
    assert_eq!(table.json("show wight1 --at 5 --as-recorded")["statistics"], "SD silver or magic to hit");
}

#[test]
fn an_encounter_is_shown_before_it_is_met() {
    let table = Table::with("init\nencounter add crypt 'ghoul (HD 2; hp 9)' --statistics 'SA paralysis' --ac 6");
    ["AC 6", "SA paralysis"].iter().for_each(|said| assert_has(&table.ok("show crypt"), said));
}

#[test]
fn a_battle_totals_the_fallen_and_tells_of_levels_drained() {
    let table = Table::with(&format!("{FIGHT}\ndamage wight1 wight2 8\ndismiss wight2\ndrain ann\nkill wight3"));
    let battle = table.json("battle end")["battle"].take();
    assert_eq!(battle["xp"], 2 * 655);
    assert_eq!(battle["drained"], json!([{ "name": "Ann", "levels": 1 }]));
}

#[test]
fn a_forgotten_resistance_recomputes_the_blows_since() {
    let table = Table::with(&format!("{FIGHT}\ndamage ann 15 --type fire\ndamage ann 9 --type fire --half ann"));
    table.ok("insert 4 --reason 'her ring' edit ann --resists fire");
    assert_eq!(table.json("show ann")["hp"], 30 - 7 - 2);
    let why = table.ok("why ann").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&why, "15 fire, resisted: 7");
}

#[test]
fn the_players_see_a_blow_as_it_was_rolled() {
    let table = Table::with(&format!("{FIGHT}\ndamage wight1 14 --type fire --resisted wight1"));
    let export = table.ok("export --format md --players");
    assert_has(&export, "14 fire");
    ["resist", "silver", "655"].iter().for_each(|secret| assert_lacks(&export, secret));
}

#[test]
fn a_correction_shifts_neither_later_turns_nor_the_clock() {
    let table = Table::with(&format!("{FIGHT}\ninitiative ann 5 Wight 1 3\ndamage wight1 9\nturn\nturn"));
    let standing = |table: &Table| {
        let status = table.json("status");
        json!([status["clock"], status["turn"], each(&status["order"], "figure")])
    };
    assert_eq!(standing(&table), json!([1, [1], [5, 3]]));
    table.ok("void 6 --reason 'it missed'");
    assert_eq!(standing(&table), json!([1, [1], [5, 3]]));
    assert_eq!(table.json("initiative")["next_turn"], json!([2]));
    table.ok("battle end");
    assert_eq!(standing(&table), json!([1, [], []]));
}

#[test]
fn a_dispute_is_about_the_last_fall_and_titled_by_it() {
    let table =
        Table::with(&format!("{FIGHT}\nsave ann 9 --needs 13\nmark ann venom --fatal --for 1 round\nround\nround"));
    table.ok("dispute open ann 'I saved'");
    let dispute = table.json("dispute list")["disputes"][0].take();
    assert_eq!(json!([dispute["target"], dispute["about"]]), json!([7, "Ann dies of venom"]));
    assert_has(&table.ok("export --format recap --players"), "Ann dies of venom (#7); disputed");
    assert_eq!(each(&table.json("why ann")["trail"], "entry"), json!([5, 6, 7]));
    assert_has(&table.refused("dispute open wight1 why"), "has never fallen");
    table.ok("amend 5 --reason 'her ring' --amount 13");
    assert_has(&table.ok("log --kind save"), "Ann makes a save");
}

#[test]
fn a_turn_goes_to_the_living_of_its_place() {
    let table = Table::with(&format!("{FIGHT}\ninitiative @foes 5 ann 2\nkill wight2"));
    assert_has(&table.ok("turn"), "The turn goes to Wight ×2");
    table.ok("void 6 --reason missed");
    assert_eq!(table.json("status")["turn"], json!([2, 3, 4]));
}
