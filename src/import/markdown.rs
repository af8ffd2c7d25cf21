//! A text as the lines that a reader sees, with the structure that CommonMark finds around each.
//!
//! Plain text goes the same way, since it is Markdown with few marks.

use std::{mem, ops::Range};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::grid::Grid;
use crate::error::{Error, Result};

const MOST_BYTES: usize = 8 << 20;
const MOST_LINES: usize = 100_000;

#[derive(Default)]
pub(super) struct Line {
    pub number: usize,
    /// Without its markup, but for the number of an item in a list.
    pub text: String,
    pub kind: Kind,
    /// It is the first of a paragraph or of an item.
    pub opens: bool,
    pub is_item: bool,
    /// How many lists it is within.
    pub depth: usize,
    /// It is within a quotation, or one of Homebrewery's `{{monster}}` frames.
    pub is_framed: bool,
    /// Where the bold words end that it opens with, or 0.
    pub bold: usize,
}

#[derive(Default)]
pub(super) enum Kind {
    #[default]
    Text,
    Heading(usize),
    Table(Grid),
    /// The whole of a note's front matter, or of a block for one of Obsidian's plugins.
    Yaml(Yaml),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Yaml {
    FrontMatter,
    Statblock,
    Encounter,
}

pub(super) fn lines(text: &str) -> Result<Vec<Line>> {
    if text.len() > MOST_BYTES {
        return Err(Error::refused("it is past the limit of 8 MiB for an adventure"));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let breaks: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).take(MOST_LINES + 1).collect();
    if breaks.len() > MOST_LINES {
        return Err(Error::refused("it is past the limit of 100,000 lines"));
    }
    let mut walk = Walk { source: &text, breaks, ..Walk::default() };
    let matter = text.strip_prefix("---\n").and_then(|rest| Some(rest.split_once("\n---")?.0));
    let matter = matter.filter(|matter| matter.split(char::is_whitespace).next().is_some_and(|key| key.ends_with(':')));
    if let Some(matter) = matter {
        walk.lines.push(Line {
            number: 1,
            text: matter.into(),
            kind: Kind::Yaml(Yaml::FrontMatter),
            ..Line::default()
        });
    }
    let start = matter.map_or(0, |matter| matter.len() + "---\n\n---".len());
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    for (event, range) in Parser::new_ext(&text[start..], options).into_offset_iter() {
        walk.take(event, start + range.start..start + range.end)?;
    }
    Ok(walk.lines)
}

/// The rows of all the tables in `text`. The words around a table are no part of it.
pub(super) fn tables(text: &str) -> Result<Option<Grid>> {
    let tables =
        lines(text)?.into_iter().filter_map(|line| if let Kind::Table(grid) = line.kind { Some(grid) } else { None });
    Ok(tables.reduce(|mut all, next| {
        all.rows.extend(next.rows);
        all
    }))
}

/// The `|---|--:|` under a table's header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

/// The words of some HTML, line for line.
pub(super) fn without_tags(html: &str) -> String {
    let (mut words, mut rest) = (String::new(), html);
    while let Some((before, tag)) = rest.split_once('<') {
        let (inside, after) = tag.split_once(if tag.starts_with("!--") { "-->" } else { ">" }).unwrap_or((tag, ""));
        words.extend([
            before,
            if ["/p", "br", "/li", "/t", "/d"].iter().any(|end| inside.starts_with(end)) { " " } else { "" },
        ]);
        words.extend(inside.matches('\n'));
        rest = after;
    }
    (words + rest).replace("&nbsp;", " ").replace("&amp;", "&")
}

/// Web pages and PDFs part their words with doubled and unbreakable spaces.
pub(super) fn push_single_spaced(text: &mut String, c: char) {
    match c.is_whitespace() && c != '\n' {
        true if text.ends_with(' ') => {}
        true => text.push(' '),
        false => text.push(c),
    }
}

#[derive(Default)]
struct Walk<'a> {
    source: &'a str,
    /// Where each line of the source ends.
    breaks: Vec<usize>,
    lines: Vec<Line>,
    /// The line or the cell that is being gathered.
    line: Line,
    depth: usize,
    frames: usize,
    /// Within what a reader does not take as said: an image, or words that are struck out.
    muted: usize,
    table: Option<(Grid, Vec<String>)>,
}

impl Walk<'_> {
    fn take(&mut self, event: Event, range: Range<usize>) -> Result<()> {
        let (number, source) = (self.breaks.partition_point(|end| *end < range.start) + 1, &self.source[range.clone()]);
        match event {
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => self.muted += 1,
            Event::End(TagEnd::Image | TagEnd::Strikethrough) => self.muted -= 1,
            Event::Text(_) | Event::Code(_) if self.muted > 0 => {}
            Event::Text(text) if matches!(self.line.kind, Kind::Yaml(_)) => self.line.text.push_str(&text),
            Event::Text(text) | Event::Code(text) => self.write(&text, number),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.write(" ", number),
            Event::Start(Tag::HtmlBlock) => {
                self.open();
                self.write(&without_tags(source), number);
            }
            Event::Start(Tag::Strong) if !self.line.text.contains(char::is_alphabetic) => self.line.bold = usize::MAX,
            Event::End(TagEnd::Strong) if self.line.bold == usize::MAX => self.line.bold = self.line.text.len(),
            Event::SoftBreak | Event::HardBreak => {
                // Of the lines above an underline, only the last can be meant as a heading.
                let kind = mem::take(&mut self.line.kind);
                self.end_line();
                self.line.kind = kind;
            }
            Event::Start(Tag::Heading { level, .. }) => {
                self.open();
                self.line.kind = Kind::Heading(level as usize);
            }
            Event::Start(Tag::Item) => {
                self.open();
                let marker = source.split_whitespace().next().filter(|marker| marker.ends_with(['.', ')']));
                self.write(&marker.map(|marker| format!("{marker} ")).unwrap_or_default(), number);
                self.line.is_item = true;
            }
            Event::Start(Tag::Paragraph) if !self.line.is_item => self.open(),
            Event::Start(Tag::CodeBlock(kind)) => {
                self.open();
                (self.line.number, self.line.kind) = match kind {
                    CodeBlockKind::Fenced(name) if name.trim() == "statblock" => (number, Kind::Yaml(Yaml::Statblock)),
                    CodeBlockKind::Fenced(name) if name.starts_with("encounter") => {
                        (number, Kind::Yaml(Yaml::Encounter))
                    }
                    _ => (0, Kind::Text),
                };
            }
            Event::Start(Tag::List(_)) => self.enter(1, 0),
            Event::End(TagEnd::List(_)) => self.enter(-1, 0),
            Event::Start(Tag::BlockQuote(_)) => self.enter(0, 1),
            Event::End(TagEnd::BlockQuote(_)) => self.enter(0, -1),
            Event::Start(Tag::Table(_)) => {
                self.open();
                self.table = Some(Default::default());
            }
            Event::End(TagEnd::TableCell) => {
                let cell = mem::take(&mut self.line).text;
                self.table.iter_mut().for_each(|(_, cells)| cells.push(cell.clone()));
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.end_row(source, number)?,
            Event::End(TagEnd::Table) => self.end_table(),
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock,
            ) => {
                self.open();
            }
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str, number: usize) {
        for (number, part) in (number..).zip(text.split_inclusive('\n')) {
            if self.line.number == 0 {
                self.line.number = number;
            }
            let words = if self.line.text.is_empty() { part.trim_start() } else { part };
            words.chars().for_each(|c| push_single_spaced(&mut self.line.text, c));
            match part.ends_with('\n') {
                true if self.line.text.is_empty() => self.open(),
                true => self.end_line(),
                false => {}
            }
        }
    }

    fn enter(&mut self, lists: isize, frames: isize) {
        self.open();
        (self.depth, self.frames) =
            (self.depth.saturating_add_signed(lists), self.frames.saturating_add_signed(frames));
    }

    fn open(&mut self) {
        self.end_line();
        self.line.opens = true;
    }

    fn end_line(&mut self) {
        let mut line = Line { depth: self.depth, is_framed: self.frames > 0, ..mem::take(&mut self.line) };
        if !matches!(line.kind, Kind::Yaml(_)) {
            // Homebrewery's frames and separators, and the tag of one of Obsidian's callouts.
            let (opened, closed) = (line.text.matches("{{").count(), line.text.matches("}}").count());
            self.frames = (self.frames + opened).saturating_sub(closed);
            let text = line.text.strip_prefix("[!").and_then(|tag| Some(tag.split_once(']')?.1)).unwrap_or(&line.text);
            let is_markup =
                text.starts_with(['\\', '%']) && !text.starts_with("% ") || (opened > closed && !text.contains(' '));
            line.text = if is_markup { String::new() } else { text.trim().replace(" ::", "").replace("::", " ") };
            // Word processors have bullets of their own.
            if let Some(item) = line.text.strip_prefix(['•', '◦', '▪', '●', '–']) {
                (line.text, line.is_item, line.opens, line.depth) = (item.trim().into(), true, true, line.depth + 1);
            }
            line.bold = line.text.floor_char_boundary(line.bold);
        }
        match line.text.contains(char::is_alphanumeric) {
            true => self.lines.push(line),
            false => self.line.opens = line.opens,
        }
    }

    fn end_row(&mut self, source: &str, number: usize) -> Result<()> {
        let Some((grid, cells)) = &mut self.table else { return Ok(()) };
        let cells = mem::take(cells);
        if source.contains('|') {
            return grid.push(number, cells);
        }
        // A line straight under a table counts as a row, and is seldom meant as one.
        self.end_table();
        self.write(&(cells.concat() + "\n"), number);
        self.table = Some(Default::default());
        Ok(())
    }

    fn end_table(&mut self) {
        let Some((grid, _)) = self.table.take() else { return };
        if let Some(number) = grid.rows.first().map(|row| row.line) {
            self.lines.push(Line {
                number,
                kind: Kind::Table(grid),
                opens: true,
                is_framed: self.frames > 0,
                ..Line::default()
            });
        }
        self.open();
    }
}
