//! What is hidden in a workbook, and the merged cells of an ods, which calamine does not tell.

use std::{
    collections::HashSet,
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
    pub rows: Hidden,
    pub columns: Hidden,
    pub merged: Vec<Dimensions>,
}

#[derive(Default)]
pub(super) struct Hidden {
    /// In order.
    spans: Vec<Range<usize>>,
    /// How many rows or columns there have been.
    end: usize,
}

impl Hidden {
    pub fn hides(&self, index: usize) -> bool {
        self.spans.get(self.spans.partition_point(|span| span.end <= index)).is_some_and(|span| span.contains(&index))
    }

    fn add(&mut self, start: usize, length: usize, is_hidden: bool) {
        self.end = start.saturating_add(length);
        match self.spans.last_mut() {
            Some(last) if is_hidden && last.end == start => last.end = self.end,
            _ => self.spans.extend(is_hidden.then_some(start..self.end)),
        }
    }
}

pub(super) fn of_xlsx(bytes: &[u8], sheet: &str) -> Result<Layout> {
    let look_up = |part: &str, key: &str, is_sought: &dyn Fn(&str) -> bool, wanted: &str| -> Result<String> {
        let mut found = None;
        each_element(bytes, part, |element, _| {
            if found.is_none() && attribute(element, key).is_some_and(|value| is_sought(&value)) {
                found = attribute(element, wanted);
            }
        })?;
        Ok(found.ok_or("a part is missing")?)
    };
    let workbook = look_up("_rels/.rels", "Type", &|kind| kind.ends_with("/officeDocument"), "Target")?;
    let (folder, file) = workbook.split_at(workbook.rfind('/').map_or(0, |slash| slash + 1));
    let id = look_up(&workbook, "name", &|name| name == sheet, "id")?;
    let target = look_up(&format!("{folder}_rels/{file}.rels"), "Id", &|other| other == id, "Target")?;
    let part = if target.starts_with('/') || target.starts_with("xl/") { target } else { format!("{folder}{target}") };
    let mut layout = Layout::default();
    each_element(bytes, &part, |element, _| {
        let is_hidden =
            |size| matches!(attribute(element, "hidden").as_deref(), Some("1" | "true")) || is_nothing(element, size);
        let from = |name| number(element, name).map(|first| first.saturating_sub(1));
        match (element.local_name().as_ref(), from("min").zip(number(element, "max"))) {
            ("row", _) => layout.rows.add(from("r").unwrap_or(layout.rows.end), 1, is_hidden("ht")),
            ("col", Some((start, end))) => layout.columns.add(start, end.saturating_sub(start), is_hidden("width")),
            _ => {}
        }
    })?;
    Ok(layout)
}

pub(super) fn of_ods(bytes: &[u8], sheet: &str) -> Result<Layout> {
    let (mut layout, mut is_wanted, mut row, mut column) = (Layout::default(), false, 0, 0_usize);
    // The styles that leave no room, the last style named, and the depth of the collapsed group that is open.
    let (mut flat, mut style, mut collapsed) = (HashSet::new(), None, None);
    each_element(bytes, "content.xml", |element, depth| {
        collapsed = collapsed.filter(|group| depth > *group);
        let is_hidden = || {
            collapsed.is_some()
                || attribute(element, "visibility").is_some_and(|visibility| visibility != "visible")
                || flat.contains(&attribute(element, "style-name"))
        };
        let repeated = |name| number(element, name).unwrap_or(1);
        match element.local_name().as_ref() {
            "style" => style = attribute(element, "name"),
            _ if is_nothing(element, "row-height") || is_nothing(element, "column-width") => {
                flat.extend(style.take().map(Some))
            }
            "table" => is_wanted = attribute(element, "name").as_deref() == Some(sheet),
            _ if !is_wanted => {}
            "table-row-group" | "table-column-group" if attribute(element, "display").as_deref() == Some("false") => {
                collapsed.get_or_insert(depth);
            }
            "table-column" => layout.columns.add(layout.columns.end, repeated("number-columns-repeated"), is_hidden()),
            "table-row" => {
                (row, column) = (layout.rows.end, 0);
                layout.rows.add(row, repeated("number-rows-repeated"), is_hidden());
            }
            "table-cell" | "covered-table-cell" => {
                if let Some(spanned @ 2..) = number(element, "number-rows-spanned") {
                    let corner = |row: usize| (row as u32, column as u32);
                    layout.merged.push(Dimensions { start: corner(row), end: corner(row.saturating_add(spanned - 1)) });
                }
                column = column.saturating_add(repeated("number-columns-repeated"));
            }
            _ => {}
        }
    })?;
    Ok(layout)
}

/// Visits each with its depth. Some programs name a part in another case, or with backslashes.
fn each_element(bytes: &[u8], part: &str, mut visit: impl FnMut(&BytesStart, usize)) -> Result<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let tidy = |name: &str| name.replace('\\', "/").trim_start_matches('/').to_lowercase();
    let index = archive
        .file_names()
        .position(|name| name.is_ok_and(|name| tidy(&name) == tidy(part)))
        .ok_or("a part is missing")?;
    let mut reader = Reader::from_reader(BufReader::new(archive.by_index(index)?.take(MOST_BYTES)));
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => {
                visit(&element, depth);
                depth += 1;
            }
            Event::Empty(element) => visit(&element, depth),
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// Whether the length of this name is 0, in whatever unit.
fn is_nothing(element: &BytesStart, name: &str) -> bool {
    attribute(element, name).is_some_and(|length| length.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0))
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn number(element: &BytesStart, name: &str) -> Option<usize> {
    attribute(element, name)?.parse().ok()
}
