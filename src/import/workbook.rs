//! A workbook's sheet, as rows of text.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Cursor, Read, Seek},
};

use calamine::{Data, Dimensions, Reader, Sheet, SheetVisible, Sheets};

use super::{
    columns::Header,
    grid::{DATE, Grid, MOST_COLUMNS, within_limits},
    layout::{self, Layout},
    notes::passed_over,
};
use crate::{
    english::{list, quoted},
    error::{Error, Result},
};

/// The rows that hold anything, counted from 0.
type Rows = BTreeMap<usize, Vec<String>>;

/// The sheet that is named, or else the only one in sight with a roster's header.
pub(super) fn grid(bytes: &[u8], wanted: Option<&str>) -> Result<Grid> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    if let Some(wanted) = wanted {
        let missing = || {
            Error::refused(format!("there is no sheet called {}", quoted(wanted)))
                .try_this(format!("choose {}", list(&names, "or")))
        };
        return sheet(
            bytes,
            &mut workbook,
            names.iter().find(|name| name.eq_ignore_ascii_case(wanted)).ok_or_else(missing)?,
        );
    }
    let is_shown = |sheet: &&Sheet| sheet.visible == SheetVisible::Visible;
    let shown: Vec<_> = workbook.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect();
    let sheets = shown.iter().map(|name| (name, sheet(bytes, &mut workbook, name)));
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

fn sheet(bytes: &[u8], workbook: &mut Sheets<impl Read + Seek>, name: &str) -> Result<Grid> {
    let mut rows = cells(workbook, name)?;
    let (layout, merged) = match workbook {
        Sheets::Xlsx(xlsx) => {
            (layout::of_xlsx(bytes, name).ok(), xlsx.merge_cells_by_sheet_name(name).map_err(unreadable)?)
        }
        Sheets::Xls(xls) => (None, xls.merge_cells_by_sheet_name(name).map_err(unreadable)?),
        Sheets::Ods(_) => (layout::of_ods(bytes, name).ok(), Vec::new()),
        _ => (None, Vec::new()),
    };
    let (mut shown, mut hidden, mut columns) = (Grid::default(), Grid::default(), BTreeSet::new());
    if layout.is_none() {
        shown.notes.push(
            "It cannot be seen which rows and columns of this workbook are hidden, so all of them are read.".into(),
        );
    }
    let layout: Layout = layout.unwrap_or_default();
    spread(&mut rows, &[merged, layout.merged].concat());
    let unseen: Vec<_> = (0..MOST_COLUMNS).filter(|column| layout.columns.hides(*column)).collect();
    for (row, mut cells) in rows {
        for column in unseen.iter().rev().filter(|column| **column < cells.len()).collect::<Vec<_>>() {
            columns.extend((!cells.remove(*column).is_empty()).then_some(*column));
        }
        if layout.rows.hides(row) { &mut hidden } else { &mut shown }.push(row + 1, cells)?;
    }
    let columns = columns.into_iter().map(|column| format!("column {}", letters(column)));
    shown.notes.extend(passed_over("hidden", hidden.rows.into_iter().map(|row| row.label).chain(columns)));
    Ok(shown)
}

/// "A" for column 0, and "AA" for 26.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// A cell merged downwards gives its value to every row that it spans.
fn spread(rows: &mut Rows, merged: &[Dimensions]) {
    for &Dimensions { start: (top, column), end: (bottom, _) } in merged {
        let (top, column) = (top as usize, column as usize);
        let mut spanned = rows.range_mut(top..=top.max(bottom as usize));
        let Some(value) = spanned.next().filter(|(row, _)| **row == top).and_then(|(_, cells)| cells.get(column))
        else {
            continue;
        };
        // Sound merges never overlap, so stopping at a value bounds the work.
        for (_, cells) in
            spanned.take_while(|(_, cells)| !value.is_empty() && cells.get(column).is_none_or(String::is_empty))
        {
            put(cells, column, value.clone());
        }
    }
}

fn cells(workbook: &mut Sheets<impl Read + Seek>, name: &str) -> Result<Rows> {
    let (mut rows, mut kept) = (Rows::new(), 0);
    let mut keep = |row: usize, column: usize, data: &Data| {
        if column < MOST_COLUMNS && *data != Data::Empty {
            let is_date = matches!(data, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_));
            let cells = rows.entry(row).or_default();
            kept += (column + 1).saturating_sub(cells.len());
            put(cells, column, if is_date { DATE.into() } else { data.to_string() });
        }
        within_limits(rows.len(), kept)
    };
    if let Sheets::Xlsx(xlsx) = workbook {
        // Cell by cell: a whole range would be as large as the farthest stray cell makes it.
        let mut cells = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            keep(cell.get_position().0 as usize, cell.get_position().1 as usize, &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, data)| keep(top as usize + row, left as usize + column, data))?;
    }
    Ok(rows)
}

fn put(cells: &mut Vec<String>, column: usize, value: String) {
    cells.resize(cells.len().max(column + 1), String::new());
    cells[column] = value;
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::refused(format!("it cannot be read as a workbook ({cause})"))
        .try_this("save it again as .xlsx, .ods or .csv")
}
