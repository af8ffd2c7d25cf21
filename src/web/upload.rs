//! A roster that arrives as bytes. It has an extension, to say its format, and no name.

use maud::{Markup, html};
use serde::Deserialize;

use super::{
    order_id::OrderId,
    pages::{arrivals, refusal, reply, reply::Reply},
};
use crate::{
    commands::prepare_encounters,
    error::Result,
    import::{Encounters, Roster},
    ledger::Ledger,
    rules::{Command, Encounter, Seq},
    store::Seal,
    views,
};

pub(super) const MOST_BYTES: usize = 64 << 20;
pub(super) const TOO_LARGE: &str = "That is past the limit of 64 MiB for a roster.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    extension: String,
    into: Place,
    #[serde(default)]
    sheet: String,
    id: Option<OrderId>,
    /// Without a seal and an id, the roster is only looked at.
    previewed_at: Option<Seal>,
}

#[derive(Clone, Copy, Deserialize)]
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
        let (_, shown) = read(ledger, asked, bytes)?;
        return Ok(reply::asks(&html! { p.will { "Adds what is shown" } }, &shown, "Add them", &seal));
    };
    let record = |ledger: &mut Ledger| {
        match read(ledger, asked, bytes)?.0 {
            Reading::Arrivals(command) => drop(ledger.record(&*command, false)?),
            // The preview has said which it replaces.
            Reading::Encounters(encounters) => drop(prepare_encounters(ledger, encounters, true, false)?),
        }
        recorded(ledger, ledger.head()?)
    };
    id.once(ledger, Some(seal), record, recorded)
}

/// With how it was understood, for the preview. What could not be recorded is refused.
fn read(ledger: &mut Ledger, asked: &Asked, bytes: &[u8]) -> Result<(Reading, Markup)> {
    let (extension, sheet) =
        (&asked.extension.to_lowercase(), Some(asked.sheet.trim()).filter(|sheet| !sheet.is_empty()));
    match asked.into {
        Place::Party => {
            let roster = Roster::parse(bytes, extension, sheet, false)?;
            Ok((Reading::Arrivals(roster.command(ledger)?.into()), arrivals::party(&roster.preview(ledger)?)))
        }
        Place::Foes => {
            let Encounters { encounters, notes } = Encounters::parse(bytes, extension, sheet)?;
            let newcomers: Vec<_> = encounters.into_iter().flat_map(|encounter| encounter.creatures).collect();
            let shown = arrivals::foes(&newcomers, &notes);
            let command = Command::Add { newcomers, group: None, note: None };
            ledger.rehearse(&ledger.state(ledger.now()?)?, &command)?;
            Ok((Reading::Arrivals(command.into()), shown))
        }
        Place::Encounters => {
            let Encounters { encounters, notes } = Encounters::parse(bytes, extension, sheet)?;
            let shown = arrivals::encounters(&prepare_encounters(ledger, encounters.clone(), true, true)?, &notes);
            Ok((Reading::Encounters(encounters), shown))
        }
    }
}
