//! A shelf's backups, and the ledgers that restoring one has set aside. None is ever deleted.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    time::SystemTime,
};

use chrono::Local;

use super::{
    files::{self, ENDING},
    id_of,
};
use crate::{
    error::{Error, Result},
    ledger::{Ledger, Verification},
};

/// What stands in a file's name between the campaign's and the particulars.
const BACKUP: &str = ".backup-";
const SET_ASIDE: &str = ".set-aside-";

pub(in crate::web) struct Backup {
    /// The name of its campaign's file.
    pub of: String,
    pub path: PathBuf,
    pub written: SystemTime,
    /// The rest of its name, such as `.backup-session-3-entry-120`.
    suffix: String,
}

pub(super) fn folder(shelf: &Path) -> PathBuf {
    shelf.join("backups")
}

pub(super) fn is_set_aside(file: &str) -> bool {
    file.contains(SET_ASIDE)
}

/// The latest first.
pub(in crate::web) fn all(shelf: &Path) -> Vec<Backup> {
    let mut all = Vec::new();
    for (folder, mark) in [(folder(shelf), BACKUP), (shelf.to_owned(), SET_ASIDE)] {
        for (name, written) in files::ledgers(&folder).unwrap_or_default() {
            if let Some((stem, suffix)) = name.rfind(mark).map(|index| files::stem(&name).split_at(index)) {
                all.push(Backup {
                    of: format!("{stem}{ENDING}"),
                    path: folder.join(&name),
                    written,
                    suffix: suffix.into(),
                });
            }
        }
    }
    all.sort_by_key(|backup| Reverse(backup.written));
    all
}

/// Writes a verified copy of `ledger` among the backups beside it.
pub(in crate::web) fn keep(ledger: &Ledger) -> Result<Verification> {
    let folder = folder(ledger.path().parent().unwrap_or(Path::new(".")));
    std::fs::create_dir_all(&folder).map_err(|error| Error::io("create", &folder, error))?;
    let session = ledger.latest_sessions(1)?.first().map(|session| format!("session-{session}-")).unwrap_or_default();
    let stem = ledger.path().file_stem().unwrap_or_default().display();
    let name = format!("{stem}{BACKUP}{session}entry-{}", ledger.head()?.0);
    // After a restore, other entries come to have the same numbers.
    let mut names = [name.clone()].into_iter().chain((2..).map(|copy| format!("{name}-copy-{copy}")));
    let path = names.find_map(|name| Some(folder.join(name + ENDING)).filter(|path| !path.exists()));
    ledger.backup(&path.expect("a folder holds only so many files"))
}

impl Backup {
    pub fn id(&self) -> String {
        id_of(&self.suffix)
    }

    /// "session 3, entry 120".
    pub fn label(&self) -> String {
        match self.suffix.strip_prefix(BACKUP) {
            Some(rest) => rest.replace("-entry", ", entry").replace("-copy", ", copy").replace('-', " "),
            None => "as it was before a restore".into(),
        }
    }

    pub fn when(&self) -> String {
        chrono::DateTime::<Local>::from(self.written).format("%Y-%m-%d %H:%M").to_string()
    }

    /// Where it belongs if its campaign's file is called `file`.
    pub(super) fn path_for(&self, file: &str) -> PathBuf {
        self.path.with_file_name(format!("{}{}{ENDING}", files::stem(file), self.suffix))
    }
}
