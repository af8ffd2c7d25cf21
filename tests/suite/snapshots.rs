//! Snapshots are only a cache.

use crate::support::{Table, assert_has, chain::past_the_triggers};

/// 300 entries, each of the last 298 a point of damage.
fn long_campaign() -> Table {
    Table::with(&format!("init\nadd Tarrasque --hp 1000 --monster\n{}", "damage Tarrasque 1\n".repeat(298)))
}

fn snapshots(table: &Table) -> u32 {
    table.sql().query_row("SELECT count(*) FROM snapshots", [], |row| row.get(0)).unwrap()
}

#[test]
fn deleting_them_changes_no_answer_and_the_next_entry_restores_them() {
    let table = long_campaign();
    table.sql().execute_batch("DELETE FROM snapshots").unwrap();
    assert_eq!((table.standing("Tarrasque"), snapshots(&table)), ("702 ok".into(), 0));
    table.ok("round");
    assert_eq!(snapshots(&table), 2);
}

#[test]
fn a_correction_never_meets_a_stale_one() {
    let table = long_campaign();
    table.run(&format!("{}amend 3 --reason more damage Tarrasque 101", "round\n".repeat(1200)));
    assert_eq!(table.standing("Tarrasque --at 260"), "642 ok");
    assert_eq!(table.standing("Tarrasque --at 260 --as-recorded"), "742 ok");
    table.ok("undo");
    assert_eq!(table.standing("Tarrasque"), "702 ok");
    table.ok("verify");
}

#[test]
fn a_correction_that_fades_carries_the_later_ones_over() {
    // Entry 4 is slept off, and entry 1502 is not. The correction is entry 2048.
    let (rounds, blows) = ("round\n".repeat(1496), "damage Ann 1\n".repeat(545));
    let opening = "init\nadd Ann --hp 1000\nadd Bob --hp 9\ndamage Bob 3\nrest 28 days";
    let table = Table::with(&format!("{opening}\n{rounds}{}", blows.replacen("Ann 1", "Ann 100", 1)));
    table.ok("void 1502 --reason missed");
    assert_eq!(table.json("void 4 --reason missed")["differences"], serde_json::json!([]));
    let sql = "SELECT count(*) FROM snapshots WHERE basis = 2048";
    assert_eq!(table.sql().query_row(sql, [], |row| row.get(0)), Ok(2048 / 128));
    assert_eq!([table.standing("Ann"), table.standing("Ann --at 1700")], ["456 ok", "802 ok"]);
    assert_eq!(table.standing("Ann --at 1700 --as-recorded"), "702 ok");
    table.ok("verify");
}

#[test]
fn those_of_another_reducer_are_ignored() {
    let table = long_campaign();
    table.sql().execute_batch("UPDATE snapshots SET reducer = 0, state = x'00'").unwrap();
    assert_eq!(table.standing("Tarrasque"), "702 ok");
    table.ok("verify");
}

#[test]
fn verify_reports_a_forged_one_and_says_how_to_rebuild() {
    use sha2::{Digest, Sha256};
    let table = long_campaign();
    let db = table.sql();
    let blob = |sql| db.query_row(sql, [], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    // An earlier state under a later position, with a digest to match.
    let state = blob("SELECT state FROM snapshots WHERE position = 128");
    let digest = Sha256::digest(
        [&blob("SELECT hash FROM events WHERE seq = 256")[..], &256u32.to_be_bytes(), &[0; 8], &state].concat(),
    );
    db.execute("UPDATE snapshots SET state = ?, digest = ? WHERE position = 256", (&state, &digest[..16])).unwrap();
    assert_eq!(table.standing("Tarrasque"), "830 ok", "the forgery is good enough to be used");

    let message = table.refused("verify");
    assert_has(&message, "the snapshot at entry #256 disagrees");
    assert_has(&message, "verify --rebuild");
    table.ok("verify --rebuild");
    assert_eq!(table.standing("Tarrasque"), "702 ok");
}

#[test]
fn a_garbled_one_is_not_used_and_is_reported() {
    let table = long_campaign();
    table
        .sql()
        .execute_batch("UPDATE snapshots SET state = (SELECT state FROM snapshots WHERE position = 128)")
        .unwrap();
    assert_eq!(table.standing("Tarrasque"), "702 ok");
    assert_has(&table.refused("verify"), "the snapshot at entry #256 disagrees");
}

/// Past some 16,000 entries, a replay reads ahead on a second thread and connection.
#[test]
fn a_long_replay_corrects_verifies_and_finds_faults_as_a_short_one_does() {
    let table = Table::with(&format!("init\nadd Tarrasque --hp 50000\n{}", "damage Tarrasque 1\n".repeat(20_000)));
    table.ok("amend 3 --reason more damage Tarrasque 101");
    // The second correction must see the first, which no other connection can yet.
    table.run("void 4 --reason missed\nvoid 5 --reason missed");
    assert_eq!(table.standing("Tarrasque"), "29902 ok");
    assert_eq!(table.json("verify")["entries"], 20_005);

    past_the_triggers(&table.sql(), "DELETE FROM events WHERE seq = 19000");
    for command in ["verify", "sessions"] {
        assert_has(&table.refused(command), "entry #19000 is missing");
    }
}

#[test]
fn a_costly_entry_keeps_its_own_after_a_rebuild() {
    let table = Table::with("init\nadd Orc --hp 9 --monster --count 600\nadd Rat --hp 9 --monster --count 600");
    table.ok("damage 'Orc*' 'Rat*' 1");
    assert_eq!(snapshots(&table), 1);
    table.ok("verify --rebuild");
    assert_eq!(snapshots(&table), 1);
}
