//! `hide` and `reveal`: which entries they may name, and which of them are in force.

use super::{Ledger, Recorded};
use crate::{
    error::{Error, Result},
    history::{Disclosure, DisclosureKind, Dispute, Entry, Record},
    rules::{Event, Seq},
};

impl Ledger {
    /// What hiding or revealing entry `named` would record. A correction stands for the entry that it
    /// corrects, and a ruling for its dispute, since each shares the secrecy of that.
    pub fn draft_disclosure(&self, kind: DisclosureKind, named: Seq) -> Result<Disclosure> {
        let mut entry = self.entry(named)?;
        while let Some(subject) = entry.record.subject() {
            match entry.record {
                Record::Dispute(Dispute::Opened(_)) => break,
                Record::Disclosure(_) => {
                    return Err(Error::refused(format!("entry {} only hides or reveals {subject}", entry.seq))
                        .try_this(format!("name {} instead", subject.0)));
                }
                _ => entry = self.entry(subject)?,
            }
        }
        match kind {
            DisclosureKind::Hidden => self.check_can_hide(&entry)?,
            DisclosureKind::Revealed if entry.seq == Seq::FIRST => {
                return Err(Error::refused("entry #1 cannot be revealed: its seed would foretell every die")
                    .try_this("the players' archive gives its rules without the seed"));
            }
            DisclosureKind::Revealed => {}
        }
        Ok(Disclosure::new(kind, entry.seq))
    }

    pub fn disclose(&mut self, kind: DisclosureKind, named: Seq) -> Result<Recorded> {
        self.transaction(|ledger| {
            let disclosure = ledger.draft_disclosure(kind, named)?;
            let (head, state) = ledger.take_present()?;
            ledger.append(head, state, Record::Disclosure(disclosure))
        })
    }

    /// Each `hide` and `reveal` in force at `horizon`, with its number, oldest first.
    pub fn disclosures(&self, horizon: Seq) -> Result<Vec<(Seq, Disclosure)>> {
        let entries = self.unstruck(self.of_kinds(Disclosure::KINDS, Seq::ZERO, horizon)?, horizon)?;
        let numbered = |entry: Entry| match entry.record {
            Record::Disclosure(disclosure) => Some((entry.seq, disclosure)),
            _ => None,
        };
        Ok(entries.into_iter().filter_map(numbered).collect())
    }

    /// The players could check nothing without the clock, the rules and the sessions.
    fn check_can_hide(&self, entry: &Entry) -> Result<()> {
        let amendment = self.amendment(entry, self.head()?)?;
        let because = match (amendment.as_ref().unwrap_or(entry).record.event(), &entry.record) {
            (Some(event), _) if event.length().is_some() => "it passes time",
            (Some(Event::Turn(_)), _) => "it passes the turn",
            (Some(Event::Initiative(given)), _) if given.places.is_empty() => "it ends the taking of turns",
            (Some(event), _) if event.marks_session() => "it marks a session",
            (Some(Event::Begun(_) | Event::RulesSet(_)), _) => "it sets the rules",
            (_, record) if record.is_rewind() => "it turns time back",
            (_, Record::Dispute(Dispute::Opened(opened))) if opened.from_player => "it is a player's own claim",
            _ => return Ok(()),
        };
        Err(Error::refused(format!("entry {} cannot be hidden: {because}", entry.seq))
            .try_this("the players always see time, settings, sessions and their own claims"))
    }
}
