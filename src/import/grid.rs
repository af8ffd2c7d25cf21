//! Rows of text, and delimited text as such rows.

use std::io::Read;

use super::{columns::Header, markdown};
use crate::{
    english::grouped,
    error::{Error, Result},
    rules::limits,
};

/// As many as can be on the roster, with room for titles.
const MOST_ROWS: usize = limits::CREATURES + 100;
pub(super) const MOST_COLUMNS: usize = 1_000;
const MOST_CELLS: usize = 2_000_000;
/// A spreadsheet may save every one of its million rows, though they are empty.
const MOST_LINES: usize = 1_100_000;

/// Stands for a workbook's cell that holds a date, which no figure of a creature is.
pub(super) const DATE: &str = "(a date)";

#[derive(Default)]
pub(super) struct Grid {
    /// Without the empty ones.
    pub rows: Vec<Record>,
    pub notes: Vec<String>,
    cells: usize,
}

pub(super) struct Record {
    pub line: usize,
    pub label: String,
    pub cells: Vec<String>,
    /// The stat block that the cells were taken from.
    pub printed: Option<String>,
}

impl Grid {
    pub fn push(&mut self, line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let is_invisible = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let tidy = |cell: &str| cell.trim_matches(is_invisible).split_whitespace().collect::<Vec<_>>().join(" ");
        let cells: Vec<_> = cells.into_iter().take(MOST_COLUMNS).map(|cell| tidy(cell.as_ref())).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.cells += cells.len();
            self.rows.push(Record { line, label: format!("row {line}"), cells, printed: None });
        }
        within_limits(self.rows.len(), self.cells)
    }
}

pub(super) fn within_limits(rows: usize, cells: usize) -> Result<()> {
    let past =
        |limit: usize, what| Err(Error::refused(format!("that is past the limit of {} {what}", grouped(limit as u64))));
    match () {
        () if rows > MOST_ROWS => past(limits::CREATURES, "creatures on the roster"),
        () if cells > MOST_CELLS => past(MOST_CELLS, "cells in a table"),
        () => Ok(()),
    }
}

/// `#N/A`, `#REF!`, `#NAME?`, `Err:502`, or the `#####` of a narrow column.
pub(super) fn is_error(cell: &str) -> bool {
    cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
        || cell.strip_prefix('#').is_some_and(|code| {
            ["N/A", "N/D", "N/B", "NV", "GETTING_DATA"].contains(&code)
                || (code.ends_with(['!', '?']) && !code.contains(char::is_lowercase))
                || (code.len() > 1 && code.bytes().all(|byte| byte == b'#'))
        })
}

/// The separator is the one that makes a header of the most columns that are known.
pub(super) fn of_text(text: &str) -> Result<Grid> {
    if text.split(['\r', '\n']).any(markdown::is_rule)
        && let Some(grid) = markdown::tables(text)?
    {
        return Ok(grid);
    }
    let opening = &text[..text.floor_char_boundary(1 << 16)];
    let score = |separator: &u8| {
        let rows = opening.split(['\r', '\n']).filter(|line| !line.is_empty()).take(100);
        rows.map(|line| split(line, *separator).map_or(0, |grid| Header::best_score(&grid.rows))).max()
    };
    split(text, [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b','))
}

fn split(text: &str, separator: u8) -> Result<Grid> {
    let mut reader = csv::ReaderBuilder::new();
    // A record takes many times its length in memory, so each may read only so far.
    let allowance = limits::LINE_BYTES as u64;
    let mut reader =
        reader.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes().take(allowance));
    let (mut grid, mut record, mut counted, mut line) = (Grid::default(), csv::StringRecord::new(), 0, 1);
    while reader.read_record(&mut record).map_err(|error| Error::refused(error.to_string()))?
        || reader.get_ref().limit() == 0
    {
        // The reader's own line numbers lag behind after empty lines and carriage returns.
        let before = record.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[before..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;
        if record.iter().any(|cell| swallows_rows(cell, separator.into(), record.len())) {
            return Err(Error::refused(format!("row {line}: a quotation is not closed, and takes in the rows below"))
                .try_this("close it, or remove the quotation mark"));
        }
        if reader.get_ref().limit() == 0 {
            return Err(Error::refused(format!("row {line} is past the limit of 1 MiB")));
        } else if line > MOST_LINES {
            return Err(Error::refused("it is past the limit of 1,100,000 lines for a table"));
        }
        reader.get_mut().set_limit(allowance);
        let is_rule = separator == b'|' && record.as_slice().chars().all(|c| "-:+ ".contains(c));
        if is_rule || record.as_slice().is_empty() || (record.len() == 1 && record[0].starts_with("```")) {
            continue;
        }
        // A quotation mark after a stray space is not taken for one.
        let unquoted = record
            .iter()
            .map(|cell| cell.strip_prefix(" \"").and_then(|cell| cell.trim_end().strip_suffix('"')).unwrap_or(cell));
        grid.push(line, unquoted)?;
    }
    Ok(grid)
}

/// A note may run over several lines, but not lines that are rows of the table with figures in them.
fn swallows_rows(cell: &str, separator: char, columns: usize) -> bool {
    let is_row = |line: &str| {
        line.split(separator).count() >= columns.max(2)
            && line.split(separator).any(|cell| cell.trim().starts_with(|c: char| c.is_ascii_digit()))
    };
    cell.split(['\r', '\n']).skip(1).any(is_row)
}
