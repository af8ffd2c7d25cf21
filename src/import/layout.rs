//! Hidden rows and merged cells, from the parts of a workbook that the reader of its values leaves out.

use std::{
    error::Error,
    io::{BufReader, Cursor, Read},
    ops::Range,
};

use calamine::Dimensions;
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use zip::ZipArchive;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How far a part is unpacked, which is past the end of any roster.
const MOST_BYTES: u64 = 256 << 20;

/// Rows and columns are counted from 0.
#[derive(Default)]
pub(super) struct Layout {
    /// In order.
    pub hidden: Vec<Range<usize>>,
    pub merged: Vec<Dimensions>,
}

impl Layout {
    pub fn hides(&self, row: usize) -> bool {
        self.hidden.get(self.hidden.partition_point(|rows| rows.end <= row)).is_some_and(|rows| rows.contains(&row))
    }
}

/// The hidden rows alone, since the reader gives this format's merged cells.
pub(super) fn of_xlsx(bytes: &[u8], sheet: &str) -> Result<Layout> {
    let look_up = |part: &str, (key, value): (&str, &str), wanted: &str| -> Result<String> {
        let mut found = None;
        each_element(bytes, part, |element| {
            if attribute(element, key).as_deref() == Some(value) && found.is_none() {
                found = attribute(element, wanted);
            }
        })?;
        Ok(found.ok_or("a sheet is missing")?)
    };
    let id = look_up("xl/workbook.xml", ("name", sheet), "id")?;
    let target = look_up("xl/_rels/workbook.xml.rels", ("Id", &id), "Target")?;
    let part = format!("xl/{}", target.trim_start_matches('/').trim_start_matches("xl/"));
    let (mut layout, mut row) = (Layout::default(), 0_usize);
    each_element(bytes, &part, |element| {
        if element.local_name().as_ref() == "row" {
            row = number(element, "r").unwrap_or(row.saturating_add(1));
            if matches!(attribute(element, "hidden").as_deref(), Some("1" | "true")) {
                layout.hidden.push(row.saturating_sub(1)..row);
            }
        }
    })?;
    Ok(layout)
}

pub(super) fn of_ods(bytes: &[u8], sheet: &str) -> Result<Layout> {
    let (mut layout, mut is_wanted, mut rows, mut column) = (Layout::default(), false, 0..0_usize, 0_usize);
    each_element(bytes, "content.xml", |element| match element.local_name().as_ref() {
        "table" => (is_wanted, rows) = (attribute(element, "name").as_deref() == Some(sheet), 0..0),
        "table-row" if is_wanted => {
            rows = rows.end..rows.end.saturating_add(number(element, "number-rows-repeated").unwrap_or(1));
            column = 0;
            if attribute(element, "visibility").is_some_and(|visibility| visibility != "visible") {
                layout.hidden.push(rows.clone());
            }
        }
        "table-cell" | "covered-table-cell" if is_wanted => {
            if let Some(spanned @ 2..) = number(element, "number-rows-spanned") {
                let corner = |row: usize| (row as u32, column as u32);
                let end = corner(rows.start.saturating_add(spanned - 1));
                layout.merged.push(Dimensions { start: corner(rows.start), end });
            }
            column = column.saturating_add(number(element, "number-columns-repeated").unwrap_or(1));
        }
        _ => {}
    })?;
    Ok(layout)
}

fn each_element(bytes: &[u8], part: &str, mut visit: impl FnMut(&BytesStart)) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut reader, mut buffer) =
        (Reader::from_reader(BufReader::new(archive.by_name(part)?.take(MOST_BYTES))), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn number(element: &BytesStart, name: &str) -> Option<usize> {
    attribute(element, name)?.parse().ok()
}
