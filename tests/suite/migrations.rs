//! A ledger has the lowest format that holds its entries, and changes format only with such an entry.

use std::fs;

use hpledger::{At, Campaign};

use crate::support::{Table, assert_has, chain::append_versioned};

const PLAIN: &str = "init\nadd Aldric --hp 20\ndamage Aldric 5\nheal Aldric 2\nvoid 3 --reason r\nundo";
const NEWER: [&str; 5] = [
    "move 4 --after 2 --reason r",
    "rewind 3 --as-recorded --reason r",
    "rules set death-at=con --throughout",
    "encounter add 12 'ogre (hp 21)'",
    "define zap damage 4",
];

fn format_of(table: &Table, name: &str) -> i64 {
    let db = rusqlite::Connection::open(table.path(name)).unwrap();
    db.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap()
}

#[test]
fn each_new_kind_migrates_and_changes_no_entry() {
    for line in NEWER {
        let table = Table::with(PLAIN);
        let before = table.ok("export");
        let (entries, seal) = before.trim_end().rsplit_once('\n').unwrap();
        assert_eq!((format_of(&table, "campaign.hpl"), seal.ends_with(r#""format":1}"#)), (1, true));
        table.ok(line);
        let after = table.ok("export");
        assert!(after.starts_with(entries) && after.ends_with("\"format\":2}\n"), "{line}");
        assert_eq!(format_of(&table, "campaign.hpl"), 2, "{line}");
        table.ok("verify");
    }
}

#[test]
fn neither_a_read_nor_a_refused_write_migrates() {
    let table = Table::with(PLAIN);
    let before = fs::read(table.ledger()).unwrap();
    for line in [
        "encounter list",
        "rules",
        "whatif --move 4 2 --set death-at=con",
        "verify",
        &format!("{} --dry-run", NEWER[0]),
    ] {
        table.ok(line);
    }
    assert!(!table.feed("run -", &format!("{}\ndamage Nobody 1", NEWER[0])).status.success());
    assert_eq!(fs::read(table.ledger()).unwrap(), before);
}

#[test]
fn a_copy_has_the_lowest_format_that_holds_it() {
    let table = Table::with(&format!("{PLAIN}\n{}", NEWER[0]));
    table.write("archive.jsonl", table.ok("export"));
    for (line, name, format) in [
        ("backup backup.hpl", "backup.hpl", 2),
        ("import archive.jsonl -f imported.hpl", "imported.hpl", 2),
        ("fork 6 corrected.hpl", "corrected.hpl", 2),
        ("fork 6 recorded.hpl --as-recorded", "recorded.hpl", 1),
        // Only the insert half of the move is within it.
        ("fork 3 early.hpl", "early.hpl", 1),
    ] {
        table.ok(line);
        assert_eq!(format_of(&table, name), format, "{line}");
    }
}

#[test]
fn an_open_campaign_sees_what_another_process_migrated_for() {
    let table = Table::with(PLAIN);
    let mut campaign = Campaign::open(table.ledger()).unwrap();
    campaign.record("note seen").unwrap();
    table.ok(NEWER[0]);
    // Healed while whole, and then wounded.
    assert_eq!(campaign.status(At::NOW).unwrap().creatures[0].hp, 15);
    campaign.record("undo").unwrap();
    assert_eq!(table.standing("Aldric"), "17 ok");
}

#[test]
fn verify_holds_a_ledger_to_its_own_format() {
    let (plain, migrated) = (Table::with(PLAIN), Table::with(&format!("{PLAIN}\n{}", NEWER[0])));
    plain.sql().pragma_update(None, "user_version", 2).unwrap();
    migrated.sql().pragma_update(None, "user_version", 1).unwrap();
    for table in [plain, migrated] {
        assert_has(&table.refused("verify"), "index corrections has been changed");
    }
    let hidden = Table::with(PLAIN);
    append_versioned(&hidden.sql(), "reverted", 1, r#"{"to":4,"reach":3,"reason":"r"}"#);
    assert_has(&hidden.refused("verify"), "an index does not match");
}

#[test]
fn an_index_that_leaves_out_a_new_kind_is_caught() {
    for (line, kind) in
        NEWER.into_iter().zip(["moved", "reverted", "overruled", "encounters_prepared", "spell_defined"])
    {
        let table = Table::with(&format!("{PLAIN}\n{line}"));
        let db = table.sql();
        let find = "SELECT name, sql FROM sqlite_schema WHERE instr(sql, quote(?))";
        let (index, sql): (String, String) = db.query_row(find, [kind], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
        db.execute_batch(&format!("DROP INDEX {index}; {}; PRAGMA writable_schema = ON", sql.replace(kind, "nothing")))
            .unwrap();
        db.execute("UPDATE sqlite_schema SET sql = ? WHERE name = ?", [&sql, &index]).unwrap();
        drop(db);
        assert_has(&table.refused("verify"), "an index does not match");
    }
}

#[test]
fn preparation_from_a_newer_release_is_refused_by_whatever_would_use_it() {
    let table = Table::with(&format!("{PLAIN}\n{}", NEWER[3]));
    append_versioned(&table.sql(), "encounter_dropped", 3, r#"{"name":"12","until":4}"#);
    for line in ["meet 12", "encounter list", "verify"] {
        assert_has(&table.refused(line), "written by a newer hpledger");
    }
}
