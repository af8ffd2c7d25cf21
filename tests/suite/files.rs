//! What is written can be read back, and what is on disk is never lost or misreported.

use std::{
    fs::{self, File},
    time::{Duration, SystemTime},
};

use rusqlite::params;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::{
    Table, assert_has,
    chain::{append, past_the_triggers},
    project, succeeded,
};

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
        "damage Ann 2",
        "undo",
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
    let warning = &serde_json::from_str::<serde_json::Value>(&message).unwrap()["warning"];
    assert_eq!(code, Some(0));
    assert_has(warning.as_str().unwrap(), "carried out");

    for line in ["status", "log --json", "verify", "export", "export --format markdown", "run look.hp"] {
        assert_eq!(unheard(&table, line).0, Some(1), "{line}");
    }
}

/// A table whose `spring.hpl` has Ann at 20, and whose ledger has her at 17 and a write interrupted.
fn crashed(entries_since: usize) -> Table {
    let (live, table) = (Table::with(START), Table::empty());
    live.ok("backup spring.hpl");
    live.run(&format!("damage Ann 3\n{}", "note 'the road goes on'\n".repeat(entries_since)));
    let db = live.sql();
    db.execute_batch("BEGIN; PRAGMA application_id = 0x48504C47").unwrap();
    append(&db, "damaged", r#"{"targets":[1],"amount":5}"#);
    db.cache_flush().unwrap();
    for name in ["spring.hpl", "campaign.hpl", "campaign.hpl-journal"] {
        fs::copy(live.path(name), table.path(name)).unwrap();
    }
    table
}

/// The `-wal` of a tool that was killed, which alone holds a blow of 5.
fn left_in_wal_mode() -> Table {
    let (live, table) = (Table::with(START), Table::empty());
    live.ok("backup spring.hpl");
    let db = live.sql();
    db.pragma_update(None, "journal_mode", "WAL").unwrap();
    append(&db, "damaged", r#"{"targets":[1],"amount":5}"#);
    for name in ["spring.hpl", "campaign.hpl", "campaign.hpl-wal"] {
        fs::copy(live.path(name), table.path(name)).unwrap();
    }
    table
}

#[test]
fn no_ledger_is_made_beside_anothers_side_file() {
    let table = Table::with(START);
    table.ok("export -o all.jsonl");
    table.write("new.hp", START);
    for leftover in ["new.hpl-journal", "new.hpl-wal", "new.hpl-shm"] {
        table.write(leftover, "left over");
        for line in [
            "init -f new.hpl",
            "run new.hp -f new.hpl",
            "backup new.hpl",
            "fork 2 new.hpl",
            "import all.jsonl -f new.hpl",
            "demo -f new.hpl",
        ] {
            assert_has(&table.refused(line), &format!("{leftover} was left by an earlier ledger"));
        }
        fs::remove_file(table.path(leftover)).unwrap();
    }
    for line in ["backup campaign.hpl-wal", "export --format csv -o campaign.hpl-journal"] {
        assert_has(&table.refused(line), "belongs to campaign.hpl");
    }
}

#[test]
fn a_backup_moved_in_beside_a_leftover_is_not_destroyed() {
    for (table, leftover) in [
        (crashed(0), "campaign.hpl-journal"),
        (crashed(300), "campaign.hpl-journal"),
        (left_in_wal_mode(), "campaign.hpl-wal"),
    ] {
        fs::rename(table.path("spring.hpl"), table.ledger()).unwrap();
        for line in ["status", "damage Ann 1", "verify"] {
            assert_has(&table.refused(line), &format!("{leftover} was left by another copy"));
        }
        fs::remove_file(table.path(leftover)).unwrap();
        assert_eq!(table.standing("Ann"), "20 ok");
    }
}

#[test]
fn an_older_copy_in_wal_mode_is_not_damaged_by_a_later_wal() {
    let (live, table) = (Table::with(START), Table::empty());
    let db = live.sql();
    db.pragma_update(None, "journal_mode", "WAL").unwrap();
    fs::copy(live.ledger(), table.ledger()).unwrap();
    (0..100).for_each(|_| append(&db, "noted", r#"{"text":"the road goes on"}"#));
    db.pragma_update(None, "wal_checkpoint", "TRUNCATE").unwrap();
    append(&db, "damaged", r#"{"targets":[1],"amount":5}"#);
    fs::copy(live.path("campaign.hpl-wal"), table.path("campaign.hpl-wal")).unwrap();

    for line in ["status", "damage Ann 1", "verify"] {
        assert_has(&table.refused(line), "campaign.hpl-wal was left by another copy");
    }
    fs::copy(live.ledger(), table.ledger()).unwrap();
    assert_eq!([table.standing("Ann"), live.standing("Ann")], ["15 ok", "15 ok"]);
}

#[test]
fn a_ledgers_own_wal_is_kept_and_folded_in_by_the_next_entry() {
    let table = left_in_wal_mode();
    table.ok("damage Ann 1");
    assert_eq!(table.file_names(), ["campaign.hpl", "spring.hpl"]);
    assert_eq!((fs::read(table.ledger()).unwrap()[18], table.standing("Ann").as_str()), (1, "14 ok"));
}

#[test]
fn restoring_a_backup_keeps_everything_that_was_there() {
    for (table, suffix, then) in [(crashed(0), "-journal", "17 ok"), (left_in_wal_mode(), "-wal", "15 ok")] {
        let read = |names: [&str; 3]| names.map(|name| fs::read(table.path(name)).unwrap());
        let before = read(["spring.hpl", "campaign.hpl", &format!("campaign.hpl{suffix}")]);
        let (aside, side_file) = ("campaign.set-aside-1.hpl", format!("campaign.set-aside-1.hpl{suffix}"));
        assert_eq!(table.json("restore-backup spring.hpl")["set_aside"], json!([aside, side_file]));
        assert!(before == read(["spring.hpl", aside, &side_file]));
        assert_eq!(table.standing("Ann"), "20 ok");
        table.ok("verify");

        assert_has(&table.ok(&format!("restore-backup {aside}")), "kept as campaign.set-aside-2.hpl.");
        assert_eq!(table.standing("Ann"), then);
    }
}

#[test]
fn a_backup_can_be_restored_where_the_ledger_is_lost() {
    let table = crashed(0);
    assert_eq!(table.json("restore-backup spring.hpl -f lost.hpl")["set_aside"], json!([]));
    assert_eq!(table.standing("Ann -f lost.hpl"), "20 ok");
}

#[cfg(unix)]
#[test]
fn a_backup_can_be_restored_behind_a_link() {
    let table = crashed(0);
    std::os::unix::fs::symlink("campaign.hpl", table.path("link.hpl")).unwrap();
    table.ok("restore-backup spring.hpl -f link.hpl");
    assert!(table.path("link.hpl").is_symlink());
    assert_eq!([table.standing("Ann"), table.standing("Ann -f campaign.set-aside-1.hpl")], ["20 ok", "17 ok"]);
}

#[test]
fn a_bad_backup_is_refused_before_anything_moves() {
    let (table, altered) = (Table::with(START), Table::with(START));
    past_the_triggers(&altered.sql(), "UPDATE events SET author = 'x' WHERE seq = 2");
    fs::copy(altered.ledger(), table.path("altered.hpl")).unwrap();
    table.ok("export -o all.jsonl");
    for (backup, message) in [
        ("altered.hpl", "altered.hpl: entry #2 has been altered"),
        ("all.jsonl", "not an SQLite database"),
        ("missing.hpl", "no ledger at missing.hpl"),
        ("./campaign.hpl", "the ledger itself"),
    ] {
        assert_has(&table.refused(&format!("restore-backup {backup}")), message);
    }
}

#[test]
fn the_manuals_ways_back_without_a_backup_work() {
    let table = Table::with(&format!("{START}\ndamage Ann 3\ndamage Ann 4\nround"));
    table.sql().execute_batch("DROP INDEX corrections; DROP INDEX landmarks").unwrap();
    let seal = table.json("export -o all.jsonl")["seal"].clone();
    assert_eq!(table.json("import all.jsonl -f whole.hpl")["seal"], seal);

    table.ok("restore-backup whole.hpl");
    past_the_triggers(&table.sql(), "UPDATE events SET payload = 'x' WHERE seq = 4");
    assert_has(&table.refused("verify"), "entry #4");
    table.ok("fork 3 new.hpl --as-recorded");
    assert_eq!(table.standing("Ann -f new.hpl"), "17 ok");
}

/// How an import ends that is sent `signals` halfway, having been started through `launcher`.
#[cfg(target_os = "linux")]
fn interrupted(launcher: &str, signals: &[&str]) -> Option<i32> {
    use std::{io::Write, os::unix::process::ExitStatusExt, process::Stdio, thread};

    let table = Table::with(START);
    let first_line = table.ok("export").lines().next().unwrap().to_owned();
    // Tests that run in the background would hand down their deafness to signals.
    let words = ["--default-signal", launcher, crate::support::PROGRAM, "import", "-", "-f", "new.hpl"];
    let mut import = table.launch("env").args(words).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    // It waits for the rest of the archive, with its draft and that draft's journal on disk.
    let mut archive = import.stdin.take().unwrap();
    writeln!(archive, "{first_line}").unwrap();
    while !table.file_names().iter().any(|name| name.ends_with("-journal")) {
        assert_eq!(import.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    for signal in signals {
        succeeded(table.launch("sh").args(["-c", &format!("kill -{signal} {}", import.id())]).output().unwrap());
    }
    let ending = import.wait().unwrap().signal();
    assert_eq!(table.file_names(), ["campaign.hpl"]);
    ending
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_command_leaves_no_draft_and_dies_by_the_signal() {
    for (signal, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        assert_eq!(interrupted("env", &[signal]), Some(number));
    }
    assert_eq!(interrupted("nohup", &["HUP", "TERM"]), Some(15));
}

#[test]
fn drafts_that_a_kill_left_are_cleared_once_they_are_old() {
    let table = Table::with(START);
    for (name, hours) in [
        (".hpledger-a1B2c3", 25),
        (".hpledger-a1B2c3-journal", 25),
        (".hpledger-busy00", 1),
        (".hpledger-notes.txt", 25),
    ] {
        File::create(table.path(name)).unwrap().set_modified(SystemTime::now() - Duration::from_hours(hours)).unwrap();
    }
    table.ok("backup copy.hpl");
    assert_eq!(table.file_names(), [".hpledger-busy00", ".hpledger-notes.txt", "campaign.hpl", "copy.hpl"]);
}
