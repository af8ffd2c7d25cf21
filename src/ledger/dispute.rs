//! Disputes: opened against an entry with a claim, and closed with a ruling.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Ledger, Recorded};
use crate::{
    error::{Error, Result},
    history::{Dispute, Opened, Record, Ruled},
    rules::{Seq, limits::Text},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct DisputeCase {
    /// The entry that opened it.
    pub entry: Seq,
    pub target: Seq,
    pub claim: Text,
    pub ruling: Option<Verdict>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Verdict {
    pub entry: Seq,
    pub text: Text,
}

impl Ledger {
    pub fn open_dispute(&mut self, target: Seq, claim: Text) -> Result<Recorded> {
        self.transaction(|ledger| {
            let record = ledger.entry(target)?.record;
            if record.concerns_preparation() {
                return Err(Error::refused(format!("entry {target} is preparation, which is no part of the story"))
                    .try_this("name the entry in which it was met or cast"));
            } else if let Record::Dispute(_) = record {
                return Err(Error::refused(format!("entry {target} is itself part of a dispute"))
                    .try_this("name the entry that it is about"));
            }
            let (head, state) = ledger.take_present()?;
            ledger.append(head, state, Record::Dispute(Dispute::Opened(Opened { target, claim })))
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
        let mut cases: Vec<DisputeCase> = Vec::new();
        for entry in opened.into_iter().chain(ruled).filter(|entry| timeline.struck_by(entry).is_none()) {
            match entry.record {
                Record::Dispute(Dispute::Opened(Opened { target, claim })) => {
                    cases.push(DisputeCase { entry: entry.seq, target, claim, ruling: None });
                }
                Record::Dispute(Dispute::Ruled(Ruled { dispute, ruling })) => {
                    if let Some(case) = cases.iter_mut().find(|case| case.entry == dispute) {
                        case.ruling = Some(Verdict { entry: entry.seq, text: ruling });
                    }
                }
                _ => {}
            }
        }
        Ok(cases)
    }
}
