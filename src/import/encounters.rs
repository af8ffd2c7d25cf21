//! From what was found in some files to the encounters that would be prepared.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;

use super::{
    adventure,
    cells::{Fault, Presumed, is_blank},
    columns::Header,
    grid::{self, DATE, Grid, Record, is_error},
    markdown,
    notes::{faults, remarked, tell_apart},
    roster::{Roster, alone},
    source::{Content, Source},
    statline::{self, Given, Sort, passage::Look},
    words::Meaning,
};
use crate::{
    english::quoted,
    error::{Error, Result},
    ledger::Ledger,
    rules::{self, Encounter, Name, Newcomer, State, limits},
    views::Unread,
};

/// A passage or a row that looks like statistics, and what was made of it.
pub struct Finding {
    /// Absent where there is only one.
    pub file: Option<String>,
    pub line: usize,
    /// "line 3", or "row 3, column HD", after any file.
    pub place: String,
    pub text: String,
    /// Empty until it is known.
    pub encounter: String,
    pub(super) reading: Result<Vec<Sort>, String>,
    /// The creature that gives it whatever figures it lacks.
    pub(super) like: Option<String>,
    /// It could not be read as it stands in the file, though it may have been mended since.
    pub was_unread: bool,
    pub is_left_out: bool,
}

/// The findings of one encounter.
pub(super) struct Group {
    pub naming: Naming,
    pub findings: Vec<Finding>,
}

pub(super) enum Naming {
    Given(String),
    /// After this, which says what table it is a row of, and then after its creature.
    Row(String),
    AfterCreature,
}

/// All that some files hold, before anything is looked up.
#[derive(Default)]
pub struct Findings {
    pub(super) groups: Vec<Group>,
    pub(super) notes: Vec<String>,
    /// The group of each room that a table's column has named, by its key.
    rooms: HashMap<String, usize>,
}

/// What the game master has changed of one finding.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mend {
    /// A stat line to read instead.
    text: Option<String>,
    encounter: Option<String>,
    is_left_out: bool,
}

pub struct Encounters {
    /// By encounter, in the order of the files.
    pub findings: Vec<Finding>,
    pub encounters: Vec<Encounter>,
    /// What was passed over or presumed, which the answer should say.
    pub notes: Vec<String>,
    renamed: Vec<String>,
}

impl Finding {
    pub(super) fn at(line: usize, text: &str, reading: Result<Vec<Sort>, String>) -> Self {
        let (file, encounter, like, was_unread, is_left_out) = Default::default();
        Self {
            file,
            line,
            place: format!("line {line}"),
            text: text.into(),
            encounter,
            reading,
            like,
            was_unread,
            is_left_out,
        }
    }

    pub fn creatures(&self) -> impl Iterator<Item = &Newcomer> {
        self.reading.iter().flatten().map(|sort| &sort.who)
    }

    /// Why it is unread, if it is.
    pub fn reason(&self) -> Option<&str> {
        self.reading.as_ref().err().map(String::as_str)
    }

    fn mend(&mut self, mend: &Mend) {
        self.is_left_out = mend.is_left_out;
        if let Some(text) = &mend.text {
            self.reading = statline::sorts_in(text, &Given::default()).map_err(|error| error.to_string());
            self.text.clone_from(text);
        }
        if let Some(name) = &mend.encounter {
            self.encounter = shortened(name);
        }
    }
}

impl Group {
    pub fn alone(finding: Finding) -> Self {
        Self { naming: Naming::AfterCreature, findings: vec![finding] }
    }

    fn name(&self) -> String {
        let creature = self.findings.iter().flat_map(Finding::creatures).next().map(|who| who.name.to_string());
        shortened(&match (&self.naming, creature) {
            (Naming::Row(row), Some(creature)) => format!("{row}: {creature}"),
            // The heading "3 Ghouls" is no room 3.
            (Naming::Given(name), Some(creature))
                if Look::of(name) == Look::Counted && self.findings[0].text.starts_with(name) =>
            {
                creature
            }
            (Naming::Given(name) | Naming::Row(name), _) if !rules::Group::key_of(name).is_empty() => name.clone(),
            (_, creature) => creature.unwrap_or_default(),
        })
    }
}

impl Findings {
    pub fn read(sources: &[Source], sheet: Option<&str>) -> Result<Self> {
        let (mut all, are_several) = (Self::default(), sources.len() > 1);
        for source in sources {
            let mut found = match Self::of(source, sheet, are_several) {
                Ok(found) => found,
                // One bad file does not spoil a vault.
                Err(error) if are_several => {
                    Self { groups: vec![Group::alone(Finding::at(1, "", Err(error.to_string())))], ..Self::default() }
                }
                Err(error) => return Err(source.blame(error)),
            };
            for finding in found.groups.iter_mut().flat_map(|group| &mut group.findings).filter(|_| are_several) {
                (finding.file, finding.place) =
                    (Some(source.name.clone()), format!("{}, {}", source.name, finding.place));
            }
            all.groups.extend(found.groups);
            all.notes.extend(
                found.notes.into_iter().map(|note| if are_several { format!("{}: {note}", source.name) } else { note }),
            );
        }
        if all.groups.is_empty() {
            return Err(Error::refused("it holds neither a stat line nor a table of creatures")
                .try_this("under a heading such as '# Guard room', write lines like '4 orcs (HD 1; hp 7, 5, 4, 3)'"));
        }
        Ok(all)
    }

    fn of(source: &Source, sheet: Option<&str>, is_one_of_several: bool) -> Result<Self> {
        let grid = match source.content(sheet)? {
            Content::Table(grid) => grid,
            Content::Text(text) => match delimited(&text) {
                Some(grid) => grid,
                None => return adventure::read(&text, source.title(), is_one_of_several),
            },
        };
        let mut found = Self::default();
        for (_, room, finding) in rows(grid, &mut found.notes)? {
            match room {
                Some(room) => found.join(room, finding),
                None => found.groups.push(Group::alone(finding)),
            }
        }
        Ok(found)
    }

    pub(super) fn join(&mut self, room: String, finding: Finding) {
        let index = *self.rooms.entry(Name::key_of(&room)).or_insert(self.groups.len());
        match self.groups.get_mut(index) {
            Some(group) => group.findings.push(finding),
            None => self.groups.push(Group { naming: Naming::Given(room), findings: vec![finding] }),
        }
    }

    /// `mends` are by the place of each finding among them all. What the rules would refuse is unread too.
    pub fn settle(mut self, ledger: &Ledger, mends: &BTreeMap<usize, Mend>) -> Result<Encounters> {
        self.look_up(ledger)?;
        let empty_room = State { rules: ledger.state(ledger.now()?)?.rules, ..State::default() };
        let check = |finding: &mut Finding| {
            let refusal = finding.creatures().find_map(|who| ledger.rehearse(&empty_room, &alone(who.clone())).err());
            refusal.into_iter().for_each(|refusal| finding.reading = Err(refusal.to_string()));
        };
        let (mut findings, mut names) = (Vec::new(), Names::default());
        for group in self.groups {
            let name = names.take(group.name(), &group.findings[0].place);
            for mut finding in group.findings {
                check(&mut finding);
                (finding.encounter, finding.was_unread) = (name.clone(), finding.reading.is_err());
                if let Some(mend) = mends.get(&findings.len()) {
                    finding.mend(mend);
                    check(&mut finding);
                }
                findings.push(finding);
            }
        }
        let (mut encounters, mut places) = (Vec::new(), HashMap::new());
        for finding in findings.iter().filter(|finding| !finding.is_left_out) {
            let Some(first) = finding.creatures().next() else { continue };
            let name = if finding.encounter.is_empty() {
                names.take(first.name.to_string(), &finding.place)
            } else {
                finding.encounter.clone()
            };
            let index = *places.entry(Name::key_of(&name)).or_insert(encounters.len());
            if index == encounters.len() {
                encounters.push(Encounter { name: name.parse()?, creatures: Vec::new() });
            }
            encounters[index].creatures.extend(finding.creatures().cloned());
        }
        let kept = findings.iter().filter(|finding| !finding.is_left_out);
        self.notes.extend(remarked(
            kept.flat_map(|finding| finding.reading.iter().flatten().map(|sort| (finding.place.as_str(), sort))),
        ));
        Ok(Encounters { findings, encounters, notes: self.notes, renamed: names.renamed })
    }

    /// A creature with no figures is looked for in these same files, and then among the prepared encounters.
    fn look_up(&mut self, ledger: &Ledger) -> Result<()> {
        let findings = || self.groups.iter().flat_map(|group| &group.findings);
        if findings().all(|finding| finding.like.is_none()) {
            return Ok(());
        }
        let prepared = ledger.encounters(ledger.head()?)?;
        let has_figures =
            |finding: &&Finding| finding.like.is_none() || finding.creatures().all(|who| who.statistics.is_some());
        let own = findings().filter(has_figures).flat_map(Finding::creatures).map(|who| (true, who));
        let earlier = prepared.iter().flat_map(|ready| {
            ready
                .encounter
                .creatures
                .iter()
                .map(|who| (Name::key_of(ready.encounter.name.as_str()) == who.name.key(), who))
        });
        // A bestiary's own entry goes before one that happens to stand in some room.
        let mut candidates: Vec<_> = own.chain(earlier).collect();
        candidates.sort_by_key(|(is_entry, _)| !is_entry);
        let known: HashMap<_, _> =
            candidates.into_iter().rev().map(|(_, who)| (who.name.key().to_owned(), who.clone())).collect();
        for finding in self.groups.iter_mut().flat_map(|group| &mut group.findings) {
            let (Some(like), Ok([Sort { who, .. }])) = (&finding.like, finding.reading.as_deref_mut()) else {
                continue;
            };
            match known.get(&Name::key_of(like)) {
                Some(model) => *who = completed(who.clone(), model.clone()),
                None if who.hp.is_some() => {}
                None => {
                    finding.reading =
                        Err(format!("{} has no figures here, and none of that name is prepared", quoted(like)))
                }
            }
        }
        Ok(())
    }
}

impl Encounters {
    pub fn unread(&self) -> Vec<Unread> {
        let unread = self.findings.iter().filter(|finding| !finding.is_left_out).filter_map(|finding| {
            let Finding { file, line, place, text, .. } = finding;
            Some(Unread {
                file: file.clone(),
                line: *line,
                place: place.clone(),
                text: text.clone(),
                reason: finding.reason()?.into(),
            })
        });
        let mut unread: Vec<_> = unread.collect();
        unread.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        unread
    }

    /// Every bad row or line at once.
    pub fn refuse_unread(&self) -> Result<()> {
        let complaints: Vec<_> =
            self.unread().iter().map(|unread| format!("{}: {}", unread.place, unread.reason)).collect();
        match (complaints.is_empty(), self.encounters.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => {
                Err(faults("no encounter was prepared", &complaints).try_this("correct the file and run it again"))
            }
            (false, false) => Err(faults("no encounter was prepared", &complaints)
                .try_this("correct the file and run it again, or add --skip-unread to prepare the rest")),
        }
    }

    /// For when they are to be prepared, and not all added at once: how those of one name are told apart.
    pub fn tell_apart(&mut self) {
        if !self.renamed.is_empty() {
            let renamed = crate::english::list(self.renamed.drain(..), "and");
            self.notes.push(format!("Encounters of one name are told apart by a number: {renamed}."));
        }
        for Encounter { name, creatures } in &mut self.encounters {
            self.notes.extend(tell_apart(creatures.iter_mut()).map(|note| format!("{name}: {note}")));
        }
    }
}

#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    /// The last number that each name was given.
    numbers: HashMap<String, usize>,
    renamed: Vec<String>,
}

impl Names {
    /// `wanted`, or "Reef Drake (2)" if that is taken.
    fn take(&mut self, wanted: String, place: &str) -> String {
        let mut name = wanted.clone();
        while !wanted.is_empty() && !self.taken.insert(Name::key_of(&name)) {
            let number = self.numbers.entry(Name::key_of(&wanted)).and_modify(|number| *number += 1).or_insert(2);
            name = format!("{} ({number})", wanted.chars().take(limits::NAME_CHARS - 10).collect::<String>());
        }
        self.renamed.extend((name != wanted).then(|| format!("{} ({place})", quoted(&name))));
        name
    }
}

fn shortened(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(limits::NAME_CHARS).collect()
}

/// `own`, with whatever it lacks taken from one of the `model`'s sort.
fn completed(own: Newcomer, model: Newcomer) -> Newcomer {
    if own.statistics.is_some() {
        return own;
    }
    let hp = own.hp.or(model.hp.clone()).or_else(|| model.each.first()?.to_string().parse().ok());
    let Newcomer { name, count, ally, unseen, .. } = own;
    Newcomer {
        name,
        count,
        ally,
        unseen,
        hp,
        each: Vec::new(),
        current: None,
        ac: own.ac.or(model.ac.clone()),
        xp: own.xp.or(model.xp),
        ..model
    }
}

/// A table that was pasted or saved as text. A sentence can pass for a header, but the lines under it not for rows.
fn delimited(text: &str) -> Option<Grid> {
    let grid = (!text.split(['\r', '\n']).any(markdown::is_rule)).then(|| grid::of_text(text).ok())??;
    let (header, start) = Header::find(&grid.rows).ok()?;
    let is_creature = |row: &&Record| super::cells::creature(&header, row, Presumed::Foes).is_ok();
    let (body, is_alone) = (&grid.rows[start..], start == 1 && grid.rows.iter().all(|row| row.cells.len() > 1));
    (is_alone || 2 * body.iter().filter(is_creature).count() >= body.len().max(1)).then_some(grid)
}

/// Each row of a table of creatures, with the room that its column gives it or the row above.
pub(super) fn rows(grid: Grid, notes: &mut Vec<String>) -> Result<Vec<(Record, Option<String>, Finding)>> {
    let Roster { header, rows, notes: own } = Roster::of_grid(grid, Presumed::Foes)?;
    notes.extend(own);
    let (column, mut room, mut found) = (header.column(Meaning::Encounter), None, Vec::new());
    for (row, mut reading) in rows {
        match column.and_then(|column| row.cells.get(column)).filter(|cell| !is_blank(cell)) {
            Some(cell) if cell == DATE || is_error(cell) => {
                (room, reading) = (None, Err(vec![Fault { column, problem: format!("{cell} is no name") }]))
            }
            // A room's own row may list no creature, and so may an empty room's.
            cell => {
                room = cell.cloned().or(room);
                if column.is_some()
                    && header
                        .meanings(&row)
                        .all(|(cell, meaning)| is_blank(cell) || matches!(meaning, None | Some(Meaning::Encounter)))
                {
                    continue;
                }
            }
        }
        let place =
            format!("{}{}", row.label, header.place(reading.as_ref().err().and_then(|faults| faults[0].column)));
        let further = |fault: &Fault| format!("; and{}: {}", header.place(fault.column), fault.problem);
        let reading = reading
            .map(|sort| vec![sort])
            .map_err(|faults| faults[0].problem.clone() + &faults[1..].iter().map(further).collect::<String>());
        let text = row.printed.clone().unwrap_or_else(|| row.cells.join(" | "));
        let finding = Finding { place, ..Finding::at(row.line, text.trim_end(), reading) };
        found.push((row, room.clone(), finding));
    }
    Ok(found)
}
