//! A file's bytes, and which kind of reader they are for.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    grid::{self, Grid},
    json, workbook,
};
use crate::{
    error::{Error, Result},
    lines::not_utf8,
};

/// For all the files of one import together.
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 10_000;

pub struct Source<'a> {
    /// What messages call it, with its extension. It is never opened.
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

pub(super) enum Content<'a> {
    Table(Grid),
    /// An adventure, or a table that was pasted or saved as text.
    Text(Cow<'a, str>),
}

impl Source<'_> {
    pub fn open(path: &Path) -> Result<Self> {
        Self::within_limit(path, path, MOST_BYTES)
    }

    /// The file at `path`, or else the Markdown files in that folder and those under it, by name.
    pub fn all_at(path: &Path) -> Result<Vec<Self>> {
        if !path.is_dir() {
            return Ok(vec![Self::open(path)?]);
        }
        let (mut notes, mut left) = (Vec::new(), MOST_BYTES);
        notes_in(path, &mut notes)?;
        notes.sort();
        if notes.is_empty() {
            return Err(Error::refused(format!("the folder {} holds no Markdown file", path.display())));
        }
        let open = |note: &PathBuf| {
            let source = Self::within_limit(note, note.strip_prefix(path).unwrap_or(note), left)?;
            left -= source.bytes.len() as u64;
            Ok(source)
        };
        notes.iter().map(open).collect()
    }

    fn within_limit(path: &Path, name: &Path, limit: u64) -> Result<Self> {
        let mut bytes = Vec::new();
        let is_small = File::open(path).and_then(|file| {
            Ok(file.metadata()?.len() <= limit && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit)
        });
        match is_small.map_err(|error| Error::io("read", path, error))? {
            true => Ok(Self { name: name.display().to_string(), bytes: bytes.into() }),
            false => Err(Error::refused("it is past the limit of 64 MiB for one import").within(path.display())),
        }
    }

    /// Without its folders and its extension, which is how Obsidian titles a note.
    pub(super) fn title(&self) -> Option<&str> {
        Some(self.name.rsplit(['/', '\\']).next()?.rsplit_once('.')?.0).filter(|title| !title.is_empty())
    }

    /// What is pasted has no name to put before an error.
    pub(super) fn blame(&self, error: Error) -> Error {
        if self.title().is_some() { error.within(&self.name) } else { error }
    }

    pub(super) fn content(&self, sheet: Option<&str>) -> Result<Content<'_>> {
        let extension = self.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        if matches!(&*extension, "xlsx" | "xlsm" | "xls" | "ods") {
            return workbook::grid(&self.bytes, sheet).map(Content::Table);
        }
        let text = match encoding_rs::UTF_8.decode(&self.bytes) {
            (text, _, false) if !text.contains('\0') => text,
            _ => return Err(not_utf8()),
        };
        // What is pasted has no extension to go by.
        let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(5).collect();
        match &*extension {
            _ if extension == "xml" || opening == "<?xml" => Err(json::unknown("XML is not read")),
            "csv" | "tsv" => grid::of_text(&text).map(Content::Table),
            _ if extension.starts_with("json") || opening.trim_start_matches('[').starts_with("{\"") => {
                json::grid(&text).map(Content::Table)
            }
            _ => Ok(Content::Text(text)),
        }
    }
}

/// Hidden folders hold a vault's settings and its trash. A link to a folder could lead in a circle.
fn notes_in(folder: &Path, notes: &mut Vec<PathBuf>) -> Result<()> {
    let failed = |error| Error::io("read", folder, error);
    for entry in fs::read_dir(folder).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        match entry.file_type().map_err(failed)? {
            _ if name.starts_with('.') => {}
            kind if kind.is_dir() => notes_in(&entry.path(), notes)?,
            _ if (name.ends_with(".md") || name.ends_with(".markdown")) && entry.path().is_file() => {
                notes.push(entry.path())
            }
            _ => {}
        }
        if notes.len() > MOST_FILES {
            return Err(Error::refused("that is past the limit of 10,000 files for one import"));
        }
    }
    Ok(())
}
