//! Writers that are killed, and writers that race. These run on the real disk.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    process::Stdio,
    thread,
    time::Duration,
};

use hpledger::{At, Campaign};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use crate::support::{Table, assert_has};

fn on_disk(script: &str) -> Table {
    let table = Table { folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap() };
    table.run(script);
    table
}

#[test]
fn a_killed_writer_loses_nothing_that_it_acknowledged() {
    let table = on_disk("init\nadd Left --hp 1000000\nadd Right --hp 1000000");
    let (mut dice, mut acknowledged) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for _ in 0..300 {
        let mut writer = table.command("play --json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        writer.stdin.as_mut().unwrap().write_all("damage Left Right 1\n".repeat(40).as_bytes()).unwrap();
        let mut answers = BufReader::new(writer.stdout.take().unwrap()).lines().map(Result::unwrap);
        // Once it has answered it is busy writing, so the kill lands somewhere in a transaction.
        let first = answers.next().unwrap();
        thread::sleep(Duration::from_micros(dice.random_range(0..6_000)));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let whole_answers =
            [first].into_iter().chain(answers).filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        acknowledged.extend(whole_answers.map(|receipt| receipt["seal"].as_str().unwrap().to_owned()));
    }

    let campaign = Campaign::open(table.ledger()).unwrap();
    let entries = campaign.verify(None).unwrap().entries;
    let db = table.sql();
    let mut query = db.prepare("SELECT seq || ':' || lower(hex(substr(hash, 1, 8))) FROM events").unwrap();
    let stored: BTreeSet<String> = query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect();
    assert_eq!(acknowledged.iter().find(|seal| !stored.contains(*seal)), None);
    for who in campaign.status(At::NOW).unwrap().creatures {
        assert_eq!(who.hp, 1_000_000 - (entries as i32 - 3));
    }
}

#[test]
fn eight_writers_each_decide_against_the_latest_state() {
    // The hundredth point kills, and the dead cannot be damaged.
    let table = on_disk("init\nadd Troll --hp 90 --monster");
    let strike_15_times = || Vec::from_iter((0..15).map(|_| table.command("damage Troll 1 --json").output().unwrap()));
    let outputs: Vec<_> = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(strike_15_times)).into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });

    let (landed, refused): (Vec<_>, Vec<_>) = outputs.into_iter().partition(|output| output.status.success());
    let found_at = |output: &std::process::Output| {
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["effects"][0]["before"]["hp"].as_i64().unwrap()
    };
    let mut found: Vec<_> = landed.iter().map(found_at).collect();
    found.sort_unstable();
    assert_eq!(found, Vec::from_iter(-9..=90));
    refused.iter().for_each(|output| assert_has(&String::from_utf8_lossy(&output.stderr), "Troll is dead"));
    assert_eq!(table.json("verify")["entries"], 102);
}

#[test]
fn a_backup_is_whole_while_another_process_records() {
    let table = on_disk("init\nadd Troll --hp 1000 --monster");
    thread::scope(|scope| {
        let writer = scope.spawn(|| table.feed("play", &"damage Troll 1\n".repeat(150)));
        for copy in 0..5 {
            let seal = table.json(&format!("backup {copy}.hpl"))["seal"].clone();
            table.ok(&format!("verify -f {copy}.hpl --seal {seal}"));
            table.ok(&format!("verify --seal {seal}"));
        }
        assert_eq!(String::from_utf8(writer.join().unwrap().stderr).unwrap(), "");
    });
    assert_eq!(table.standing("Troll"), "850 ok");
}

#[cfg(unix)]
#[test]
fn restoring_a_backup_waits_for_a_writer_and_keeps_its_entry() {
    let table = on_disk("init\nadd Ann --hp 20");
    table.ok("backup spring.hpl");
    let db = table.sql();
    db.execute_batch("BEGIN IMMEDIATE").unwrap();
    crate::support::chain::append(&db, "damaged", r#"{"targets":[1],"amount":5}"#);
    let mut restore = table.command("restore-backup spring.hpl").stdout(Stdio::null()).spawn().unwrap();
    while !table.file_names().iter().any(|name| name.starts_with(".hpledger-") || name.contains("set-aside")) {
        thread::sleep(Duration::from_millis(5));
    }
    thread::sleep(Duration::from_millis(500));
    assert!(!table.path("campaign.set-aside-1.hpl").exists());
    db.execute_batch("COMMIT").unwrap();
    assert!(restore.wait().unwrap().success());
    assert_eq!([table.standing("Ann"), table.standing("Ann -f campaign.set-aside-1.hpl")], ["20 ok", "15 ok"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_acknowledged_in_a_file_that_lost_its_name_halfway() {
    let table = on_disk("init\nadd Ann --hp 20");
    table.write("blow.hp", "damage Ann 5");
    // A reader holds the writer up at its commit, by when SQLite has made its own last check of the name.
    let reader = table.sql();
    reader.execute_batch("BEGIN; SELECT count(*) FROM events").unwrap();
    let writer = table.command("run blow.hp").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !table.path("campaign.hpl-journal").exists() {
        thread::sleep(Duration::from_millis(5));
    }
    std::fs::rename(table.ledger(), table.path("moved.hpl")).unwrap();
    drop(reader);
    let output = writer.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(1), Vec::new()));
    assert_has(&String::from_utf8(output.stderr).unwrap(), "campaign.hpl was moved or replaced");
}

#[cfg(unix)]
#[test]
fn a_handle_on_a_ledger_that_was_replaced_neither_reads_nor_writes() {
    let table = on_disk("init\nadd Ann --hp 20");
    table.ok("backup spring.hpl");
    let mut campaign = Campaign::open(table.ledger()).unwrap();
    table.ok("restore-backup spring.hpl");
    assert_has(&campaign.record("damage Ann 1").unwrap_err().to_string(), "was moved or replaced");
    assert_has(&campaign.status(At::NOW).unwrap_err().to_string(), "was moved or replaced");
    assert_eq!([table.standing("Ann"), table.standing("Ann -f campaign.set-aside-1.hpl")], ["20 ok", "20 ok"]);
}
