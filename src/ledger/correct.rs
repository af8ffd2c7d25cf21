//! From a requested correction to the entry that makes it, or to the reason it makes no sense.

use std::sync::Arc;

use super::{At, Intent, Ledger, Pending, Point, Variant, Viewpoint, dismissed::could_mean, record::Occasion};
use crate::{
    error::{Error, Result},
    history::{Amended, Correction, Entry, Inserted, Moved, Reaches, Record, Rewound, Slot, Strike, Timeline},
    rules::{Command, CreatureId, Event, Rulings, Seq, State, event::RulesSet, limits::Text},
};

/// A correction, as asked for.
#[derive(Debug, Clone)]
pub enum Fix {
    Undo,
    Redo,
    Void { target: Seq, reason: Text },
    Amend { target: Seq, reason: Text, with: Replacement },
    Insert { after: Seq, reason: Text, command: Arc<dyn Pending> },
    Move { target: Seq, to: Beside, reason: Text },
    Backdate { since: Point, throughout: bool, reason: Option<Text>, rulings: Rulings },
    Rewind { to: At, reason: Text },
}

/// Where a move puts an entry.
#[derive(Debug, Clone, Copy)]
pub enum Beside {
    After(Seq),
    Before(Seq),
}

#[derive(Debug, Clone)]
pub struct Replacement {
    pub command: Arc<dyn Pending>,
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
            Fix::Void { target, reason } => Correction::Voided(strike(&draft.voidable(*target)?, Some(reason))),
            Fix::Amend { target, reason, with } => draft.amend(*target, reason, with)?,
            Fix::Insert { after, reason, command } => {
                draft.insert(Correction::Inserted, draft.slot_after(*after)?, Some(reason), &*command.intent(self)?)?
            }
            Fix::Move { target, to, reason } => draft.moving(*target, *to, reason)?,
            Fix::Backdate { since, throughout, reason, rulings } => {
                let kind = if *throughout { Correction::Overruled } else { Correction::Inserted };
                let slot = Slot::after(self.resolve_whole(At::Corrected(*since))?);
                draft.insert(kind, slot, reason.as_ref(), &Command::SetRules(rulings.clone()))?
            }
            Fix::Rewind { to, reason } => draft.rewind(*to, reason)?,
        };
        draft.measured(correction).map(|correction| draft.entry(correction))
    }
}

fn strike(target: &Entry, reason: Option<&Text>) -> Strike {
    Strike {
        target: target.seq,
        reach: target.reach(),
        reason: reason.cloned(),
        of_dispute: target.record.concerns_dispute(),
        of_preparation: target.record.concerns_preparation(),
        of_disclosure: target.record.concerns_disclosure(),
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

    fn timeline_of(&self, entry: &Entry) -> Result<Timeline> {
        self.ledger.timeline_of(entry, self.head, &self.variant.corrections)
    }

    /// The correction with its true reach. It was drafted with that of its target alone.
    fn measured(&self, correction: Correction) -> Result<Correction> {
        let reach = correction.reach();
        let upto = if correction.rewind().is_some() { self.head } else { reach };
        let bearing = self.ledger.timeline(reach.back(1), upto, self.head, &self.variant.corrections)?;
        Ok(Reaches::after(bearing.corrections()).measured(correction))
    }

    fn in_force(&self, target: Seq) -> Result<Entry> {
        let entry = self.ledger.entry(target)?;
        if target == Seq::FIRST {
            return Err(Error::refused("entry #1 begins the campaign and cannot be corrected")
                .try_this("`rules set KEY=VALUE --since 1` changes a setting from the start"));
        }
        match self.timeline_of(&entry)?.struck_by(&entry) {
            Some(by) if by.seq > self.head => {
                Err(Error::refused(format!("entry {target} is struck and changed at once")).try_this("name it once"))
            }
            Some(by) => Err(Error::refused(format!("entry {target} is already struck, by {}", by.seq))
                .try_this(format!("`void {}` brings it back", by.seq.0))),
            None => Ok(entry),
        }
    }

    fn voidable(&self, target: Seq) -> Result<Entry> {
        let entry = self.in_force(target)?;
        let timeline = self.timeline_of(&entry)?;
        let original = timeline.original(target);
        match (&entry.record, timeline.moved_by(original)) {
            (Record::Correction(Correction::Amended(_)), Some(moved_by)) if moved_by > target => {
                Err(Error::refused(format!("entry {original} has since been moved as {target} left it, by {moved_by}"))
                    .try_this(format!("`amend {}` changes it again", original.0)))
            }
            _ => Ok(entry),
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

    /// An entry in force that tells of the game, and what bears on it.
    fn changeable(&self, target: Seq, verb: &str) -> Result<(Entry, Timeline)> {
        let entry = self.in_force(target)?;
        match entry.record.event() {
            None => Err(Error::refused(format!(
                "entry {target} is not something that happened in the game, so it cannot be {verb}"
            ))
            .try_this(format!("`void {}` strikes it", target.0))),
            Some(_) => self.timeline_of(&entry).map(|timeline| (entry, timeline)),
        }
    }

    fn amend(&self, target: Seq, reason: &Text, with: &Replacement) -> Result<Correction> {
        let (entry, timeline) = self.changeable(target, "amended")?;
        if entry.record.event().is_some_and(Event::marks_session) {
            return Err(session_marks_stand());
        }
        let original = self.in_force(timeline.original(target))?;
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
        let position = timeline.position(original.seq);
        let (state, command) =
            self.in_its_place(original.seq, position, self.variant, &*with.command.intent(self.ledger)?)?;
        let event = self.ledger.decide(&state, &command, occasion)?.into();
        // An amendment falls with the one that it amends, which a move would hide.
        let has_moved = timeline.corrections().any(|entry| {
            matches!(&entry.record, Record::Correction(Correction::Moved(moved)) if moved.target == original.seq)
        });
        let target = if has_moved { &original } else { &entry };
        Ok(Correction::Amended(Amended { target: target.seq, reach: target.reach(), reason: reason.clone(), event }))
    }

    fn slot_after(&self, entry: Seq) -> Result<Slot> {
        Ok(self.timeline_of(&self.ledger.entry(entry)?)?.slot_after(entry))
    }

    fn insert(
        &self,
        kind: fn(Inserted) -> Correction,
        Slot { after, position }: Slot,
        reason: Option<&Text>,
        intent: &dyn Intent,
    ) -> Result<Correction> {
        let carrying =
            |event: Event| kind(Inserted { after, reach: position, reason: reason.cloned(), event: event.into() });
        // An empty insert marks the place, which comes after any earlier inserts there.
        let mut variant = self.variant.clone();
        variant.corrections.push(self.entry(carrying(Event::RulesSet(RulesSet { settings: Rulings::default() }))));
        let (state, command) = self.in_its_place(self.seq, position, &variant, intent)?;
        Ok(carrying(self.ledger.decide(&state, &command, self.occasion())?))
    }

    /// The slot just before `entry`, after whatever has been inserted there.
    fn slot_before(&self, entry: Seq) -> Result<Slot> {
        if entry == Seq::FIRST {
            return Err(Error::refused("entry #1 begins the campaign, and nothing can come before it")
                .try_this("put it after #1"));
        }
        // The format can name a place among the inserts only by the one that it follows.
        if self.slot_after(entry)?.is_nested() {
            return Err(Error::refused(format!(
                "entry {entry} was itself inserted or moved, so nothing can be put directly before it"
            ))
            .try_this(format!("put it after {entry}, or move {entry} after it")));
        }
        Ok(Slot::after(entry.back(1)))
    }

    fn moving(&self, target: Seq, to: Beside, reason: &Text) -> Result<Correction> {
        let (_, timeline) = self.changeable(target, "moved")?;
        let original = self.in_force(timeline.original(target))?;
        let standing = timeline.amendment(original.seq).unwrap_or(&original).record.event();
        let Some(event) = standing.filter(|event| is_action(event)) else {
            return Err(Error::refused(format!("entry {target} is not an action, and only actions move"))
                .try_this("move the actions around it instead, or `void` it and `insert` it again"));
        };
        let is_at_home = timeline.position(original.seq) == original.seq && timeline.moved_by(original.seq).is_none();
        let (target, reach, event) = (original.seq, original.reach(), event.clone().into());
        let refused =
            |why: String, advice: String| Err(Error::refused(format!("entry {target} {why}")).try_this(advice));
        let slot = match to {
            Beside::After(after) => match self.slot_after(after)? {
                slot if slot == timeline.slot_after(target) => {
                    return refused("cannot follow itself".into(), "name the entry that it should follow".into());
                }
                slot if is_at_home && slot == Slot::after(target.back(1)) => {
                    return refused(format!("already comes after {after}"), format!("did you mean before {after}?"));
                }
                slot => slot,
            },
            Beside::Before(before) if before == target => {
                return refused("cannot come before itself".into(), "name the entry that should follow it".into());
            }
            Beside::Before(before) => {
                let slot = self.slot_before(before)?;
                let are_adjacent = is_at_home
                    && before == target.next()
                    && self.timeline_of(&self.ledger.entry(before)?)?.inserted(before, 0).is_none();
                if are_adjacent {
                    return refused(format!("already comes before {before}"), format!("did you mean after {before}?"));
                }
                slot
            }
        };
        let Slot { after, position } = slot;
        Ok(Correction::Moved(Moved { target, after, position, reach, reason: reason.clone(), event }))
    }

    fn rewind(&self, at: At, reason: &Text) -> Result<Correction> {
        let to = self.ledger.resolve_whole(at)?;
        if to == self.head {
            return Err(
                Error::refused(format!("the campaign already stands at {to}")).try_this("name an earlier point")
            );
        }
        let kind = if matches!(at, At::AsRecorded(_)) { Correction::Reverted } else { Correction::Rewound };
        Ok(kind(Rewound { to, reach: to.next(), reason: reason.clone() }))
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
        if let Command::Recall { deed: recall, .. } = &command {
            let replay = self.ledger.replay(Seq::ZERO, viewpoint, variant)?;
            state = replay.remembering(|who| could_mean(&recall.targets.named, who)).stop_before(entry)?;
        }
        Ok((state, command))
    }
}

/// Something done by or to creatures, which brings nobody to the roster and takes nobody off it.
fn is_action(event: &Event) -> bool {
    (event.cause().is_some() || !event.targets().is_empty())
        && !matches!(event, Event::Recalled(_) | Event::Dismissed(_) | Event::BattleEnded(_))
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
