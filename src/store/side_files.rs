//! The files that SQLite keeps beside a ledger.
//!
//! SQLite pairs them with the ledger by name alone, and plays what they hold into whatever file has that name.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, PoisonError},
    time::Duration,
};

use super::{connection, is_database, lock::lock, schema::check_integrity};
use crate::error::{Error, Result};

pub(super) const SUFFIXES: [&str; 3] = ["-journal", "-wal", "-shm"];

/// The names that `ledger`'s side files would have.
pub(super) fn side_files(ledger: &Path) -> [PathBuf; 3] {
    SUFFIXES.map(|suffix| {
        let mut name = ledger.as_os_str().to_owned();
        name.push(suffix);
        name.into()
    })
}

pub(super) fn journal_of(ledger: &Path) -> PathBuf {
    let [journal, ..] = side_files(ledger);
    journal
}

pub(super) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Refuses a name that SQLite would take for a side file of the ledger next to it.
pub(super) fn check_is_no_side_file(path: &Path) -> Result<()> {
    let name = path.to_string_lossy();
    match SUFFIXES.iter().filter_map(|suffix| name.strip_suffix(suffix)).find(|ledger| is_database(ledger.as_ref())) {
        Some(ledger) => {
            Err(Error::refused(format!("the name {name} belongs to {ledger}, which keeps its writes there"))
                .try_this("choose another name"))
        }
        None => Ok(()),
    }
}

/// This process's connections each hold a share of this, so that they can be counted.
static CONNECTIONS: LazyLock<Mutex<Arc<()>>> = LazyLock::new(Mutex::default);

pub(super) fn count_connection() -> Arc<()> {
    CONNECTIONS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Refuses a ledger beside a side file that another left, as when a backup is moved into place after a crash.
pub(super) fn check_they_are_its_own(ledger: &Path) -> Result<()> {
    // Closing any handle on a file drops all of a process's locks on it, so this looks only while there are none.
    let connections = CONNECTIONS.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(stray) = (Arc::strong_count(&connections) == 1).then(|| stray(ledger).ok()?).flatten() else {
        return Ok(());
    };
    Err(Error::file(format!(
        "{} was left by another copy of the ledger, and would damage {} if that were opened",
        stray.display(),
        ledger.display()
    ))
    .try_this("move it away, to the copy that it came from; `restore-backup FILE` puts a backup in place safely"))
}

fn stray(ledger: &Path) -> io::Result<Option<PathBuf>> {
    let [journal, wal, _] = side_files(&ledger.canonicalize()?);
    let has_wal = || wal.metadata().is_ok_and(|wal| wal.len() > 0);
    if !exists(&journal) && !has_wal() {
        return Ok(None);
    }
    let header = Header::read(&mut File::open(ledger)?)?;
    let stray = if has_wal() && (!header.is_wal || would_damage(&wal, ledger)?) {
        Some(wal)
    } else {
        (!could_be_of(&journal, header, ledger.metadata()?.len())?).then_some(journal)
    };
    // If the header has moved on meanwhile, a live writer was seen halfway.
    Ok(stray.filter(|_| File::open(ledger).and_then(|mut file| Header::read(&mut file)).ok() == Some(header)))
}

/// Nothing in a WAL says which copy of a ledger it continues, so it is tried on a copy of the two.
fn would_damage(wal: &Path, ledger: &Path) -> io::Result<bool> {
    // This fails, rightly, while the program that writes the WAL still has the ledger open.
    let mut ledger = lock(ledger, Duration::ZERO)?;
    let mut is_sound = |wal: Option<&Path>| -> io::Result<bool> {
        let folder = &mut tempfile::Builder::new();
        #[cfg(unix)]
        folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = folder.tempdir()?;
        let copy = folder.path().join("trial.hpl");
        ledger.rewind()?;
        io::copy(&mut ledger, &mut File::create(&copy)?)?;
        if let Some(wal) = wal {
            let [_, copy, _] = side_files(&copy);
            io::copy(&mut File::open(wal)?, &mut File::create(copy)?)?;
        }
        Ok(connection(&copy).is_ok_and(|db| check_integrity(&db).is_ok()))
    };
    Ok(!is_sound(Some(wal))? && is_sound(None)?)
}

/// What matters here of a database's first page. See <https://sqlite.org/fileformat.html>.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header {
    is_wal: bool,
    commits: u32,
}

impl Header {
    fn read(page: &mut impl Read) -> io::Result<Self> {
        let [.., versions, _, commits] = words::<7>(page)?;
        Ok(Self { is_wal: versions & 0xff == 2, commits })
    }
}

/// A journal holds the file's size, and usually its first page, from before the write that it would undo.
fn could_be_of(journal: &Path, ledger: Header, length: u64) -> io::Result<bool> {
    const MAGIC: [u32; 2] = [0xd9d5_05f9, 0x20a1_63d7];
    let mut journal = BufReader::new(File::open(journal)?);
    let [magic @ .., records, _, pages, sector, page_size] = words::<7>(&mut journal)?;
    if magic != MAGIC {
        return Ok(true);
    }
    if u64::from(pages) * u64::from(page_size) > length {
        return Ok(false);
    }
    journal.seek_relative(i64::from(sector) - 28)?;
    for _ in 0..records {
        if words(&mut journal)? == [1] {
            return Ok(ledger.commits.wrapping_sub(Header::read(&mut journal)?.commits) <= 1);
        }
        journal.seek_relative(i64::from(page_size) + 4)?;
    }
    Ok(true)
}

fn words<const N: usize>(from: &mut impl Read) -> io::Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    from.read_exact(words.as_flattened_mut())?;
    Ok(words.map(u32::from_be_bytes))
}
