//! A folder with a ledger in it, and the program to run there.

pub mod browser;
pub mod chain;
pub mod chromium;
pub mod firefox;
pub mod format_1;
pub mod random;
pub mod server;
#[cfg(unix)]
pub mod terminal;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hpledger");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files in a folder of the project, by name.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(project(folder)).unwrap().map(|file| file.unwrap().path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// In memory where the system offers that, since most tests are not about the disk.
pub fn scratch() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

pub struct Table {
    pub folder: TempDir,
}

impl Table {
    pub fn empty() -> Self {
        Self { folder: scratch() }
    }

    pub fn with(script: &str) -> Self {
        let table = Self::empty();
        table.run(script);
        table
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn ledger(&self) -> PathBuf {
        self.path("campaign.hpl")
    }

    pub fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.ledger()).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn file_names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.folder.path())
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `program` in this folder, under a fixed clock and author.
    pub fn launch(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env_remove("HPLEDGER_FILE")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command.env("HPLEDGER_NOW", "2026-03-14T19:30:00Z").env("HPLEDGER_AUTHOR", "gm").env("TZ", "UTC");
        command.env_remove("XDG_CONFIG_HOME").env("HOME", self.folder.path()).env("XDG_STATE_HOME", self.path("state"));
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.launch(PROGRAM);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn feed(&self, line: &str, input: &str) -> Output {
        let mut process =
            self.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It may refuse the input before reading it all.
        let _ = process.stdin.take().unwrap().write_all(input.as_bytes());
        process.wait_with_output().unwrap()
    }

    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        succeeded(self.feed("run -", script))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        succeeded(self.command(line).output().unwrap())
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("--json {line}"))).unwrap()
    }

    /// The message of a command that must fail with exit code 1, and change no file.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        self.refuses(&mut self.command(line))
    }

    #[track_caller]
    pub fn refuses(&self, command: &mut Command) -> String {
        let before = (self.file_names(), fs::read(self.ledger()).ok());
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{command:?}: {message}");
        assert!(before == (self.file_names(), fs::read(self.ledger()).ok()), "{command:?} changed the folder");
        message.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// "-3 dying". `who` may be followed by flags of `status`.
    #[track_caller]
    pub fn standing(&self, who: &str) -> String {
        let creature = &self.json(&format!("status {who}"))["creatures"][0];
        format!("{} {}", creature["hp"], creature["condition"].as_str().unwrap())
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "{unwanted:?} is in:\n{text}");
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub fn schema(name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(project(&format!("schema/{name}.schema.json"))).unwrap()).unwrap()
}

pub fn is_root() -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::uid(&tempfile::tempfile().unwrap().metadata().unwrap()) == 0,
        _ => false,
    }
}
