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

/// Each meaning in words, and its headers in lower case, as letters and digits alone.
const SPELLINGS: [(Meaning, &str, &str); 11] = [
    (
        Meaning::Name,
        "name",
        "name character charactername charname pc pcname npc monster monstername creature creaturename alias",
    ),
    (Meaning::Hp, "hit points", "hp hps hitpoints hitpoint hitpts"),
    (
        Meaning::MaxHp,
        "maximum hit points",
        "max maximum maxhp hpmax maximumhp hpmaximum maxhitpoints hitpointsmax maximumhitpoints hitpointmaximum \
         maxhits totalhp hptotal fullhp basehp",
    ),
    (
        Meaning::CurrentHp,
        "current hit points",
        "current currenthp hpcurrent curhp hpcur currhp hpcurr hpnow hpleft remaininghp hpremaining \
         currenthitpoints hitpointscurrent",
    ),
    (Meaning::Level, "level", "level levels lvl lv lev characterlevel classlevel"),
    (Meaning::HitDice, "Hit Dice", "hd hitdice hitdie"),
    (Meaning::Con, "Constitution", "con constitution conscore constitutionscore"),
    (Meaning::ConMod, "Constitution modifier", "conmod conmodifier constitutionmodifier"),
    (Meaning::Class, "class", "class classes characterclass"),
    (Meaning::Vitality, "vitality", "vitality vit"),
    (Meaning::Side, "character or monster", "kind type side"),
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
        header.check_merged(body)?;
        header.name = header.column(Meaning::Name).unwrap_or(0);
        Ok((header, body))
    }

    fn settle_doubts(&mut self, body: &[Row]) {
        let names = self.meanings.iter().filter(|meaning| **meaning == Some(Meaning::Name)).count();
        for (column, title) in self.titles.iter().enumerate() {
            let cells =
                body.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.is_empty() && *cell != title);
            let sides: Vec<_> = cells.map(|cell| side(&key(title), cell).is_some()).collect();
            self.meanings[column] = match (self.meanings[column], key(title).as_str()) {
                (Some(Meaning::Name), "monster" | "pc") if names > 1 && !sides.contains(&false) => Some(Meaning::Side),
                (Some(Meaning::Name), "alias" | "npc") if names > 1 => None,
                // A "Type" of only "undead" and "elf" says nothing of sides.
                (Some(Meaning::Side), _) if !sides.contains(&true) => None,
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
    fn check_merged(&self, body: &[Row]) -> Result<()> {
        let Some(hp) = self.column(Meaning::MaxHp) else { return Ok(()) };
        let has_figure = |row: &Row| row.cells.get(hp + 1).is_some_and(|cell| cell.parse::<f64>().is_ok());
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

    pub fn width(&self) -> usize {
        self.titles.len()
    }

    /// True if a cell of the side column says monster.
    pub fn side(&self, cell: &str) -> Result<bool> {
        let title = self.column(Meaning::Side).map(|column| key(&self.titles[column])).unwrap_or_default();
        side(&title, cell).ok_or_else(|| Error::usage(format!("{} is neither character nor monster", quoted(cell))))
    }

    /// Whether the name column is of monsters, where its header says.
    pub fn names_monsters(&self) -> Option<bool> {
        match key(&self.titles[self.name]).as_str() {
            "monster" | "monstername" => Some(true),
            "character" | "charactername" | "charname" | "pc" | "pcname" => Some(false),
            _ => None,
        }
    }

    pub fn is_repeated_in(&self, row: &Row) -> bool {
        self.titles.iter().zip(&row.cells).all(|(title, cell)| key(title) == key(cell))
    }

    pub fn is_totalled_in(&self, row: &Row) -> bool {
        row.cells.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| {
            ["total", "totals", "sum", "grandtotal", "average", "mean"].contains(&key(cell).as_str())
        })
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
        SPELLINGS
            .iter()
            .find(|(_, _, spellings)| spellings.split(' ').any(|spelling| spelling == key))
            .map(|(meaning, ..)| *meaning)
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
        (_, "monster" | "animal" | "enemy" | "foe") => Some(true),
        (_, "character" | "pc" | "player" | "party" | "henchman") => Some(false),
        ("monster" | "pc", "yes" | "y" | "true" | "x" | "1") => Some(title == "monster"),
        ("monster" | "pc", "no" | "n" | "false" | "0") => Some(title == "pc"),
        _ => None,
    }
}
