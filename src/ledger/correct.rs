//! From a requested correction to the entry that makes it, or to the reason it makes no sense.

use std::sync::Arc;

use super::{Intent, Ledger, Point, Variant, Viewpoint, dismissed::could_mean, record::Occasion};
use crate::{
    error::{Error, Result},
    history::{Amended, Correction, Entry, Inserted, Record, Rewound, Strike},
    rules::{Command, CreatureId, Event, Rulings, Seq, State, event::RulesSet, limits::Text},
};

/// A correction, as asked for.
#[derive(Debug, Clone)]
pub enum Fix {
    Undo,
    Redo,
    Void { target: Seq, reason: Text },
    Amend { target: Seq, reason: Text, with: Replacement },
    Insert { after: Seq, reason: Text, command: Arc<dyn Intent> },
    Backdate { since: Point, reason: Option<Text>, rulings: Rulings },
    Rewind { to: Point, reason: Text },
}

#[derive(Debug, Clone)]
pub struct Replacement {
    pub command: Arc<dyn Intent>,
    pub reroll: bool,
}

impl Ledger {
    /// The entry that `fix` would be, after those that `variant` already imagines.
    pub fn draft(&self, fix: &Fix, variant: &Variant, confirmed: bool) -> Result<Entry> {
        let head = self.head()?;
        let seq = variant.corrections.last().map_or(head, |last| last.seq).next();
        let draft = Draft { ledger: self, variant, head, seq, confirmed };
        let correction = match fix {
            Fix::Undo => Correction::Undone(strike(&draft.latest_in_force()?, None)),
            Fix::Redo => Correction::Redone(strike(&draft.latest_undo()?, None)),
            Fix::Void { target, reason } => Correction::Voided(strike(&draft.in_force(*target)?, Some(reason))),
            Fix::Amend { target, reason, with } => draft.amend(*target, reason, with)?,
            Fix::Insert { after, reason, command } => {
                let after = self.entry(*after)?;
                let is_insert = matches!(after.record, Record::Correction(Correction::Inserted(_)));
                draft.insert(
                    after.seq,
                    if is_insert { after.reach() } else { after.seq.next() },
                    Some(reason),
                    &**command,
                )?
            }
            Fix::Backdate { since, reason, rulings } => {
                let after = self.resolve_whole(*since)?;
                draft.insert(after, after.next(), reason.as_ref(), &Command::SetRules(rulings.clone()))?
            }
            Fix::Rewind { to, reason } => match self.resolve_whole(*to)? {
                to if to == head => {
                    return Err(Error::refused(format!("the campaign already stands at {to}"))
                        .try_this("name an earlier point"));
                }
                to => Correction::Rewound(Rewound { to, reach: to.next(), reason: reason.clone() }),
            },
        };
        Ok(draft.entry(correction))
    }
}

fn strike(target: &Entry, reason: Option<&Text>) -> Strike {
    Strike {
        target: target.seq,
        reach: target.reach(),
        reason: reason.cloned(),
        of_dispute: target.record.concerns_dispute(),
    }
}

struct Draft<'a> {
    ledger: &'a Ledger,
    variant: &'a Variant,
    head: Seq,
    seq: Seq,
    confirmed: bool,
}

impl Draft<'_> {
    fn entry(&self, correction: Correction) -> Entry {
        Entry { seq: self.seq, record: Record::Correction(correction), stamp: None }
    }

    fn in_force(&self, target: Seq) -> Result<Entry> {
        let entry = self.ledger.entry(target)?;
        if target == Seq::FIRST {
            return Err(Error::refused("entry #1 begins the campaign and cannot be corrected")
                .try_this("`rules set KEY=VALUE --since 1` changes a setting from the start"));
        }
        match self.ledger.timeline_of(&entry, self.head, &self.variant.corrections)?.struck_by(&entry) {
            Some(by) if by.seq > self.head => {
                Err(Error::refused(format!("entry {target} is struck and changed at once")).try_this("name it once"))
            }
            Some(by) => Err(Error::refused(format!("entry {target} is already struck, by {}", by.seq))
                .try_this(format!("`void {}` brings it back", by.seq.0))),
            None => Ok(entry),
        }
    }

    fn latest_in_force(&self) -> Result<Entry> {
        self.look_back(|entry, struck| (!struck && !entry.record.is_undo_or_redo()).then_some(true))?
            .ok_or_else(|| Error::refused("there is nothing to undo"))
    }

    fn latest_undo(&self) -> Result<Entry> {
        let found = self.look_back(|entry, struck| match entry.record {
            Record::Correction(Correction::Undone(_)) if !struck => Some(true),
            _ => (!entry.record.is_undo_or_redo()).then_some(false),
        });
        found?.ok_or_else(|| {
            Error::refused("there is nothing to redo").try_this("redo follows undo; `void` an older undo to reverse it")
        })
    }

    /// Goes back from the latest entry until `verdict` takes one (true) or gives up (false).
    fn look_back(&self, verdict: impl Fn(&Entry, bool) -> Option<bool>) -> Result<Option<Entry>> {
        let (mut upto, mut stretch) = (self.head, 4);
        while upto > Seq::FIRST {
            let after = upto.back(stretch).max(Seq::FIRST);
            let timeline = self.ledger.timeline(after, upto, self.head, &[])?;
            for entry in self.ledger.entries(after, upto)?.into_iter().rev() {
                if let Some(taken) = verdict(&entry, timeline.struck_by(&entry).is_some()) {
                    return Ok(taken.then_some(entry));
                }
            }
            (upto, stretch) = (after, (stretch * 8).min(4096));
        }
        Ok(None)
    }

    fn amend(&self, target: Seq, reason: &Text, with: &Replacement) -> Result<Correction> {
        let entry = self.in_force(target)?;
        match entry.record.event() {
            None => {
                return Err(Error::refused(format!(
                    "entry {target} is not something that happened in the game, so it cannot be amended"
                ))
                .try_this(format!("`void {}` strikes it", target.0)));
            }
            Some(event) if event.marks_session() => return Err(session_marks_stand()),
            Some(_) => {}
        }
        let timeline = self.ledger.timeline_of(&entry, self.head, &self.variant.corrections)?;
        let original = self.ledger.entry(timeline.original(target))?;
        let standing = timeline.amendment(original.seq).unwrap_or(&original).record.event();
        let versions: Vec<_> = original.record.event().into_iter().chain(timeline.versions(original.seq)).collect();
        // Amending dice to a plain number and back must not be a way to roll again.
        let last_rolled =
            standing.into_iter().chain(versions.iter().rev().copied()).find(|event| event.roll().is_some());
        let occasion = Occasion {
            kept_ids: kept_ids(standing, versions.into_iter()),
            keeps_dice_of: last_rolled.or(standing).filter(|_| !with.reroll),
            ..self.occasion()
        };
        let (state, command) = self.in_its_place(original.seq, original.reach(), self.variant, &*with.command)?;
        let event = self.ledger.decide(&state, &command, occasion)?.into();
        Ok(Correction::Amended(Amended { target, reach: entry.reach(), reason: reason.clone(), event }))
    }

    fn insert(&self, after: Seq, reach: Seq, reason: Option<&Text>, intent: &dyn Intent) -> Result<Correction> {
        let carrying = |event: Event| {
            Correction::Inserted(Inserted { after, reach, reason: reason.cloned(), event: event.into() })
        };
        // An empty insert marks the place, which comes after any earlier inserts there.
        let mut variant = self.variant.clone();
        variant.corrections.push(self.entry(carrying(Event::RulesSet(RulesSet { settings: Rulings::default() }))));
        let (state, command) = self.in_its_place(self.seq, reach, &variant, intent)?;
        Ok(carrying(self.ledger.decide(&state, &command, self.occasion())?))
    }

    fn occasion(&self) -> Occasion<'_> {
        Occasion {
            entry: self.seq,
            confirmed: self.confirmed,
            imagined: &self.variant.corrections,
            ..Occasion::default()
        }
    }

    /// The corrected state just before `entry` at `position`, and what `intent` means there.
    fn in_its_place(
        &self,
        entry: Seq,
        position: Seq,
        variant: &Variant,
        intent: &dyn Intent,
    ) -> Result<(State, Command)> {
        let viewpoint = Viewpoint { end: position, horizon: self.head, day_end: None };
        let mut state = self.ledger.replay(position.back(1), viewpoint, variant)?.stop_before(entry)?;
        let command = intent.command(&state)?;
        if matches!(command, Command::StartSession { .. } | Command::EndSession { .. }) {
            return Err(session_marks_stand());
        }
        if let Command::Recall(recall) = &command {
            let replay = self.ledger.replay(Seq::ZERO, viewpoint, variant)?;
            state = replay.remembering(|who| could_mean(&recall.targets.named, who)).stop_before(entry)?;
        }
        Ok((state, command))
    }
}

/// The ids of the standing version of an `add`, then those that other versions gave out.
fn kept_ids<'a>(standing: Option<&'a Event>, versions: impl Iterator<Item = &'a Event>) -> Vec<CreatureId> {
    let mut seen = std::collections::HashSet::new();
    standing
        .into_iter()
        .chain(versions)
        .flat_map(Event::sheets)
        .map(|sheet| sheet.id)
        .filter(|id| seen.insert(*id))
        .collect()
}

fn session_marks_stand() -> Error {
    Error::refused("a session's start and end cannot be amended or inserted")
        .try_this("they record when the group met; `note` can add to them")
}
