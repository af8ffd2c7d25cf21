//! Parties, bestiaries and prepared encounters, from the files where people keep them.
//!
//! Each kind of table becomes a [`Grid`] of text, and one reader makes creatures of its rows.

mod adventure;
mod cells;
mod columns;
mod encounters;
mod figures;
mod foundry;
mod grid;
mod layout;
mod markdown;
mod numbering;
pub mod statline;
mod words;
mod workbook;

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use schemars::JsonSchema;
use serde::Serialize;

pub use self::encounters::Encounters;
use self::{
    cells::{Presumed, is_blank},
    columns::Header,
    grid::{Grid, Record, is_error},
    words::Meaning,
};
use crate::{
    english::{count, grouped, list},
    error::{Error, Result},
    ledger::Ledger,
    rules::{Command, Newcomer, State, event::Sheet, limits},
};

const MOST_BYTES: u64 = 64 << 20;

pub struct Roster {
    header: Header,
    rows: Vec<(Record, Result<Newcomer, Vec<Fault>>)>,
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
        from_file(path, |bytes, extension| Self::parse(bytes, extension, sheet, monsters))
    }

    pub fn parse(bytes: &[u8], extension: &str, sheet: Option<&str>, monsters: bool) -> Result<Self> {
        let presumed = if monsters { Presumed::Monsters } else { Presumed::Nothing };
        let mut roster = Self::of_grid(grid_of(bytes, extension, sheet)?, presumed)?;
        roster.header.ignore(Meaning::Encounter);
        let has_character = roster.rows.iter().any(|(_, row)| row.as_ref().is_ok_and(|who| !who.monster));
        if has_character && roster.header.may_be_of_bestiary() {
            roster.notes.push(
                "They are read as characters, whose hit points the players see. For monsters, use --monster.".into(),
            );
        }
        Ok(roster)
    }

    fn of_grid(Grid { rows, mut notes }: Grid, presumed: Presumed) -> Result<Self> {
        let (header, body) = Header::find(&rows)?;
        // A lookup that was filled down past its data leaves rows of errors.
        let is_only_errors = |row: &&Record| {
            let read = header.meanings(row).filter(|(cell, meaning)| meaning.is_some() && !is_blank(cell));
            read.map(|(cell, _)| is_error(cell)).reduce(|a, b| a && b).unwrap_or(false)
        };
        let (errors, mut body): (Vec<_>, Vec<_>) = body.iter().partition(is_only_errors);
        let totals =
            body.split_off(body.iter().rposition(|row| !header.is_totalled_in(row)).map_or(0, |last| last + 1));
        notes.extend(totals.iter().map(|row| format!("The totals in {} are not a creature.", row.label)));
        notes.extend(passed_over("holding only a spreadsheet's errors", errors.iter().map(|row| row.label.as_str())));
        notes.extend_from_slice(&header.notes);
        body.retain(|row| !header.is_repeated_in(row));
        if body.is_empty() {
            let problem =
                if notes.is_empty() { "there is a header, and no creature under it" } else { "it holds no creature." };
            return Err(Error::refused([problem.to_owned()].into_iter().chain(notes).collect::<Vec<_>>().join(" ")));
        }
        let rows =
            body.into_iter().map(|row| (row.clone(), cells::creature(&header, row, presumed, &mut notes))).collect();
        Ok(Self { header, rows, notes })
    }

    /// What was passed over or presumed, which the answer should say.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The one command that adds them all, or else every bad row at once.
    pub fn command(&self, ledger: &Ledger) -> Result<Command> {
        let state = ledger.state(ledger.now()?)?;
        let (mut newcomers, mut complaints, mut names) = (Vec::new(), Vec::new(), Names::default());
        for (row, creature) in &self.rows {
            match creature {
                Err(faults) => complaints.extend(faults.iter().map(|fault| self.complaint(row, fault))),
                Ok(add) => {
                    let clash =
                        names.clash(add, &row.label).map(|problem| Fault { column: Some(self.header.name), problem });
                    let fault = clash.or_else(|| {
                        let refusal = ledger.rehearse(&state, &alone(add.clone())).err()?;
                        Some(Fault { column: self.blame(ledger, &state, add), problem: refusal.to_string() })
                    });
                    complaints.extend(fault.map(|fault| self.complaint(row, &fault)));
                    newcomers.push(add.clone());
                }
            }
        }
        if complaints.is_empty() {
            return Ok(Command::Add { newcomers, group: None, note: None });
        }
        Err(faults("nobody was added", &complaints).try_this(self.advice()))
    }

    fn complaint(&self, row: &Record, fault: &Fault) -> String {
        format!("{}{}: {}", row.label, self.header.place(fault.column), fault.problem)
    }

    fn advice(&self) -> String {
        let reading = |column: ColumnReading| Some(format!("{} as {}", column.header, column.read_as?));
        let readings = self.header.readings().into_iter().filter_map(reading);
        format!("correct the file and run it again; it was read with {}", list(readings, "and"))
    }

    /// The column that makes the rules refuse `add`, found by asking them again without it.
    fn blame(&self, ledger: &Ledger, state: &State, add: &Newcomer) -> Option<usize> {
        let meaning = match ledger.rehearse(state, &alone(Newcomer { current: None, ..add.clone() })) {
            _ if state.roster.named(add.name.key()).is_some() => Meaning::Name,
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

/// Where each name was first used, among creatures that are to arrive together.
#[derive(Default)]
struct Names(HashMap<String, String>);

impl Names {
    /// Several of a sort are numbered on from any others, so only lone creatures can clash.
    fn clash(&mut self, who: &Newcomer, place: &str) -> Option<String> {
        if who.count.is_some() || who.each.len() > 1 {
            return None;
        }
        let earlier = self.0.insert(who.name.look(), place.to_owned())?;
        Some(format!("{} is also the name in {earlier}", who.name))
    }
}

fn grid_of(bytes: &[u8], extension: &str, sheet: Option<&str>) -> Result<Grid> {
    match Form::of(bytes, extension)? {
        Form::Workbook => workbook::grid(bytes, sheet),
        Form::Json => foundry::actors(&grid::decoded(bytes)?),
        Form::Text => grid::of_text(&grid::decoded(bytes)?),
    }
}

#[derive(PartialEq)]
enum Form {
    Workbook,
    Json,
    Text,
}

impl Form {
    fn of(bytes: &[u8], extension: &str) -> Result<Self> {
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_large());
        }
        Ok(match extension.to_lowercase().as_str() {
            "xlsx" | "xlsm" | "xls" | "ods" => Self::Workbook,
            "json" | "jsonl" => Self::Json,
            _ => Self::Text,
        })
    }
}

/// What `parse` makes of a file's bytes and extension.
fn from_file<T>(path: &Path, parse: impl FnOnce(&[u8], &str) -> Result<T>) -> Result<T> {
    let mut bytes = Vec::new();
    let is_small = File::open(path).and_then(|file| {
        Ok(file.metadata()?.len() <= MOST_BYTES && file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map(|_| true)?)
    });
    match is_small.map_err(|error| Error::io("read", path, error))? {
        true => parse(&bytes, &path.extension().unwrap_or_default().to_string_lossy()),
        false => Err(too_large()),
    }
    .map_err(|error| error.within(path.display()))
}

/// "Passed over as hidden: row 3 and row 4."
fn passed_over<'a>(reason: &str, rows: impl Iterator<Item = &'a str>) -> Option<String> {
    Some(list(rows, "and")).filter(|rows| !rows.is_empty()).map(|rows| format!("Passed over as {reason}: {rows}."))
}

fn faults(outcome: &str, complaints: &[String]) -> Error {
    Error::refused(format!(
        "{outcome}, because of {}:\n  {}",
        count(complaints.len(), "fault"),
        complaints.join("\n  ")
    ))
}

fn too_large() -> Error {
    Error::refused("it is past the limit of 64 MiB for a roster")
}

fn too_many_rows() -> Error {
    Error::refused(format!("that is past the limit of {} creatures on the roster", grouped(limits::CREATURES as u64)))
}

fn alone(newcomer: Newcomer) -> Command {
    Command::Add { newcomers: vec![newcomer], group: None, note: None }
}
