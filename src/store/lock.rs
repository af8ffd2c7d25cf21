//! Keeping SQLite out of a file without opening that as a database, which would spend its journal.

use std::{
    fs::File,
    io,
    path::Path,
    thread,
    time::{Duration, Instant},
};

/// Which file a name stands for. SQLite keeps a file open, but finds its journal by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Identity(#[cfg(unix)] (u64, u64));

impl Identity {
    /// Windows renames no file that SQLite has open, so there a name always stands for the same one.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has files to tell apart"))]
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        cfg_select! {
            unix => {
                use std::os::unix::fs::MetadataExt;
                Some(Self((file.dev(), file.ino())))
            }
            _ => Some(Self()),
        }
    }
}

/// Opens the file at `path` once no other process is using it, and keeps writers out until it is closed.
///
/// It fails with `WouldBlock` when `patience` runs out. Closing any other handle on the file ends the lock too.
pub(super) fn lock(path: &Path, patience: Duration) -> io::Result<File> {
    let start = Instant::now();
    loop {
        let identity = Identity::of(path);
        let writable = File::options().read(true).write(true).open(path);
        let (is_writable, file) = (writable.is_ok(), writable.or_else(|_| File::open(path))?);
        // Whoever had the lock last may have put another file in this one's place.
        if try_lock(&file, is_writable) && Identity::of(path) == identity {
            return Ok(file);
        }
        if start.elapsed() >= patience {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        thread::sleep(Duration::from_millis(5));
    }
}

/// Takes a lock of the sort that SQLite takes, but on every byte. Only a writable file can be locked against readers.
#[cfg(unix)]
fn try_lock(file: &File, is_writable: bool) -> bool {
    use rustix::{
        fs::{FlockOperation, fcntl_lock},
        io::Errno,
    };
    let how =
        if is_writable { FlockOperation::NonBlockingLockExclusive } else { FlockOperation::NonBlockingLockShared };
    // Any other failure is that of a volume without locks, where SQLite cannot write either.
    !matches!(fcntl_lock(file, how), Err(Errno::AGAIN | Errno::ACCESS))
}

/// Windows itself refuses to rename a file that is in use.
#[cfg(not(unix))]
fn try_lock(_: &File, _: bool) -> bool {
    true
}
