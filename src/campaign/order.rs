//! What an action comes down to, and carrying it out.

use std::sync::Arc;

use super::Receipt;
use crate::{
    commands::{Meet, correct, define, drop_encounter, prepare_encounters, retitle, set_calendar},
    error::{Error, Result},
    history::DisclosureKind,
    ledger::{Fix, Ledger, Pending},
    rules::{Command, Definition, Encounter, Seq, Who, limits::Text},
    views,
};

#[derive(Debug, Clone)]
pub(super) enum Order {
    Record(Command),
    Meet(Meet),
    Correct(Fix),
    Disclose(DisclosureKind, Seq),
    Prepare { encounter: Encounter, replace: bool },
    Drop(String),
    Define(Definition),
    SetCalendar { months: String, today: String },
    Retitle(Text),
    Dispute { about: Disputed, claim: Text, from_player: bool },
    Rule { dispute: Seq, ruling: Text },
}

#[derive(Debug, Clone)]
pub(super) enum Disputed {
    Entry(Seq),
    Fall(Who),
}

impl Order {
    pub fn carry_out(self, ledger: &mut Ledger, confirmed: bool) -> Result<Receipt> {
        let recorded = match self {
            Self::Correct(fix) => {
                return correct(ledger, &fix, confirmed).map(|(view, seal)| Receipt::of_correction(view, seal));
            }
            Self::Prepare { encounter, replace } => {
                return prepare_encounters(ledger, vec![encounter], replace, false).map(Receipt::of_preparation);
            }
            Self::Drop(name) => return drop_encounter(ledger, &name).map(Receipt::of_preparation),
            Self::Define(definition) => return define(ledger, definition).map(Receipt::of_preparation),
            Self::SetCalendar { months, today } => {
                return set_calendar(ledger, &months, &today).map(Receipt::of_preparation);
            }
            Self::Retitle(title) => return retitle(ledger, title).map(Receipt::of_preparation),
            Self::Record(command) => ledger.record(&command, confirmed),
            Self::Meet(meet) => ledger.transaction(|ledger| ledger.record(&*meet.intent(ledger)?, confirmed)),
            Self::Disclose(kind, entry) => ledger.disclose(kind, entry),
            Self::Dispute { about, claim, from_player } => ledger.transaction(|ledger| {
                let entry = match about {
                    Disputed::Entry(entry) => entry,
                    Disputed::Fall(who) => views::last_fall(ledger, &who)?,
                };
                ledger.open_dispute(entry, claim, from_player)
            }),
            Self::Rule { dispute, ruling } => ledger.rule_on_dispute(dispute, ruling),
        }?;
        Ok(Receipt::of_event(views::Receipt::new(ledger, &recorded)?, recorded.entry.record.event()))
    }

    /// As what an amendment or an insert puts into the story.
    pub fn into_the_story(self) -> Result<Arc<dyn Pending>> {
        match self {
            Self::Record(command) => Ok(Arc::new(command)),
            Self::Meet(meet) => Ok(Arc::new(meet)),
            _ => Err(Error::usage("only something that happens in the game can be put into the story")),
        }
    }
}
