//! The SQLite file: rows, the hash chain and snapshots. It knows nothing of what a payload means.

mod batch;
mod bundle;
mod census;
mod chain;
mod columns;
mod covers;
mod drafts;
mod failure;
mod feed;
mod new_file;
mod pages;
mod proof;
mod rows;
mod schema;
mod side_files;
mod snapshots;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

pub use census::Census;
pub use chain::{Chain, Hash, Seal};
pub use covers::Covers;
pub use drafts::abandon_drafts_and_exit;
pub use failure::inaccessible;
pub use feed::{Depth, Feed};
pub use new_file::NewFile;
pub use rows::{Head, Row};
use rusqlite::{Connection, OpenFlags, config::DbConfig};
pub use schema::{FORMAT, is_database};
pub use snapshots::{Before, Snapshot};

use crate::{
    error::{Error, Result},
    rules::{Page, PageKey},
};

/// Long enough to outwait another process's longest transaction, a script of a million lines.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Store {
    db: Connection,
    path: PathBuf,
    /// The count of rows changed when the write lock was last taken.
    changes_before: Cell<u64>,
    /// Those read so far. One command restores several snapshots, which share nearly all of theirs.
    pages: RefCell<HashMap<PageKey, Arc<Page>>>,
    covers: RefCell<Covers>,
    _counted: Arc<()>,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => {}
            Ok(_) => return Err(schema::not_a_ledger(path, "it is not a file")),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                return Err(Error::file(format!("there is no ledger at {}", path.display()))
                    .try_this("`hpledger init` starts one; -f FILE or HPLEDGER_FILE names another"));
            }
            Err(error) => return Err(Error::io("open", path, error)),
        }
        side_files::check_they_are_its_own(path)?;
        let store = Self::connect(path)?;
        store.check_format()?;
        Ok(store)
    }

    /// Readers ask for write access too, since only a writer can roll back the journal of a crashed
    /// process. SQLite falls back to reading where the file is write-protected.
    fn connect(path: &Path) -> Result<Self> {
        // An absolute path is never taken for `:memory:` or a `file:` URI.
        let absolute = std::path::absolute(path).map_err(|error| Error::io("open", path, error))?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connect = || {
            let db = Connection::open_with_flags(absolute, flags)?;
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
            db.busy_timeout(BUSY_TIMEOUT)?;
            bundle::register(&db)?;
            db.set_prepared_statement_cache_capacity(32);
            db.pragma_update(None, "synchronous", "EXTRA")?;
            // On macOS a plain sync leaves the write in the drive's cache.
            db.pragma_update(None, "fullfsync", true)?;
            Ok(db)
        };
        Ok(Self {
            _counted: side_files::count_connection(),
            db: connect().map_err(|error| failure::opening(path, error))?,
            path: path.to_owned(),
            changes_before: Cell::new(0),
            pages: RefCell::default(),
            covers: RefCell::default(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn in_transaction(&self) -> bool {
        !self.db.is_autocommit()
    }

    fn has_uncommitted_changes(&self) -> bool {
        self.in_transaction() && self.db.total_changes() != self.changes_before.get()
    }

    /// Takes the write lock before reading, so that what is decided is decided against the latest state.
    pub fn begin_writing(&self) -> Result<()> {
        if self.db.is_readonly(rusqlite::MAIN_DB)? {
            return Err(failure::read_only());
        }
        self.leave_wal_mode();
        self.obey_triggers(true)?;
        self.changes_before.set(self.db.total_changes());
        Ok(self.db.execute_batch("BEGIN IMMEDIATE")?)
    }

    /// Some database browsers switch a file to WAL for good, after which the one file is not always the
    /// whole ledger. While one still has it open this fails, and the next writer tries again.
    fn leave_wal_mode(&self) {
        let _ = self.db.pragma_update(None, "journal_mode", "DELETE");
    }

    pub fn commit(&self) -> Result<()> {
        Ok(self.db.execute_batch("COMMIT")?)
    }

    pub fn roll_back(&self) {
        // After some errors SQLite has rolled back already. If this fails, the journal does it at the next open.
        let _ = self.db.execute_batch("ROLLBACK");
    }

    /// Runs `read` against one unchanging version of the file. Writers wait meanwhile.
    pub fn reading<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.in_transaction() {
            return read();
        }
        let _transaction = self.db.unchecked_transaction()?;
        read()
    }

    /// For a connection that reads each page once: a few buffers stay in the processor's cache.
    pub fn expect_scan(&self) -> Result<()> {
        Ok(self.db.pragma_update(None, "cache_size", 32)?)
    }

    /// Readies this transaction for many entries.
    pub fn expect_bulk(&self) -> Result<()> {
        // They double an entry's cost, to check what the write lock and the unique keys ensure here.
        self.obey_triggers(false)?;
        // Room for the index pages, which would otherwise be spilled and synced many times.
        Ok(self.db.pragma_update(None, "cache_size", -16_000)?)
    }

    fn obey_triggers(&self, obeys: bool) -> Result<()> {
        Ok(self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, obeys).map(drop)?)
    }
}
