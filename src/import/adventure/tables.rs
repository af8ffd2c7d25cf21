//! An adventure's tables: of creatures, of rolls, and of anything else.

use super::Reader;
use crate::import::{
    columns::Header,
    encounters::{self, Finding, Group},
    grid::{Grid, Record},
    markdown::Line,
    statline::passage::Look,
    words::{ARMOUR, Meaning, is_among, is_die, meaning},
};

pub(super) fn is_roster(grid: &Grid) -> bool {
    Header::is_among(&grid.rows)
}

impl Reader {
    /// Each row of a bestiary is an encounter, though it stands under a heading.
    pub(super) fn table(&mut self, grid: Grid, is_bestiary: bool) {
        let titles = grid.rows[0].cells.clone();
        let die = titles.iter().position(|title| is_die(title));
        if is_roster(&grid) {
            self.roster(grid, die, is_bestiary);
        } else {
            // A table of levels has Hit Dice too, but neither armour class nor a die to choose a row by.
            let is_figure =
                |title: &str| matches!(meaning(title), Some(Meaning::Hp | Meaning::MaxHp | Meaning::HitDice));
            let has_figures = titles.iter().any(|title| is_figure(title))
                && (die.is_some() || titles.iter().any(|title| is_among(ARMOUR, title)));
            let is_keyed = meaning(&titles[0]) == Some(Meaning::Encounter) && !is_among("encounter", &titles[0]);
            for row in &grid.rows[usize::from(has_figures)..] {
                let label = |column: usize| {
                    titles.get(column).filter(|title| has_figures && (is_figure(title) || is_among(ARMOUR, title)))
                };
                self.row(row, die, is_keyed, label);
            }
        }
        self.close();
        self.rooms.end_rows();
    }

    fn roster(&mut self, grid: Grid, die: Option<usize>, is_bestiary: bool) {
        let (line, header) = (grid.rows[0].line, grid.rows[0].cells.join(" | "));
        let rows = match encounters::rows(grid, &mut self.found.notes) {
            Ok(rows) => rows,
            Err(error) => return self.rooms.add(Finding::at(line, &header, Err(error.to_string()))),
        };
        for (row, room, finding) in rows {
            match room {
                Some(room) => self.found.join(room, finding),
                None if is_bestiary && !self.rooms.is_wandering() => self.found.groups.push(Group::alone(finding)),
                None => {
                    if die.is_some() || self.rooms.is_wandering() {
                        self.rooms.row(die.and_then(|die| row.cells.get(die)).map(String::as_str), &Line::default());
                    }
                    self.rooms.add(finding);
                }
            }
        }
    }

    /// Reads a row of some other table as the line that it would be in a list.
    fn row<'a>(
        &mut self,
        row: &Record,
        die: Option<usize>,
        is_keyed: bool,
        label: impl Fn(usize) -> Option<&'a String>,
    ) {
        let cells = row
            .cells
            .iter()
            .enumerate()
            .filter(|(column, cell)| Some(*column) != die && cell.contains(char::is_alphanumeric));
        let mut cells =
            cells.map(|(column, cell)| label(column).map_or(cell.clone(), |label| format!("{label} {cell}")));
        let (first, rest) = (cells.next().unwrap_or_default(), cells.collect::<Vec<_>>().join("; "));
        let mut line = Line { number: row.line, is_item: true, opens: true, ..Line::default() };
        if is_keyed {
            self.close();
            self.rooms.marked(Some(&first), 6, &line);
        }
        line.text = match (is_keyed, rest.is_empty()) {
            (true, _) => rest,
            (false, true) => first,
            (false, false) if Look::of(&first) == Look::StatLine => format!("{first}; {rest}"),
            (false, false) => format!("{first}: {rest}"),
        };
        let look = Look::of(&line.text);
        match die.and_then(|die| row.cells.get(die)) {
            Some(roll) if look == Look::StatLine => {
                self.close();
                self.rooms.row(Some(roll), &line);
                let label = super::Label::of(&line).filter(|label| label.title.is_some());
                self.begin(&line, label.map_or(&line.text, |label| label.rest), true);
            }
            Some(_) => {}
            None if look == Look::Prose && self.draft.is_some() && !is_keyed => self.extend(&line.text, false),
            None if look == Look::Prose => {}
            None => self.line(&line, look, false, false),
        }
    }
}
