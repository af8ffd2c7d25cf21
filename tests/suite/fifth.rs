//! What fifth edition tables argue over, and what the answers tell them. The cases hold the arithmetic.

use serde_json::{Value, json};

use crate::support::{Table, assert_has, each};

const PARTY: &str = "init --rules 5e\nadd Ann --hp 12\nadd Bo --hp 12";

fn said(list: &Value) -> String {
    list.as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

/// The other readings under which `who` would stand otherwise, with the hit points and condition then.
fn otherwise(table: &Table, who: &str) -> Vec<String> {
    let readings = table.json(&format!("why {who}"))["otherwise"].take();
    let told = |other: &Value| {
        let Value::Array(parts) =
            json!([other["key"], other["value"], other["outcome"]["hp"], other["outcome"]["condition"]])
        else {
            unreachable!()
        };
        parts.iter().map(|part| part.to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
    };
    readings.as_array().unwrap().iter().map(told).collect()
}

#[test]
fn a_forgotten_resistance_turns_massive_damage_into_a_fall() {
    let table = Table::with(&format!("{PARTY}\ndamage ann 24 --type fire\nround"));
    assert_eq!(table.json("why ann")["trail"][0]["effects"][0]["clause"], "fifth.massive");
    let answer = table.json("insert 3 --reason tiefling edit ann --resists fire");
    assert_has(&said(&answer["warnings"]), "Ann is now dying from #4 on, so death saves are owed");
    assert_eq!(table.json("show ann")["death_saves"], json!({ "successes": 0, "failures": 0 }));
}

#[test]
fn a_save_that_is_no_longer_possible_is_a_conflict() {
    let table = Table::with(&format!("{PARTY}\ndamage ann 12\ndeathsave ann 4"));
    assert_has(&table.refused("amend 4 --reason r --amount 11"), "makes no death save");
    assert_eq!(each(&table.json("--yes amend 4 --reason r --amount 11")["conflicts"], "kind"), json!(["no_save_owed"]));
}

#[test]
fn why_and_audit_try_the_blow_that_temporary_points_took() {
    let table = Table::with(&format!("{PARTY}\ndamage ann 12\ndeathsave ann 1\ntemp ann 5\ndamage ann 5\nheal ann 3"));
    assert_eq!(otherwise(&table, "ann"), ["absorbed-at-zero failure 0 dead"]);
    assert_eq!(each(&table.json("audit")["deaths"], "key"), json!(["absorbed-at-zero"]));
}

#[test]
fn why_tries_each_reading_of_a_night_broken_by_an_ambush() {
    let table = Table::with(&format!(
        "{PARTY} --and 'Cy --hp 9'\ndamage ann 2\nrest 4 hours\ndamage ann 3\nround 5\nrest 4 hours"
    ));
    assert_eq!(table.json("show ann")["hp"], 12);
    assert_eq!(
        otherwise(&table, "ann"),
        [
            "long-rest-break resume 7 ok",
            "long-rest-break any 7 ok",
            "long-rest-heals nothing 7 ok",
            "rests gritty 7 ok"
        ]
    );
    assert_eq!(table.json("whatif --rules 5e-2024")["creatures"][0]["hp"], 7);
}

#[test]
fn the_table_is_reminded_of_saves_and_told_who_had_no_good_of_a_rest() {
    let table = Table::with(&format!("{PARTY}\ndamage ann 12\ndamage bo 1\ninitiative bo 9 ann 3"));
    assert_eq!(table.json("turn")["reminders"], json!([]));
    assert_eq!(table.json("turn")["reminders"], json!(["Ann owes a death save."]));
    let forecast = table.json("forecast ann")["creatures"][0].take();
    assert_eq!(json!([forecast["dies"], forecast["wakes"], forecast["may_live"]]), json!([null, null, true]));
    assert_has(&table.refused("pass 1 minute"), "--yes");
    let night = said(&table.json("--yes rest 6 hours")["reminders"]);
    ["Ann: dying", "Bo: a long rest needs 2 hours more", "Bo 1d8"].iter().for_each(|part| assert_has(&night, part));
    assert_has(&said(&table.json("--yes rest long")["reminders"]), "Ann: dying");
    table.run("heal ann 1\ndamage bo 1");
    assert_has(&said(&table.json("rest night")["reminders"]), "Bo: too soon after the last long rest, by 16 hours");
}

#[test]
fn concentration_asks_for_half_the_blow_within_the_printings_bounds() {
    for (rules, blow, needs) in [("5e", 5, 10), ("5e", 23, 11), ("5e", 70, 35), ("5e-2024", 70, 30)] {
        let table = Table::with(&format!("init --rules {rules}\nadd Ann --hp 90\ntemp ann 9\nmark ann concentrating"));
        assert_has(&table.ok(&format!("damage ann {blow}")), &format!("needs a save of {needs} "));
    }
}

#[test]
fn a_foe_who_dies_at_0_does_not_give_away_its_hit_points() {
    let told = [7, 8].map(|hp| {
        let table = Table::with(&format!("{PARTY}\nadd Orc --hp {hp} --monster\ndamage orc 15 --by ann"));
        table.json("log --players --last 1")["entries"][0]["effects"].take()
    });
    assert_has(&told[0].to_string(), "takes 15");
    assert_eq!(told[0], told[1]);
}

#[test]
fn the_demo_ends_on_a_death_that_a_resistance_would_have_made_a_fall() {
    let table = Table::empty();
    assert_eq!(table.json("demo --rules 5e")["why"]["creature"]["condition"], "dead");
    let otherwise = table.json("-f demo-5e.hpl whatif --insert 5 'edit Wren --resists fire'");
    assert_eq!(otherwise["creatures"][3]["condition"], "dying");
}

#[test]
fn a_roster_gives_the_size_of_the_die_and_adds_levels_only_here() {
    for (rules, level, die) in [("5e", 9, json!(10)), ("classic", 5, json!(null))] {
        let table = Table::with(&format!("init --rules {rules}"));
        table.write("party.csv", "Name,HP,Level,HD\nAnn,40,4/5,d10");
        table.ok("roster party.csv");
        let ann = table.json("show ann");
        assert_eq!([&ann["level"], &ann["hit_die"]], [&json!(level), &die]);
    }
}
