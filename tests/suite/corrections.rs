//! Corrections, time travel and the audit, on stories worked out from the rules.

use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, each};

/// Entries 1 to 3.
const PARTY: &str = "init --seed 1 --set coma-turns=2\nadd Aldric --hp 20 --level 3\nadd Mira --hp 16 --level 4";

/// Entry 5 kills Aldric in session 1, which ends at 6. Session 2, from 7 to 9, is a rest. 10 starts session 3.
const DEATH: &str =
    "session start\ndamage Aldric 30\nsession end\nsession start\nrest 2 days\nsession end\nsession start";

fn after(script: &str) -> Table {
    Table::with(&format!("{PARTY}\n{script}"))
}

#[test]
fn undoing_a_fall_leaves_no_coma_scar_or_bleeding() {
    let table = after("damage Aldric 15\ndamage Aldric 12\nundo\nround 20");
    let aldric = &table.json("status Aldric")["creatures"][0];
    assert_eq!((&aldric["hp"], &aldric["condition"], &aldric["scar_due"]), (&json!(5), &json!("ok"), &json!(false)));
}

#[test]
fn an_undone_round_costs_nothing() {
    assert_eq!(after("damage Aldric 23\nround\nround\nundo\nround").standing("Aldric"), "-4 dying");
}

#[test]
fn one_undo_restores_every_target() {
    let table = after("add Goblin --hp 4 --monster --count 2\ndamage '*' 6d6\nundo");
    assert_eq!(each(&table.json("status")["creatures"], "hp"), json!([20, 16, 4, 4]));
}

#[test]
fn an_overturned_death_is_healed_by_the_rest_since() {
    let table = after(DEATH);
    table.ok("amend 5 --reason 'made the save' damage Aldric 30 --half Aldric");
    assert_eq!(table.standing("Aldric"), "11 ok");
    assert_eq!(table.standing("Aldric --at session:1"), "5 ok");
    assert_eq!(table.standing("Aldric --at session:1 --as-recorded"), "-10 dead");
    assert_eq!(each(&table.json("sessions")["sessions"], "casualties"), json!([[], [], []]));
    assert_eq!(table.json("sessions --at 10 --as-recorded")["sessions"][0]["casualties"], json!(["Aldric"]));
    assert_eq!(table.json("verify")["warnings"], json!([]));
}

#[test]
fn without_the_aid_each_later_cure_is_a_conflict() {
    let table =
        after("damage Aldric 23\naid Aldric --by Mira\nround 30\ncast clw Aldric --roll 2\ncast clw Aldric --roll 8");
    assert_has(&table.refused("void 5 --reason 'she was held'"), "2 new conflicts");
    let receipt = table.json("void 5 --reason 'she was held' --yes");
    assert_eq!(each(&receipt["conflicts"], "entry"), json!([7, 8]));
    assert_eq!(table.standing("Aldric"), "-10 dead");
    assert_eq!(table.ok("why Aldric").matches("conflict: Aldric is dead").count(), 2);
    // Conflicts that were there already need no second confirming.
    table.ok("insert 3 --reason forgot damage Mira 1");
}

#[test]
fn a_rewind_keeps_the_corrections_and_disputes_about_what_stays() {
    let table = after(DEATH);
    table.run("dispute open 5 'I saved'\namend 5 --reason upheld damage Aldric 15\ndamage Mira 9\nrewind session:2 --reason again");
    assert_eq!((table.standing("Aldric"), table.standing("Mira")), ("11 ok".into(), "16 ok".into()));
    assert_eq!(each(&table.json("dispute list")["disputes"], "entry"), json!([11]));
    table.ok("undo");
    assert_eq!(table.standing("Mira"), "7 ok");
    table.run("redo\nsession start");
    assert_eq!(table.json("status")["session"], 4);
}

#[test]
fn corrections_of_corrections_go_to_any_depth() {
    let table = after("damage Aldric 5");
    for (target, hp) in (4..9).zip(["20 ok", "15 ok"].iter().cycle()) {
        table.ok(&format!("void {target} --reason again"));
        assert_eq!(table.standing("Aldric"), *hp);
    }
}

#[test]
fn the_latest_amendment_in_force_wins_and_all_fall_with_their_entry() {
    let table = after("damage Aldric 5\namend 4 --reason a damage Aldric 6\namend 4 --reason b damage Aldric 7");
    assert_eq!(table.standing("Aldric"), "13 ok");
    table.ok("void 6 --reason no");
    assert_eq!(table.standing("Aldric"), "14 ok");
    table.ok("void 4 --reason no");
    assert_eq!(table.standing("Aldric"), "20 ok");
}

#[test]
fn an_amendment_keeps_the_faces_unless_told_to_reroll() {
    let table = after("add Giant --hp 900 --monster\ndamage Giant 60d6");
    let faces = || table.json("log --kind damage")["entries"][0]["roll"]["faces"].clone();
    let (first, total) = (faces(), faces().as_array().unwrap().iter().map(|face| face.as_i64().unwrap()).sum::<i64>());
    assert_eq!(table.json("whatif --amend 5 'damage Giant 60d6 --half Giant'")["creatures"][2]["hp"], 900 - total / 2);
    table.ok("amend 5 --reason saved damage Giant 60d6 --half Giant");
    assert_eq!((faces(), table.standing("Giant")), (first.clone(), format!("{} ok", 900 - total / 2)));
    table.run("amend 5 --reason a damage Giant 11\namend 5 --reason b damage Giant 60d6");
    assert_eq!(faces(), first);
    table.ok("amend 5 --reason cocked --reroll damage Giant 60d6");
    assert_ne!(faces(), first);
}

#[test]
fn amending_an_add_keeps_the_creature_and_its_history() {
    let table = after("damage Aldric 22\namend 2 --reason misread add Aldrich --hp 30 --level 3");
    assert_eq!(table.standing("Aldrich"), "8 ok");
}

#[test]
fn flags_after_the_inner_verb_are_its_own_but_for_the_global_three() {
    let table = after("damage Mira 20\ndamage Aldric 2");
    let receipt = table
        .ok("amend 5 --reason outer damage Aldric 3 --by Mira --force --reason inner --json -f campaign.hpl --yes");
    assert_has(&receipt, r#""kind":"amended""#);
    let entry = &table.json("log --kind damage")["entries"][1];
    assert_eq!((&entry["override"], &entry["amended"]["reason"]), (&json!("inner"), &json!("outer")));
}

#[test]
fn a_back_dated_ruling_yields_to_a_later_one() {
    let table = after(
        "damage Aldric 19\nrest 1 day\nrules set daily-healing=level\nrest 1 day\nrules set daily-healing=one --since 3",
    );
    assert_eq!(table.standing("Aldric"), "5 ok");
    assert_eq!(table.json("whatif --set daily-healing=one")["creatures"][0]["hp"], 3);
}

#[test]
fn a_day_cuts_a_long_rest_for_reading_and_is_refused_for_writing() {
    let table = after("damage Aldric 19\nrest 5 days");
    assert_eq!(table.standing("Aldric --at day:2"), "7 ok");
    assert_eq!(table.json("status --at day:2")["clock"], 2 * 1440);
    assert_has(&table.refused("rewind day:2 --reason again"), "inside entry #5");
    assert_has(&table.refused("fork day:2 other.hpl"), "inside entry #5");
}

#[test]
fn a_real_date_is_the_end_of_that_local_day() {
    let table = after("");
    for time in ["2026-03-20T22:30:00Z", "2026-03-21T03:30:00Z", "2026-03-21T20:00:00Z"] {
        assert!(table.command("damage Aldric 1").env("HPLEDGER_NOW", time).output().unwrap().status.success());
    }
    assert_eq!(table.standing("Aldric --at 2026-03-20"), "19 ok");
    // Windows has no zone but the system's.
    if cfg!(unix) {
        let in_new_york = table.command("status --json --at 2026-03-20").env("TZ", "EST5").output().unwrap();
        assert_has(&String::from_utf8(in_new_york.stdout).unwrap(), r#""hp":18"#);
    }
}

#[test]
fn a_correction_can_falsify_a_check_hide_a_survivor_and_double_a_name() {
    let table = after("add Orc --hp 5 --monster\ndamage Orc 20\ncheck Orc -15\ndismiss Orc\nadd Orc --hp 6 --monster");
    assert_eq!(each(&table.json("whatif --void 5")["conflicts"], "kind"), json!(["false_check", "hides_survivor"]));
    table.ok("void 7 --reason 'it stays' --yes");
    assert_eq!(each(&table.json("status")["creatures"], "name"), json!(["Aldric", "Mira", "Orc", "Orc (2)"]));
}

#[test]
fn a_blow_by_someone_now_down_still_lands_but_their_aid_is_spoiled() {
    let table = after("damage Aldric 2 --by Mira\ndamage Aldric 20\naid Aldric --by Mira\nround 2");
    table.ok("insert 3 --reason forgot damage Mira 16 --yes");
    assert_eq!(table.standing("Aldric"), "-3 dying");
}

#[test]
fn the_audit_finds_the_ruling_that_killed_and_writes_nothing() {
    let table = after(
        "rules set aid-timing=after-loss\nadd Orc --hp 5 --monster\ndamage Orc 5\ndamage Aldric 23\nround 7\naid Aldric --by Mira\nround
         damage Mira 9\nrest 1 day\nraise Aldric\nset Mira 2 --reason curse\ndispute open 10 'too late'",
    );
    let before = std::fs::read(table.ledger()).unwrap();
    let audit = table.json("audit");
    assert_eq!(each(&audit["deaths"], "value"), json!(["before-loss", "instant"]));
    assert_eq!(audit["deaths"][0]["creatures"][0]["entry"], 10);
    assert_eq!(each(&audit["hit_points"], "key"), json!(["daily-healing"]));
    assert_eq!(
        (each(&audit["overrides"], "entry"), each(&audit["open_disputes"], "entry")),
        (json!([14]), json!([15]))
    );
    assert_eq!(audit["scars_due"], json!(["Aldric"]));
    assert_lacks(&audit.to_string(), "Orc");
    assert_eq!(each(&table.json("audit Orc")["deaths"], "key"), json!(["bleed-at-zero"]));

    let whatif = table.json("whatif --set aid-timing=before-loss --at 10");
    assert_eq!((&whatif["creatures"][0]["hp"], &whatif["parts_at"]["entry"]), (&json!(-9), &json!(10)));
    assert_eq!(std::fs::read(table.ledger()).unwrap(), before);
}

#[test]
fn why_goes_back_to_when_it_was_last_whole_and_folds_runs() {
    let table = after(&format!(
        "damage Aldric 2\nheal Aldric 2\n{}edit Aldric --name Brand\ndamage Brand 21\nround\nround\nround\nround",
        "note x\n".repeat(300)
    ));
    let why = table.json("why Brand");
    assert_eq!((each(&why["trail"], "entry"), each(&why["trail"], "through")), (json!([307, 309]), json!([307, 311])));
    assert_eq!(each(&table.json("why Brand --all")["trail"], "entry"), json!([2, 4, 5, 306, 307, 309]));
}

#[test]
fn the_forecast_gives_a_range_where_dice_are_to_come_and_rest_until_meets_it() {
    let table = Table::with(
        "init\nadd Aldric --hp 20 --level 3\nadd Pell --hp 5\ndamage Aldric 24\naid Aldric\nround\ndamage Pell 12",
    );
    let forecast = table.json("forecast")["creatures"].clone();
    assert_eq!(forecast[0]["wakes"], json!({ "soonest": 2 * 1440 + 10, "latest": 2 * 1440 + 60 }));
    assert_eq!(forecast[0]["whole"], json!({ "soonest": 8 * 1440, "latest": 8 * 1440 }));
    assert_eq!(forecast[1]["dies"], json!({ "soonest": 4, "latest": 4 }));
    table.ok("rest --until fit --coma 3 --yes");
    assert_eq!(
        (table.standing("Aldric"), table.json("status")["clock"].clone()),
        ("5 ok".into(), json!(1 + 3 * 1440 + 30))
    );
    table.ok("rest --until whole");
    assert_eq!(
        (table.standing("Aldric"), table.json("status")["clock"].clone()),
        ("20 ok".into(), json!(1 + 8 * 1440))
    );
}

#[test]
fn the_fate_of_a_dismissed_character_is_reported() {
    let table = after("damage Mira 18\naid Mira --by Aldric\nround 60\ndismiss Mira");
    for line in ["whatif --void 5", "void 5 --reason r"] {
        let mira = &table.json(line)["differences"][0];
        assert_eq!(
            [&mira["dismissed"], &mira["before"]["hp"], &mira["after"]["condition"]],
            [&json!(true), &json!(-2), &json!("dead")]
        );
    }
}

#[test]
fn a_day_as_recorded_is_unmoved_by_later_corrections() {
    for correction in ["void 5 --reason r", "insert 3 --reason r pass 3d", "rewind 4 --reason r"] {
        let table = after(&format!("{}{correction}", "damage Aldric 5\npass 1d\n".repeat(3)));
        assert_eq!(table.standing("Aldric --at day:2 --as-recorded"), "10 ok", "{correction}");
    }
    let after_a_slip = after("pass 9 years\nundo\ndamage Aldric 5\npass 3d\ndamage Aldric 5");
    assert_eq!(after_a_slip.standing("Aldric --at day:2 --as-recorded"), "15 ok");
}

#[test]
fn a_session_ends_at_the_end_in_force_and_keeps_its_seal_when_struck() {
    let table = after(
        "session start\ndamage Aldric 3\nsession end\nundo\nsession end\nundo\nvoid 7 --reason r\ndamage Aldric 9",
    );
    assert_eq!(table.standing("Aldric --at session:1"), "17 ok");
    let seal = table.json("sessions")["sessions"][0]["seal"].take();
    table.ok("rewind 3 --reason r");
    let session = &table.json("sessions")["sessions"][0];
    assert_eq!([&session["last_entry"], &session["seal"], &session["struck_by"]], [&json!(6), &seal, &json!(12)]);
}

#[test]
fn an_amendment_hides_neither_an_override_nor_a_dispute() {
    let table = after(
        "damage Mira 16\ndamage Aldric 1 --by Mira --force --reason fudge\namend 5 --reason r damage Aldric 2\ndispute open 6 wrong",
    );
    assert_eq!(each(&table.json("audit")["overrides"], "entry"), json!([5]));
    let blow = &table.json("why Aldric")["trail"][0];
    assert_eq!([&blow["override"], &blow["disputes"][0]["claim"]], ["fudge", "wrong"]);
    assert_eq!(table.json("void 5 --reason r")["about"], "Aldric takes 2");
}

#[test]
fn a_shorter_month_shortens_no_span_of_days() {
    assert_eq!(after("pass 200000d\nrules set month-days=8 --since 1").json("status")["clock"], 200_000 * 1440);
}

#[test]
fn a_struck_session_that_never_ended_takes_in_nothing_recorded_after_it_was_struck() {
    let table = after("session start\ndamage Aldric 3\nrewind 3 --reason r\nkill Mira");
    let session = &table.json("sessions")["sessions"][0];
    assert_eq!([&session["last_entry"], &session["casualties"]], [&json!(5), &json!([])]);
}

#[test]
fn a_change_of_rules_says_when_it_touches_nobody() {
    assert_has(&after("round").ok("rules set daily-healing=one"), "Nobody's hit points or condition changed.");
}
