//! Which room a passage is in. What may be a room's heading is one, or else what stands under it is in doubt.

use super::label::{self, Label};
use crate::import::{
    encounters::{Finding, Group, Naming},
    markdown::Line,
};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Rank {
    /// A heading of this level. Text before the first is at level 0.
    Marked(usize),
    /// A line that is a title, in a file whose rooms have no marks, or one with a room's number.
    #[default]
    Title,
    /// Some other label, which may head a room or only a part of one.
    Aside,
    /// A row among wandering monsters, at this depth of lists.
    Row(usize),
    /// A number on this line, which may be a room's or that of a step.
    Doubt(usize),
}

#[derive(Default)]
struct Room {
    title: Option<String>,
    rank: Rank,
    is_numbered: bool,
    is_framed: bool,
    /// The heading that it stands under.
    parent: usize,
    findings: Vec<Finding>,
}

pub(super) struct Rooms {
    all: Vec<Room>,
    current: usize,
    /// The last in which anything was found.
    peopled: usize,
    has_marks: bool,
    /// The last number that opened a line under this heading.
    last_number: u32,
}

impl Rooms {
    pub fn new(title: Option<&str>, has_marks: bool) -> Self {
        let top = Room { title: title.map(Into::into), rank: Rank::Marked(0), ..Room::default() };
        Self { all: vec![top], current: 0, peopled: 0, has_marks, last_number: 0 }
    }

    /// The heading in force, which an aside, a row or a doubt stands under.
    fn heading(&self) -> usize {
        match self.all[self.current].rank {
            Rank::Marked(_) | Rank::Title => self.current,
            Rank::Aside | Rank::Row(_) | Rank::Doubt(_) => self.all[self.current].parent,
        }
    }

    fn says(&self, test: fn(&str) -> bool) -> bool {
        self.all[self.heading()].title.as_deref().is_some_and(test)
    }

    fn open(&mut self, title: Option<&str>, rank: Rank, line: &Line) {
        let is_numbered = title.and_then(label::numbered).is_some();
        let (title, parent) = (title.map(Into::into), self.heading());
        if matches!(rank, Rank::Marked(_) | Rank::Title) {
            self.last_number = 0;
        }
        self.current = self.all.len();
        self.all.push(Room { title, rank, is_numbered, is_framed: line.is_framed, parent, findings: Vec::new() });
    }

    pub fn marked(&mut self, title: Option<&str>, level: usize, line: &Line) {
        self.open(title, Rank::Marked(level), line);
    }

    /// A heading within a frame holds only so far as the frame goes.
    pub fn reach(&mut self, line: &Line) {
        while !line.is_framed && self.all[self.current].is_framed {
            self.current = self.all[self.current].parent;
        }
    }

    /// Whether a heading of this `level` would stand beside the one in force, or above it.
    pub fn is_ended_by(&self, level: usize) -> bool {
        matches!(self.all[self.heading()].rank, Rank::Marked(own) if own >= level)
    }

    /// Opens whatever `label` heads. `has_creatures` says that the rest of its line does.
    pub fn labelled(&mut self, Label { number, title, rest }: &Label, line: &Line, has_creatures: bool) {
        let figure = number.and_then(|number| number.split(['-', '–']).next_back()?.parse().ok());
        let is_next = figure == Some(self.last_number + 1) || number.is_some_and(|number| number.contains(['-', '–']));
        let Room { rank, is_numbered, .. } = self.all[self.heading()];
        let is_whole = rest.is_empty();
        match (number, title) {
            (_, Some(title)) if label::is_wandering(title) && !has_creatures => {
                self.open(Some(title), Rank::Title, line)
            }
            (Some(roll), _) if self.says(label::is_wandering) && (is_next || (figure.is_some() && !is_whole)) => {
                self.row(Some(roll), line);
            }
            (None, Some(title)) if label::is_feature(title) || (self.says(label::is_wandering) && !is_whole) => {}
            (Some(_), Some(title)) => self.open(Some(title), Rank::Title, line),
            (None, Some(title))
                if is_whole
                    && !self.has_marks
                    && !line.is_item
                    && (line.bold > 0 || !is_numbered || !line.text.ends_with(':')) =>
            {
                self.open(Some(title), Rank::Title, line);
            }
            // An author who numbers the rooms has numbered them all, unless one is in capitals.
            (None, Some(title)) if is_numbered && title.contains(char::is_lowercase) => {}
            (None, title) => self.open(*title, Rank::Aside, line),
            (Some(_), None) if is_numbered && figure.is_some() && (is_next || rank != Rank::Title) && line.is_item => {}
            (Some(number), None)
                if is_numbered || figure.is_none() || self.heading() == 0 || self.says(label::is_key) =>
            {
                self.open(Some(number), Rank::Title, line);
                return self.all[self.current].is_numbered = true;
            }
            (Some(_), None) if has_creatures && is_next && !matches!(self.all[self.current].rank, Rank::Doubt(_)) => {}
            (Some(_), None) => self.open(None, Rank::Doubt(line.number), line),
        }
        if !matches!(self.all[self.current].rank, Rank::Title) || self.all[self.current].title.as_deref() != *title {
            self.last_number = figure.unwrap_or(self.last_number);
        }
    }

    pub fn row(&mut self, roll: Option<&str>, line: &Line) {
        let heading = self.all[self.heading()].title.clone();
        let title = [heading.as_deref(), roll].into_iter().flatten().collect::<Vec<_>>().join(" ");
        self.open(Some(&title).filter(|_| heading.is_some()).map(String::as_str), Rank::Row(line.depth), line);
    }

    /// Among wandering monsters, each stat line that is not within a row begins one.
    pub fn begin_creatures(&mut self, line: &Line, is_labelled: bool) {
        let is_within = matches!(self.all[self.current].rank, Rank::Row(depth) if is_labelled || line.depth > depth
            || (!line.is_item && (line.depth > 0 || self.all[self.current].findings.is_empty())));
        if self.says(label::is_wandering) && !is_within {
            self.row(None, line);
        }
    }

    /// A table with a column for a die has ended, and what follows is in no row of it.
    pub fn end_rows(&mut self) {
        if matches!(self.all[self.current].rank, Rank::Row(_)) {
            self.current = self.heading();
        }
    }

    /// Whether a title over statistics is the name of one creature in this room, and not a room of its own.
    pub fn holds_names(&self) -> bool {
        self.heading() > 0 && (self.has_marks || self.all[self.heading()].is_numbered || self.is_wandering())
    }

    pub fn is_wandering(&self) -> bool {
        self.says(label::is_wandering)
    }

    /// The latest that were found, if that was under the heading in force.
    pub fn findings(&mut self) -> &mut [Finding] {
        let is_near = self.heading() <= self.peopled;
        if is_near { &mut self.all[self.peopled].findings } else { &mut [] }
    }

    pub fn add(&mut self, mut finding: Finding) {
        if let (Rank::Doubt(line), true) = (self.all[self.current].rank, finding.reading.is_ok()) {
            finding.reading = Err(format!("line {line} may begin another room, so it is not certain where they are"));
        }
        self.peopled = self.current;
        self.all[self.current].findings.push(finding);
    }

    /// An aside that holds all the creatures under its heading was only a part of that room.
    pub fn into_groups(self) -> Vec<Group> {
        let mut peopled = vec![0; self.all.len()];
        for (index, room) in self.all.iter().enumerate().filter(|(_, room)| !room.findings.is_empty()) {
            peopled[if room.rank == Rank::Aside { room.parent } else { index }] += 1;
        }
        let titles: Vec<_> = self.all.iter().map(|room| room.title.clone()).collect();
        let mut groups = Vec::new();
        for Room { title, rank, parent, findings, .. } in self.all {
            let whole = titles[parent].clone().filter(|title| peopled[parent] == 1 && !label::is_key(title));
            match (rank, title) {
                (_, None) => groups.extend(findings.into_iter().map(Group::alone)),
                (Rank::Row(_), Some(title)) => groups.push(Group { naming: Naming::Row(title), findings }),
                (Rank::Aside, Some(title)) => {
                    groups.push(Group { naming: Naming::Given(whole.unwrap_or(title)), findings })
                }
                (_, Some(title)) => groups.push(Group { naming: Naming::Given(title), findings }),
            }
        }
        groups
    }
}
