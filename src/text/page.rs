//! Lines and columns that fit a width. All text passes through here, so none can carry control codes.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter, core::display_width};

use crate::{printable::printable, rules::Condition};

/// The width of output that is not going to a terminal.
pub const WIDTH: usize = 80;
const GAP: usize = 2;
const NARROWEST: usize = 8;

pub const STRONG: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();
pub const STRUCK: Style = QUIET.strikethrough();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const DANGER: Style = AnsiColor::Red.on_default().bold();

pub fn style_of(condition: Condition) -> Style {
    match condition {
        Condition::Ok => Style::new(),
        Condition::Dying | Condition::Dead => DANGER,
        _ => WARNING,
    }
}

#[derive(Debug, Clone, Default)]
pub struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    /// A line break is shown and not obeyed, or a note could pass itself off as the next entry.
    pub fn new(text: impl AsRef<str>, style: Style) -> Self {
        Self { text: printable(text.as_ref()).replace('\n', " ↵ "), style }
    }

    pub fn lines(lines: &[String], style: Style) -> Self {
        Self { text: lines.iter().map(|line| Self::new(line, style).text).collect::<Vec<_>>().join("\n"), style }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn width(&self) -> usize {
        self.text.lines().map(display_width).max().unwrap_or(0)
    }

    fn wrapped(&self, width: usize) -> Vec<std::borrow::Cow<'_, str>> {
        textwrap::wrap(&self.text, Options::new(width.max(1)).word_splitter(WordSplitter::NoHyphenation))
    }
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::new(text, Style::new())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Left,
    Right,
    /// Gives up width when the page is short of it.
    Wrapped,
}

pub struct Table<const N: usize> {
    columns: [Column; N],
    rows: Vec<TableLine<N>>,
}

enum TableLine<const N: usize> {
    Cells([Cell; N]),
    /// The cells before a column, and one that runs from there to the page's edge.
    Across(Vec<Cell>, Cell),
}

impl<const N: usize> Table<N> {
    pub fn new(columns: [Column; N]) -> Self {
        Self { columns, rows: Vec::new() }
    }

    pub fn header(mut self, titles: [&str; N]) -> Self {
        self.row(titles.map(|title| Cell::new(title, QUIET)));
        self
    }

    pub fn row(&mut self, cells: [Cell; N]) {
        self.rows.push(TableLine::Cells(cells));
    }

    pub fn across(&mut self, lead: impl Into<Vec<Cell>>, rest: impl Into<Cell>) {
        self.rows.push(TableLine::Across(lead.into(), rest.into()));
    }

    /// A line of its own that starts at `column`.
    pub fn aside(&mut self, column: usize, text: impl Into<Cell>) {
        self.across(vec![Cell::default(); column], text);
    }

    fn widths(&self, available: usize) -> [usize; N] {
        let mut widths = [0; N];
        for row in &self.rows {
            let cells = match row {
                TableLine::Cells(cells) => &cells[..],
                TableLine::Across(lead, _) => lead,
            };
            widths.iter_mut().zip(cells).for_each(|(width, cell)| *width = cell.width().min(available).max(*width));
        }
        while span(&widths) > available + GAP {
            let can_give = |index: &usize| self.columns[*index] == Column::Wrapped && widths[*index] > NARROWEST;
            let Some(widest) = (0..N).filter(can_give).max_by_key(|index| widths[*index]) else { break };
            widths[widest] -= 1;
        }
        widths
    }
}

/// Each column with the gap after it. An empty column takes no room.
fn span(widths: &[usize]) -> usize {
    widths.iter().filter(|width| **width > 0).map(|width| width + GAP).sum()
}

pub struct Page {
    width: usize,
    text: String,
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { width, text: String::new() }
    }

    /// The text with its colour codes, for a stream that strips them where they are unwanted.
    pub fn into_styled(self) -> String {
        self.text
    }

    pub fn into_plain(self) -> String {
        anstream::adapter::strip_str(&self.text).to_string()
    }

    pub fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn line(&mut self, text: impl Into<Cell>) {
        self.lay(0, &[(&text.into(), self.width, Column::Wrapped)]);
    }

    /// Adds a line that must stay in one piece, such as an address.
    pub fn unbroken(&mut self, text: impl Into<Cell>) {
        let Cell { text, style } = text.into();
        let _ = writeln!(self.text, "  {style}{text}{style:#}");
    }

    pub fn heading(&mut self, text: &str) {
        self.blank();
        self.line(Cell::new(text, STRONG));
    }

    pub fn labelled(&mut self, label: Cell, text: &str) {
        let _ = write!(self.text, "{0}{1}{0:#} ", label.style, label.text);
        // A path or an address is of no use in pieces.
        let options =
            Options::new(self.width.saturating_sub(label.width() + 1)).word_splitter(WordSplitter::NoHyphenation);
        let lines = textwrap::fill(&printable(text), options.break_words(false));
        let _ = writeln!(self.text, "{lines}");
    }

    /// Whether no column of `table` would have to give up width.
    pub fn fits<const N: usize>(&self, table: &Table<N>) -> bool {
        table.widths(self.width) == table.widths(usize::MAX - GAP)
    }

    pub fn table<const N: usize>(&mut self, indent: usize, table: &Table<N>) {
        let available = self.width.saturating_sub(indent);
        let widths = table.widths(available);
        for row in &table.rows {
            let (cells, rest) = match row {
                TableLine::Cells(cells) => (&cells[..], None),
                TableLine::Across(lead, rest) => (&lead[..], Some(rest)),
            };
            let rest = rest.map(|rest| {
                (rest, available.saturating_sub(span(&widths[..cells.len()])).max(NARROWEST), Column::Wrapped)
            });
            let placed =
                cells.iter().zip(widths).zip(table.columns).map(|((cell, width), column)| (cell, width, column));
            self.lay(indent, &placed.filter(|(_, width, _)| *width > 0).chain(rest).collect::<Vec<_>>());
        }
    }

    fn lay(&mut self, indent: usize, cells: &[(&Cell, usize, Column)]) {
        let wrapped: Vec<_> = cells.iter().map(|(cell, width, _)| cell.wrapped(*width)).collect();
        for index in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            // Spaces are owed until there is text to put after them, so that no line ends in any.
            let mut owed = indent;
            for ((cell, width, column), lines) in cells.iter().zip(&wrapped) {
                let text = lines.get(index).map_or("", |line| line);
                let slack = width.saturating_sub(display_width(text));
                let before = if *column == Column::Right { slack } else { 0 };
                owed += before;
                if !text.is_empty() {
                    let _ = write!(self.text, "{0:1$}{2}{text}{2:#}", "", std::mem::take(&mut owed), cell.style);
                }
                owed += slack - before + GAP;
            }
            self.text.push('\n');
        }
    }
}
