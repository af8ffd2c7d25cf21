//! Files that another program holds open.

use std::{fs::File, os::windows::fs::OpenOptionsExt};

use super::START;
use crate::support::{Table, assert_has};

const NOBODY: u32 = 0;
/// As a spreadsheet program holds its file.
const READERS: u32 = 1;

fn hold(table: &Table, name: &str, shared_with: u32) -> File {
    File::options().read(true).share_mode(shared_with).open(table.path(name)).unwrap()
}

#[test]
fn an_export_that_is_open_elsewhere_is_kept() {
    let table = Table::with(START);
    table.write("log.csv", "as it was");
    for shared_with in [NOBODY, READERS] {
        let held = hold(&table, "log.csv", shared_with);
        assert_has(&table.refused("export -o log.csv --yes"), "hint: close");
        drop(held);
        assert_eq!(table.read("log.csv"), "as it was");
    }
    table.ok("export -o log.csv --yes");
    assert_has(&table.read("log.csv"), "Aldric");
}

#[test]
fn a_ledger_that_is_open_elsewhere_says_so() {
    let table = Table::with(START);
    table.ok("backup spring.hpl");
    let held = hold(&table, "campaign.hpl", READERS);
    assert_eq!(table.standing("Aldric"), "20 ok");
    for line in ["damage Aldric 1", "restore-backup spring.hpl"] {
        assert_has(&table.refused(line), "hint: close");
    }
    drop(held);

    let held = hold(&table, "campaign.hpl", NOBODY);
    for line in ["status", "damage Aldric 1"] {
        assert_has(&table.refused(line), "another program has campaign.hpl open");
    }
    drop(held);
    assert_eq!(table.json("verify")["entries"], 2);
}

#[test]
fn a_script_that_is_open_elsewhere_runs_if_it_can_be_read() {
    let table = Table::with(START);
    table.write("hit.hp", "damage Aldric 3");
    let held = hold(&table, "hit.hp", NOBODY);
    assert_has(&table.refused("run hit.hp"), "another program has hit.hp open");
    drop(held);
    let _held = hold(&table, "hit.hp", READERS);
    table.ok("run hit.hp");
    assert_eq!(table.standing("Aldric"), "17 ok");
}
