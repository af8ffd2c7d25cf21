//! Delimited text and workbooks, as rows of text.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{Cursor, Read, Seek},
};

use calamine::{Data, Reader, Sheets};

use super::{columns::Header, too_many_rows};
use crate::{
    english::{list, quoted},
    error::{Error, Result},
    exchange::lines::not_utf8,
    rules::limits,
};

/// As many as can be on the roster, with room for titles.
pub(super) const MOST_ROWS: usize = limits::CREATURES + 100;
const MOST_COLUMNS: usize = 1_000;

/// Stands for a workbook's cell that holds a date, which no figure of a creature is.
pub(super) const DATE: &str = "(a date)";

#[derive(Default)]
pub(super) struct Grid {
    /// Without the empty ones.
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

pub(super) struct Row {
    pub label: String,
    pub cells: Vec<String>,
}

impl Grid {
    pub fn push(&mut self, label: String, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let is_invisible = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        let tidy = |cell: &str| cell.trim_matches(is_invisible).split_whitespace().collect::<Vec<_>>().join(" ");
        let cells: Vec<_> = cells.into_iter().take(MOST_COLUMNS).map(|cell| tidy(cell.as_ref())).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.rows.push(Row { label, cells });
        }
        if self.rows.len() > MOST_ROWS { Err(too_many_rows()) } else { Ok(()) }
    }
}

pub(super) fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(not_utf8()),
    }
}

/// The separator is the one that makes a header of the most columns that are known.
pub(super) fn of_text(text: &str) -> Result<Grid> {
    let opening = &text[..text.floor_char_boundary(1 << 16)];
    let score = |separator: &u8| {
        let rows = opening.split(['\r', '\n']).filter(|line| !line.is_empty()).take(100);
        rows.map(|line| split(line, *separator).map_or(0, |grid| Header::best_score(&grid.rows))).max()
    };
    split(text, [b'|', b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b','))
}

fn split(text: &str, separator: u8) -> Result<Grid> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut grid, mut record, mut counted, mut line) = (Grid::default(), csv::StringRecord::new(), 0, 1);
    while reader.read_record(&mut record).map_err(|error| Error::refused(error.to_string()))? {
        // The reader's own line numbers lag behind after empty lines and carriage returns.
        let before = record.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[before..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        counted = start;
        if record.iter().any(|cell| swallows_rows(cell, separator.into(), record.len())) {
            return Err(Error::refused(format!("row {line}: a quotation is not closed, and takes in the rows below"))
                .try_this("close it, or remove the quotation mark"));
        }
        // A quotation mark after a stray space is not taken for one.
        let unquoted = record
            .iter()
            .map(|cell| cell.strip_prefix(" \"").and_then(|cell| cell.trim_end().strip_suffix('"')).unwrap_or(cell));
        grid.push(format!("row {line}"), unquoted)?;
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

/// The sheet that is named, or else the only one with a roster's header.
pub(super) fn of_workbook(bytes: &[u8], wanted: Option<&str>) -> Result<Grid> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    if let Some(wanted) = wanted {
        let missing = || {
            Error::refused(format!("there is no sheet called {}", quoted(wanted)))
                .try_this(format!("choose {}", list(&names, "or")))
        };
        return sheet(&mut workbook, names.iter().find(|name| name.eq_ignore_ascii_case(wanted)).ok_or_else(missing)?);
    }
    let sheets = names.iter().map(|name| (name, sheet(&mut workbook, name)));
    let (mut rosters, others): (Vec<_>, Vec<_>) =
        sheets.partition(|(_, grid)| grid.as_ref().is_ok_and(|grid| Header::find(&grid.rows).is_ok()));
    if rosters.len() > 1 {
        let names = list(rosters.iter().map(|(name, _)| quoted(name)), "and");
        return Err(Error::refused(format!("the sheets {names} each hold a roster")).try_this("name one with --sheet"));
    }
    let likeliest =
        others.into_iter().rev().max_by_key(|(_, grid)| grid.as_ref().map_or(1, |grid| Header::best_score(&grid.rows)));
    rosters.pop().or(likeliest).map_or_else(|| Ok(Grid::default()), |(_, grid)| grid)
}

fn sheet(workbook: &mut Sheets<impl Read + Seek>, name: &str) -> Result<Grid> {
    let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut put = |row: usize, column: usize, data: &Data| {
        if column < MOST_COLUMNS && *data != Data::Empty {
            let cells = rows.entry(row).or_default();
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = match data {
                Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => DATE.into(),
                _ => data.to_string(),
            };
        }
        if rows.len() > MOST_ROWS { Err(too_many_rows()) } else { Ok(()) }
    };
    if let Sheets::Xlsx(xlsx) = workbook {
        // Cell by cell: a whole range would be as large as the farthest stray cell makes it.
        let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            put(cell.get_position().0 as usize, cell.get_position().1 as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, data)| put(top as usize + row, left as usize + column, data))?;
    }
    let mut grid = Grid::default();
    rows.into_iter().try_for_each(|(row, cells)| grid.push(format!("row {}", row + 1), cells))?;
    Ok(grid)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::refused(format!("it cannot be read as a workbook ({cause})"))
        .try_this("save it again as .xlsx, .ods or .csv")
}
