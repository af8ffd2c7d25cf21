//! Prepared encounters, from a roster or from stat lines under headings.

use std::{collections::HashMap, path::Path};

use super::{
    Form, Names, Roster,
    adventure::{self, Section},
    cells::{Presumed, is_blank},
    columns::Header,
    faults, from_file,
    grid::{self, DATE, Grid, is_error},
    grid_of, markdown, statline,
    words::Meaning,
};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Encounter, Name, Newcomer},
};

/// The encounters in a file, in its order.
pub struct Encounters {
    pub encounters: Vec<Encounter>,
    /// What was passed over, which the answer should say.
    pub notes: Vec<String>,
}

impl Encounters {
    pub fn read(path: &Path, sheet: Option<&str>) -> Result<Self> {
        from_file(path, |bytes, extension| Self::parse(bytes, extension, sheet))
    }

    /// All of them, or else every bad row or line at once.
    pub fn parse(bytes: &[u8], extension: &str, sheet: Option<&str>) -> Result<Self> {
        let mut found = Gathering::default();
        let is_table = ["csv", "tsv"].contains(&extension.to_lowercase().as_str());
        if is_table || Form::of(bytes, extension)? != Form::Text {
            found.table(grid_of(bytes, extension, sheet)?, None)?;
        } else {
            found.text(&grid::decoded(bytes)?)?;
        }
        if !found.complaints.is_empty() {
            let advice = found.advice.unwrap_or_else(|| "correct the file and run it again".into());
            return Err(faults("no encounter was prepared", &found.complaints).try_this(advice));
        }
        found.encounters.retain(|(encounter, _)| !encounter.creatures.is_empty());
        if found.encounters.is_empty() {
            return Err(Error::refused("it holds neither a stat line nor a table of creatures")
                .try_this("under a heading such as '# Guard room', write lines like '4 orcs (HD 1; hp 7, 5, 4, 3)'"));
        }
        Ok(Self {
            encounters: found.encounters.into_iter().map(|(encounter, _)| encounter).collect(),
            notes: found.notes,
        })
    }
}

#[derive(Default)]
struct Gathering {
    encounters: Vec<(Encounter, Names)>,
    /// By the key of each name: its index, and where it was first given.
    known: HashMap<String, (usize, String)>,
    complaints: Vec<String>,
    advice: Option<String>,
    notes: Vec<String>,
}

impl Gathering {
    fn text(&mut self, text: &str) -> Result<()> {
        let is_header = |grid: &Grid| Header::find(&grid.rows).is_ok();
        let delimited = (!markdown::has_table(text)).then(|| grid::of_text(text).ok()).flatten();
        if let Some(grid) = delimited.filter(is_header) {
            return self.table(grid, None);
        }
        let sections = adventure::sections(text)?;
        let is_bestiary = matches!(&sections[..], [only] if only.stat_lines.is_empty());
        for Section { heading, stat_lines, table } in sections {
            let grid = markdown::table(table.into_iter())?;
            // An adventure has tables of other things too.
            let has_roster = is_bestiary || Header::best_score(&grid.rows) >= 2;
            if stat_lines.is_empty() && !has_roster {
                continue;
            }
            let heading = heading.filter(|_| !is_bestiary);
            let shared = heading.map(|(number, name)| self.open(&name, &format!("line {number}")));
            for (number, line) in stat_lines {
                self.stat_line(&line, &format!("line {number}"), shared);
            }
            if has_roster {
                self.table(grid, shared)?;
            }
        }
        Ok(())
    }

    fn stat_line(&mut self, line: &str, place: &str, shared: Option<usize>) {
        match statline::read(line) {
            Ok(read) => {
                let index = shared.unwrap_or_else(|| self.open(read.newcomers[0].name.as_str(), place));
                read.newcomers.into_iter().for_each(|who| self.add(index, who, place));
                self.notes.extend(read.is_partial.then(|| format!("On {place}: {}.", read.understood)));
            }
            Err(error) => self.complaints.push(format!("{place}: {error}")),
        }
    }

    /// A row with nothing in its encounter column belongs with the row above.
    fn table(&mut self, grid: Grid, mut shared: Option<usize>) -> Result<()> {
        let roster = Roster::of_grid(grid, Presumed::Foes)?;
        let column = roster.header.column(Meaning::Encounter);
        for (row, creature) in &roster.rows {
            match column.and_then(|column| row.cells.get(column)).filter(|cell| !is_blank(cell)) {
                Some(cell) if cell == DATE || is_error(cell) => {
                    self.complaints.push(format!("{}{}: {cell} is no name", row.label, roster.header.place(column)));
                }
                Some(name) => {
                    let known = self.known.get(&Name::key_of(name)).map(|(index, _)| *index);
                    shared = Some(known.unwrap_or_else(|| self.open(name, &row.label)));
                }
                None => {}
            }
            // A room's own row may list no creature, and so may an empty room's.
            let is_bare = roster
                .header
                .meanings(row)
                .all(|(cell, meaning)| is_blank(cell) || matches!(meaning, None | Some(Meaning::Encounter)));
            match creature {
                Ok(who) => {
                    let index = shared.unwrap_or_else(|| self.open(who.name.as_str(), &row.label));
                    self.add(index, who.clone(), &row.label);
                }
                Err(_) if is_bare && column.is_some() => {}
                Err(faults) => self.complaints.extend(faults.iter().map(|fault| roster.complaint(row, fault))),
            }
        }
        self.advice = Some(roster.advice());
        self.notes.extend(roster.notes);
        Ok(())
    }

    /// Begins an encounter, and returns its index.
    fn open(&mut self, name: &str, place: &str) -> usize {
        let index = self.encounters.len();
        if let Some((_, earlier)) = self.known.insert(Name::key_of(name), (index, place.to_owned())) {
            self.complaints.push(format!("{place}: {} is also the encounter in {earlier}", quoted(name)));
        }
        let name = name.parse().unwrap_or_else(|error| {
            self.complaints.push(format!("{place}: {error}"));
            "?".parse().expect("it is text")
        });
        self.encounters.push((Encounter { name, creatures: Vec::new() }, Names::default()));
        index
    }

    fn add(&mut self, index: usize, who: Newcomer, place: &str) {
        let (encounter, names) = &mut self.encounters[index];
        self.complaints.extend(names.clash(&who, place).map(|problem| format!("{place}: {problem}")));
        encounter.creatures.push(who);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, extension: &str) -> Vec<String> {
        let describe = |encounter: Encounter| {
            let side = |who: &Newcomer| format!("{}{who}", if who.monster { "" } else { "character " });
            format!("{}: {}", encounter.name, encounter.creatures.iter().map(side).collect::<Vec<_>>().join(", "))
        };
        Encounters::parse(text.as_bytes(), extension, None).unwrap().encounters.into_iter().map(describe).collect()
    }

    fn refusal(text: &str, extension: &str) -> String {
        Encounters::parse(text.as_bytes(), extension, None).err().unwrap().to_string()
    }

    #[test]
    fn headings_group_stat_lines_and_tables() {
        let barrow = include_str!("../../fixtures/rosters/barrow.md");
        for text in [barrow.to_owned(), barrow.replace('\n', "\r\n"), barrow.replace('\n', "\r")] {
            assert_eq!(
                read(&text, "md"),
                [
                    "1. Guard room: 4 × Orc (level 1; hp 7, 5, 4, 3), 2 × Wolf (level 2; hp 14, 11)",
                    "3. Pool: Troll (level 6; hp 33; large; regenerates 3), 2d4 × Giant rat (level 1; hp 1d4)",
                    "Barrow wight: Barrow Wight (level 4; hp 4d8+3)",
                ]
            );
        }
    }

    #[test]
    fn plain_text_has_headings_too() {
        for text in [
            "Gate\n2 orcs (hp 7, 5)\nOgre (hp 22)\n\nHall\nWolf (hp 9)",
            "Gate:\n2 orcs (hp 7, 5)\nOgre (hp 22)\nHall:\nWolf (hp 9)",
            "Gate\n====\n\n2 orcs (hp 7, 5) and an ogre (hp 22)\n\nHall\n----\nIt is dark here.\nWolf\nhp 9",
            "**Gate**\n\n• 2 orcs (hp 7, 5)\n• Ogre (hp 22)\n\n**Hall**\n\nWolf: hp 9",
            "[Gate]\n2 orcs, hp 7,\n5\nOgre (hp 22)\n[Hall]\nWolf (hp 9)",
        ] {
            assert_eq!(read(text, "txt"), ["Gate: 2 × Orc (hp 7, 5), Ogre (hp 22)", "Hall: Wolf (hp 9)"], "{text}");
        }
        assert_eq!(
            read("Room 1: Orc (hp 7)\nRoom 2: 2 wolves (hp 9)", "txt"),
            ["Room 1: Orc (hp 7)", "Room 2: 2 × Wolf (hp 9)"]
        );
        assert_eq!(read("Orc (hp 7)\n2 wolves (hp 9)", "txt"), ["Orc: Orc (hp 7)", "Wolf: 2 × Wolf (hp 9)"]);
    }

    #[test]
    fn a_column_groups_rows() {
        let text = "Area,Room,Name,HP,Side\nEast,12,Orcs,\"7, 5\",\nEast,,Ogre,22,\nEast,13,,,\nEast,14,Captive,4,ally\nEast,12,Pell,6,PC";
        for extension in ["csv", "txt"] {
            assert_eq!(
                read(text, extension),
                ["12: 2 × Orc (hp 7, 5), Ogre (hp 22), character Pell (hp 6)", "14: Captive (hp 4; ally)"]
            );
        }
    }

    #[test]
    fn each_row_of_a_bestiary_is_an_encounter() {
        let expected = ["Ogre: Ogre (level 4; hp 4d8+1)", "Orc: Orc (level 1; hp 1d8)"];
        assert_eq!(read("Name;HD\nOgre;4+1\nOrc;1", "csv"), expected);
        assert_eq!(
            read("# Bestiary\n\n| Name | HD |\n|--|--|\n| Ogre | 4+1 |\n| Orc | 1 |\n\nThe end.", "md"),
            expected
        );
        let many: String = (1..=1_000).map(|room| format!("# Room {room}\n2 orcs (HD 1; hp 7, 5)\n")).collect();
        assert_eq!(read(&many, "md").len(), 1_000);
    }

    #[test]
    fn every_bad_line_or_row_is_listed() {
        let message =
            refusal("# A\n3 gnolls (hp 9, 8)\n2 wolves\nOrc (hp 5)\nOrc (hp 6)\n# a\nZombies (4 or 8) HD 2", "md");
        for complaint in [
            "5 faults",
            "line 2: \"9, 8\" gives 2 figures",
            "line 3: \"2 wolves\" has neither",
            "line 5: Orc is also the name in line 4",
            "line 6: \"a\" is also the encounter in line 1",
            "line 7: \"Zombies (4 or 8)\"",
        ] {
            assert!(message.contains(complaint), "{complaint} is not in {message}");
        }
        let message = refusal("Name,HD\nOrc,1\nOgre,many\norc,2", "csv");
        assert!(message.contains("row 3, column HD") && message.contains("row 4: \"orc\" is also"), "{message}");
        assert!(refusal("Nothing lives here.", "txt").contains("neither a stat line nor a table"));
    }
}
