//! Files and disks that are not as they should be. Each refusal also checks that no file changed.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::{fs, process::Stdio};

use crate::support::{Table, assert_has};

const START: &str = "init\nadd Aldric --hp 20";

#[test]
fn files_that_are_not_ledgers_are_named_and_left_alone() {
    let ledger = fs::read(Table::with(START).ledger()).unwrap();
    let altered = |sql: &str, script: Option<&str>| {
        let table = script.map_or_else(Table::empty, Table::with);
        table.sql().execute_batch(sql).unwrap();
        fs::read(table.ledger()).unwrap()
    };
    for (contents, message) in [
        (Vec::new(), "it is empty"),
        (b"Name,HP\nAldric,20\n".repeat(50), "not an SQLite database"),
        (altered("CREATE TABLE recipes (name)", None), "belongs to another program"),
        (altered("PRAGMA user_version = 99", Some(START)), "newer format 99"),
        (ledger[..ledger.len() / 2].to_vec(), "cut short"),
        (ledger[..ledger.len() - 100].to_vec(), "cut short"),
    ] {
        let table = Table::empty();
        table.write("campaign.hpl", contents);
        for command in ["status", "damage Aldric 1", "verify", "backup copy.hpl"] {
            assert_has(&table.refused(command), message);
        }
        assert_has(&table.refused("init"), "already exists");
    }
}

#[test]
fn a_missing_ledger_is_not_created_by_accident() {
    assert_has(&Table::empty().refused("add Aldric --hp 20"), "there is no ledger at campaign.hpl");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let table = Table::with(START);
    for line in [
        "status",
        "log --json",
        "export",
        "export --format html",
        "man",
        "completions zsh",
        "--help",
        "damage Aldric 1",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = table.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap().as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn a_script_is_all_or_nothing() {
    let table = Table::with(START);
    table.write("bad.hp", "damage Aldric 3\n\n# a comment\nheal Mira 2");
    assert_has(&table.refused("run bad.hp"), "line 4: nobody on the roster is called \"Mira\"");
    table.write("bad.hp", "init\ndamage Aldric 3");
    assert_has(&table.refused("run bad.hp -f new.hpl"), "line 2");
    table.write("bad.hp", format!("round\nnote {}", "x".repeat(1 << 20)));
    assert_has(&table.refused("run bad.hp"), "line 2 is past the limit of 1 MiB");
    table.write("bad.hp", b"note caf\xe9");
    assert_has(&table.refused("run bad.hp"), "line 1: the text is not UTF-8");
}

#[test]
fn a_script_runs_however_it_was_saved() {
    let script = "# Éowyn\ninit\nadd Éowyn --hp 9\ndamage eowyn 2\n";
    let utf16 = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        script.replace('\n', "\r\n").into_bytes(),
        script.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{script}").into_bytes(),
        utf16,
    ] {
        let table = Table::empty();
        table.write("script.hp", saved);
        table.ok("run script.hp");
        assert_eq!(table.standing("Éowyn"), "7 ok");
    }
}

#[test]
fn the_demo_can_be_run_twice_and_never_touches_a_campaign() {
    let table = Table::with(START);
    assert_eq!(table.ok("demo"), table.ok("demo"));
    assert_has(&table.refused("demo -f campaign.hpl"), "another campaign");
}

#[test]
fn a_ledger_left_in_wal_mode_is_put_back_by_the_next_entry() {
    let table = Table::with(START);
    table.sql().pragma_update(None, "journal_mode", "WAL").unwrap();
    table.ok("backup copy.hpl");
    table.ok("round");
    for file in ["campaign.hpl", "copy.hpl"] {
        // The header's write version is 1 for a rollback journal, and 2 for WAL.
        assert_eq!(fs::read(table.path(file)).unwrap()[18], 1, "{file}");
    }
}
