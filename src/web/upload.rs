//! Rosters and adventures that arrive as bytes. A file's name only labels it and says its format, and is never opened.

use std::collections::BTreeMap;

use maud::{Markup, html};
use serde::Deserialize;

use super::{
    order_id::OrderId,
    pages::{arrivals, refusal, reply, reply::Reply, review},
};
use crate::{
    commands::prepare_encounters,
    english::count,
    error::{Error, Result},
    import::{Findings, Mend, Presumed, Roster, Source, tell_apart},
    ledger::Ledger,
    rules::{Command, Encounter, Seq},
    store::Seal,
    views,
};

pub(super) const MOST_BYTES: usize = 64 << 20;
pub(super) const TOO_LARGE: &str = "That is past the limit of 64 MiB for one import.";
const LONGEST_MANIFEST: usize = 4 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// Of a body that is one file.
    #[serde(default)]
    extension: String,
    /// Or else how many bytes of [`Manifest`] come before the files.
    manifest: Option<usize>,
    into: Place,
    #[serde(default)]
    sheet: String,
    id: Option<OrderId>,
    /// Without a seal and an id, the roster is only looked at.
    previewed_at: Option<Seal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    /// The name and the length of each, in the order of their bytes.
    files: Vec<(String, usize)>,
    mends: BTreeMap<usize, Mend>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    Party,
    Foes,
    Encounters,
}

/// What the bytes come to.
enum Reading {
    Arrivals(Box<Command>),
    Encounters(Vec<Encounter>),
}

pub(super) fn receive(ledger: &mut Ledger, asked: &Asked, bytes: &[u8]) -> Reply {
    attempt(ledger, asked, bytes).unwrap_or_else(|error| refusal::of_upload(&error))
}

fn attempt(ledger: &mut Ledger, asked: &Asked, bytes: &[u8]) -> Result<Reply> {
    let recorded = |ledger: &Ledger, entry: Seq| Ok(reply::recorded(&views::told(ledger, entry)?));
    if let Some(entry) = asked.id.map(|id| id.recorded_as(ledger)).transpose()?.flatten() {
        return recorded(ledger, entry);
    }
    let Some((id, seal)) = asked.id.zip(asked.previewed_at.as_ref()) else {
        let seal = ledger.seal(ledger.head()?)?;
        let (reading, shown) = read(ledger, asked, bytes)?;
        let (will, press) = match reading {
            Ok(Reading::Arrivals(_)) => ("Adds what is shown".into(), "Add them"),
            Ok(Reading::Encounters(all)) => (format!("Prepares {}", count(all.len(), "encounter")), "Prepare them"),
            Err(error) => return Ok(refusal::of_review(&error, &shown)),
        };
        return Ok(reply::asks(&html! { p.will { (will) } }, &shown, press, &seal));
    };
    let record = |ledger: &mut Ledger| {
        match read(ledger, asked, bytes)?.0? {
            Reading::Arrivals(command) => drop(ledger.record(&*command, false)?),
            // The preview has said which it replaces.
            Reading::Encounters(encounters) => drop(prepare_encounters(ledger, encounters, true, false)?),
        }
        recorded(ledger, ledger.head()?)
    };
    id.once(ledger, Some(seal), record, recorded)
}

/// With how it was understood. The inner error is what stands in the way, and can be mended in the review.
fn read(ledger: &mut Ledger, asked: &Asked, bytes: &[u8]) -> Result<(Result<Reading>, Markup)> {
    let (sources, mends) = unpack(asked, bytes)?;
    let sheet = Some(asked.sheet.trim()).filter(|sheet| !sheet.is_empty());
    if asked.into == Place::Party {
        return party(ledger, &sources, sheet);
    }
    let mut read = Findings::read(&sources, sheet)?.settle(ledger, &mends)?;
    let (unread, mut replaced) = (read.unread().len(), Vec::new());
    let reading = match asked.into {
        _ if unread > 0 => Err(Error::refused(format!("{} could not be read", count(unread, "passage")))
            .try_this("mend each one, or leave it out")),
        _ if read.encounters.is_empty() => Err(Error::refused("everything is left out")),
        Place::Encounters => {
            read.tell_apart();
            prepare_encounters(ledger, read.encounters.clone(), true, true).map(|receipt| {
                replaced = receipt.replaced;
                Reading::Encounters(read.encounters.clone())
            })
        }
        Place::Foes | Place::Party => {
            let mut newcomers: Vec<_> =
                read.encounters.iter().flat_map(|encounter| encounter.creatures.clone()).collect();
            read.notes.extend(tell_apart(newcomers.iter_mut()));
            let command = Command::Add { newcomers, group: None, note: None };
            ledger.rehearse(&ledger.state(ledger.now()?)?, &command).map(|_| Reading::Arrivals(command.into()))
        }
    };
    Ok((reading, review::of(&read, &replaced, asked.into == Place::Encounters)))
}

/// Foundry exports a file for each character.
fn party(ledger: &Ledger, sources: &[Source], sheet: Option<&str>) -> Result<(Result<Reading>, Markup)> {
    let (mut newcomers, mut shown) = (Vec::new(), String::new());
    for source in sources {
        let roster = Roster::read(source, sheet, Presumed::Party)?;
        newcomers.extend(roster.newcomers(ledger)?);
        shown += &arrivals::party(&roster.preview(ledger)?).0;
    }
    let command = Command::Add { newcomers, group: None, note: None };
    ledger.rehearse(&ledger.state(ledger.now()?)?, &command)?;
    Ok((Ok(Reading::Arrivals(command.into())), maud::PreEscaped(shown)))
}

fn unpack<'a>(asked: &Asked, bytes: &'a [u8]) -> Result<(Vec<Source<'a>>, BTreeMap<usize, Mend>)> {
    let Some(length) = asked.manifest else {
        return Ok((vec![Source { name: format!(".{}", asked.extension), bytes: bytes.into() }], BTreeMap::new()));
    };
    let broken = || Error::usage("the upload did not arrive whole");
    if length > LONGEST_MANIFEST {
        return Err(Error::refused("the names of the files and what was mended are past the limit of 4 MiB"));
    }
    let (manifest, mut rest) = bytes.split_at_checked(length).ok_or_else(broken)?;
    let Manifest { files, mends } = serde_json::from_slice(manifest).map_err(|_| broken())?;
    let source = |(name, length)| Ok(Source { name, bytes: rest.split_off(..length).ok_or_else(broken)?.into() });
    let sources = files.into_iter().map(source).collect::<Result<Vec<_>>>()?;
    if sources.is_empty() { Err(broken()) } else { Ok((sources, mends)) }
}
