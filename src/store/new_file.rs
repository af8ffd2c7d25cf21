//! Files that appear whole or not at all.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use rusqlite::backup::{Backup, StepResult};
use tempfile::NamedTempFile;

use super::{Store, journal_of, schema};
use crate::error::{Error, Result};

/// A file being written under a temporary name beside its destination. Dropping it leaves nothing.
pub struct NewFile {
    draft: NamedTempFile,
    destination: PathBuf,
}

impl NewFile {
    pub fn draft(destination: &Path) -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        // As any other new file would have, less the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft = builder.prefix(".hpledger-").tempfile_in(folder(destination));
        let draft = draft.map_err(|error| {
            Error::io("create", destination, error.kind()).try_this("check that the folder exists and is writable")
        })?;
        Ok(Self { draft, destination: destination.to_owned() })
    }

    /// A draft that will not take the place of any file.
    pub fn for_ledger(destination: &Path) -> Result<Self> {
        let journal = journal_of(destination);
        // SQLite would play a leftover journal into the new ledger.
        match [destination, &journal].into_iter().find(|path| path.symlink_metadata().is_ok()) {
            Some(existing) => Err(already_exists(existing)),
            None => Self::draft(destination),
        }
    }

    /// Gives other users no more access than they have to `original`, if that exists.
    pub fn no_more_open_than(self, original: &Path) -> Self {
        #[cfg(unix)]
        if let (Ok(original), Ok(own)) = (original.metadata(), self.file().metadata()) {
            use std::os::unix::fs::PermissionsExt;
            let mode = own.permissions().mode() & (original.permissions().mode() | 0o700);
            // A memory stick may have no permissions to set.
            let _ = self.file().set_permissions(PermissionsExt::from_mode(mode));
        }
        self
    }

    pub fn file(&self) -> &File {
        self.draft.as_file()
    }

    /// Lays out an empty ledger in the draft.
    pub fn empty_store(&self) -> Result<Store> {
        let store = Store::connect(self.draft.path())?;
        store.begin_writing()?;
        schema::migrate(&store.db)?;
        store.commit()?;
        Ok(store)
    }

    /// Copies `source` into the draft in one step, so that writers wait and the copy is of one moment.
    pub fn copy_of(&self, source: &Store) -> Result<Store> {
        let mut copy = Store::connect(self.draft.path())?;
        if !matches!(Backup::new(&source.db, &mut copy.db)?.step(-1)?, StepResult::Done) {
            return Err(
                Error::file("another program has kept the ledger busy").try_this("close it and repeat the command")
            );
        }
        copy.leave_wal_mode();
        Ok(copy)
    }

    pub fn finish(self, overwrite: bool) -> Result<()> {
        let Self { draft, destination } = self;
        let failed = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => already_exists(&destination),
            _ => Error::io("write", &destination, error),
        };
        draft.as_file().sync_all().map_err(failed)?;
        let placed = if overwrite { draft.persist(&destination) } else { draft.persist_noclobber(&destination) };
        placed.map_err(|error| failed(error.error))?;
        // The new name must be durable too. Not every system can sync a folder.
        let _ = File::open(folder(&destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn already_exists(path: &Path) -> Error {
    Error::refused(format!("{} already exists, and a new ledger never replaces a file", path.display()))
        .try_this("choose another name, or move that file away")
}
