//! Parties and bestiaries, from the files where people keep them.
//!
//! Each kind of file becomes a [`Grid`] of text, and one reader makes creatures of its rows.

mod cells;
mod columns;
mod foundry;
mod grid;
pub mod statline;

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use schemars::JsonSchema;
use serde::Serialize;

use self::{
    columns::{Header, Meaning},
    grid::Grid,
};
use crate::{
    english::{count, grouped, list},
    error::{Error, Result},
    ledger::Ledger,
    rules::{Command, State, command::Newcomer, event::Sheet, limits},
};

const MOST_BYTES: u64 = 64 << 20;

pub struct Roster {
    header: Header,
    /// Each row's label, such as "row 4", and what it holds.
    rows: Vec<(String, Result<Newcomer, Vec<Fault>>)>,
    notes: Vec<String>,
}

/// What is wrong with a cell, or with a row as a whole.
struct Fault {
    column: Option<usize>,
    problem: String,
}

/// How a file would be read.
#[derive(Debug, Serialize, JsonSchema)]
pub struct RosterPreview {
    pub columns: Vec<ColumnReading>,
    pub creatures: Vec<Sheet>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ColumnReading {
    pub header: String,
    /// Absent for a column that is ignored.
    pub read_as: Option<&'static str>,
}

impl Roster {
    pub fn read(path: &Path, sheet: Option<&str>, monsters: bool) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Self::parse(&read_within_limit(path)?, &extension, sheet, monsters)
            .map_err(|error| error.within(path.display()))
    }

    pub fn parse(bytes: &[u8], extension: &str, sheet: Option<&str>, monsters: bool) -> Result<Self> {
        let grid = match extension {
            "xlsx" | "xlsm" | "xls" | "ods" => grid::of_workbook(bytes, sheet)?,
            "json" => foundry::actors(&grid::decoded(bytes)?)?,
            _ => grid::of_text(&grid::decoded(bytes)?)?,
        };
        Self::of_grid(grid, monsters)
    }

    fn of_grid(Grid { rows, mut notes }: Grid, monsters: bool) -> Result<Self> {
        let (header, body) = Header::find(&rows)?;
        let (body, totals) =
            body.split_at(body.iter().rposition(|row| !header.is_totalled_in(row)).map_or(0, |last| last + 1));
        notes.extend(totals.iter().map(|row| format!("The totals in {} are not a creature.", row.label)));
        let rows = body.iter().filter(|row| !header.is_repeated_in(row));
        let creatures: Vec<_> = rows.map(|row| (row.label.clone(), cells::creature(&header, row, monsters))).collect();
        if creatures.is_empty() {
            return Err(Error::refused("there is a header, and no creature under it"));
        }
        Ok(Self { header, rows: creatures, notes })
    }

    /// The one command that adds them all, or else every bad row at once.
    pub fn command(&self, ledger: &Ledger) -> Result<Command> {
        let state = ledger.state(ledger.now()?)?;
        let (mut adds, mut complaints, mut first_use) = (Vec::new(), Vec::new(), HashMap::new());
        for (label, row) in &self.rows {
            let mut complain = |fault: &Fault| {
                complaints.push(format!("\n  {label}{}: {}", self.header.place(fault.column), fault.problem))
            };
            match row {
                Err(faults) => faults.iter().for_each(complain),
                Ok(add) => {
                    let first = *first_use.entry(add.name.key()).or_insert(label);
                    if first != label {
                        complain(&Fault {
                            column: Some(self.header.name),
                            problem: format!("{} is also the name in {first}", add.name),
                        });
                    } else if let Err(refusal) = ledger.rehearse(&state, &alone(add.clone())) {
                        complain(&Fault { column: self.blame(ledger, &state, add), problem: refusal.to_string() });
                    }
                    adds.push(add.clone());
                }
            }
        }
        if complaints.is_empty() {
            return Ok(Command::Add { newcomers: adds, group: None, note: None });
        }
        let readings = self
            .header
            .readings()
            .into_iter()
            .filter_map(|column| Some(format!("{} as {}", column.header, column.read_as?)));
        Err(Error::refused(format!(
            "nobody was added, because of {}:{}",
            count(complaints.len(), "fault"),
            complaints.concat()
        ))
        .try_this(format!("correct the file and run it again; it was read with {}", list(readings, "and"))))
    }

    /// The column that makes the rules refuse `add`, found by asking them again without it.
    fn blame(&self, ledger: &Ledger, state: &State, add: &Newcomer) -> Option<usize> {
        let meaning = match ledger.rehearse(state, &alone(Newcomer { current: None, ..add.clone() })) {
            _ if state.roster.iter().any(|who| who.name.key() == add.name.key()) => Meaning::Name,
            Ok(_) => Meaning::CurrentHp,
            Err(_) => Meaning::Vitality,
        };
        self.header.column(meaning).or(self.header.column(Meaning::MaxHp))
    }

    pub fn preview(&self, ledger: &Ledger) -> Result<RosterPreview> {
        let event = ledger.rehearse(&ledger.state(ledger.now()?)?, &self.command(ledger)?)?;
        Ok(RosterPreview {
            columns: self.header.readings(),
            creatures: event.sheets().to_vec(),
            notes: self.notes.clone(),
        })
    }
}

fn read_within_limit(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| match file.metadata()?.len() {
        length if length > MOST_BYTES => Ok(length),
        _ => file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map(|length| length as u64),
    });
    match read.map_err(|error| Error::io("read", path, error))? {
        ..=MOST_BYTES => Ok(bytes),
        _ => Err(Error::refused(format!("{} is past the limit of 64 MiB for a roster", path.display()))),
    }
}

fn too_many_rows() -> Error {
    Error::refused(format!("that is past the limit of {} creatures on the roster", grouped(limits::CREATURES as u64)))
}

fn alone(newcomer: Newcomer) -> Command {
    Command::Add { newcomers: vec![newcomer], group: None, note: None }
}
