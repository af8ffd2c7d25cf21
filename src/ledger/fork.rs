//! A separate ledger that shares the history up to a point.

use super::Prover;
use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use super::{At, Ledger, Point};
use crate::{
    error::Result,
    history::{
        Correction, Disclosure, Dispute, Entry, Inserted, Moved, Opened, Reaches, Record, Ruled, Strike, Timeline,
    },
    rules::{Preparation, Seq},
    store::{NewFile, Seal},
};

impl Ledger {
    /// Makes a ledger that shares the history up to `point`. Gives that point, and the fork's seal.
    pub fn fork(&self, point: Point, as_recorded: bool, path: &Path) -> Result<(Seq, Seal)> {
        let (end, head) = (self.resolve_whole(At::new(point, as_recorded))?, self.head()?);
        Self::fill(NewFile::for_ledger(path)?.no_more_open_than(self.path()), self.operator.clone(), |fork| {
            fork.expect_bulk()?;
            self.rows(end, &mut Prover::default(), |prover, row| fork.adopt(prover, row), |_| Ok(()))?;
            let timeline = self.timeline(end, head, head, &[])?;
            let mut later: Vec<_> = timeline.corrections().cloned().collect();
            later.extend(self.of_kinds(
                &[Dispute::KINDS, Disclosure::KINDS, Preparation::KINDS].concat(),
                end,
                head,
            )?);
            later.retain(|entry| {
                !as_recorded || entry.record.concerns_preparation() || entry.record.concerns_disclosure()
            });
            later.sort_by_key(|entry| entry.seq);
            let reaches = Reaches::after(fork.timeline(Seq::ZERO, end, end, &[])?.corrections());
            let (numbers, inserted_as) = Default::default();
            Carrier { end, timeline: &timeline, reaches, numbers, inserted_as }.carry(later, fork)?;
            Ok((end, fork.finish_adopting()?))
        })
    }
}

/// Records again, under new numbers, the later entries that concern the shared history.
struct Carrier<'a> {
    end: Seq,
    /// The original's corrections.
    timeline: &'a Timeline,
    /// How far back the fork's own corrections reach.
    reaches: Reaches,
    numbers: BTreeMap<Seq, Seq>,
    /// Later entries that were moved into the shared history, and the inserts that they are in the fork.
    inserted_as: HashMap<Seq, Seq>,
}

impl Carrier<'_> {
    fn carry(mut self, later: Vec<Entry>, fork: &mut Ledger) -> Result<()> {
        let mut tip = fork.store.head()?;
        for Entry { seq, record, stamp } in later {
            let Some((record, stamp)) = self.record(record, tip.seq.next()).zip(stamp) else { continue };
            let carried;
            (carried, tip) = fork.write(&tip, record, *stamp)?;
            self.reaches.note(&carried);
            self.numbers.insert(seq, tip.seq);
        }
        Ok(())
    }

    fn number(&self, seq: Seq) -> Option<Seq> {
        if seq <= self.end { Some(seq) } else { self.numbers.get(&seq).or(self.inserted_as.get(&seq)).copied() }
    }

    fn record(&mut self, record: Record, next: Seq) -> Option<Record> {
        let is_aside = record.is_aside();
        Some(match record {
            Record::Correction(correction) if correction.reach() <= self.end || is_aside => {
                let carried = self.correction(correction, next)?;
                Record::Correction(self.reaches.measured(carried))
            }
            Record::Dispute(Dispute::Opened(opened)) => {
                Record::Dispute(Dispute::Opened(Opened { target: self.number(opened.target)?, ..opened }))
            }
            Record::Disclosure(disclosure) => {
                Record::Disclosure(Disclosure::new(disclosure.sort(), self.number(disclosure.target())?))
            }
            Record::Dispute(Dispute::Ruled(Ruled { dispute, ruling })) => {
                Record::Dispute(Dispute::Ruled(Ruled { dispute: self.number(dispute)?, ruling }))
            }
            Record::Preparation(_) => record,
            Record::Correction(_) | Record::Event(_) => return None,
        })
    }

    fn correction(&mut self, correction: Correction, next: Seq) -> Option<Correction> {
        let target = correction.target();
        match correction {
            Correction::Moved(moved) => self.moved(moved, next),
            Correction::Reverted(_) => {
                let last_by_then = self.numbers.range(..=target).next_back().map(|(_, carried)| *carried);
                Some(correction.retargeted(last_by_then.unwrap_or(target.min(self.end))))
            }
            _ if self.is_a_spent_first_move(target) && correction.strike().is_some() => None,
            _ => Some(correction.retargeted(self.number(target)?)),
        }
    }

    /// A move across the fork's end is carried as the half that the fork has: a void, or an insert.
    fn moved(&mut self, moved: Moved, next: Seq) -> Option<Correction> {
        let Moved { position, reach, .. } = moved;
        Some(match self.number(moved.target) {
            Some(target) if position > self.end => {
                let reason = Some(moved.reason);
                Correction::Voided(Strike { reason, ..Strike::of(target, reach) })
            }
            Some(target) => Correction::Moved(Moved { target, after: self.number(moved.after)?, ..moved }),
            None if position > self.end => return None,
            None => {
                let after = self.number(moved.after)?;
                self.inserted_as.insert(moved.target, next);
                Correction::Inserted(Inserted {
                    after,
                    reach: position,
                    event: moved.event,
                    reason: Some(moved.reason),
                })
            }
        })
    }

    /// The insert that such a move became is the entry itself, which must outlive it if it has moved on.
    fn is_a_spent_first_move(&self, seq: Seq) -> bool {
        let moved = self.timeline.original(seq);
        self.inserted_as.get(&moved).is_some_and(|insert| self.numbers.get(&seq) == Some(insert))
            && self.timeline.moved_by(moved).is_some_and(|winner| winner > seq)
    }
}
