//! What is written can be read back, and what is on disk is never lost or misreported.

use std::fs::{self, File};

use rusqlite::params;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{Table, assert_has, project, succeeded};

const START: &str = "init\nadd Ann --hp 20";

#[test]
fn a_time_that_could_not_be_stored_is_refused() {
    let table = Table::with(START);
    let at = |time| table.command("damage Ann 1").env("HPLEDGER_NOW", time).output().unwrap();
    for time in ["9999-12-31T23:59:59-12:00", "0000-01-01T00:00:00+12:00", "+200000-01-01T00:00:00Z"] {
        let output = at(time);
        assert_eq!(output.status.code(), Some(2), "{time}");
        assert_has(&String::from_utf8(output.stderr).unwrap(), "HPLEDGER_NOW falls in the year");
    }
    for time in ["9999-12-31T23:59:59Z", "0001-01-01T00:00:00Z", "2016-12-31T23:59:60Z"] {
        succeeded(at(time));
        assert_has(&table.ok("export --format csv"), time);
    }
    assert_eq!(table.standing("Ann"), "17 ok");
}

#[test]
fn a_ledger_with_times_that_the_first_release_could_not_read_back_works() {
    // That release stamped entries 3 to 5 with the years 10000, -1 and 262142.
    let table = Table::empty();
    fs::copy(project("fixtures/format-1/far-times.hpl"), table.ledger()).unwrap();
    for line in ["log", "sessions", "why Ann", "audit", "verify", "export --format csv", "export --format html"] {
        succeeded(table.command(line).env("TZ", "<+14>-14").output().unwrap());
    }
    assert_has(&table.ok("export -o all.jsonl"), "Seal 5:");
    assert_has(&table.read("all.jsonl"), r#""time":"+10000-01-01T11:59:59Z""#);
    assert_eq!(table.json("import all.jsonl -f again.hpl")["seal"], table.json("status")["seal"]);
    table.ok("undo");
    assert_eq!(table.standing("Ann"), "19 ok");
}

#[test]
fn verify_reads_the_columns_that_a_replay_does_not() {
    for (uuid, time, message) in [
        (&[7; 16][..], "last Tuesday", "entry #3 has no valid time"),
        (&[7; 5][..], "2026-03-14T19:30:00Z", "entry #3 has no valid id"),
    ] {
        let table = Table::with(START);
        let db = table.sql();
        let previous: Vec<u8> = db.query_row("SELECT hash FROM events WHERE seq = 2", [], |row| row.get(0)).unwrap();
        let (seq, version, payload) = (3i64.to_be_bytes(), 1i64.to_be_bytes(), r#"{"targets":[1],"amount":1}"#);
        let mut hasher = Sha256::new();
        for field in [&previous[..], &seq, uuid, time.as_bytes(), b"gm", b"damaged", &version, payload.as_bytes()] {
            hasher.update(u32::try_from(field.len()).unwrap().to_be_bytes());
            hasher.update(field);
        }
        let row = params![uuid, time, payload, hasher.finalize().to_vec()];
        db.execute("INSERT INTO events VALUES (3, ?, ?, 'gm', 'damaged', 1, ?, ?)", row).unwrap();
        assert_has(&table.refused("verify"), message);
    }
}

/// The exit code and standard error of a command whose standard output takes nothing.
#[cfg(target_os = "linux")]
fn unheard(table: &Table, line: &str) -> (Option<i32>, String) {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = table.command(line).stdout(full).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_is_on_disk_succeeds_though_it_cannot_answer() {
    let table = Table::empty();
    table.write("hit.hp", "add Ann --hp 20\ndamage Ann 3");
    table.write("look.hp", "status");
    for line in [
        "init",
        "run hit.hp",
        "backup copy.hpl",
        "fork 2 fork.hpl",
        "export -o all.jsonl",
        "import all.jsonl -f imported.hpl",
    ] {
        let (code, message) = unheard(&table, line);
        assert_eq!(code, Some(0), "{line}: {message}");
        assert_has(&message, "warning: the command was carried out, but the answer could not be written");
    }
    assert_eq!(table.standing("Ann -f imported.hpl"), "17 ok");

    let (code, message) = unheard(&table, "backup second.hpl --json");
    let warning = &serde_json::from_str::<Value>(&message).unwrap()["warning"];
    assert_eq!(code, Some(0));
    assert_has(warning.as_str().unwrap(), "carried out");

    for line in ["status", "log --json", "verify", "export", "export --format markdown", "run look.hp"] {
        assert_eq!(unheard(&table, line).0, Some(1), "{line}");
    }
}
