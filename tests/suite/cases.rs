//! The scripts in `fixtures/cases`. Each `check` is an assertion, and so are two kinds of comment:
//! `#refused: COMMAND`, and `#expect: WHO FIELD VALUE` about `status --json`.

use std::{collections::BTreeSet, fs};

use hpledger::{At, Campaign, ErrorKind};
use serde_json::Value;

use crate::support::{Table, files, project, scratch};

fn cases() -> Vec<(String, String)> {
    files("fixtures/cases")
        .iter()
        .map(|path| (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_case_passes() {
    for (name, script) in cases() {
        let (folder, mut lines) =
            (scratch(), script.lines().zip(1..).skip_while(|(line, _)| !line.starts_with("init")));
        let mut campaign = Campaign::create(folder.path().join("case.hpl"), lines.next().unwrap().0).unwrap();
        for (line, number) in lines {
            if let Some(command) = line.strip_prefix("#refused:") {
                assert_eq!(
                    campaign.record(command).map_err(|error| error.kind()),
                    Err(ErrorKind::Refused),
                    "{name}:{number}"
                );
            } else if let Some(expectation) = line.strip_prefix("#expect:") {
                let words = shlex::split(expectation).unwrap();
                let status = campaign.status(At::NOW).unwrap();
                let who =
                    serde_json::to_value(status.creatures.iter().find(|who| who.name == words[0]).unwrap()).unwrap();
                assert_eq!(who[&words[1]].to_string(), words[2], "{name}:{number}");
            } else if let Err(error) = campaign.record(line) {
                panic!("{name}:{number}: {error}");
            }
        }
    }
}

#[test]
fn every_value_of_every_setting_decides_some_check() {
    let mut undecided = BTreeSet::new();
    for rules in ["classic", "cyllian", "5e"] {
        for setting in Table::with(&format!("init --rules {rules}")).json("rules")["settings"].as_array().unwrap() {
            undecided.extend(values(setting).map(|value| (text(&setting["key"]), value)));
        }
    }
    assert_eq!(undecided.len(), 54 + 4 + 16);
    for (_, script) in cases() {
        let table = Table::with(&script);
        let (log, settings) = (table.json("log"), table.json("rules")["settings"].take());
        let cited: Vec<_> = effects(&log).flat_map(|effect| effect["settings"].as_array().unwrap()).collect();
        for setting in settings.as_array().unwrap() {
            let key = text(&setting["key"]);
            // Some values show only in an effect that does not happen, so none cites them.
            let is_chosen = |ruling: &&Value| ruling["value"] != setting["readings"][0]["value"];
            let in_force =
                cited.iter().copied().filter(|ruling| ruling["key"] == key).chain(Some(setting).filter(is_chosen));
            for value in in_force.map(|ruling| text(&ruling["value"])).collect::<BTreeSet<_>>() {
                let breaks_a_check = |other: String| {
                    let conflicts = table.json(&format!("whatif --set {key}={other}"))["conflicts"].take();
                    conflicts.as_array().unwrap().iter().any(|conflict| conflict["kind"] == "false_check")
                };
                let another = setting["otherwise"].is_string().then(|| another_number(&key));
                let mut others = values(setting).filter(|other| *other != value).chain(another);
                if undecided.contains(&(key.clone(), value.clone())) && others.any(breaks_a_check) {
                    undecided.remove(&(key.clone(), value.clone()));
                }
            }
        }
    }
    // More Hit Dice break no check, so fifth-hit-dice.hp holds this value by the count of those left.
    assert_eq!(undecided, BTreeSet::from([("hit-dice-back".into(), "half".into())]));
}

#[test]
fn every_clause_in_the_manual_decides_some_effect() {
    let manual = ["rules", "classic", "cyllian", "fifth"]
        .map(|page| fs::read_to_string(project(&format!("docs/{page}.md"))).unwrap())
        .join("\n");
    let tables = manual.split("\n\n").filter(|block| block.starts_with("| Clause |"));
    let documented: BTreeSet<_> =
        tables.flat_map(|table| table.lines().filter_map(|row| row.split('`').nth(1))).map(String::from).collect();
    // These say what cannot happen or how to count, so no effect cites them. Cases cover them by checks and refusals.
    let mut cited = BTreeSet::from(
        [
            "clock",
            "acting",
            "dead",
            "level",
            "cyllian.vitality",
            "marker.tick",
            "regeneration",
            "order",
            "order.turn",
            "order.round",
            "fifth.owed",
            "fifth.hit-dice",
        ]
        .map(String::from),
    );
    for (_, script) in cases() {
        cited.extend(effects(&Table::with(&script).json("log")).map(|effect| text(&effect["clause"])));
    }
    assert_eq!(cited, documented);
}

fn effects(log: &Value) -> impl Iterator<Item = &Value> {
    log["entries"].as_array().unwrap().iter().flat_map(|entry| entry["effects"].as_array().unwrap())
}

fn values(setting: &Value) -> impl Iterator<Item = String> {
    setting["readings"].as_array().unwrap().iter().map(|reading| text(&reading["value"]))
}

fn another_number(key: &str) -> String {
    if key == "death-at" { "-19" } else { "19" }.into()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
