//! The SQLite file: rows, the hash chain and snapshots. It knows nothing of what a payload means.

mod chain;
mod columns;
mod covers;
mod drafts;
mod failure;
mod lock;
mod new_file;
mod pages;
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

pub use chain::{Chain, Hash, Seal};
pub use covers::Covers;
pub use drafts::abandon_drafts;
pub use failure::inaccessible;
pub use new_file::NewFile;
#[cfg(feature = "web")]
pub use new_file::rename_ledger;
pub use rows::{Head, Row};
use rusqlite::{Connection, OpenFlags, config::DbConfig};
pub use schema::{FORMAT, is_database};
pub use snapshots::{Before, Snapshot};

use self::lock::Identity;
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
    /// The ledger's name, whatever the working folder becomes, and the file that had it when it was opened.
    absolute: PathBuf,
    identity: Option<Identity>,
    /// The count of rows changed when the write lock was last taken.
    changes_before: Cell<u64>,
    /// The pages read so far. One command restores several snapshots, which share nearly all of theirs.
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

    fn connect(path: &Path) -> Result<Self> {
        // An absolute path is never taken for `:memory:` or a `file:` URI.
        let absolute = std::path::absolute(path).map_err(|error| Error::io("open", path, error))?;
        Ok(Self {
            _counted: side_files::count_connection(),
            identity: Identity::of(&absolute),
            db: connection(&absolute).map_err(|error| failure::opening(path, error))?,
            path: path.to_owned(),
            absolute,
            changes_before: Cell::new(0),
            pages: RefCell::default(),
            covers: RefCell::default(),
        })
    }

    /// Another connection to the same file, for a thread that reads each page once.
    pub fn second_reader(&self) -> Result<Self> {
        let reader = Self { path: self.path.clone(), ..Self::connect(&self.absolute)? };
        self.check_name()?;
        // So few buffers stay in the processor's cache.
        reader.db.pragma_update(None, "cache_size", 32)?;
        Ok(reader)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn in_transaction(&self) -> bool {
        !self.db.is_autocommit()
    }

    /// Whether a [second reader](Self::second_reader) would miss something that this connection sees.
    pub fn has_uncommitted_changes(&self) -> bool {
        self.in_transaction() && self.db.total_changes() != self.changes_before.get()
    }

    /// Takes the write lock before reading, so that what is decided is decided against the latest state.
    pub fn begin_writing(&self) -> Result<()> {
        self.check_name()?;
        if self.db.is_readonly(rusqlite::MAIN_DB)? {
            return Err(failure::read_only());
        }
        self.leave_wal_mode();
        self.obey_triggers(true)?;
        self.changes_before.set(self.db.total_changes());
        self.db.execute_batch("BEGIN IMMEDIATE")?;
        // The wait may have been for `restore-backup`.
        self.check_name().inspect_err(|_| self.roll_back())
    }

    /// Some database browsers switch a file to WAL for good, after which the one file is not always the
    /// whole ledger. While one still has it open this fails, and the next writer tries again.
    fn leave_wal_mode(&self) {
        let _ = self.db.pragma_update(None, "journal_mode", "DELETE");
    }

    /// Succeeds only if what was written is on disk, in the file that has the ledger's name.
    pub fn commit(&self) -> Result<()> {
        self.check_name()?;
        self.db.execute_batch("COMMIT")?;
        self.check_name()
    }

    fn check_name(&self) -> Result<()> {
        if Identity::of(&self.absolute) == self.identity { Ok(()) } else { Err(failure::lost_its_name(&self.path)) }
    }

    /// A reader can do without the name, unless another file has it: SQLite would take that one's journal for its own.
    fn check_not_replaced(&self) -> Result<()> {
        if self.in_transaction() || !self.absolute.exists() { Ok(()) } else { self.check_name() }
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
        self.check_not_replaced()?;
        let _transaction = self.db.unchecked_transaction()?;
        read()
    }

    /// Readies this transaction for many entries.
    pub fn expect_bulk(&self) -> Result<()> {
        // The triggers double an entry's cost, to check what the write lock and the unique keys ensure here.
        self.obey_triggers(false)?;
        // Room for the index pages, which would otherwise be spilled and synced many times.
        Ok(self.db.pragma_update(None, "cache_size", -16_000)?)
    }

    fn obey_triggers(&self, obeys: bool) -> Result<()> {
        Ok(self.db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, obeys).map(drop)?)
    }
}

/// Readers ask for write access too, since only a writer can roll back the journal of a crashed
/// process. SQLite falls back to reading where the file is write-protected.
fn connection(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.set_prepared_statement_cache_capacity(32);
    db.pragma_update(None, "synchronous", "EXTRA")?;
    // On macOS a plain sync leaves the write in the drive's cache.
    db.pragma_update(None, "fullfsync", true)?;
    Ok(db)
}
