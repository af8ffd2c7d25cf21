//! Finding the header, and what each column means.

use super::{ColumnReading, grid::Row};
use crate::{
    english::{list, quoted},
    error::{Error, Result},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Name,
    /// The maximum, unless another column is.
    Hp,
    MaxHp,
    CurrentHp,
    Level,
    HitDice,
    Con,
    ConMod,
    Class,
    Vitality,
    Side,
}

/// Headers are compared in lower case, as letters and digits alone.
const SPELLINGS: [(Meaning, &str, &[&str]); 11] = [
    (
        Meaning::Name,
        "name",
        &[
            "name",
            "character",
            "charactername",
            "charname",
            "pcname",
            "monster",
            "monstername",
            "creature",
            "creaturename",
            "alias",
            "pc",
            "npc",
        ],
    ),
    (Meaning::Hp, "hit points", &["hp", "hps", "hitpoints", "hitpoint", "hitpts"]),
    (
        Meaning::MaxHp,
        "maximum hit points",
        &[
            "maxhp",
            "hpmax",
            "maximumhp",
            "hpmaximum",
            "maxhitpoints",
            "hitpointsmax",
            "maximumhitpoints",
            "hitpointmaximum",
            "totalhp",
            "hptotal",
            "fullhp",
            "max",
        ],
    ),
    (
        Meaning::CurrentHp,
        "current hit points",
        &[
            "currenthp",
            "hpcurrent",
            "curhp",
            "hpcur",
            "currhp",
            "hpcurr",
            "hpnow",
            "hpleft",
            "remaininghp",
            "hpremaining",
            "currenthitpoints",
            "hitpointscurrent",
            "current",
        ],
    ),
    (Meaning::Level, "level", &["level", "levels", "lvl", "lv", "lev", "characterlevel", "classlevel"]),
    (Meaning::HitDice, "Hit Dice", &["hd", "hitdice", "hitdie"]),
    (Meaning::Con, "Constitution", &["con", "constitution", "conscore", "constitutionscore"]),
    (Meaning::ConMod, "Constitution modifier", &["conmod", "conmodifier", "constitutionmodifier"]),
    (Meaning::Class, "class", &["class", "classes", "characterclass"]),
    (Meaning::Vitality, "vitality", &["vitality", "vit"]),
    (Meaning::Side, "character or monster", &["kind", "type", "side"]),
];

pub(super) struct Header {
    titles: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    pub name: usize,
}

impl Header {
    /// How many known columns the likeliest header has.
    pub fn best_score(rows: &[Row]) -> usize {
        rows.iter().take(100).map(score).max().unwrap_or(0)
    }

    /// The header, under any title, and the rows below it.
    pub fn find(rows: &[Row]) -> Result<(Self, &[Row])> {
        let Some(first) = rows.first() else { return Err(Error::refused("the file is empty")) };
        let Some(index) =
            rows.iter().position(|row| score(row) >= 2).or_else(|| rows.iter().position(|row| score(row) == 1))
        else {
            return Err(Error::refused(format!(
                "no row is a header; the first is {}",
                quoted(&first.cells.join(", "))
            ))
            .try_this("put a row of headers such as Name, HP, Level above the creatures"));
        };
        let (titles, body) = (rows[index].cells.clone(), &rows[index + 1..]);
        let mut header = Self { meanings: titles.iter().map(|title| meaning(title)).collect(), titles, name: 0 };
        header.settle_doubts(body);
        header.check()?;
        header.name = header.column(Meaning::Name).unwrap_or(0);
        Ok((header, body))
    }

    fn settle_doubts(&mut self, body: &[Row]) {
        let names = self.meanings.iter().filter(|meaning| **meaning == Some(Meaning::Name)).count();
        for (column, title) in self.titles.iter().enumerate() {
            let mut cells =
                body.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.is_empty() && *cell != title);
            let all_sides = cells.all(|cell| side(&key(title), cell).is_some());
            match (self.meanings[column], key(title).as_str()) {
                (Some(Meaning::Name), "monster") if names > 1 && all_sides => {
                    self.meanings[column] = Some(Meaning::Side)
                }
                (Some(Meaning::Name), "alias" | "pc" | "npc") if names > 1 => self.meanings[column] = None,
                // A "Type" of "undead" or "elf" says nothing of sides.
                (Some(Meaning::Side), _) if !all_sides => self.meanings[column] = None,
                _ => {}
            }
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

    pub fn column(&self, meaning: Meaning) -> Option<usize> {
        self.meanings.iter().position(|found| *found == Some(meaning))
    }

    pub fn width(&self) -> usize {
        self.titles.len()
    }

    /// Whether the row is a monster, where the file says.
    pub fn side_of(&self, row: &Row) -> Option<bool> {
        let stated =
            self.column(Meaning::Side).and_then(|column| side(&key(&self.titles[column]), row.cells.get(column)?));
        stated.or(match key(&self.titles[self.name]).as_str() {
            "monster" | "monstername" => Some(true),
            "character" | "charactername" | "charname" | "pc" | "pcname" => Some(false),
            _ => None,
        })
    }

    pub fn is_repeated_in(&self, row: &Row) -> bool {
        self.titles.iter().zip(&row.cells).all(|(title, cell)| key(title) == key(cell))
    }

    pub fn is_totalled_in(&self, row: &Row) -> bool {
        row.cells
            .iter()
            .find(|cell| !cell.is_empty())
            .is_some_and(|cell| ["total", "totals", "sum", "grandtotal"].contains(&key(cell).as_str()))
    }

    /// ", column HP".
    pub fn place(&self, column: Option<usize>) -> String {
        column.map(|column| format!(", column {}", self.titles[column])).unwrap_or_default()
    }

    pub fn readings(&self) -> Vec<ColumnReading> {
        let words = |meaning: Meaning| SPELLINGS[meaning as usize].1;
        let columns = self.titles.iter().zip(&self.meanings).filter(|(title, _)| !title.is_empty());
        columns.map(|(title, meaning)| ColumnReading { header: title.clone(), read_as: meaning.map(words) }).collect()
    }
}

fn key(title: &str) -> String {
    title.chars().filter(|c| c.is_alphanumeric()).take(40).flat_map(char::to_lowercase).collect()
}

/// "HP (max)" is a spelling of its own. Failing that, "Hit Points (HP)" is known without its aside.
fn meaning(title: &str) -> Option<Meaning> {
    let known = |title: &str| {
        let key = key(title);
        SPELLINGS.iter().find(|(_, _, spellings)| spellings.contains(&key.as_str())).map(|(meaning, ..)| *meaning)
    };
    known(title).or_else(|| {
        let (stem, aside) = title.split_once('(')?;
        known(stem)
            .filter(|meaning| *meaning != Meaning::Hp || known(aside) == Some(Meaning::Hp) || aside.contains('/'))
    })
}

fn score(row: &Row) -> usize {
    row.cells.iter().filter_map(|cell| meaning(cell)).count()
}

/// True for a monster.
fn side(title: &str, cell: &str) -> Option<bool> {
    match (title, key(cell).as_str()) {
        (_, "monster" | "animal") | ("monster", "yes" | "y" | "true" | "x" | "1") => Some(true),
        (_, "character" | "pc" | "henchman") | ("monster", "no" | "n" | "false" | "0") => Some(false),
        _ => None,
    }
}
