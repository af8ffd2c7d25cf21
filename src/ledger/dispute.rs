//! Disputes: opened against an entry with a claim, and closed with a ruling.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Ledger, Recorded};
use crate::{
    error::{Error, Result},
    history::{Dispute, Entry, Opened, Record, Ruled, Timeline},
    rules::{Seq, limits::Text},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct DisputeCase {
    /// The entry that opened it.
    pub entry: Seq,
    pub target: Seq,
    pub claim: Text,
    /// It began as a player's claim.
    pub from_player: bool,
    pub ruling: Option<Verdict>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Verdict {
    pub entry: Seq,
    pub text: Text,
}

impl Ledger {
    pub fn open_dispute(&mut self, target: Seq, claim: Text, from_player: bool) -> Result<Recorded> {
        self.transaction(|ledger| {
            let record = ledger.entry(target)?.record;
            if record.concerns_preparation() {
                return Err(Error::refused(format!("entry {target} is preparation, which is no part of the story"))
                    .try_this("name the entry in which it was met or cast"));
            } else if record.concerns_disclosure() {
                return Err(Error::refused(format!("entry {target} only hides or reveals another"))
                    .try_this("name the entry that it is about"));
            } else if let Record::Dispute(_) = record {
                return Err(Error::refused(format!("entry {target} is itself part of a dispute"))
                    .try_this("name the entry that it is about"));
            }
            let (head, state) = ledger.take_present()?;
            ledger.append(head, state, Record::Dispute(Dispute::Opened(Opened { target, claim, from_player })))
        })
    }

    pub fn rule_on_dispute(&mut self, dispute: Seq, ruling: Text) -> Result<Recorded> {
        self.transaction(|ledger| {
            let (head, state) = ledger.take_present()?;
            ledger.entry(dispute)?;
            let cases = ledger.disputes(Seq::ZERO, head.seq)?;
            match cases.iter().find(|case| case.entry == dispute) {
                Some(DisputeCase { ruling: None, .. }) => {}
                Some(DisputeCase { ruling: Some(Verdict { entry: ruled, .. }), .. }) => {
                    return Err(Error::refused(format!("dispute {dispute} was closed by the ruling in {ruled}"))
                        .try_this(format!("`void {}` reopens it", ruled.0)));
                }
                None => {
                    let about = cases.iter().find(|case| case.target == dispute && case.ruling.is_none());
                    let hint = about.map_or("`dispute list` gives their numbers".into(), |case| {
                        format!("the dispute about it is {}", case.entry)
                    });
                    return Err(Error::refused(format!("entry {dispute} is not a dispute in force")).try_this(hint));
                }
            }
            ledger.append(head, state, Record::Dispute(Dispute::Ruled(Ruled { dispute, ruling })))
        })
    }

    /// The disputes in force that were opened in `(after, horizon]`, oldest first.
    pub fn disputes(&self, after: Seq, horizon: Seq) -> Result<Vec<DisputeCase>> {
        let opened = self.landmarks("dispute_opened", after, horizon)?;
        let Some(after) = opened.first().map(|first| first.seq.back(1)) else { return Ok(Vec::new()) };
        let (ruled, timeline) =
            (self.landmarks("dispute_ruled", after, horizon)?, self.timeline(after, horizon, horizon, &[])?);
        Ok(DisputeCase::among(opened.iter().chain(&ruled), &timeline))
    }
}

impl DisputeCase {
    /// Those in force among `entries`, in which each ruling comes after its dispute.
    pub fn among<'a>(entries: impl IntoIterator<Item = &'a Entry>, timeline: &Timeline) -> Vec<Self> {
        let mut cases: Vec<Self> = Vec::new();
        for entry in entries.into_iter().filter(|entry| timeline.struck_by(entry).is_none()) {
            match &entry.record {
                Record::Dispute(Dispute::Opened(opened)) => {
                    let Opened { target, claim, from_player } = opened.clone();
                    cases.push(Self { entry: entry.seq, target, claim, from_player, ruling: None });
                }
                Record::Dispute(Dispute::Ruled(Ruled { dispute, ruling })) => {
                    if let Ok(index) = cases.binary_search_by_key(dispute, |case| case.entry) {
                        cases[index].ruling = Some(Verdict { entry: entry.seq, text: ruling.clone() });
                    }
                }
                _ => {}
            }
        }
        cases
    }
}
