//! The ledgers in a shelf's folder, and names for new ones.

use std::{cmp::Reverse, path::Path, time::SystemTime};

use unicode_normalization::UnicodeNormalization;

use super::backups;
use crate::error::{Error, Result};

pub(super) const ENDING: &str = ".hpl";

/// Even in letters of four bytes, a backup's name then stays within the 255 that a file's may have.
const MOST_CHARS: usize = 48;

/// The names of the ledgers in `folder`, each with when it was last written, the latest first.
pub(super) fn ledgers(folder: &Path) -> Result<Vec<(String, SystemTime)>> {
    let listed = folder.read_dir().map_err(|error| Error::io("read", folder, error))?;
    let ledger = |entry: std::fs::DirEntry| {
        let name =
            entry.file_name().into_string().ok().filter(|name| name.ends_with(ENDING) && !name.starts_with('.'))?;
        Some((name, entry.path().metadata().ok().filter(|file| file.is_file())?.modified().ok()?))
    };
    let mut ledgers: Vec<_> = listed.flatten().filter_map(ledger).collect();
    ledgers.sort_by_key(|(name, written)| (Reverse(*written), name.clone()));
    Ok(ledgers)
}

/// The files of the campaigns on a shelf, and after them those that only their backups tell of.
pub(super) fn campaigns(folder: &Path) -> Result<Vec<String>> {
    let mut campaigns: Vec<_> = ledgers(folder)?.into_iter().map(|(name, _)| name).collect();
    campaigns.retain(|name| !backups::is_set_aside(name));
    for backup in backups::all(folder) {
        if !campaigns.contains(&backup.of) {
            campaigns.push(backup.of);
        }
    }
    Ok(campaigns)
}

pub(super) fn stem(file: &str) -> &str {
    file.strip_suffix(ENDING).unwrap_or(file)
}

/// Only letters, digits and hyphens, so that no title can lead out of the folder.
pub(super) fn stem_for(title: &str) -> String {
    let letters: String = title.to_lowercase().nfc().filter(|c| !matches!(c, '\'' | '’')).collect();
    let words: Vec<_> = letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(MOST_CHARS).collect();
    // On Windows these are devices, whatever ending they are given.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    match stem.trim_end_matches('-') {
        "" => "campaign".into(),
        stem if is_device => format!("{stem}-campaign"),
        stem => stem.into(),
    }
}

pub(super) fn free_name(folder: &Path, title: &str) -> Result<String> {
    let (stem, taken) = (stem_for(title), campaigns(folder)?);
    let numbered = (2..).map(|number| format!("{stem}-{number}{ENDING}"));
    let is_free = |name: &String| !taken.contains(name) && folder.join(name).symlink_metadata().is_err();
    Ok([format!("{stem}{ENDING}")]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .expect("a folder holds only so many files"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_a_plain_name_on_any_system() {
        for (title, stem) in [
            ("The Barrow of Hethe", "the-barrow-of-hethe"),
            ("Mira’s War: Part II", "miras-war-part-ii"),
            ("../../etc/passwd", "etc-passwd"),
            (r"C:\Windows\x.hpl", "c-windows-x-hpl"),
            ("..", "campaign"),
            ("NUL", "nul-campaign"),
            ("com1", "com1-campaign"),
            ("Cafe\u{301} 龍", "café-龍"),
        ] {
            assert_eq!(stem_for(title), stem);
        }
        assert_eq!(stem_for(&"ab ".repeat(99)), ["ab"; 16].join("-"));
    }
}
