//! A ledger and an archive of format 1, which every later release must open as they are.

use std::{collections::BTreeSet, fs};

use serde_json::Value;

use crate::support::{Table, format_1::KINDS, project, schema};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(project(&format!("fixtures/format-1/{name}"))).unwrap()
}

fn opened() -> Table {
    let table = Table::empty();
    table.write("campaign.hpl", fixture("campaign.hpl"));
    table
}

/// Later releases may add fields.
fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, field)| holds(&actual[name], field)),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        _ => actual == expected,
    }
}

#[test]
fn the_ledger_opens_unchanged_with_its_expected_state() {
    let (table, expected) = (opened(), serde_json::from_slice::<Value>(&fixture("status.json")).unwrap());
    assert_eq!(table.json(&format!("verify --seal {}", expected["seal"]))["warnings"], Value::Array(Vec::new()));
    assert!(holds(&table.json("status"), &expected), "{}", table.ok("status"));
    assert_eq!(fs::read(table.ledger()).unwrap(), fixture("campaign.hpl"));
    table.ok("round");
}

#[test]
fn its_archive_is_written_and_read_byte_for_byte() {
    let table = opened();
    assert_eq!(table.ok("export").into_bytes(), fixture("campaign.jsonl"));
    table.write("archive.jsonl", fixture("campaign.jsonl"));
    table.ok("import archive.jsonl -f imported.hpl");
    assert_eq!(table.json("status -f imported.hpl"), table.json("status"));
}

#[test]
fn it_uses_every_kind_and_each_is_valid() {
    let validator = jsonschema::validator_for(&schema("archive")).unwrap();
    let lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&fixture("campaign.jsonl")).into_iter().map(Result::unwrap).collect();
    lines.iter().for_each(|line| validator.validate(line).unwrap());
    let used: BTreeSet<_> = lines.iter().filter_map(|line| line["kind"].as_str()).collect();
    assert_eq!(used, KINDS.into());
}

#[test]
fn every_answer_is_valid_against_its_schema() {
    let table = opened();
    table.write("party.csv", "Name,HP\nOswin,9");
    table.write("script.hp", "battle start\nstatus");
    for (definition, line) in [
        ("Status", "status"),
        ("Log", "log"),
        ("Why", "why Aldric --all"),
        ("Rulebook", "rules"),
        ("Sessions", "sessions"),
        ("Forecasts", "forecast"),
        ("Diff", "diff 3"),
        ("WhatIf", "whatif --rules cyllian"),
        ("Review", "audit"),
        ("Disputes", "dispute list"),
        ("Verification", "verify"),
        ("RosterPreview", "roster party.csv --dry-run"),
        ("Transcript", "run script.hp"),
        ("Receipt", "damage Aldric 2d6"),
        ("Receipt", "battle end"),
        ("CorrectionReceipt", "undo"),
        ("Written", "backup copy.hpl"),
        ("Demo", "demo"),
        ("Failure", "why nobody"),
    ] {
        let output = table.command(&format!("--json {line}")).output().unwrap();
        let answer: Value = serde_json::from_slice(&[output.stdout, output.stderr].concat()).unwrap();
        let schema = serde_json::json!({ "$defs": schema("output")["$defs"], "$ref": format!("#/$defs/{definition}") });
        jsonschema::validate(&schema, &answer).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
}
