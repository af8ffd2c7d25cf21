//! SQLite's errors, in words that say what to do.

use std::{fs::File, io, path::Path};

use rusqlite::{ErrorCode, ffi};

use super::{schema::not_a_ledger, side_files::journal_of};
use crate::error::Error;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        let Some(failure) = error.sqlite_error() else {
            return Self::damaged(format!("the ledger holds a value of the wrong kind ({error})"));
        };
        match (failure.code, failure.extended_code.get()) {
            (_, ffi::SQLITE_READONLY_DIRECTORY) | (ErrorCode::CannotOpen, _) => {
                Self::file("the ledger's folder is read-only, so nothing was recorded")
                    .try_this("recording keeps a journal beside the file: make the folder writable, or move the ledger")
            }
            (_, ffi::SQLITE_READONLY_ROLLBACK) => interrupted(),
            (_, ffi::SQLITE_READONLY_DBMOVED) => lost_its_name(Path::new("the ledger")),
            (ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _) => read_only(),
            (ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_WRITE) => {
                Self::file("the disk is full or would not take the write, so nothing was recorded")
                    .try_this("free some space and repeat the command")
            }
            (ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked, _) => busy(),
            (ErrorCode::SystemIoFailure, _) => Self::file(format!("the disk failed ({error})"))
                .try_this("check the disk, then see with `log` whether the entry was recorded"),
            (ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _) => cut_short(),
            _ => Self::damaged(format!("the ledger is not as hpledger left it ({error})")),
        }
    }
}

pub(super) fn opening(path: &Path, error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => not_a_ledger(path, "it is not an SQLite database"),
        // Elsewhere, closing a second handle would drop this process's locks on the file.
        Some(ErrorCode::CannotOpen) if cfg!(windows) && File::open(path).is_err_and(|error| is_held(&error)) => {
            held_open(path)
        }
        Some(ErrorCode::CannotOpen | ErrorCode::SystemIoFailure) if journal_of(path).exists() => interrupted(),
        Some(ErrorCode::CannotOpen) => {
            Error::io("open", path, "permission denied").try_this("check who may read the file")
        }
        _ => Error::from(error).within(path.display()),
    }
}

/// As [`Error::io`], but it knows a file that Windows keeps for the program that has it open.
pub fn inaccessible(doing: &str, path: &Path, error: io::Error) -> Error {
    match error.kind() {
        _ if is_held(&error) => held_open(path),
        // Replacing an open file is refused in the same words as replacing a protected one.
        io::ErrorKind::PermissionDenied if cfg!(windows) && path.is_file() => Error::io(doing, path, error)
            .try_this("close any program that has it open, and check that it is not read-only"),
        _ => Error::io(doing, path, error),
    }
}

fn is_held(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
}

fn held_open(path: &Path) -> Error {
    Error::file(format!("another program has {} open, so nothing was done", path.display()))
        .try_this("close it and repeat the command")
}

pub(super) fn busy() -> Error {
    Error::file("another program has kept the ledger busy for a minute, so nothing was done")
        .try_this("close it and repeat the command")
}

pub(super) fn lost_its_name(path: &Path) -> Error {
    Error::file(format!("{} was moved or replaced while this command had it open", path.display()))
        .try_this("see with `log` what the ledger now holds, and then repeat the command")
}

fn interrupted() -> Error {
    Error::file("the ledger has an interrupted write to undo, and it, its journal or its folder is read-only")
        .try_this("copy it with its -journal file to a writable folder, and open it there")
}

pub(super) fn read_only() -> Error {
    // Windows lets a program that is reading a file keep writers out.
    let close = if cfg!(windows) { "close any program that has it open, " } else { "" };
    Error::file("the ledger is read-only, so nothing was recorded")
        .try_this(format!("{close}make the file writable, or work on a `backup` of it"))
}

pub(super) fn cut_short() -> Error {
    Error::damaged("the file is damaged or has been cut short")
        .try_this("`restore-backup FILE` puts a backup in its place, and keeps this file")
}
