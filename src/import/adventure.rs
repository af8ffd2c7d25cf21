//! A text or Markdown file, as stat lines and tables under headings.

use super::{
    grid::numbered_lines,
    markdown,
    statline::{Role, is_unfinished},
};
use crate::{
    error::{Error, Result},
    rules::limits,
};

/// Headings within a room, which name no encounter.
const GENERIC: [&str; 10] = [
    "monster",
    "monsters",
    "creatures",
    "foes",
    "enemies",
    "occupants",
    "encounter",
    "stats",
    "statistics",
    "treasure",
];
const LONGEST_HEADING: usize = 80;
const MOST_LINES: usize = 100_000;

pub(super) struct Section<'a> {
    /// With its line. The text before the first heading has none.
    pub heading: Option<(usize, String)>,
    /// Each with the line on which it starts.
    pub stat_lines: Vec<(usize, String)>,
    pub table: Vec<(usize, &'a str)>,
}

/// The sections that hold any creature. Prose is passed over.
pub(super) fn sections(text: &str) -> Result<Vec<Section<'_>>> {
    let lines: Vec<_> = numbered_lines(text).take(MOST_LINES + 1).collect();
    if lines.len() > MOST_LINES {
        return Err(Error::refused("it is past the limit of 100,000 lines"));
    }
    let line_at = |index: usize| lines.get(index).map_or("", |(_, line)| line.trim());
    let marked = |index: usize| marked_heading(line_at(index), line_at(index + 1));
    let has_marks = (0..lines.len()).any(|index| marked(index).is_some());
    let mut reader = Reader { sections: vec![Section::under(None)], above: Above::Gap, name: None };
    let mut is_in_table = false;
    for (index, (number, line)) in lines.iter().map(|(number, line)| (*number, line.trim())).enumerate() {
        limits::at_most(line, limits::TEXT_CHARS, "line").map_err(|error| error.within(format!("line {number}")))?;
        is_in_table = line.contains('|') && (is_in_table || markdown::is_rule(line_at(index + 1)));
        if is_in_table {
            reader.section().table.push((number, line));
        } else if let Some(heading) = marked(index).filter(|heading| Role::of(heading) != Role::Whole) {
            reader.heading(number, &heading);
        } else if line.starts_with("```") || !line.contains(char::is_alphanumeric) {
            reader.above = Above::Gap;
        } else {
            reader.line(number, line, has_marks, line_at(index + 1));
        }
    }
    reader.sections.retain(|section| !section.stat_lines.is_empty() || !section.table.is_empty());
    Ok(reader.sections)
}

impl Section<'_> {
    fn under(heading: Option<(usize, String)>) -> Self {
        Self { heading, stat_lines: Vec::new(), table: Vec::new() }
    }
}

struct Reader<'a> {
    sections: Vec<Section<'a>>,
    above: Above,
    /// What would name statistics that began a line here.
    name: Option<(usize, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Above {
    Gap,
    Heading,
    Prose,
    StatLine,
}

impl<'a> Reader<'a> {
    fn section(&mut self) -> &mut Section<'a> {
        self.sections.last_mut().expect("it starts with one")
    }

    fn heading(&mut self, number: usize, text: &str) {
        let text = text.trim_end_matches([':', '.', ' ']);
        if !GENERIC.contains(&text.to_lowercase().as_str()) {
            self.sections.push(Section::under(Some((number, text.to_owned()))));
            self.name = Some((number, text.to_owned()));
        }
        self.above = Above::Heading;
    }

    fn line(&mut self, number: usize, line: &str, has_marks: bool, next: &str) {
        let (role, above) = (Role::of(line), self.above);
        let is_bullet = line.starts_with(['-', '*', '+', '•']) && line.chars().nth(1).is_some_and(char::is_whitespace);
        let is_open = above == Above::StatLine
            && !is_bullet
            && self
                .section()
                .stat_lines
                .last()
                .is_some_and(|(_, text)| text.len() < 4 * limits::TEXT_CHARS && is_unfinished(text));
        let names_next =
            Role::of(next) == Role::Statistics && is_title(line) && !line.contains(':') | line.ends_with(':');
        match role {
            _ if is_open => self.extend(line),
            Role::Whole => match room_label(line).filter(|_| !has_marks) {
                Some((label, rest)) => {
                    self.heading(number, label);
                    self.begin(number, rest.to_owned());
                }
                None => self.begin(number, line.to_owned()),
            },
            Role::Statistics => match self.name.take() {
                Some((number, name)) => self.begin(number, format!("{name}\n{line}")),
                None if self.section().stat_lines.is_empty() => self.begin(number, line.to_owned()),
                None => self.extend(line),
            },
            Role::Figures if above == Above::StatLine => self.extend(line),
            Role::Counted => self.begin(number, line.to_owned()),
            Role::Prose | Role::Figures if !has_marks && is_title(line) && is_heading_here(line, above, names_next) => {
                self.heading(number, &markdown::plain(line));
            }
            Role::Prose if names_next && !line.starts_with('%') => {
                (self.name, self.above) = (Some((number, line.to_owned())), Above::Prose)
            }
            // A stat block's "Special: regenerates 3".
            Role::Prose if above == Above::StatLine && !line.ends_with('.') => self.extend(line),
            Role::Prose | Role::Figures => self.above = Above::Prose,
        }
    }

    fn begin(&mut self, number: usize, text: String) {
        self.section().stat_lines.push((number, text));
        (self.name, self.above) = (None, Above::StatLine);
    }

    fn extend(&mut self, line: &str) {
        if let Some((_, text)) = self.section().stat_lines.last_mut() {
            text.extend(["\n", line]);
        }
        self.above = Above::StatLine;
    }
}

/// `## Guard room`, `[Guard room]`, or a line that is underlined.
fn marked_heading(line: &str, next: &str) -> Option<String> {
    let is_underlined = next.len() >= 3 && ['=', '-'].iter().any(|rule| next.chars().all(|c| c == *rule));
    let text = match line.strip_prefix('#').map(|rest| rest.trim_matches(['#', ' ', '\t'])) {
        Some(text)
            if line.trim_start_matches('#').starts_with(char::is_whitespace) || Role::of(line) == Role::Prose =>
        {
            text
        }
        _ if is_underlined && is_title(line) && Role::of(line) != Role::Statistics => line,
        _ => line.strip_prefix('[')?.strip_suffix(']').filter(|text| Role::of(text) != Role::Statistics)?,
    };
    Some(markdown::plain(text)).filter(|text| !text.is_empty())
}

/// Short, and no sentence.
fn is_title(line: &str) -> bool {
    line.len() <= LONGEST_HEADING && (is_numbered(line) || !line.ends_with(['.', '!', '?', ',', ';']))
}

/// In plain text, a heading is a title that opens a paragraph, or has a room's number, or ends in a colon.
fn is_heading_here(line: &str, above: Above, names_next: bool) -> bool {
    is_numbered(line) || above == Above::Gap || (!names_next && above != Above::Heading && line.ends_with(':'))
}

/// "12.", "3a)", "Room 12", "Area B2".
fn is_numbered(line: &str) -> bool {
    let mut words = line.trim_start_matches('*').split_whitespace();
    let has_digit = |word: &str| word.len() <= 6 && word.contains(|c: char| c.is_ascii_digit());
    match words.next().unwrap_or_default() {
        word if ["room", "area", "encounter"].contains(&word.to_lowercase().as_str()) => {
            words.next().is_some_and(has_digit)
        }
        word => has_digit(word) && word.ends_with(['.', ')', ':']),
    }
}

/// "12. Guard room" and the stat line, in "12. Guard room: 4 orcs (…)".
fn room_label(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.split_once(':')?;
    (is_numbered(line)
        && !label.contains(['(', '['])
        && Role::of(label) != Role::Whole
        && Role::of(rest) == Role::Whole)
        .then_some((label, rest))
}
