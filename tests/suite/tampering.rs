//! What the triggers refuse, and what `verify` catches when they are got round.

use serde_json::json;

use crate::support::{
    Table, assert_has,
    chain::{append, past_the_triggers},
    project,
};

fn campaign() -> Table {
    Table::with("init\nadd Aldric --hp 20\nsession start\ndamage Aldric 12\nheal Aldric 3\nsession end")
}

#[test]
fn the_triggers_refuse_everything_but_appending() {
    let table = campaign();
    for sql in [
        "UPDATE events SET author = 'x' WHERE seq = 4",
        "DELETE FROM events WHERE seq = 6",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT seq, x'01', time, 'x', kind, version, payload, hash FROM events WHERE seq = 4",
        "INSERT OR REPLACE INTO events SELECT 7, uuid, time, 'x', kind, version, payload, hash FROM events WHERE seq = 4",
    ] {
        assert_has(&table.sql().execute_batch(sql).unwrap_err().to_string(), "append-only");
    }
}

#[test]
fn a_change_to_any_column_of_any_row_is_named() {
    let changes = [
        "uuid = randomblob(16)",
        "time = '2020-01-01T00:00:00Z'",
        "author = 'x'",
        "kind = 'noted'",
        "version = 2",
        "payload = payload || ' '",
        "hash = randomblob(32)",
        "seq = 99",
    ];
    let (original, table) = (campaign(), Table::empty());
    for (change, entry) in changes.iter().flat_map(|change| (1..=6).map(move |entry| (change, entry))) {
        std::fs::copy(original.ledger(), table.ledger()).unwrap();
        past_the_triggers(&table.sql(), &format!("UPDATE events SET {change} WHERE seq = {entry}"));
        assert_has(&table.refused("verify"), &format!("entry #{entry} "));
    }
}

#[test]
fn deleted_and_swapped_rows_are_named() {
    for sql in [
        "DELETE FROM events WHERE seq = 4",
        "UPDATE events SET seq = 0 WHERE seq = 4; UPDATE events SET seq = 4 WHERE seq = 5; UPDATE events SET seq = 5 WHERE seq = 0",
    ] {
        let table = campaign();
        past_the_triggers(&table.sql(), sql);
        assert_has(&table.refused("verify"), "entry #4 ");
    }
}

#[test]
fn a_dropped_or_added_trigger_is_named() {
    for (sql, message) in [
        ("DROP TRIGGER events_are_never_changed", "trigger events_are_never_changed is missing"),
        ("CREATE TRIGGER spy AFTER INSERT ON events BEGIN SELECT 1; END", "trigger spy does not belong"),
    ] {
        let table = campaign();
        table.sql().execute_batch(sql).unwrap();
        assert_has(&table.refused("verify"), message);
    }
}

#[test]
fn only_a_seal_catches_a_removed_tail_or_a_rehashed_rewrite() {
    let table = campaign();
    let with_seal = format!("verify --seal {}", table.json("status")["seal"].as_str().unwrap());
    table.ok("round");
    table.ok(&with_seal);

    past_the_triggers(&table.sql(), "DELETE FROM events WHERE seq >= 4");
    table.ok("verify");
    assert_has(&table.refused(&with_seal), "cut short");

    (0..3).for_each(|_| append(&table.sql(), "damaged", r#"{"targets":[1],"amount":1}"#));
    table.ok("verify");
    assert_has(&table.refused(&with_seal), "rewritten");
}

#[test]
fn results_that_the_rules_no_longer_reproduce_are_a_warning() {
    let table = Table::with("init\nadd Aldric --hp 20\nsession start\ndamage Aldric 12");
    append(&table.sql(), "session_ended", r#"{"session":1,"announced":[{"id":1,"hp":9,"condition":"ok"}]}"#);
    assert_eq!(
        table.json("verify")["warnings"],
        json!(["today's rules end session 1 with Aldric at 8, ok (announced: 9, ok)"])
    );
}

#[test]
fn an_unknown_kind_is_refused_by_name() {
    let table = campaign();
    append(&table.sql(), "polymorphed", "{}");
    for command in ["status", "round", "verify"] {
        assert_has(&table.refused(command), "unknown kind \"polymorphed\"");
    }
}

#[test]
fn an_index_that_lies_is_caught() {
    // Each is built by one definition and then relabelled with the true one.
    for (index, truth, lie) in [
        ("corrections", "kind = 'voided'", "kind = 'nothing'"),
        ("corrections", "'$.reach')", "'$.target') + 1"),
        ("corrections", "(seq,", "(seq DESC,"),
        ("landmarks", "kind = 'session_ended'", "kind = 'nothing'"),
        ("landmarks", "'$.session'", "'$.title'"),
    ] {
        let table = campaign();
        table.run("void 5 --reason r\nvoid 4 --reason r");
        let db = table.sql();
        let sql: String =
            db.query_row("SELECT sql FROM sqlite_schema WHERE name = ?", [index], |row| row.get(0)).unwrap();
        db.execute_batch(&format!("DROP INDEX {index}; {}; PRAGMA writable_schema = ON", sql.replace(truth, lie)))
            .unwrap();
        db.execute("UPDATE sqlite_schema SET sql = ? WHERE name = ?", [&sql, index]).unwrap();
        drop(db);
        assert_has(&table.refused("verify"), "an index does not match");
    }
}

#[test]
fn whatever_byte_sqlite_finds_fault_with_so_does_verify() {
    let (bytes, table) = (std::fs::read(project("fixtures/format-1/campaign.hpl")).unwrap(), Table::empty());
    let mut faults = 0;
    // Cells fill a page from its end, and its header is at the start. The first page is the schema.
    for at in (4096..bytes.len()).filter(|at| at % 4096 < 16 || (at % 4096 > 4000 && bytes[*at] != 0)) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        table.write("campaign.hpl", damaged);
        if table.sql().query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).ok().as_deref()
            != Some("ok")
        {
            faults += 1;
            assert!(
                hpledger::Campaign::open(table.ledger()).and_then(|campaign| campaign.verify(None)).is_err(),
                "byte {at}"
            );
        }
    }
    assert!(faults > 200, "{faults}");
}
