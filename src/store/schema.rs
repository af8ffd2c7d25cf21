//! The file's format: migrations, and the checks that a file has it.

use std::{collections::BTreeMap, io::Read, path::Path};

use rusqlite::Connection;

use super::{Row, Store, failure};
use crate::error::{Error, Result};

const APPLICATION_ID: i64 = 0x4850_4C47;
const MIGRATIONS: [&str; 3] = [
    include_str!("../../schema/migrations/0001-events.sql"),
    include_str!("../../schema/migrations/0002-moves-and-preparation.sql"),
    include_str!("../../schema/migrations/0003-secrets.sql"),
];

/// The newest format known. A ledger stays at the lowest that holds its entries.
pub const FORMAT: i64 = MIGRATIONS.len() as i64;

/// A partial index on `events`, with the kinds that each format added to it.
pub(super) struct Index {
    name: &'static str,
    kinds: [&'static [&'static str]; MIGRATIONS.len()],
}

pub(super) const CORRECTIONS: Index = Index {
    name: "corrections",
    kinds: [
        &["voided", "undone", "redone", "rewound", "amended", "inserted"],
        &["moved", "reverted", "overruled"],
        &[],
    ],
};

pub(super) const LANDMARKS: Index = Index {
    name: "landmarks",
    kinds: [
        &["session_started", "session_ended", "dispute_opened", "dispute_ruled", "recalled"],
        &["encounters_prepared", "encounter_dropped", "spell_defined"],
        &["hidden", "revealed", "calendar_set", "retitled"],
    ],
};

impl Index {
    /// The first format in which the index holds `kind`.
    fn holds_since(&self, kind: &str) -> Option<i64> {
        (1..).zip(self.kinds).find_map(|(format, kinds)| kinds.contains(&kind).then_some(format))
    }
}

impl Row<'_> {
    /// Checks that a file of this `format` has the row in whichever index should hold it. SQLite cannot
    /// tell, since an index of an earlier format is sound by its own definition.
    pub fn check_indexed(&self, format: i64) -> Result<()> {
        let too_new = [CORRECTIONS, LANDMARKS].map(|index| index.kinds.into_iter().skip(format as usize));
        match too_new.into_iter().flatten().any(|kinds| kinds.contains(&self.kind)) {
            true => Err(wrong_index(&format!("format {format} has no place for entry {}", self.seq))),
            false => Ok(()),
        }
    }
}

fn wrong_index(fault: &str) -> Error {
    Error::damaged(format!("the file is damaged: an index does not match the entries ({fault})"))
        .try_this("`export --format jsonl` and `import` make the ledger again from its entries")
}

/// Takes an empty database to the first format.
pub(super) fn migrate(db: &Connection) -> Result<()> {
    run_migrations(db, 0, 1)
}

fn run_migrations(db: &Connection, from: i64, to: i64) -> Result<()> {
    for (format, migration) in (1..=to).zip(MIGRATIONS).filter(|(format, _)| *format > from) {
        // A checkout's line ends must not become part of the stored schema.
        db.execute_batch(&migration.replace('\r', ""))?;
        db.pragma_update(None, "user_version", format)?;
    }
    Ok(())
}

fn too_new(path: &Path, format: i64) -> Error {
    Error::file(format!("{} has the newer format {format}; this hpledger reads format {FORMAT}", path.display()))
        .try_this("upgrade hpledger")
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
    /// The format is never cached, since another process may migrate the file at any time.
    pub fn format(&self) -> Result<i64> {
        // Reading a table makes SQLite load a changed schema, which a query of the new indexes needs.
        let sql = "SELECT user_version FROM pragma_user_version WHERE EXISTS (SELECT 1 FROM sqlite_schema)";
        match self.db.prepare_cached(sql)?.query_row([], |row| row.get(0))? {
            format if format > FORMAT => Err(too_new(&self.path, format)),
            format => Ok(format),
        }
    }

    /// Migrates the file if its indexes would hide an entry of `kind`. It is part of that entry's transaction.
    pub(super) fn make_room_for(&self, kind: &str) -> Result<()> {
        match CORRECTIONS.holds_since(kind).or(LANDMARKS.holds_since(kind)) {
            Some(needed @ 2..) => run_migrations(&self.db, self.format()?, needed),
            _ => Ok(()),
        }
    }

    /// `INDEXED BY … WHERE …`: a query must repeat a partial index's condition to use it.
    pub(super) fn indexed_by(&self, index: &Index) -> Result<String> {
        let kinds = index.kinds[..self.format()?.max(1) as usize].concat();
        Ok(format!("INDEXED BY {} WHERE (kind = '{}')", index.name, kinds.join("' OR kind = '")))
    }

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
                Err(too_new(path, format))
            } else if !length.is_multiple_of(pragma("page_size")?.unsigned_abs()) {
                // SQLite notices missing pages, but reads the missing part of one as zeros.
                Err(failure::cut_short().within(path.display()))
            } else {
                Ok(())
            }
        })
    }

    /// Checks all that can be checked without knowing what the entries say.
    pub fn check_file(&self) -> Result<()> {
        self.check_schema()?;
        if self.db.query_row("SELECT min(seq) < 1 FROM events", [], |row| row.get(0))? {
            return Err(Error::damaged("there is a row before entry #1"));
        }
        check_integrity(&self.db)
    }

    /// Checks that every table, index and trigger is as the migrations up to its format made it, and that there are no others.
    fn check_schema(&self) -> Result<()> {
        let (format, found) = self.reading(|| Ok((self.format()?, objects(&self.db)?)))?;
        let fresh = Connection::open_in_memory()?;
        run_migrations(&fresh, 0, format)?;
        let expected = objects(&fresh)?;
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
}

/// SQLite's own check that the pages are sound, and that each index holds exactly what the rows say.
pub(super) fn check_integrity(db: &Connection) -> Result<()> {
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))?.replace('\n', " ") {
        verdict if verdict == "ok" => Ok(()),
        fault if fault.contains("index ") => Err(wrong_index(&fault)),
        fault => Err(Error::damaged(format!("the file is damaged: {fault}"))),
    }
}

fn objects(db: &Connection) -> Result<BTreeMap<String, Option<String>>> {
    // ANALYZE, which database browsers run unasked, adds only statistics.
    let mut query = db.prepare("SELECT type || ' ' || name, sql FROM sqlite_schema WHERE NOT (type = 'table' AND name GLOB 'sqlite_stat[1-4]')")?;
    Ok(query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        rules::Seq,
        store::{NewFile, Row},
    };

    fn append(store: &Store, kind: &str) -> Result<()> {
        let (uuid, payload) = (uuid::Uuid::now_v7(), r#"{"reach":2}"#);
        let row =
            Row { seq: Seq::ZERO, uuid: uuid.as_bytes(), time: "", author: "", kind, version: 1, payload, hash: &[] };
        store.begin_writing()?;
        store.append(&store.head()?, row).and_then(|_| store.commit()).inspect_err(|_| store.roll_back())
    }

    fn of_format_1(folder: &tempfile::TempDir) -> Store {
        let path = folder.path().join("a.hpl");
        let file = NewFile::for_ledger(&path).unwrap();
        let store = file.empty_store().unwrap();
        ["campaign_begun", "session_started", "voided"].iter().for_each(|kind| append(&store, kind).unwrap());
        // Windows renames no file that SQLite has open.
        drop(store);
        file.finish(false).unwrap();
        Store::open(&path).unwrap()
    }

    #[test]
    fn a_handle_opened_before_a_migration_finds_the_new_kinds() {
        let folder = tempfile::tempdir().unwrap();
        let reader = of_format_1(&folder);
        assert_eq!((reader.format(), reader.basis(Seq(2), Seq(3))), (Ok(1), Ok(Seq(3))));
        let (seal, begun_before) = (reader.seal(Seq(3)), reader.indexed_by(&CORRECTIONS).unwrap());

        append(&Store::open(reader.path()).unwrap(), "moved").unwrap();
        assert_eq!((reader.format(), reader.basis(Seq(2), Seq(4))), (Ok(2), Ok(Seq(4))));
        assert_eq!((reader.seal(Seq(3)), reader.check_file()), (seal, Ok(())));
        reader.db.prepare(&format!("SELECT seq FROM events {begun_before}")).unwrap();

        Connection::open(reader.path()).unwrap().pragma_update(None, "user_version", FORMAT + 1).unwrap();
        assert_eq!(reader.basis(Seq(2), Seq(4)).unwrap_err().hint(), Some("upgrade hpledger"));
    }

    #[test]
    fn a_migration_that_fails_halfway_leaves_the_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let store = of_format_1(&folder);
        store.db.execute_batch("DROP INDEX landmarks").unwrap();
        let before = fs::read(store.path()).unwrap();
        assert!(append(&store, "spell_defined").is_err());
        assert_eq!((store.format(), fs::read(store.path()).unwrap()), (Ok(1), before));
    }
}
