//! A table of creatures, one sort to a row.

use crate::rules::Offer;
use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    cells::{self, Fault, Presumed, is_blank},
    columns::Header,
    grid::{self, Grid, Record, is_error},
    notes::{faults, is_lone, passed_over, remarked, tell_apart},
    source::{Content, Source},
    statline::Sort,
    words::Meaning,
};
use crate::{
    english::list,
    error::{Error, Result},
    ledger::Ledger,
    rules::{Command, Newcomer, State, event::Sheet},
};

pub struct Roster {
    pub(super) header: Header,
    pub(super) rows: Vec<(Record, Result<Sort, Vec<Fault>>)>,
    pub(super) notes: Vec<String>,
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
    pub fn read(source: &Source, sheet: Option<&str>, presumed: Presumed) -> Result<Self> {
        let grid = source.content(sheet).and_then(|content| match content {
            Content::Table(grid) => Ok(grid),
            Content::Text(text) => grid::of_text(&text),
        });
        let mut roster = grid.and_then(|grid| Self::of_grid(grid, presumed)).map_err(|error| source.blame(error))?;
        roster.header.ignore(Meaning::Encounter);
        let sorts = roster.rows.iter().filter_map(|(row, sort)| Some((row.label.as_str(), sort.as_ref().ok()?)));
        roster.notes.extend(remarked(sorts));
        roster
            .notes
            .extend(tell_apart(roster.rows.iter_mut().filter_map(|(_, sort)| Some(&mut sort.as_mut().ok()?.who))));
        let has_character = presumed == Presumed::Nothing && roster.has(|who| !who.monster);
        if has_character && roster.header.may_be_of_bestiary() {
            roster.notes.push(
                "They are read as characters, whose hit points the players see. For monsters, use --monster.".into(),
            );
        }
        Ok(roster)
    }

    pub(super) fn of_grid(Grid { rows, mut notes, .. }: Grid, presumed: Presumed) -> Result<Self> {
        // A column that is missing may be one that was passed over as hidden.
        let noted = |error: Error| {
            notes.iter().fold(error, |error, note| {
                error.clone().reworded(&error, format!("{error}. {}", note.trim_end_matches('.')))
            })
        };
        let (header, start) = Header::find(&rows).map_err(noted)?;
        // A lookup that was filled down past its data leaves rows of errors.
        let is_only_errors = |row: &Record| {
            let read = header.meanings(row).filter(|(cell, meaning)| meaning.is_some() && !is_blank(cell));
            read.map(|(cell, _)| is_error(cell)).reduce(|a, b| a && b).unwrap_or(false)
        };
        let (errors, mut body): (Vec<_>, Vec<_>) = rows.into_iter().skip(start).partition(is_only_errors);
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
        let read = |row| {
            let sort = cells::creature(&header, &row, presumed);
            (row, sort)
        };
        Ok(Self { rows: body.into_iter().map(read).collect(), header, notes })
    }

    fn has(&self, test: impl Fn(&Newcomer) -> bool) -> bool {
        self.rows.iter().any(|(_, sort)| sort.as_ref().is_ok_and(|sort| test(&sort.who)))
    }

    /// What was passed over or presumed, which the answer should say.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The one command that adds them all.
    pub fn command(&self, ledger: &Ledger) -> Result<Command> {
        Ok(Command::Add { newcomers: self.newcomers(ledger)?, group: None, note: None })
    }

    /// All of them, or else every bad row at once.
    pub fn newcomers(&self, ledger: &Ledger) -> Result<Vec<Newcomer>> {
        let state = ledger.state(ledger.now()?)?;
        let (mut newcomers, mut complaints, mut names) = (Vec::new(), Vec::new(), HashMap::new());
        for (row, creature) in &self.rows {
            match creature {
                Err(faults) => complaints.extend(faults.iter().map(|fault| self.complaint(row, fault))),
                Ok(Sort { who, .. }) => {
                    let hit_die = who.hit_die.filter(|_| state.rules.family.offers(Offer::HitDice));
                    let add = &Newcomer { hit_die, ..who.clone() };
                    let clash =
                        is_lone(add).then(|| names.insert(add.name.look(), &row.label)).flatten().map(|earlier| {
                            Fault {
                                column: Some(self.header.name),
                                problem: format!("{} is also the name in {earlier}", add.name),
                            }
                        });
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
            return Ok(newcomers);
        }
        Err(faults("nobody was added", &complaints).try_this(self.advice()))
    }

    fn complaint(&self, row: &Record, fault: &Fault) -> String {
        format!("{}{}: {}", row.label, self.header.place(fault.column), fault.problem)
    }

    fn advice(&self) -> String {
        let reading = |column: ColumnReading| Some(format!("{} as {}", column.header, column.read_as?));
        let readings = self.header.readings(false).into_iter().filter_map(reading);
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
            columns: self.header.readings(self.has(|who| who.monster)),
            creatures: event.sheets().to_vec(),
            notes: self.notes.clone(),
        })
    }
}

pub(super) fn alone(newcomer: Newcomer) -> Command {
    Command::Add { newcomers: vec![newcomer], group: None, note: None }
}
