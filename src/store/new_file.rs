//! Files that appear whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use rusqlite::backup::{Backup, StepResult};
use tempfile::{NamedTempFile, PersistError};

use super::{
    BUSY_TIMEOUT, Store,
    drafts::{self, Listed},
    failure::{busy, inaccessible},
    lock::lock,
    schema,
    side_files::{check_is_no_side_file, exists, side_files},
};
use crate::error::{Error, Result};

/// A file being written under a temporary name beside its destination. Dropping it leaves nothing.
pub struct NewFile {
    draft: NamedTempFile,
    destination: PathBuf,
    _listed: Listed,
}

impl NewFile {
    pub fn draft(destination: &Path) -> Result<Self> {
        check_is_no_side_file(destination)?;
        drafts::sweep(folder(destination));
        let mut builder = tempfile::Builder::new();
        // The draft gets the permissions of any other new file, less the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut unfinished = drafts::unfinished();
        let draft = builder.prefix(drafts::PREFIX).rand_bytes(drafts::RANDOM_CHARS).tempfile_in(folder(destination));
        let draft = draft.map_err(|error| {
            Error::io("create", destination, error.kind()).try_this("check that the folder exists and is writable")
        })?;
        unfinished.push(draft.path().to_owned());
        Ok(Self { _listed: Listed(draft.path().to_owned()), draft, destination: destination.to_owned() })
    }

    /// A draft that will not take the place of any file.
    pub fn for_ledger(destination: &Path) -> Result<Self> {
        if exists(destination) {
            return Err(already_exists(destination));
        }
        match side_files(destination).into_iter().find(|path| exists(path)) {
            Some(leftover) => Err(Error::refused(format!(
                "{} was left by an earlier ledger of that name, and would be played into a new one",
                leftover.display()
            ))
            .try_this("choose another name, or move that file to the ledger that it came from")),
            None => Self::draft(destination),
        }
    }

    /// Gives other users no more access than they have to `original`, if that exists.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "a new file takes its permissions from its folder"))]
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
            return Err(busy());
        }
        copy.leave_wal_mode();
        Ok(copy)
    }

    pub fn finish(self, overwrite: bool) -> Result<()> {
        self.sync()?;
        let Self { draft, destination, _listed } = self;
        let _uninterrupted = drafts::unfinished();
        let placed = if overwrite {
            draft.persist(&destination).map(drop).map_err(io::Error::from)
        } else {
            draft.persist_noclobber(&destination).map(drop).or_else(|failure| claim_and_rename(failure, &destination))
        };
        placed.map_err(|error| unwritten(&destination, error))?;
        sync_folder(&destination);
        Ok(())
    }

    /// Takes the place of a ledger once nobody is writing that. It is renamed along with its side files, and their
    /// new names are given.
    pub fn finish_setting_aside(self) -> Result<Vec<PathBuf>> {
        /// SQLite tries a lock again at least every tenth of a second.
        const WAITERS_WAKE: Duration = Duration::from_millis(250);
        self.sync()?;
        let old_lock = match lock(&self.destination, BUSY_TIMEOUT) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Err(busy()),
            // A ledger that is lost, or may not even be read, can still be replaced.
            locked => locked.ok(),
        };
        let _new_lock = lock(self.draft.path(), BUSY_TIMEOUT).map_err(|error| unwritten(&self.destination, error))?;
        let Self { draft, destination, _listed } = self;
        let _uninterrupted = drafts::unfinished();
        let (set_aside, _placed) = move_family(&destination, &aside(&destination), || Ok(draft.persist(&destination)?))
            .map_err(|error| unwritten(&destination, error))?;
        sync_folder(&destination);
        // Whoever waits for the old file must learn that it is replaced before the new one has a journal to mistake.
        if old_lock.map(drop).is_some() {
            thread::sleep(WAITERS_WAKE);
        }
        Ok(set_aside)
    }

    fn sync(&self) -> Result<()> {
        /// What macOS answers for a volume that cannot flush its drive.
        const ENOTSUP: i32 = 45;
        match self.file().sync_all() {
            Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP) => Ok(()),
            synced => synced.map_err(|error| unwritten(&self.destination, error)),
        }
    }
}

/// Gives a ledger and its side files a name that is free, once no other process is writing it.
#[cfg(feature = "web")]
pub fn rename_ledger(ledger: &Path, new: &Path) -> Result<()> {
    let _lock = lock(ledger, BUSY_TIMEOUT).map_err(|error| inaccessible("rename", ledger, error))?;
    if let Some(taken) = family(new).find(|file| exists(file)) {
        return Err(already_exists(&taken));
    }
    move_family(ledger, new, || Ok(())).map_err(|error| inaccessible("rename", ledger, error))?;
    sync_folder(new);
    Ok(())
}

/// Renames a ledger and its side files, and goes on to `then`. If any of that fails, they all get their names back.
fn move_family<T>(ledger: &Path, new: &Path, then: impl FnOnce() -> io::Result<T>) -> io::Result<(Vec<PathBuf>, T)> {
    // The ledger goes first, so that it is never found without its journal.
    let mut moves = family(ledger).zip(family(new)).filter(|(old, _)| exists(old));
    let mut moved = Vec::new();
    let renamed = moves.try_for_each(|(old, new)| fs::rename(&old, &new).map(|()| moved.push((old, new))));
    let done = renamed.and_then(|()| then());
    let done = done.inspect_err(|_| moved.iter().rev().for_each(|(old, new)| drop(fs::rename(new, old))))?;
    Ok((moved.into_iter().map(|(_, new)| new).collect(), done))
}

/// exFAT and network volumes have no rename that refuses to replace, but can create a file that way.
fn claim_and_rename(failure: PersistError, destination: &Path) -> io::Result<()> {
    File::create_new(destination)?;
    let renamed = failure.file.persist(destination).map(drop).map_err(io::Error::from);
    renamed.inspect_err(|_| drop(fs::remove_file(destination)))
}

/// A new name must be durable too. Not every system can sync a folder.
fn sync_folder(of: &Path) {
    let _ = File::open(folder(of)).and_then(|folder| folder.sync_all());
}

fn family(ledger: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::iter::once(ledger.to_owned()).chain(side_files(ledger))
}

/// `campaign.set-aside-1.hpl`, or the next such name that is free.
fn aside(ledger: &Path) -> PathBuf {
    let extension = ledger.extension().unwrap_or_default();
    (1u64..)
        .map(|number| ledger.with_extension(format!("set-aside-{number}")).with_added_extension(extension))
        .find(|name| !family(name).any(|file| exists(&file)))
        .expect("a folder holds only so many files")
}

fn unwritten(destination: &Path, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::AlreadyExists => already_exists(destination),
        _ => inaccessible("write", destination, error),
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn already_exists(path: &Path) -> Error {
    Error::refused(format!("{} already exists, and a new ledger never replaces a file", path.display()))
        .try_this("choose another name, or move that file away")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_volume_with_no_exclusive_rename_takes_a_new_file_and_keeps_an_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let destination = folder.path().join("spring.hpl");
        let place = |contents: &str| {
            let file = NamedTempFile::new_in(&folder).unwrap();
            fs::write(&file, contents).unwrap();
            claim_and_rename(PersistError { error: io::ErrorKind::Unsupported.into(), file }, &destination)
        };
        place("first").unwrap();
        assert_eq!(place("second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_to_string(&destination).unwrap(), "first");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn every_connection_asks_for_a_full_sync() {
        let folder = tempfile::tempdir().unwrap();
        let file = NewFile::for_ledger(&folder.path().join("new.hpl")).unwrap();
        assert_eq!(file.empty_store().unwrap().db.pragma_query_value(None, "fullfsync", |row| row.get(0)), Ok(true));
    }
}
