//! `encounter` and `meet`. The doc comments on the clap types are the `--help` text.

use std::{collections::HashSet, path::PathBuf, sync::Arc};

use clap::{Args, Subcommand};

use super::{
    Report, example,
    game::{Traits, count},
};
use crate::{
    english::{self, list, nearest, quoted},
    error::{Error, Result},
    import::statline,
    ledger::{Intent, Ledger, Pending, Ready},
    rules::{
        Command, Dice, Dropped, Encounter, Group, Name, Newcomer, Preparation, Prepared, Seq, State, Who,
        command::Deed,
        limits::{self, Text},
    },
    views::{EncounterView, Encounters, PreparationReceipt},
};

#[derive(Debug, Clone, Subcommand)]
pub enum EncounterCommand {
    /// Prepare an encounter from stat lines, as an adventure prints them
    #[command(after_help = example!("encounter add 12 '4 orcs (HD 1; hp 7, 5, 4, 3)' 'ogre (HD 4+1; hp 21)'"))]
    Add {
        /// Any name, or a room's number
        name: Text,
        #[arg(required = true, value_name = "STATLINE", allow_negative_numbers = true)]
        lines: Vec<String>,
        #[command(flatten)]
        traits: Traits,
        #[command(flatten)]
        manner: Manner,
    },
    /// Prepare the encounters in an adventure, a bestiary, or a folder of Markdown notes
    #[command(after_help = example!("encounter import lair.txt --dry-run", "encounter import bestiary.xlsx"))]
    Import(Import),
    /// List the prepared encounters, or those with this in their name
    #[command(after_help = example!("encounter list", "encounter list 12"))]
    List { name: Vec<String> },
    /// Drop a prepared encounter
    #[command(after_help = example!("encounter drop 12"))]
    Drop {
        #[arg(required = true)]
        name: Vec<String>,
    },
}

#[derive(Debug, Clone, Args)]
pub struct Import {
    /// A text, Markdown, spreadsheet or JSON file, or a folder of Markdown files
    #[arg(value_name = "FILE")]
    pub source: PathBuf,
    /// The workbook's sheet, if several hold creatures
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// Prepare the rest, where some passages cannot be read
    #[arg(long)]
    pub skip_unread: bool,
    #[command(flatten)]
    pub manner: Manner,
}

#[derive(Debug, Clone, Copy, Args)]
pub struct Manner {
    /// Take the place of any encounter of the same name
    #[arg(long)]
    pub replace: bool,
    /// Show how it is read, and record nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Meet {
    /// The encounter's name or number, or a part that only one name has
    #[arg(required = true)]
    pub name: Vec<String>,
    /// This many of them, where it has one sort of creature
    #[arg(long, value_name = "N|DICE", allow_negative_numbers = true, value_parser = count)]
    pub count: Option<Dice>,
    /// The players are not shown them, until `unmark WHO unseen`
    #[arg(long)]
    pub unseen: bool,
    /// Bring back the living of its last meeting, with the time since applied
    #[arg(long, conflicts_with_all = ["count", "unseen"])]
    pub resume: bool,
}

impl EncounterCommand {
    /// How the stat lines of an `encounter add` are read. It records nothing, but refuses what recording would.
    pub fn reading(&self, ledger: &mut Ledger) -> Result<Option<PreparationReceipt>> {
        let Self::Add { name, lines, traits, manner } = self else { return Ok(None) };
        let receipt = add(ledger, name, lines, traits, Manner { dry_run: true, ..*manner })?;
        if manner.replace || manner.dry_run || receipt.replaced.is_empty() {
            Ok(Some(receipt))
        } else {
            Err(taken(&receipt.replaced).try_this("say that this replaces it, or choose another name"))
        }
    }

    pub(super) fn obey(&self, ledger: &mut Ledger) -> Result<Box<dyn Report>> {
        Ok(match self {
            Self::Add { name, lines, traits, manner } => Box::new(add(ledger, name, lines, traits, *manner)?),
            Self::Import(_) => {
                return Err(Error::usage("`encounter import` reads a file, so it is not available here")
                    .try_this("run `hpledger encounter import` at the command line"));
            }
            Self::List { name } => {
                let ready = ledger.encounters(ledger.head()?)?;
                let listed = if name.is_empty() { ready } else { fitting(ready, &name.join(" "))? };
                let views = listed.into_iter().map(|ready| EncounterView::new(ready.encounter, Some(ready.entry)));
                Box::new(Encounters { encounters: views.collect() })
            }
            Self::Drop { name } => Box::new(drop_encounter(ledger, &name.join(" "))?),
        })
    }
}

/// Each line is in quotes of its own, or else the words are one line typed without any.
fn add(
    ledger: &mut Ledger,
    name: &Text,
    lines: &[String],
    traits: &Traits,
    manner: Manner,
) -> Result<PreparationReceipt> {
    let (words, block) = ([lines.join(" ")], [lines.join("\n")]);
    let lines = match lines.iter().all(|line| line.contains(char::is_whitespace)) {
        // A form gives each line of a stat block as a word.
        _ if statline::is_block(&block[0]) && !statline::is_block(&lines[0]) => &block,
        true => lines,
        false => &words,
    };
    let (mut creatures, mut notes) = (Vec::new(), Vec::new());
    for line in lines {
        let read = statline::read(line)?;
        notes.extend(read.is_partial.then(|| format!("Read as {}.", read.understood)));
        creatures.extend(read.newcomers);
    }
    creatures.iter_mut().try_for_each(|creature| traits.give_to(creature))?;
    let encounter = Encounter { name: name.as_str().trim().parse()?, creatures };
    Ok(PreparationReceipt { notes, ..prepare_encounters(ledger, vec![encounter], manner.replace, manner.dry_run)? })
}

/// Prepares them all as one entry. Whatever would stop one from being met is refused now, before the players wait.
pub fn prepare_encounters(
    ledger: &mut Ledger,
    encounters: Vec<Encounter>,
    replace: bool,
    dry_run: bool,
) -> Result<PreparationReceipt> {
    let prepare = |ledger: &mut Ledger| {
        let replaced = names_taken(ledger, &encounters)?;
        if !replace && !dry_run && !replaced.is_empty() {
            return Err(taken(&replaced));
        }
        let empty_room = State { rules: ledger.state(ledger.now()?)?.rules, ..State::default() };
        for encounter in &encounters {
            let within = |error: Error| error.within(format!("encounter {}", quoted(encounter.name.as_str())));
            limits::at_most(encounter.name.as_str(), limits::NAME_CHARS, "name").map_err(within)?;
            ledger.rehearse(&empty_room, &Meeting(encounter.clone()).command(&empty_room)?).map_err(within)?;
        }
        let preparation = Preparation::Prepared(Prepared { encounters });
        Ledger::check_size(&preparation)?;
        let recorded = (!dry_run).then(|| ledger.prepare(&preparation)).transpose()?;
        Ok(PreparationReceipt::new(preparation, recorded.as_ref(), replaced))
    };
    if dry_run { prepare(ledger) } else { ledger.transaction(prepare) }
}

fn taken(names: &[String]) -> Error {
    let subject = if names.len() == 1 { "an encounter of that name is" } else { "encounters of those names are" };
    Error::refused(format!("{subject} already prepared: {}", list(names.iter().map(|name| quoted(name)), "and")))
        .try_this("add --replace, or choose another name")
}

/// The encounters in force that `encounters` would replace.
fn names_taken(ledger: &Ledger, encounters: &[Encounter]) -> Result<Vec<String>> {
    let mut keys = HashSet::new();
    for Encounter { name, .. } in encounters {
        if Group::key_of(name.as_str()).is_empty() {
            return Err(Error::usage(format!("{} is no name for an encounter", quoted(name.as_str())))
                .try_this("use a word or a number"));
        } else if !keys.insert(Name::key_of(name.as_str())) {
            return Err(Error::refused(format!("two encounters are called {}", quoted(name.as_str())))
                .try_this("rename one of them"));
        }
    }
    let names = ledger.encounters(ledger.head()?)?.into_iter().map(|ready| ready.encounter.name.to_string());
    Ok(names.filter(|name| keys.contains(&Name::key_of(name))).collect())
}

/// The one that has the name `typed`, or else those that have each of its words. A number must match a whole number.
fn fitting(mut ready: Vec<Ready>, typed: &str) -> Result<Vec<Ready>> {
    let key = Name::key_of(typed);
    if let Some(exact) = ready.iter().position(|ready| Name::key_of(ready.encounter.name.as_str()) == key) {
        return Ok(vec![ready.swap_remove(exact)]);
    }
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let sought = words(typed);
    let fits = |ready: &mut Ready| {
        let own = words(ready.encounter.name.as_str());
        let has = |word: &String| {
            own.iter()
                .any(|own| own == word || (own.starts_with(word) && !word.ends_with(|c: char| c.is_ascii_digit())))
        };
        !sought.is_empty() && sought.iter().all(has)
    };
    let mut found: Vec<_> = ready.extract_if(.., fits).collect();
    // Room 3 goes before the third row of a table.
    let is_room = |ready: &Ready| {
        let own = words(ready.encounter.name.as_str());
        let number = own.iter().find(|word| !["room", "area"].contains(&word.as_str()));
        typed.starts_with(|c: char| c.is_ascii_digit()) && number == sought.first()
    };
    if found.iter().any(is_room) {
        found.retain(is_room);
    }
    if found.is_empty() {
        // Room 13 is no likelier to be room 12 for being spelt much like it.
        let names = ready.iter().map(|ready| ready.encounter.name.as_str());
        let hint = match nearest(typed, names).filter(|_| !typed.contains(|c: char| c.is_ascii_digit())) {
            Some(near) => format!("did you mean {near}?"),
            None if ready.is_empty() => "`encounter add NAME STATLINE` prepares one".into(),
            None => "`encounter list` shows them".into(),
        };
        return Err(Error::refused(format!("no encounter is called {}", quoted(typed))).try_this(hint));
    }
    Ok(found)
}

pub(super) fn find(ledger: &Ledger, typed: &str) -> Result<Encounter> {
    match <[Ready; 1]>::try_from(fitting(ledger.encounters(ledger.head()?)?, typed)?) {
        Ok([only]) => Ok(only.encounter),
        Err(several) => {
            let names = list(several.iter().map(|ready| quoted(ready.encounter.name.as_str())), "or");
            Err(Error::refused(format!("{} could be {names}", quoted(typed))).try_this("give more of the name"))
        }
    }
}

impl Pending for Meet {
    fn intent(&self, ledger: &Ledger) -> Result<Arc<dyn Intent>> {
        let mut encounter = find(ledger, &self.name.join(" "))?;
        if self.resume {
            return Ok(Arc::new(resumption(ledger, encounter.name)?));
        }
        match (&self.count, &mut encounter.creatures[..]) {
            (None, _) => {}
            (Some(count), [sort]) => recount(sort, count)?,
            (Some(_), sorts) => {
                let sorts = english::count(sorts.len(), "sort");
                return Err(Error::refused(format!(
                    "{} has {sorts} of creature, so --count could mean any",
                    encounter.name
                ))
                .try_this("meet them all, and `add` more or `dismiss` some"));
            }
        }
        encounter.creatures.iter_mut().for_each(|sort| sort.unseen |= self.unseen && !sort.ally);
        Ok(Arc::new(Meeting(encounter)))
    }
}

pub fn drop_encounter(ledger: &mut Ledger, typed: &str) -> Result<PreparationReceipt> {
    ledger.transaction(|ledger| {
        let dropped = Preparation::Dropped(Dropped { name: find(ledger, typed)?.name });
        let recorded = ledger.prepare(&dropped)?;
        Ok(PreparationReceipt::new(dropped, Some(&recorded), Vec::new()))
    })
}

fn resumption(ledger: &Ledger, name: Text) -> Result<Command> {
    let head = ledger.head()?;
    let refusal = |cause| Error::refused(cause).try_this("without --resume, it is met afresh");
    let met = ledger.last_meeting(&name, Seq::ZERO, head)?;
    let met = met.ok_or_else(|| refusal(format!("{} has not been met", quoted(name.as_str()))))?;
    let living: Vec<_> = ledger.survivors(&met, head)?.iter().map(|who| Who::Id(who.id.0)).collect();
    if living.is_empty() {
        return Err(refusal(format!(
            "all of the last meeting with {} are dead, or still in play",
            quoted(name.as_str())
        )));
    }
    Ok(Command::Recall { deed: Deed { targets: living.into(), cause: Default::default() }, group: Some(name) })
}

/// Fewer than were printed are the first of them.
fn recount(sort: &mut Newcomer, count: &Dice) -> Result<()> {
    if sort.each.len() > 1 {
        match count.to_string().parse::<usize>() {
            Ok(fewer) if fewer <= sort.each.len() => sort.each.truncate(fewer),
            _ if sort.hp.is_some() => sort.each.clear(),
            _ => {
                return Err(Error::refused(format!(
                    "the encounter has hit points for {} × {}, not {count}",
                    sort.each.len(),
                    sort.name
                ))
                .try_this("ask for no more than that, or prepare it with Hit Dice instead of a list"));
            }
        }
    }
    sort.count = Some(count.clone());
    Ok(())
}

/// An encounter, as it is to be met.
#[derive(Debug)]
struct Meeting(Encounter);

impl Intent for Meeting {
    fn command(&self, state: &State) -> Result<Command> {
        let Encounter { name, creatures } = self.0.clone();
        let mut take_name = state.name_taker();
        // A lone ogre goes by that name, and any that follows it gets a number.
        let newcomers = creatures.into_iter().map(|sort| {
            match sort.count.is_none() && sort.each.len() < 2 && !take_name(&sort.name) {
                true => Newcomer { count: "1".parse().ok(), ..sort },
                false => sort,
            }
        });
        Ok(Command::Add { newcomers: newcomers.collect(), group: Some(name), note: None })
    }
}
