//! Putting a backup in a ledger's place.

use std::path::{Path, PathBuf};

use super::{Ledger, Verification};
use crate::{
    error::{Error, Result},
    store::NewFile,
};

impl Ledger {
    /// Puts a verified copy of this backup at `path`. Gives the new names of the files that were there.
    ///
    /// Those are never opened: they may be damaged, and opening would spend a journal.
    pub fn restore_to(&self, path: &Path) -> Result<(Verification, Vec<PathBuf>)> {
        // Side files lie beside the ledger itself, and not beside a link to it.
        let path = &path.canonicalize().ok().filter(|_| path.is_symlink()).unwrap_or(path.to_owned());
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::refused(format!("{} is not a file", path.display())).try_this("name the ledger with -f"));
        }
        if path.canonicalize().is_ok_and(|path| self.path().canonicalize().is_ok_and(|backup| backup == path)) {
            return Err(Error::refused(format!("{} is the ledger itself", self.path().display()))
                .try_this("name the backup, and the ledger with -f"));
        }
        let file = NewFile::draft(path)?.no_more_open_than(self.path()).no_more_open_than(path);
        let verified = Self::on(file.copy_of(&self.store)?, self.operator.clone()).verify(None);
        Ok((verified.map_err(|error| error.within(self.path().display()))?, file.finish_setting_aside()?))
    }
}
