//! Finding the header, and what each column means.

use super::{
    cells::is_blank,
    grid::Record,
    numbering,
    roster::ColumnReading,
    words::{
        ARMOUR, EXPERIENCE, LAST_RESORTS, Meaning, OF_BESTIARY, OF_PARTY, SPELLINGS, Side, is_among, key, meaning, side,
    },
};
use crate::{
    english::{list, quoted},
    error::{Error, Result},
};

pub(super) struct Header {
    titles: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    pub name: usize,
    /// What it was decided not to read, where that could surprise.
    pub notes: Vec<String>,
}

impl Header {
    /// How many known columns the likeliest header has.
    pub fn best_score(rows: &[Record]) -> usize {
        rows.iter().take(100).map(score).max().unwrap_or(0)
    }

    /// Whether one of the first `rows` heads both names and hit points.
    pub fn is_among(rows: &[Record]) -> bool {
        rows.iter().take(100).any(is_complete)
    }

    /// The header, under any title, and where the rows below it start.
    pub fn find(rows: &[Record]) -> Result<(Self, usize)> {
        let Some(first) = rows.first() else { return Err(Error::refused("the file is empty")) };
        let Some(index) = [is_complete, |row: &Record| score(row) >= 2, |row: &Record| score(row) == 1]
            .iter()
            .find_map(|test| rows.iter().position(test))
        else {
            return Err(Error::refused(format!(
                "no row is a header; the first is {}",
                quoted(&first.cells.join(", "))
            ))
            .try_this("put a row of headers such as Name, HP, Level above the creatures"));
        };
        let (titles, body) = (rows[index].cells.clone(), &rows[index + 1..]);
        let mut header =
            Self { meanings: titles.iter().map(|title| meaning(title)).collect(), titles, name: 0, notes: Vec::new() };
        header.drop_last_resorts();
        header.settle_doubts(body);
        header.settle_count(body)?;
        header.check()?;
        header.check_merged(body)?;
        header.name = header.column(Meaning::Name).unwrap_or(0);
        Ok((header, index + 1))
    }

    fn drop_last_resorts(&mut self) {
        let rank = |title: &String| LAST_RESORTS.split(' ').position(|last| last == key(title));
        let ranked: Vec<_> = self.meanings.iter().copied().zip(self.titles.iter().map(rank)).collect();
        for (column, (meaning, rank)) in ranked.iter().enumerate() {
            if rank.is_some() && ranked.iter().any(|(other, its_rank)| other == meaning && its_rank < rank) {
                self.meanings[column] = None;
            }
        }
    }

    /// `No.` and `#` head a count on one sheet, and the numbers of the rows on the next.
    fn settle_count(&mut self, body: &[Record]) -> Result<()> {
        let Some(column) = self.column(Meaning::Count) else { return Ok(()) };
        let title = &self.titles[column];
        if !is_among(LAST_RESORTS, title) {
            return Ok(());
        }
        let rows = body.iter().filter(|row| !self.is_repeated_in(row) && !self.is_totalled_in(row));
        let cells: Vec<_> = rows.map(|row| row.cells.get(column).map_or("", String::as_str)).collect();
        let is_of_party = self.titles.iter().any(|title| is_among(OF_PARTY, title))
            && ![Meaning::HitDice, Meaning::Side].iter().any(|meaning| self.column(*meaning).is_some());
        if is_of_party || !numbering::counts_creatures(title, &cells)? {
            self.notes
                .push(format!("The column {} is not read as a count; head it Count if it is one.", quoted(title)));
            self.meanings[column] = None;
        }
        Ok(())
    }

    fn settle_doubts(&mut self, body: &[Record]) {
        let names = self.meanings.iter().filter(|meaning| **meaning == Some(Meaning::Name)).count();
        let has_dice = self.column(Meaning::HitDice).is_some();
        for (column, title) in self.titles.iter().enumerate() {
            let cells =
                body.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.is_empty() && *cell != title);
            let has_figures = cells.clone().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
            let is_roman = |cell: &String| is_blank(cell) || cell.chars().all(|c| "IVX".contains(c));
            let is_of_dungeon = has_dice && cells.clone().any(|cell| !is_blank(cell)) && cells.clone().all(is_roman);
            let sides: Vec<_> = cells.map(|cell| side(&key(title), cell).is_some()).collect();
            self.meanings[column] = match (self.meanings[column], key(title).as_str()) {
                (Some(Meaning::Name), "monster" | "pc") if names > 1 && !sides.contains(&false) => Some(Meaning::Side),
                (Some(Meaning::Name), "alias" | "npc") if names > 1 => None,
                // A "Type" of only "undead" and "elf" says nothing of sides.
                (Some(Meaning::Side | Meaning::Ally), _) if !sides.contains(&true) => None,
                (Some(Meaning::Hp), "health") if !has_figures => None,
                // First edition numbers the dungeon's level, on which a monster is met, in Roman.
                (Some(Meaning::Level), _) if is_of_dungeon => None,
                (meaning, _) => meaning,
            };
        }
        match [Meaning::Hp, Meaning::MaxHp, Meaning::CurrentHp].map(|meaning| self.column(meaning)) {
            [Some(hp), Some(_), None] => self.meanings[hp] = Some(Meaning::CurrentHp),
            [Some(hp), _, _] => self.meanings[hp] = Some(Meaning::MaxHp),
            _ => {}
        }
    }

    fn check(&self) -> Result<()> {
        let headers = || list(self.titles.iter().filter(|title| !title.is_empty()), "and");
        for (meaning, words, _) in SPELLINGS {
            let means = |(_, found): &(&String, &Option<Meaning>)| {
                **found == Some(meaning) || (meaning == Meaning::MaxHp && **found == Some(Meaning::Hp))
            };
            let rivals: Vec<_> =
                self.titles.iter().zip(&self.meanings).filter(means).map(|(title, _)| quoted(title)).collect();
            if rivals.len() > 1 {
                return Err(Error::refused(format!("the columns {} could each be the {words}", list(rivals, "and")))
                    .try_this("rename or remove all but one"));
            }
        }
        if self.column(Meaning::Name).is_none() {
            return Err(Error::refused(format!("there is no name column among {}", headers()))
                .try_this("head one Name, Character or Monster"));
        }
        if [Meaning::MaxHp, Meaning::HitDice].iter().all(|meaning| self.column(*meaning).is_none()) {
            return Err(Error::refused(format!(
                "there is no column of maximum hit points (HP) or Hit Dice (HD) among {}",
                headers()
            ))
            .try_this("add a column headed HP, Max HP or HD"));
        }
        Ok(())
    }

    /// One header merged over two columns leaves the second without any.
    fn check_merged(&self, body: &[Record]) -> Result<()> {
        let Some(hp) = self.column(Meaning::MaxHp) else { return Ok(()) };
        let has_figure = |row: &Record| row.cells.get(hp + 1).is_some_and(|cell| cell.parse::<f64>().is_ok());
        if self.titles.get(hp + 1).is_none_or(String::is_empty) && body.iter().all(has_figure) && !body.is_empty() {
            return Err(Error::refused(format!(
                "the column after {} has figures and no header",
                quoted(&self.titles[hp])
            ))
            .try_this("head the two Current HP and Max HP, or give it a header of its own"));
        }
        Ok(())
    }

    pub fn column(&self, meaning: Meaning) -> Option<usize> {
        self.meanings.iter().position(|found| *found == Some(meaning))
    }

    /// The first column that has one of these headers.
    pub fn titled(&self, keys: &str) -> Option<usize> {
        self.titles.iter().position(|title| is_among(keys, title))
    }

    /// The cells of `row` that no rule reads, one to a line under their headers.
    pub fn others(&self, row: &Record, but: &[Option<usize>]) -> String {
        let cells = self.meanings(row).zip(&self.titles).enumerate();
        let others = cells.filter(|(column, ((cell, meaning), _))| {
            meaning.is_none() && !is_blank(cell) && !but.contains(&Some(*column))
        });
        let line = |(_, ((cell, _), title)): (_, ((&str, _), &String))| match title.is_empty()
            || is_among("statistics stats statline statblock", title)
        {
            true => format!("{cell}\n"),
            false => format!("{}: {cell}\n", title.trim_end_matches(':')),
        };
        others.map(line).collect()
    }

    pub fn width(&self) -> usize {
        self.titles.len()
    }

    /// What a cell of the side column says.
    pub fn side(&self, cell: &str) -> Result<Side> {
        let title = self.column(Meaning::Side).map(|column| key(&self.titles[column])).unwrap_or_default();
        side(&title, cell)
            .ok_or_else(|| Error::usage(format!("{} is neither character nor monster nor ally", quoted(cell))))
    }

    /// The side of them all, where the headers say.
    pub fn usual_side(&self) -> Option<Side> {
        match key(&self.titles[self.name]).as_str() {
            "monster" | "monsters" | "monstername" => Some(Side::Foe),
            "character" | "characters" | "charactername" | "charname" | "pc" | "pcname" => Some(Side::Character),
            _ => self.titles.iter().any(|title| is_among(OF_BESTIARY, title)).then_some(Side::Foe),
        }
    }

    /// Experience, with no level or class: what a monster is worth, or what a character has earned.
    pub fn may_be_of_bestiary(&self) -> bool {
        self.titles.iter().any(|title| is_among("xp exp morale", title))
            && self.usual_side().is_none()
            && [Meaning::Level, Meaning::Class, Meaning::Side].iter().all(|meaning| self.column(*meaning).is_none())
    }

    /// Each cell of `row`, and what its column means.
    pub fn meanings<'a>(&'a self, row: &'a Record) -> impl Iterator<Item = (&'a str, Option<Meaning>)> {
        row.cells.iter().map(String::as_str).zip(self.meanings.iter().copied())
    }

    pub fn ignore(&mut self, meaning: Meaning) {
        self.meanings.iter_mut().for_each(|found| *found = found.filter(|found| *found != meaning));
    }

    pub fn is_repeated_in(&self, row: &Record) -> bool {
        self.titles.iter().zip(&row.cells).all(|(title, cell)| key(title) == key(cell))
    }

    pub fn is_totalled_in(&self, row: &Record) -> bool {
        row.cells
            .iter()
            .find(|cell| !cell.is_empty())
            .is_some_and(|cell| is_among("total totals sum grandtotal subtotal partytotal totalhp average mean", cell))
    }

    /// ", column HP".
    pub fn place(&self, column: Option<usize>) -> String {
        column.map(|column| format!(", column {}", self.titles[column])).unwrap_or_default()
    }

    pub fn readings(&self, has_foes: bool) -> Vec<ColumnReading> {
        let (armour, experience) = (self.titled(ARMOUR), self.titled(EXPERIENCE));
        let read_as = |column: usize| match self.meanings[column] {
            Some(meaning) => Some(SPELLINGS[meaning as usize].1),
            None if Some(column) == armour => Some("armour class"),
            None => has_foes.then_some(if Some(column) == experience { "XP" } else { "statistics" }),
        };
        let columns = self.titles.iter().enumerate().filter(|(_, title)| !title.is_empty());
        columns.map(|(column, title)| ColumnReading { header: title.clone(), read_as: read_as(column) }).collect()
    }
}

fn score(row: &Record) -> usize {
    row.cells.iter().filter_map(|cell| meaning(cell)).count()
}

/// Whether `row` heads both names and hit points, as no title does.
fn is_complete(row: &Record) -> bool {
    let meanings: Vec<_> = row.cells.iter().filter_map(|cell| meaning(cell)).collect();
    meanings.contains(&Meaning::Name)
        && [Meaning::Hp, Meaning::MaxHp, Meaning::HitDice].iter().any(|points| meanings.contains(points))
}
