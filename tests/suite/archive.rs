//! The lossless archive, out and back in.

use serde_json::Value;

use crate::support::{Table, assert_has, schema};

fn exported() -> (Table, String) {
    let table = Table::with(
        "init\nadd Éowyn --hp 9\nnote '\"quoted\" \u{9b}31m 雪'\ndamage Éowyn 1d4\namend 4 --reason r damage Éowyn 2",
    );
    let archive = table.ok("export --format jsonl");
    (table, archive)
}

#[test]
fn it_comes_back_with_the_same_seal_and_the_same_bytes() {
    let (table, archive) = exported();
    for (name, copy) in
        [("plain", archive.clone()), ("windows", format!("\u{feff}{}\r\n", archive.replace('\n', "\r\n")))]
    {
        table.write("copy.jsonl", copy);
        assert_eq!(table.json(&format!("import copy.jsonl -f {name}.hpl"))["seal"], table.json("status")["seal"]);
        assert_eq!(table.ok(&format!("export -f {name}.hpl")), archive);
        table.ok(&format!("verify -f {name}.hpl"));
    }
    assert_has(&table.refused("import copy.jsonl"), "already exists");
}

#[test]
fn a_changed_missing_or_reordered_line_is_refused_by_number() {
    let (table, archive) = exported();
    let lines: Vec<_> = archive.lines().collect();
    let of_lines = |order: &[usize]| order.iter().map(|number| format!("{}\n", lines[number - 1])).collect::<String>();
    for (copy, message) in [
        (archive.replace(r#""max_hp":9"#, r#""max_hp":90"#), "line 2: entry #2 has been altered"),
        (archive.replace(r#"{"seq":3,"#, r#"{"seq":3,"extra":1,"#), "line 3: this is neither"),
        (of_lines(&[1, 2, 4, 5, 6]), "line 3: entry #3 is missing"),
        (of_lines(&[1, 3, 2, 4, 5, 6]), "line 2: entry #2 is missing or out of order"),
        (of_lines(&[1, 2, 3, 4, 6]), "line 5: the seal"),
        (of_lines(&[1, 2, 3, 4, 5]), "line 6: the seal line is missing"),
        (of_lines(&[1, 2, 3, 4, 5, 6, 5]), "line 7: there is more after the seal"),
        (of_lines(&[6]), "line 1: the seal"),
        (of_lines(&[1, 2]) + &lines[2][..40], "line 3: this is neither"),
        (archive.replace(r#""format":"#, r#""format":9"#), "newer format 9"),
        (String::new(), "empty"),
    ] {
        table.write("copy.jsonl", copy);
        assert_has(&table.refused("import copy.jsonl -f new.hpl"), message);
    }
}

#[test]
fn it_is_always_the_whole_ledger() {
    let (table, _) = exported();
    for flag in ["--players --at 2", "--at 2", "--session 1"] {
        assert_has(&table.refused(&format!("export -o out.jsonl {flag}")), "always the whole ledger");
    }
}

#[test]
fn its_schema_checks_the_payloads_too() {
    let validator = jsonschema::validator_for(&schema("archive")).unwrap();
    let (_, archive) = exported();
    let is_valid = |line: &str| validator.is_valid(&serde_json::from_str::<Value>(line).unwrap());
    assert!(archive.lines().all(is_valid));
    assert!(!is_valid(&archive.lines().nth(1).unwrap().replace(r#""max_hp":9"#, r#""max_hp":"nine""#)));
}
