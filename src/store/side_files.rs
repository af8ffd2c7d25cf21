//! The files that SQLite keeps beside a ledger.
//!
//! It pairs them with the ledger by name alone, and plays what they hold into whatever file has that name.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use super::is_database;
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

/// Shared by this process's connections, so that they can be counted.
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
    let stray = if has_wal() && !header.is_wal {
        Some(wal)
    } else {
        (!could_be_of(&journal, header, ledger.metadata()?.len())?).then_some(journal)
    };
    // If the header has moved on meanwhile, a live writer was seen halfway.
    Ok(stray.filter(|_| File::open(ledger).and_then(|mut file| Header::read(&mut file)).ok() == Some(header)))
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
