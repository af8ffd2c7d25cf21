//! The file's format: migrations, and the checks that a file has it.

use std::{collections::BTreeMap, io::Read, path::Path};

use rusqlite::Connection;

use super::{Store, failure};
use crate::error::{Error, Result};

const APPLICATION_ID: i64 = 0x4850_4C47;
const MIGRATIONS: [&str; 1] = [include_str!("../../schema/migrations/0001-events.sql")];
pub const FORMAT: i64 = MIGRATIONS.len() as i64;

pub(super) fn migrate(db: &Connection) -> Result<()> {
    for migration in MIGRATIONS {
        // A checkout's line ends must not become part of the stored schema.
        db.execute_batch(&migration.replace('\r', ""))?;
    }
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

pub(super) fn not_a_ledger(path: &Path, because: &str) -> Error {
    Error::file(format!("{} is not a ledger: {because}", path.display()))
        .try_this("name a ledger with -f FILE, or start one under a new name with `hpledger init`")
}

/// Whether `path` is any SQLite file, however damaged, and so must not be written over.
pub fn is_database(path: &Path) -> bool {
    let mut magic = [0; 16];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic));
    read.is_ok() && magic == *b"SQLite format 3\0"
}

impl Store {
    pub(super) fn check_format(&self) -> Result<()> {
        let path = &self.path;
        let pragma = |name| {
            self.db
                .pragma_query_value(None, name, |row| row.get::<_, i64>(0))
                .map_err(|error| failure::opening(path, error))
        };
        self.reading(|| {
            let (application, format) = (pragma("application_id")?, pragma("user_version")?);
            let length = path.metadata().map_err(|error| Error::io("open", path, error))?.len();
            if length == 0 {
                Err(not_a_ledger(path, "it is empty"))
            } else if application != APPLICATION_ID || format < 1 {
                Err(not_a_ledger(path, "it belongs to another program"))
            } else if format > FORMAT {
                Err(Error::file(format!(
                    "{} has the newer format {format}; this hpledger reads format {FORMAT}",
                    path.display()
                ))
                .try_this("upgrade hpledger"))
            } else if !length.is_multiple_of(pragma("page_size")?.unsigned_abs()) {
                // SQLite notices missing pages, but reads the missing part of one as zeros.
                Err(failure::cut_short().within(path.display()))
            } else {
                Ok(())
            }
        })
    }

    /// All that can be checked without reading the entries.
    pub fn check_file(&self) -> Result<()> {
        self.check_schema()?;
        if self.db.query_row("SELECT min(seq) < 1 FROM events", [], |row| row.get(0))? {
            return Err(Error::damaged("there is a row before entry #1"));
        }
        // The quick check leaves out only the indexes' contents. Those of `events` get a census.
        self.check_integrity("PRAGMA quick_check(1)")?;
        self.check_integrity("PRAGMA integrity_check(snapshots)")
    }

    /// Every table, index and trigger is as the migrations made it, and there are no others.
    fn check_schema(&self) -> Result<()> {
        let fresh = Connection::open_in_memory()?;
        migrate(&fresh)?;
        let (expected, found) = (objects(&fresh)?, objects(&self.db)?);
        let missing = expected.keys().find(|name| !found.contains_key(*name)).map(|name| (name, "is missing"));
        let odd = found.iter().find_map(|(name, sql)| match expected.get(name) {
            None => Some((name, "does not belong in a ledger")),
            Some(expected) => (expected != sql).then_some((name, "has been changed")),
        });
        match missing.or(odd) {
            Some((name, fault)) => Err(Error::damaged(format!("the schema has been altered: {name} {fault}"))),
            None => Ok(()),
        }
    }

    fn check_integrity(&self, pragma: &str) -> Result<()> {
        match self.db.query_row(pragma, [], |row| row.get::<_, String>(0))?.as_str() {
            "ok" => Ok(()),
            fault => Err(Error::damaged(format!("the file is damaged: {}", fault.replace('\n', " ")))),
        }
    }
}

fn objects(db: &Connection) -> Result<BTreeMap<String, Option<String>>> {
    // ANALYZE, which database browsers run unasked, adds only statistics.
    let mut query = db.prepare("SELECT type || ' ' || name, sql FROM sqlite_schema WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]')")?;
    Ok(query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
}
