//! SQLite's errors, in words that say what to do.

use std::path::Path;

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
            (ErrorCode::ReadOnly | ErrorCode::PermissionDenied, _) => read_only(),
            (ErrorCode::DiskFull, _) | (_, ffi::SQLITE_IOERR_WRITE) => {
                Self::file("the disk is full or would not take the write, so nothing was recorded")
                    .try_this("free some space and repeat the command")
            }
            (ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked, _) => {
                Self::file("another program has kept the ledger busy for a minute, so nothing was done")
                    .try_this("close it and repeat the command")
            }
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
        Some(ErrorCode::CannotOpen | ErrorCode::SystemIoFailure) if journal_of(path).exists() => interrupted(),
        Some(ErrorCode::CannotOpen) => {
            Error::io("open", path, "permission denied").try_this("check who may read the file")
        }
        _ => Error::from(error).within(path.display()),
    }
}

fn interrupted() -> Error {
    Error::file("the ledger has an interrupted write to undo, and it, its journal or its folder is read-only")
        .try_this("copy it with its -journal file to a writable folder, and open it there")
}

pub(super) fn read_only() -> Error {
    Error::file("the ledger is read-only, so nothing was recorded")
        .try_this("make the file writable, or work on a `backup` of it")
}

pub(super) fn cut_short() -> Error {
    Error::damaged("the file is damaged or has been cut short")
        .try_this("`restore-backup FILE` puts a backup in its place, and keeps this file")
}
