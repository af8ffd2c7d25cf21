//! Faults that are staged with modes, users and `ulimit`.

use std::{
    fs::{self, Permissions},
    os::unix::{fs::PermissionsExt, process::CommandExt},
    path::Path,
    process::Command,
};

use tempfile::TempDir;

use super::START;
use crate::support::{PROGRAM, Table, assert_has, chain::append, is_root, succeeded};

#[test]
fn a_full_disk_records_nothing() {
    let table = Table::with(START);
    let with_room_for = |bytes: u64, line: &str| {
        let mut shell = table.launch("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" {line}", bytes / 512), PROGRAM]);
        table.refuses(&mut shell)
    };
    let note = format!("note {}", "x".repeat(9_000));
    assert_has(&with_room_for(0, &note), "the disk is full");
    assert_has(&with_room_for(table.ledger().metadata().unwrap().len(), &note), "the disk is full");
    assert_has(&with_room_for(4096, "backup copy.hpl"), "the disk is full");
    assert_has(&with_room_for(0, "export -o story.md"), "cannot write the export");
    table.ok(&note);
}

/// Root may write anything, so it runs the program as nobody, who needs a copy within reach.
struct Unprivileged(TempDir);

impl Unprivileged {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // By another process: a file that this one had open for writing could not be run at once.
        assert!(Command::new("cp").arg(PROGRAM).arg(folder.path()).status().unwrap().success());
        chmod(folder.path(), 0o755);
        Self(folder)
    }

    fn command(&self, table: &Table, line: &str) -> Command {
        let mut command = table.launch(self.0.path().join("hpledger"));
        if is_root() {
            command.uid(65534).gid(65534);
        }
        command.args(line.split(' '));
        command
    }
}

fn chmod(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_read_only_ledger_or_folder_can_be_read_and_not_written() {
    let user = Unprivileged::new();
    for (file_mode, folder_mode, message) in
        [(0o444, 0o777, "the ledger is read-only"), (0o666, 0o555, "folder is read-only")]
    {
        let table = Table::with(START);
        chmod(&table.ledger(), file_mode);
        chmod(table.folder.path(), folder_mode);
        for reading in ["status", "log", "why Aldric", "audit", "verify", "export"] {
            succeeded(user.command(&table, reading).output().unwrap());
        }
        assert_has(&table.refuses(&mut user.command(&table, "damage Aldric 1")), message);
        chmod(table.folder.path(), 0o755);
    }
}

#[test]
fn an_interrupted_write_is_undone_or_else_explained() {
    let (user, original) = (Unprivileged::new(), Table::with(START));
    let db = original.sql();
    db.execute_batch("BEGIN").unwrap();
    append(&db, "damaged", r#"{"targets":[1],"amount":5}"#);
    db.cache_flush().unwrap();
    for modes in [[0o444, 0o666, 0o777], [0o666, 0o444, 0o777], [0o666, 0o666, 0o555]] {
        let table = Table::empty();
        let files = ["campaign.hpl", "campaign.hpl-journal"].map(|name| {
            fs::copy(original.path(name), table.path(name)).unwrap();
            table.path(name)
        });
        let paths = [&files[0], &files[1], table.folder.path()];
        paths.iter().zip(modes).for_each(|(path, mode)| chmod(path, mode));
        let message = String::from_utf8(user.command(&table, "status").output().unwrap().stderr).unwrap();
        assert_has(&message, "an interrupted write to undo");

        paths.iter().for_each(|path| chmod(path, 0o755));
        assert_eq!(table.standing("Aldric"), "20 ok");
        table.ok("verify");
    }
}

#[test]
fn copies_of_a_private_ledger_are_private() {
    let table = Table::with(START);
    chmod(&table.ledger(), 0o600);
    for (command, file) in [("backup", "a.hpl"), ("fork 2", "b.hpl"), ("export -o", "c.jsonl")] {
        table.ok(&format!("{command} {file}"));
        assert_eq!(table.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{command}");
    }
}
