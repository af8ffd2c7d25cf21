//! A text or Markdown file, as passages under headings. Each is read, is prose, or is unread.

mod label;
mod obsidian;
mod rooms;
mod tables;

use std::mem;

use self::{label::Label, rooms::Rooms};
use super::{
    encounters::{Finding, Findings, Group},
    markdown::{self, Kind, Line},
    statline::{
        self, Given, Regeneration, block,
        passage::{self, Look, is_title},
    },
};
use crate::{error::Result, rules::limits};

/// `title` is the file's own. It heads what stands under no heading if the file is one of several.
pub(super) fn read(text: &str, title: Option<&str>, is_one_of_several: bool) -> Result<Findings> {
    let mut lines = unwrapped(markdown::lines(text)?);
    let has_marks = lines.iter().any(|line| matches!(line.kind, Kind::Heading(_)) && !line.is_framed);
    let is_table = |line: &&Line| matches!(&line.kind, Kind::Table(grid) if tables::is_roster(grid));
    let mut headings = 0;
    let mut peopled = lines.iter().filter_map(|line| {
        headings += usize::from(matches!(line.kind, Kind::Heading(_)));
        (is_table(&line) || passage::is_marked(&line.text)).then_some((headings, is_table(&line)))
    });
    let is_bestiary = peopled.next().is_some_and(|first| first.1 && peopled.all(|other| other == first));
    let has_statblock = lines.iter().any(|line| matches!(line.kind, Kind::Yaml(markdown::Yaml::Statblock)));
    let mut reader = Reader {
        rooms: Rooms::new(title.filter(|_| is_one_of_several), has_marks),
        found: Findings::default(),
        name: title.filter(|_| is_one_of_several).map(|title| (1, title.to_owned())),
        draft: None,
        last_number: None,
    };
    let mut index = 0;
    while let Some(line) = lines.get(index) {
        reader.rooms.reach(line);
        let taken = match line.kind {
            Kind::Text | Kind::Heading(_) => reader.text(&lines[index..]),
            Kind::Table(_) | Kind::Yaml(_) => {
                reader.close();
                let line = mem::take(&mut lines[index]);
                match line.kind {
                    Kind::Table(grid) => reader.table(grid, is_bestiary),
                    Kind::Yaml(markdown::Yaml::FrontMatter) if has_statblock => {}
                    Kind::Yaml(kind) => reader.yaml(kind, &line, title),
                    Kind::Text | Kind::Heading(_) => {}
                }
                1
            }
        };
        index += taken;
    }
    reader.close();
    reader.found.groups.extend(reader.rooms.into_groups());
    reader.found.groups.retain(|group| !group.findings.is_empty());
    reader.found.groups.sort_by_key(|group| group.findings[0].line);
    Ok(reader.found)
}

/// Joins each line to the one above where that broke off in the middle of a sentence or within brackets.
fn unwrapped(lines: Vec<Line>) -> Vec<Line> {
    let (mut whole, mut open) = (Vec::<Line>::new(), 0);
    for mut line in lines {
        // "[Gate]" and "#Gate" are headings to their writers, though not to CommonMark.
        let marked =
            line.text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).or(line.text.strip_prefix('#'));
        if let Some(title) = marked
            .filter(|title| matches!(line.kind, Kind::Text) && is_title(title) && Look::of(&line.text) == Look::Prose)
        {
            line = Line { text: title.into(), kind: Kind::Heading(6), ..line };
        }
        let brackets = line.text.matches(['(', '[']).count() as isize - line.text.matches([')', ']']).count() as isize;
        let goes_on = |above: &&mut Line| {
            let last = above.text.rsplit([' ', '\n']).next().unwrap_or_default();
            // The "10 hp, and flees" of a sentence that was wrapped is nobody's statistics.
            let is_mid_sentence = line.text.starts_with(|c: char| c.is_lowercase() || c == '(')
                || (line.text.starts_with(|c: char| c.is_ascii_digit()) && Look::of(&line.text) == Look::Statistics);
            let is_broken = open > 0
                || last.ends_with([',', ';'])
                || ["a", "an", "the", "by", "and", "of"].contains(&last)
                || (is_mid_sentence
                    && !last.ends_with(['.', ':', ')', '!', '?'])
                    && (above.text.len() > 120 || !(is_title(&above.text) || passage::is_marked(&above.text))));
            matches!((&above.kind, &line.kind), (Kind::Text, Kind::Text))
                && (!line.opens || (open > 0 && brackets < 0))
                && is_broken
                && above.text.len() < limits::TEXT_CHARS
        };
        match whole.last_mut().filter(goes_on) {
            Some(above) => {
                // Among statistics, the reader must know where a line began.
                let is_field =
                    above.text.ends_with([',', ';']) && open == 0 && !line.text.starts_with(char::is_lowercase);
                above.text.extend([if is_field { "\n" } else { " " }, &line.text]);
                open += brackets;
            }
            None => {
                whole.push(line);
                open = brackets;
            }
        }
    }
    whole
}

struct Reader {
    rooms: Rooms,
    /// The encounters that belong to no room, and the notes.
    found: Findings,
    /// What would name statistics that began here, and its line.
    name: Option<(usize, String)>,
    draft: Option<Draft>,
    /// The bare number that the line above opened with, unless that counted creatures.
    last_number: Option<u32>,
}

/// A stat line that the next line may add to.
struct Draft {
    line: usize,
    /// The lines that are read.
    figures: String,
    /// Those and the remarks among them.
    printed: String,
}

impl Reader {
    /// Reads the first of `lines`, and says how many that took.
    fn text(&mut self, lines: &[Line]) -> usize {
        let (line, next) = (&lines[0], lines.get(1));
        if opens_block(lines) && !block::opens_with_size(&line.text) && Look::of(&line.text) != Look::Statistics {
            return self.block(lines);
        }
        let names_next =
            next.is_some_and(|next| matches!(next.kind, Kind::Text) && Look::of(&next.text) == Look::Statistics);
        let look = Look::of(&line.text);
        match line.kind {
            Kind::Heading(level) if matches!(look, Look::Prose | Look::Counted | Look::Figures) => {
                self.close();
                let title = line.text.trim_end_matches([':', '.', ' ']);
                if !label::is_feature(title) || (self.rooms.is_ended_by(level) && !self.rooms.findings().is_empty()) {
                    self.rooms.marked(Some(title), level, line);
                    self.name = Some((line.number, title.to_owned()));
                }
            }
            Kind::Heading(level) if look == Look::StatLine && self.rooms.is_ended_by(level) => {
                self.close();
                self.rooms.marked(None, level, line);
                self.line(line, look, names_next, false);
            }
            _ if look == Look::StatLine && self.may_be_room(line, next) => {
                let reason = "its first number could be a room's or a count";
                self.found.groups.push(Group::alone(Finding::at(line.number, &line.text, Err(reason.into()))));
            }
            _ => self.line(line, look, names_next, next.is_some_and(|next| next.depth > line.depth)),
        }
        self.last_number = label::bare_number(&line.text).filter(|_| self.draft.is_none());
        1
    }

    /// In a key with a line for each room, "2 Spider" stands between rooms 1 and 3.
    fn may_be_room(&self, line: &Line, next: Option<&Line>) -> bool {
        let Some(number) = label::bare_number(&line.text) else { return false };
        let is_followed = next.is_some_and(|next| {
            label::bare_number(&next.text) == Some(number + 1) && !next.opens && Look::of(&next.text) == Look::Prose
        });
        let name = line.text.split(['(', ':']).next().unwrap_or_default();
        self.last_number.is_some_and(|last| last + 1 == number) && (is_followed || !statline::is_plural(name))
    }

    fn line(&mut self, line: &Line, look: Look, names_next: bool, has_sublist: bool) {
        let text = line.text.as_str();
        let is_adjacent = self.draft.is_some() && (!line.opens || line.is_item);
        let label = Label::of(line).filter(|_| !matches!(look, Look::Statistics | Look::Figures));
        let is_numbered = label.as_ref().is_some_and(|label| label.number.is_some());
        let is_remark =
            !is_numbered && label.as_ref().is_none_or(|label| !label.rest.is_empty()) && text.contains(": ");
        match look {
            Look::Statistics => return self.statistics(line),
            // Basic Fantasy gives each creature's hit points a paragraph, with boxes to tick.
            Look::Figures if is_adjacent || (self.draft.is_some() && text.ends_with(['☐', '□', '❏', '❑', '○'])) =>
            {
                return self.extend(text, true);
            }
            // A stat block's "Special: regenerates 3".
            Look::Prose if is_adjacent && is_remark && (!line.opens || names_next) => return self.extend(text, false),
            Look::Counted if names_next || (is_adjacent && !is_numbered) => return self.begin(line, text, false),
            _ => self.close(),
        }
        let Some(label) = label.filter(|label| {
            let is_plain = label.rest.is_empty() && label.number.is_none() && line.bold == 0 && !text.ends_with(':');
            let is_name =
                label.rest.is_empty() && names_next && (line.is_item || !line.opens || self.rooms.holds_names());
            !is_name && (!is_plain || has_sublist || (line.opens && !line.is_item))
        }) else {
            return self.unlabelled(line, look, names_next);
        };
        let has_creatures = look == Look::StatLine;
        self.rooms.labelled(&label, line, has_creatures);
        let name = if label.rest.is_empty() { label.title } else { Some(label.rest).filter(|_| names_next) };
        match name.filter(|name| !label::is_feature(name)) {
            _ if has_creatures => self.begin(line, label.rest, label.number.is_some()),
            Some(name) if is_title(name) || Look::of(name) == Look::Counted => {
                self.name = Some((line.number, name.to_owned()))
            }
            _ => self.prose(line),
        }
    }

    fn unlabelled(&mut self, line: &Line, look: Look, names_next: bool) {
        match look {
            Look::StatLine => self.begin(line, &line.text, false),
            _ if names_next && is_title(line.text.trim_end_matches(':')) => {
                self.name = Some((line.number, line.text.clone()))
            }
            _ => self.prose(line),
        }
    }

    fn begin(&mut self, line: &Line, text: &str, is_labelled: bool) {
        self.close();
        self.rooms.begin_creatures(line, is_labelled);
        (self.name, self.draft) = (None, Some(Draft { line: line.number, figures: text.into(), printed: text.into() }));
    }

    /// A line that opens with a statistic belongs to the draft above it, or else to the last name.
    fn statistics(&mut self, line: &Line) {
        if self.draft.is_none() {
            let (number, name) = self.name.take().unwrap_or((line.number, String::new()));
            let name =
                label::numbered(&name).filter(|_| !label::is_bare(&name)).map_or(name.as_str(), |(_, name)| name);
            self.begin(&Line { number, depth: line.depth, ..Line::default() }, name, true);
        }
        self.extend(&line.text, true);
    }

    fn extend(&mut self, text: &str, is_read: bool) {
        let Some(Draft { figures, printed, .. }) = &mut self.draft else { return };
        let separator = if printed.is_empty() { "" } else { "\n" };
        printed.extend([separator, text]);
        figures.extend([separator, text].into_iter().filter(|_| is_read));
    }

    fn close(&mut self) {
        let Some(Draft { line, figures, printed }) = self.draft.take() else { return };
        let mut reading = match passage::is_marked(&figures) {
            true => passage::read(&figures),
            false if Look::of(&figures) == Look::Counted => statline::sorts_in(&figures, &Given::default()),
            // Statistics that say nothing of hit points still leave the heading to name what follows.
            false => {
                return self.name =
                    figures.lines().next().filter(|name| is_title(name)).map(|name| (line, name.into()));
            }
        };
        if let Ok([only]) = reading.as_deref_mut() {
            only.describe(&printed);
        }
        self.rooms.add(Finding::at(line, &printed, reading.map_err(|error| error.to_string())));
    }

    /// Regeneration is often told in the words after the figures.
    fn prose(&mut self, line: &Line) {
        let Some(regeneration) = Regeneration::in_text(&line.text) else { return };
        let (said, findings) = (line.text.to_lowercase(), self.rooms.findings());
        let recent = findings.iter_mut().rev().take(12).filter_map(|finding| finding.reading.as_mut().ok());
        let mut sorts: Vec<_> = recent.flatten().collect();
        let is_understood =
            sorts.len() == 1 && ["it ", "they ", "he ", "she ", "regenerat"].iter().any(|word| said.starts_with(word));
        let are_any = !sorts.is_empty();
        sorts.retain(|sort| is_understood || statline::is_named_in(&sort.who.name, &said));
        match &mut sorts[..] {
            [only] if only.who.regenerates.is_none() => {
                only.regenerate(Some(regeneration));
                only.describe(&format!(
                    "{}\n{}",
                    only.who.statistics.as_ref().map_or("", |text| text.as_str()),
                    line.text
                ));
            }
            [_] => {}
            _ if are_any && regeneration.amount.is_some() => {
                self.rooms.add(Finding::at(line.number, &line.text, Err("it is not certain who regenerates".into())));
            }
            _ => {}
        }
    }

    /// Reads the stat block that `lines` open with, which is an encounter of its own, and says how many it took.
    fn block(&mut self, lines: &[Line]) -> usize {
        self.close();
        let first = &lines[0];
        let name = match first.kind {
            Kind::Heading(_) if !label::is_feature(&first.text) => Some((first.number, first.text.clone())),
            _ if !label::is_feature(&first.text)
                && (is_title(&first.text) || Look::of(&first.text) == Look::Counted) =>
            {
                Some((first.number, first.text.clone()))
            }
            _ => self.name.take(),
        };
        let points = lines.iter().position(|line| block::is_points(&line.text)).unwrap_or(0);
        let mut is_past_figures = false;
        let is_own = |index: &usize| {
            let line = &lines[*index];

            let is_label = |label: Label| label.rest.is_empty() || (label.number.is_some() && !line.is_item);
            let is_own = match line.kind {
                _ if line.is_framed != first.is_framed || opens_block(&lines[*index..]) => false,
                _ if label::is_of_block(&line.text) => true,
                Kind::Heading(_) | Kind::Yaml(_) => false,
                Kind::Table(ref grid) => !tables::is_roster(grid),
                Kind::Text if line.is_framed || !line.opens => true,
                Kind::Text if is_past_figures && Label::of(line).is_some_and(is_label) => false,
                Kind::Text => !is_sure(&line.text),
            };
            is_past_figures |= line.text.len() > 60 || block::is_rating(&line.text);
            is_own
        };
        let end = (points + 1..lines.len()).take_while(is_own).last().unwrap_or(points) + 1;
        let printed = |line: &Line| match &line.kind {
            Kind::Table(grid) => grid.rows.iter().map(|row| row.cells.join(" ")).collect::<Vec<_>>().join("\n"),
            _ => line.text.clone(),
        };
        let (number, title) = name.unwrap_or((first.number, String::new()));
        let text = [title.clone()].into_iter().chain(lines[1..end].iter().map(printed)).collect::<Vec<_>>().join("\n");
        let reading = match title.is_empty() {
            true => Err("no name stands above the stat block".into()),
            false => statline::sorts_in(&text, &Given::default()).map_err(|error| error.to_string()),
        };
        self.found.groups.push(Group::alone(Finding::at(number, text.trim(), reading)));
        if let Kind::Heading(level) = first.kind {
            self.rooms.marked(None, level, first);
        }
        self.name = None;
        end
    }
}

/// Whether the lines after the first are those that follow the name of a stat block.
fn opens_block(lines: &[Line]) -> bool {
    let opening = lines[1..].iter().take(block::OPENING_LINES).take_while(|line| matches!(line.kind, Kind::Text));
    block::opens(&opening.map(|line| line.text.as_str()).collect::<Vec<_>>())
}

fn is_sure(text: &str) -> bool {
    Look::of(text) == Look::StatLine && passage::read(text).is_ok()
}
