//! Clearing away the drafts of files that were never finished.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::side_files::{SUFFIXES, side_files};

pub(super) const PREFIX: &str = ".hpledger-";
pub(super) const RANDOM_CHARS: usize = 6;

/// Nobody is still writing a draft that has lain untouched for so long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// This process's drafts. An interruption waits for whoever holds the list.
pub(super) fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A draft's place on the list of the unfinished.
pub(super) struct Listed(pub PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|draft| *draft != self.0);
    }
}

/// Removes the drafts of a process that is about to end. Whoever then tries to begin or finish one waits for ever.
pub fn abandon_drafts() {
    let drafts = unfinished();
    for draft in drafts.iter() {
        std::iter::once(draft).chain(&side_files(draft)).for_each(|file| drop(fs::remove_file(file)));
    }
    std::mem::forget(drafts);
}

/// Removes the drafts that a power cut or a kill left in `folder`.
pub(super) fn sweep(folder: &Path) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
        if file.file_name().to_str().is_some_and(is_draft) && age().is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(file.path());
        }
    }
}

fn is_draft(name: &str) -> bool {
    name.strip_prefix(PREFIX).and_then(|rest| rest.split_at_checked(RANDOM_CHARS)).is_some_and(|(random, suffix)| {
        random.bytes().all(|byte| byte.is_ascii_alphanumeric()) && (suffix.is_empty() || SUFFIXES.contains(&suffix))
    })
}
