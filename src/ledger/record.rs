//! Recording what happens at the table.

use std::sync::Arc;

use chrono::{SecondsFormat, Utc};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use uuid::{Builder, Uuid};

use super::{Intent, Ledger, Step, Variant, Viewpoint, snapshot};
use crate::{
    error::{Error, ErrorKind, Result},
    history::{Entry, Record, Stamp},
    rules,
    rules::{Command, CreatureId, Event, Luck, Outcome, Rounds, Seq, State, Table, Warning, command::Begin, limits},
    store::{Head, Row, Seal},
};

/// An entry must fit one line of an archive, with room for the other columns.
pub(super) const LONGEST_PAYLOAD: usize = limits::LINE_BYTES - 2048;

/// An entry just recorded, and what it did.
pub struct Recorded {
    pub entry: Entry,
    pub state: Arc<State>,
    pub outcome: Outcome,
    pub warnings: Vec<Warning>,
    pub understood: Option<String>,
    /// In a try-out: what recording it would be refused with, unless confirmed.
    pub needs_confirming: Option<Error>,
    head: Head,
    began: Rounds,
    session: Option<u32>,
}

impl Recorded {
    pub fn seal(&self) -> Seal {
        Seal::new(self.head.seq, &self.head.hash)
    }

    pub fn step(&self) -> Step<'_> {
        Step {
            entry: &self.entry,
            position: self.entry.seq,
            inserted: false,
            event: match &self.entry.record {
                Record::Event(event) => Some(event),
                _ => None,
            },
            struck_by: None,
            amended_by: None,
            moved_by: None,
            began: self.began,
            session: self.state.session.or(self.session),
            state: &self.state,
            outcome: &self.outcome,
        }
    }

    pub(super) fn without_effects(entry: Entry, head: Head, state: Arc<State>) -> Self {
        Self {
            entry,
            head,
            began: state.clock,
            session: state.session,
            state,
            outcome: Outcome::default(),
            warnings: Vec::new(),
            understood: None,
            needs_confirming: None,
        }
    }
}

/// What an event is decided with, besides the state.
#[derive(Default)]
pub(super) struct Occasion<'a> {
    pub entry: Seq,
    pub confirmed: bool,
    pub kept_ids: Vec<CreatureId>,
    pub keeps_dice_of: Option<&'a Event>,
    pub imagined: &'a [Entry],
    /// Every die falls at this end, instead of being rolled.
    pub luck: Option<Luck>,
}

impl Ledger {
    /// The first entry of a ledger that is being created.
    pub fn begin(&mut self, begin: &Begin) -> Result<Recorded> {
        // Small enough for any JSON reader to hold exactly.
        let event = rules::begin(begin, rand::random_range(0..1 << 53))?;
        let mut state = State::default();
        state.roster.follow(self.operator.set_aside);
        self.transaction(|ledger| ledger.append(Head::default(), Arc::new(state), Record::Event(event)))
    }

    pub fn record(&mut self, intent: &dyn Intent, confirmed: bool) -> Result<Recorded> {
        self.transaction(|ledger| {
            let (head, state) = ledger.take_present()?;
            let (state, command) = ledger.understand(intent, state, head.seq)?;
            let occasion = Occasion { entry: head.seq.next(), confirmed, ..Occasion::default() };
            let (mut event, warnings) = ledger.decide_with_warnings(&state, &command, occasion)?;
            if let Event::SessionEnded(end) = event {
                event = Event::SessionEnded(ledger.sealing(end, head.seq.next())?);
            }
            Ok(Recorded {
                warnings,
                understood: intent.understood(),
                ..ledger.append(head, state, Record::Event(event))?
            })
        })
    }

    /// What recording `intent` would do if every die fell at one end. Nothing is written.
    pub fn try_out(&self, intent: &dyn Intent, luck: Luck) -> Result<Recorded> {
        let head = self.store.head()?;
        let state = Arc::new(self.state(Viewpoint::as_recorded(head.seq))?);
        let (mut state, command) = self.understand(intent, state, head.seq)?;
        Arc::make_mut(&mut state).rules.load_dice(luck);
        let seq = head.seq.next();
        let decide = |confirmed| {
            self.decide_with_warnings(
                &state,
                &command,
                Occasion { entry: seq, confirmed, luck: Some(luck), ..Occasion::default() },
            )
        };
        let ((event, warnings), needs_confirming) = match decide(false) {
            Err(error) if error.kind() == ErrorKind::Unconfirmed => (decide(true)?, Some(error)),
            decided => (decided?, None),
        };
        let (began, session, mut outcome) = (state.clock, state.session, Outcome::default());
        rules::apply(Arc::make_mut(&mut state), seq, &event, &mut outcome);
        let entry = Entry { seq, record: Record::Event(event), stamp: Some(Box::new(self.operator.stamp())) };
        Ok(Recorded {
            entry,
            state,
            outcome,
            warnings,
            understood: intent.understood(),
            needs_confirming,
            head,
            began,
            session,
        })
    }

    /// What `intent` means after `head`, and the state to decide it in: a recall needs the dismissed.
    fn understand(&self, intent: &dyn Intent, mut state: Arc<State>, head: Seq) -> Result<(Arc<State>, Command)> {
        let command = intent.command(&state)?;
        if let Command::Recall { deed: recall, .. } = &command {
            state = Arc::new(self.state_with_dismissed(Viewpoint::as_recorded(head), &recall.targets.named)?);
        }
        Ok((state, command))
    }

    /// The event that `command` would be in `state`, were it the next entry. Nothing is written.
    pub fn rehearse(&self, state: &State, command: &Command) -> Result<Event> {
        self.decide(state, command, Occasion { entry: self.head()?.next(), ..Occasion::default() })
    }

    pub(super) fn decide(&self, state: &State, command: &Command, occasion: Occasion) -> Result<Event> {
        Ok(self.decide_with_warnings(state, command, occasion)?.0)
    }

    fn decide_with_warnings(
        &self,
        state: &State,
        command: &Command,
        occasion: Occasion,
    ) -> Result<(Event, Vec<Warning>)> {
        // From the seed and the entry's number, so that a preview rolls what its confirmation will.
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(
            state.rules.seed().unwrap_or(0) ^ u64::from(occasion.entry.0).reverse_bits(),
        );
        let starts_session = matches!(command, Command::StartSession { .. });
        let spells =
            if matches!(command, Command::Cast(_)) { self.spells(occasion.entry.back(1))? } else { Vec::new() };
        let mut table = Table {
            die: &mut |sides| occasion.luck.map_or_else(|| dice.random_range(1..=sides), |luck| luck.face(sides)),
            kept_ids: occasion.kept_ids,
            next_creature: if matches!(command, Command::Add { .. }) {
                self.next_creature(occasion.imagined)?
            } else {
                CreatureId(0)
            },
            next_session: if starts_session { self.store.last_session()?.saturating_add(1) } else { 0 },
            confirmed: occasion.confirmed,
            keeps_dice_of: occasion.keeps_dice_of,
            spells: &spells,
            warnings: Vec::new(),
        };
        Ok((rules::decide(state, command, &mut table)?, table.warnings))
    }

    /// The latest state, under the write lock. Any snapshots found missing on the way are restored.
    pub(super) fn take_present(&mut self) -> Result<(Head, Arc<State>)> {
        if let Some((head, mut state)) = self.present.take() {
            if !state.dismissed.is_empty() {
                Arc::make_mut(&mut state).dismissed.clear();
            }
            return Ok((head, state));
        }
        let head = self.store.head()?;
        let replay = self.replay(head.seq, Viewpoint::as_recorded(head.seq), &Variant::default())?;
        let (state, snapshots) = replay.taking_snapshots().finish_with_snapshots()?;
        snapshots.iter().try_for_each(|snapshot| self.store.save_snapshot(snapshot))?;
        Ok((head, Arc::new(state)))
    }

    pub(super) fn append(&mut self, head: Head, mut state: Arc<State>, record: Record) -> Result<Recorded> {
        let (began, session, mut outcome) = (state.clock, state.session, Outcome::default());
        if let Record::Event(event) = &record {
            rules::apply(Arc::make_mut(&mut state), head.seq.next(), event, &mut outcome);
        }
        let (entry, head) = self.write(&head, record, self.operator.stamp())?;
        // Replaying a recall means starting from the first entry, and replaying a bestiary means reading it.
        let is_costly = matches!(&entry.record, Record::Event(Event::Recalled(_)))
            || matches!(&entry.record, Record::Preparation(packed) if packed.is_large());
        if snapshot::is_due(head.seq, &state, &outcome) || is_costly {
            self.store.save_snapshot(&snapshot::take(head.seq, head.seq, &state))?;
        }
        self.present = Some((head, Arc::clone(&state)));
        Ok(Recorded { outcome, began, session, ..Recorded::without_effects(entry, head, state) })
    }

    pub(super) fn write(&mut self, head: &Head, record: Record, stamp: Stamp) -> Result<(Entry, Head)> {
        let uuid = self.operator.next_id.take().unwrap_or_else(fresh_id);
        let payload = record.payload();
        if payload.len() > LONGEST_PAYLOAD {
            return Err(Error::refused("that is past the limit of 1 MiB for one entry").try_this("record it in parts"));
        }
        let row = Row {
            seq: head.seq.next(),
            uuid: uuid.as_bytes(),
            time: &stamp.time.to_rfc3339_opts(SecondsFormat::Secs, true),
            author: &stamp.author,
            kind: record.kind(),
            version: record.version().into(),
            payload: &payload,
            hash: &[],
        };
        let head = self.store.append(head, row)?;
        Ok((Entry { seq: head.seq, record, stamp: Some(Box::new(stamp)) }, head))
    }
}

/// All its random bits are new. With a counter in it, the id of a closed entry could be guessed from its
/// neighbours', and then what the entry holds could be tried against its hash.
fn fresh_id() -> Uuid {
    Builder::from_unix_timestamp_millis(Utc::now().timestamp_millis().unsigned_abs(), &rand::random()).into_uuid()
}
