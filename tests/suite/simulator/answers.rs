//! What `why`, `whatif` and `audit` say of a random campaign, against other ways to the same figures.

use std::fs;

use hpledger::{At, Campaign};
use serde_json::{Value, json};

use super::{Model, as_if_never_wrong};
use crate::support::{
    Table,
    random::{Player, attempt},
};

/// Each step of a trail starts where the last one ended, and the last ends at the status.
pub fn trails_lead_to_the_status(table: &Table) {
    for who in list(&table.json("status")["creatures"]) {
        for flag in ["", "--all"] {
            let question = format!("why {} {flag}", who["name"]);
            let why = table.json(&question);
            assert_eq!(&why["creature"], who, "{question}");
            let effects = list(&why["trail"]).iter().flat_map(|link| list(&link["effects"]));
            // A scar that fell due during a run of bleeding is told after the run.
            let steps: Vec<_> = effects.filter(|effect| effect["change"] != "scar_due").collect();
            let start = &steps[0]["before"];
            let was_whole = start["hp"] == start["max_hp"] && start["condition"] == "ok";
            assert!(steps[0]["change"] == "arrived" || (was_whole && flag.is_empty()), "{question}: {}", steps[0]);
            for pair in steps.windows(2) {
                assert_eq!(pair[0]["after"], pair[1]["before"], "{question}: {} then {}", pair[0], pair[1]);
            }
            assert_eq!(vitals(&steps.last().unwrap()["after"]), vitals(who), "{question}");
        }
    }
}

/// `whatif` gives what recording the correction in a copy does, and is refused when that is.
pub fn whatif_foretells_a_correction(table: &Table, player: &mut Player, head: u32) {
    let (entry, other, action) = (player.entry(head), player.entry(head), player.action());
    let (amend, ruling) = (format!("--amend {entry} {action:?}"), player.ruling());
    for (question, correction) in [
        (format!("--void {entry}"), Some(format!("void {entry} --reason r"))),
        (amend.clone(), Some(format!("amend {entry} --reason r {action}"))),
        (format!("--insert {entry} {action:?}"), Some(format!("insert {entry} --reason r {action}"))),
        (format!("--move {entry} {other}"), Some(format!("move {entry} --after {other} --reason r"))),
        (format!("--set {ruling} {amend} --insert {other} 'damage Mira 1d6'"), None),
    ] {
        let answer = table.command(&format!("--json whatif {question}")).output().unwrap();
        let recorded = correction.map(|correction| in_a_copy(table, &[correction.into()]));
        if answer.status.success() {
            let foretold: Value = serde_json::from_slice(&answer.stdout).unwrap();
            for status in recorded.into_iter().chain([in_a_copy(table, list(&foretold["enact"]))]) {
                assert_eq!(outcome(&foretold), outcome(&status.expect(&question)), "{question}");
            }
        } else {
            assert_eq!((answer.status.code(), recorded.flatten()), (Some(1), None), "{question}");
        }
    }
}

/// The status after `commands`, unless the rules refuse one.
fn in_a_copy(table: &Table, commands: &[Value]) -> Option<Value> {
    fs::copy(table.ledger(), table.path("copy.hpl")).unwrap();
    let mut copy = Campaign::open(table.path("copy.hpl")).unwrap();
    commands.iter().try_for_each(|command| attempt(&mut copy, command.as_str().unwrap()).map(drop))?;
    Some(json!(copy.status(At::NOW).unwrap()))
}

/// The commands that `why` and `audit` print give the figures that they show.
pub fn what_is_shown_can_be_enacted(table: &Table) {
    for who in list(&table.json("status")["creatures"]) {
        for other in list(&table.json(&format!("why {}", who["name"]))["otherwise"]) {
            let status = in_a_copy(table, list(&other["enact"])).unwrap();
            assert_eq!(vitals(creature(&status, &who["id"])), vitals(&other["outcome"]), "{other}");
        }
    }
    let audit = table.json("audit");
    for finding in list(&audit["deaths"]).iter().chain(list(&audit["hit_points"])) {
        let (key, value) = (finding["key"].as_str().unwrap(), finding["value"].as_str().unwrap());
        // At a past point, `whatif` pins the reading instead of imagining those very commands.
        let head = audit["entry"].as_u64().unwrap();
        fs::copy(table.ledger(), table.path("later.hpl")).unwrap();
        table.ok("note later -f later.hpl");
        let pinned = table.json(&format!("whatif --set {key}={value} --at {head} -f later.hpl"));
        assert_eq!(outcome(&in_a_copy(table, list(&finding["enact"])).unwrap()), outcome(&pinned), "{finding}");
    }
}

/// Under each named reading, `whatif` gives what a campaign begun with it would, and `audit` agrees.
pub fn other_readings_agree(table: &Table, opening: &str) {
    let (audit, status, model) = (table.json("audit"), table.json("status"), Model::read(&table.ledger()));
    for setting in list(&table.json("rules")["settings"]) {
        for reading in list(&setting["readings"]) {
            let (key, value) = (setting["key"].as_str().unwrap(), reading["value"].as_str().unwrap());
            let question = format!("whatif --set {key}={value}");
            let whatif = table.json(&question);
            let begun_so = as_if_never_wrong(table, opening, Some((key, value)));
            assert_eq!(outcome(&whatif), outcome(&json!(begun_so)), "{question}");

            let findings = list(&audit["deaths"]).iter().chain(list(&audit["hit_points"]));
            let found: Vec<_> = findings
                .filter(|finding| finding["key"] == key && finding["value"] == value)
                .flat_map(|finding| list(&finding["creatures"]))
                .collect();
            for who in list(&status["creatures"]).iter().filter(|who| who["kind"] == "character") {
                let (actual, otherwise) = (vitals(who), vitals(creature(&whatif, &who["id"])));
                let divergence = found.iter().find(|divergence| divergence["id"] == who["id"]);
                assert!(actual == otherwise || divergence.is_some(), "audit misses {question} for {who}");
                if is_dead(&actual) != is_dead(&otherwise) {
                    assert_eq!(divergence.unwrap()["changes_death"], true, "{question} for {who}");
                }
            }
            // Most differences have healed by the end, so look where they begin too.
            for parted in whatif["parts_at"]["differences"].as_array().into_iter().flatten() {
                let counts = parted["kind"] == "character" && vitals(&parted["before"]) != vitals(&parted["after"]);
                let is_found = found.iter().any(|divergence| divergence["id"] == parted["id"]);
                assert!(is_found || !counts, "audit misses {question} for {parted}");
            }
            // No point names the moment after an insert or a move.
            let is_at_a_point = |found: &&Value| model.is_at_a_point(found["entry"].as_u64().unwrap() as usize);
            found.into_iter().filter(is_at_a_point).for_each(|found| stories_part_as_found(table, &question, found));
        }
    }
}

fn stories_part_as_found(table: &Table, question: &str, found: &Value) {
    let then = ["status", question]
        .map(|line| vitals(creature(&table.json(&format!("{line} --at {}", found["entry"])), &found["id"])));
    let told = [vitals(&found["actual"]), vitals(&found["otherwise"])];
    assert_ne!(told[0], told[1], "{question}: {found}");
    if found["changes_death"] == true {
        // The entry is that of the death, but the survivor's figures may be later ones.
        assert_ne!(is_dead(&told[0]), is_dead(&told[1]), "{question}: {found}");
        assert_eq!(then.map(|side| is_dead(&side)), told.map(|side| is_dead(&side)), "{question}: {found}");
    } else {
        assert_eq!(then, told, "{question}: {found}");
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn creature<'a>(status: &'a Value, id: &Value) -> &'a Value {
    list(&status["creatures"]).iter().find(|who| who["id"] == *id).unwrap()
}

fn outcome(status: &Value) -> [&Value; 3] {
    ["clock", "session", "creatures"].map(|field| &status[field])
}

fn vitals(who: &Value) -> Value {
    ["hp", "max_hp", "temp_hp", "condition", "subdual", "burns"]
        .map(|field| (field, who[field].clone()))
        .into_iter()
        .collect()
}

fn is_dead(vitals: &Value) -> bool {
    vitals["condition"] == "dead"
}
