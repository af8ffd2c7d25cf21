//! The story in force, step by step, through the reducer.

use std::{borrow::Cow, collections::BTreeSet};

use super::{
    Ledger, Pins, Variant, Viewpoint,
    lookup::{decode, decode_stamped},
    snapshot,
};
use crate::{
    error::Result,
    history::{Entry, Record, Timeline},
    rules::{Creature, CreatureId, Event, Length, Outcome, Rounds, Seq, State, apply},
    store::{Before, Census, Depth, Feed, Snapshot},
};

pub struct Replay<'a> {
    ledger: &'a Ledger,
    viewpoint: Viewpoint,
    timeline: Timeline,
    pins: Pins,
    state: State,
    outcome: Outcome,
    /// The last position completed, and how many of the inserts before the next one are done.
    position: Seq,
    inserts_done: usize,
    next_touched: Seq,
    /// Opened at the first step.
    feed: Option<Feed<'a>>,
    depth: Depth,
    /// The entry at the position being worked on.
    entry: Option<Entry>,
    recalls: Recalls,
    also_remembered: Box<dyn Fn(&Creature) -> bool + 'a>,
    remembered: usize,
    snapshots: Option<Vec<Snapshot>>,
}

/// One entry in its place in the story, and what it did there.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub entry: &'a Entry,
    pub position: Seq,
    /// An insert is met twice: with this set where it takes effect, and later where it was recorded.
    pub inserted: bool,
    /// What the entry says happened, as amended. It was applied unless the entry is struck.
    pub event: Option<&'a Event>,
    pub struck_by: Option<&'a Entry>,
    pub amended_by: Option<&'a Entry>,
    pub began: Rounds,
    pub session: Option<u32>,
    pub state: &'a State,
    pub outcome: &'a Outcome,
}

impl<'a> Step<'a> {
    pub fn applied(&self) -> Option<&'a Event> {
        self.event.filter(|_| self.struck_by.is_none())
    }
}

#[derive(Default)]
struct Recalls {
    creatures: BTreeSet<CreatureId>,
    positions: BTreeSet<Seq>,
}

impl Ledger {
    pub fn state(&self, viewpoint: Viewpoint) -> Result<State> {
        self.replay(viewpoint.end, viewpoint, &Variant::default())?.finish()
    }

    /// A replay that stands at `after` or somewhat earlier, and runs to the end of `viewpoint`.
    pub fn replay(&self, after: Seq, viewpoint: Viewpoint, variant: &Variant) -> Result<Replay<'_>> {
        let uncut = if viewpoint.day_end.is_some() { viewpoint.end.back(1) } else { viewpoint.end };
        let start = match after.min(uncut).min(variant.agrees_until()) {
            Seq::ZERO => None,
            latest => self.store.latest_snapshot(Before::Position(latest), viewpoint.horizon)?,
        };
        let (position, state) = start.as_ref().and_then(snapshot::restore).unwrap_or_default();
        let timeline = self.timeline(position, viewpoint.end, viewpoint.horizon, &variant.corrections)?;
        let recalls = self.recalls(position, viewpoint.end, &timeline)?;
        // Snapshots leave out the dismissed, so only a replay from the start can bring one back.
        if position > Seq::ZERO && !recalls.positions.is_empty() {
            return self.replay(Seq::ZERO, viewpoint, variant);
        }
        Ok(Replay {
            ledger: self,
            viewpoint,
            timeline,
            pins: variant.pins.clone(),
            state,
            outcome: Outcome::default(),
            position,
            inserts_done: 0,
            next_touched: Seq::ZERO,
            feed: None,
            depth: Depth::Payloads,
            entry: None,
            recalls,
            also_remembered: Box::new(|_| false),
            remembered: 0,
            snapshots: None,
        })
    }

    fn recalls(&self, after: Seq, upto: Seq, timeline: &Timeline) -> Result<Recalls> {
        let mut recalls = Recalls::default();
        for entry in self.landmarks("recalled", after, upto)?.iter().chain(timeline.corrections()) {
            if let Some(Event::Recalled(recall)) = entry.record.event().filter(|_| entry.reach() > after) {
                recalls.creatures.extend(&recall.targets);
                recalls.positions.insert(entry.reach());
            }
        }
        Ok(recalls)
    }
}

impl<'a> Replay<'a> {
    /// Reads each entry's time and author too.
    pub fn stamped(self) -> Self {
        Self { depth: Depth::Stamps, ..self }
    }

    /// Checks each hash on the way. For a replay from the start.
    pub(super) fn proving(self) -> Self {
        Self { depth: Depth::Proof, ..self }
    }

    /// Keeps these creatures in the state's `dismissed`.
    pub fn remembering(self, wanted: impl Fn(&Creature) -> bool + 'a) -> Self {
        Self { also_remembered: Box::new(wanted), ..self }
    }

    pub(super) fn taking_snapshots(self) -> Self {
        Self { snapshots: Some(Vec::new()), ..self }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn census(&self) -> Census {
        self.feed.as_ref().map(|feed| feed.census).unwrap_or_default()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn run_to(&mut self, position: Seq) -> Result<()> {
        while self.position < position && self.advance()?.is_some() {}
        Ok(())
    }

    /// The state just before `entry` would take effect.
    pub(super) fn stop_before(mut self, entry: Seq) -> Result<State> {
        loop {
            let next = self.position.next();
            let upcoming = self.timeline.inserted(next, self.inserts_done).map_or(next, |insert| insert.seq);
            if upcoming == entry || self.advance()?.is_none() {
                return Ok(self.state);
            }
        }
    }

    pub fn finish(self) -> Result<State> {
        Ok(self.finish_with_snapshots()?.0)
    }

    pub(super) fn finish_with_snapshots(mut self) -> Result<(State, Vec<Snapshot>)> {
        while self.advance()?.is_some() {}
        Ok((self.state, self.snapshots.unwrap_or_default()))
    }

    pub fn advance(&mut self) -> Result<Option<Step<'_>>> {
        self.forget_the_dismissed();
        let position = self.position.next();
        let day_end = self.viewpoint.day_end.filter(|_| position == self.viewpoint.end);
        if position > self.viewpoint.end || day_end.is_some_and(|end| self.state.clock >= end) {
            return Ok(None);
        }
        if self.next_touched < position {
            self.next_touched = self.timeline.next_touched(position);
        }
        if self.inserts_done == 0 {
            self.read(position)?;
        }
        let timeline = Some(&self.timeline).filter(|_| self.next_touched == position);
        let insert = timeline.and_then(|timeline| timeline.inserted(position, self.inserts_done));
        let Some(entry) = insert.or(self.entry.as_ref()) else { return Ok(None) };
        (self.position, self.inserts_done) =
            if insert.is_some() { (self.position, self.inserts_done + 1) } else { (position, 0) };

        let in_story = insert.is_some() || matches!(entry.record, Record::Event(_));
        let struck_by = timeline.and_then(|timeline| timeline.struck_by(entry));
        let amended_by = timeline.and_then(|timeline| timeline.amendment(entry.seq));
        let event = amended_by.unwrap_or(entry).record.event().filter(|_| in_story);
        let (began, session) = (self.state.clock, self.state.session);
        match event.filter(|_| struck_by.is_none()) {
            Some(event) => {
                let event = cut_short(self.pins.hold(event), &self.state, day_end);
                apply(&mut self.state, entry.seq, &event, &mut self.outcome);
            }
            None => self.outcome.clear(),
        }
        if let Some(snapshots) = &mut self.snapshots
            && insert.is_none()
            && (snapshot::is_due(position, &self.state, &self.outcome) || self.recalls.positions.contains(&position))
        {
            snapshots.push(snapshot::take(position, self.timeline.basis(position), &self.state));
        }
        let (state, outcome, inserted) = (&self.state, &self.outcome, insert.is_some());
        let session = state.session.or(session);
        Ok(Some(Step { entry, position, inserted, event, struck_by, amended_by, began, session, state, outcome }))
    }

    fn read(&mut self, position: Seq) -> Result<()> {
        let Viewpoint { end, horizon, .. } = self.viewpoint;
        if position > horizon {
            // An imagined correction is read as if it had been recorded.
            self.entry = self.timeline.correction(position).cloned();
            return Ok(());
        }
        let feed = match &mut self.feed {
            Some(feed) => feed,
            None => self.feed.insert(self.ledger.store.feed(self.position, end.min(horizon), self.depth)?),
        };
        let row = feed.next(position)?;
        self.entry = Some(if self.depth == Depth::Stamps { decode_stamped(row)? } else { decode(row)? });
        if position.0.is_multiple_of(4096) {
            self.ledger.operator.report(position.0, end.0);
        }
        Ok(())
    }

    /// Runs one step late, so that the step that dismisses a creature can still name it.
    fn forget_the_dismissed(&mut self) {
        let dismissed = &mut self.state.dismissed;
        if dismissed.len() > self.remembered {
            let is_wanted = |who: &Creature| self.recalls.creatures.contains(&who.id) || (self.also_remembered)(who);
            dismissed.extract_if(self.remembered.., |departed| !is_wanted(&departed.creature)).for_each(drop);
        }
        self.remembered = dismissed.len();
    }
}

/// A span that runs past the end of the day being read stops there.
pub(super) fn cut_short<'e>(mut event: Cow<'e, Event>, state: &State, day_end: Option<Rounds>) -> Cow<'e, Event> {
    if let Some(day_end) = day_end
        && event.length().is_some_and(|length| state.clock + length.in_rounds(state.rules.settings.month()) > day_end)
    {
        event.to_mut().shorten_to(Length::exactly(day_end - state.clock));
    }
    event
}
