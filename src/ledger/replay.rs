//! The story in force, step by step, through the reducer.

use std::{borrow::Cow, collections::BTreeSet};

use super::{
    Ledger, Pins, Variant, Viewpoint,
    feed::{Depth, Feed},
    snapshot,
};
use crate::{
    error::Result,
    history::{Entry, Record, Timeline},
    rules::{Creature, CreatureId, Event, Length, Outcome, Rounds, Seq, State, apply},
    store::Snapshot,
};

pub struct Replay<'a> {
    /// Absent where the entries are in hand.
    ledger: Option<&'a Ledger>,
    viewpoint: Viewpoint,
    timeline: Timeline,
    pins: Pins,
    state: State,
    outcome: Outcome,
    /// The last position completed, and how many of the inserts before the next one are done.
    position: Seq,
    inserts_done: usize,
    next_touched: Seq,
    /// The entries still to come. They are not read until the first step.
    feed: Option<Feed<'a>>,
    depth: Depth,
    /// Where the work ends, as its progress is shown.
    goal: Seq,
    shows_preparation: bool,
    /// The entry at the position being worked on.
    entry: Option<Entry>,
    /// What a ruling that holds throughout has left of the change of settings being worked on.
    masked: Option<Event>,
    memory: Memory<'a>,
    /// How many of the state's dismissed are known to be worth keeping.
    remembered: usize,
    snapshots: Snapshots,
}

/// Which of the dismissed a replay keeps track of.
pub(super) struct Memory<'a> {
    /// The creatures that an entry further on brings back.
    recalled: BTreeSet<CreatureId>,
    is_wanted: Box<dyn Fn(&Creature) -> bool + 'a>,
}

impl Memory<'_> {
    fn of(recalled: BTreeSet<CreatureId>) -> Self {
        Self { recalled, is_wanted: Box::new(|_| false) }
    }

    /// Drops from `state` the other dismissed, of whom there are none among the first `remembered`.
    /// It is called one step late, so that the step that dismisses a creature can still name it.
    #[inline]
    pub fn sift(&self, state: &mut State, remembered: &mut usize) {
        if state.dismissed.len() > *remembered {
            let is_kept = |who: &Creature| self.recalled.contains(&who.id) || (self.is_wanted)(who);
            state.dismissed.extract_if(*remembered.., |departed| !is_kept(&departed.creature)).for_each(drop);
        }
        *remembered = state.dismissed.len();
    }
}

/// One entry in its place in the story, and what it did there. A moved entry is met only where it now
/// stands, under its own number, and a position that it has left has no step.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub entry: &'a Entry,
    pub position: Seq,
    /// An insert is met twice: with this set where it takes effect, and later where it was recorded.
    pub inserted: bool,
    /// What the entry says happened, as amended. It was applied unless the entry is struck.
    pub event: Option<&'a Event>,
    pub struck_by: Option<&'a Entry>,
    /// The amendment or move whose version this is, or the ruling that masks part of it.
    pub amended_by: Option<&'a Entry>,
    /// The move that put it here.
    pub moved_by: Option<&'a Entry>,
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

struct Snapshots {
    /// The snapshots so far, or `None` if none are wanted.
    taken: Option<Vec<Snapshot>>,
    /// Positions that no everyday command should have to replay.
    costly: BTreeSet<Seq>,
}

impl Snapshots {
    fn offer(&mut self, position: Seq, timeline: &Timeline, state: &State, outcome: &Outcome) {
        if let Some(taken) = &mut self.taken
            && (snapshot::is_due(position, state, outcome) || self.costly.contains(&position))
        {
            taken.push(snapshot::take(position, timeline.basis(position), state));
        }
    }
}

impl Ledger {
    pub fn state(&self, viewpoint: Viewpoint) -> Result<State> {
        self.replay(viewpoint.end, viewpoint, &Variant::default())?.finish()
    }

    /// A replay that stands at `after` or somewhat earlier, and runs to the end of `viewpoint`.
    pub fn replay(&self, after: Seq, viewpoint: Viewpoint, variant: &Variant) -> Result<Replay<'_>> {
        self.replay_from(&|position| self.restore(position, viewpoint.horizon), after, viewpoint, variant)
    }

    /// A replay that starts from a state of `restore`'s, which gives the latest that it has up to a position.
    pub(super) fn replay_from(
        &self,
        restore: &dyn Fn(Seq) -> Result<(Seq, State)>,
        after: Seq,
        viewpoint: Viewpoint,
        variant: &Variant,
    ) -> Result<Replay<'_>> {
        let uncut = if viewpoint.day_end.is_some() { viewpoint.end.back(1) } else { viewpoint.end };
        let (position, mut state) = restore(after.min(uncut).min(variant.agrees_until()))?;
        state.roster.follow(self.operator.set_aside);
        let timeline = self.timeline(position, viewpoint.end, viewpoint.horizon, &variant.corrections)?;
        let recalls = self.recalls(position, viewpoint.end, &timeline)?;
        // Snapshots leave out the dismissed, so to bring one back a replay must start before it left.
        if recalls.creatures.iter().any(|id| state.roster.may_have_dismissed(*id)) {
            let earlier = position.back((viewpoint.end.0 - position.0).saturating_mul(4));
            return self.replay_from(restore, earlier, viewpoint, variant);
        }
        Ok(Replay {
            ledger: Some(self),
            pins: variant.pins.clone(),
            memory: Memory::of(recalls.creatures),
            snapshots: Snapshots { taken: None, costly: recalls.positions },
            ..Replay::new(viewpoint, timeline, state, position)
        })
    }

    fn recalls(&self, after: Seq, upto: Seq, timeline: &Timeline) -> Result<Recalls> {
        let mut recalls = Recalls::default();
        for entry in self.landmarks("recalled", after, upto)?.iter().chain(timeline.corrections()) {
            if let Some(Event::Recalled(recall)) = entry.record.event()
                && let position = timeline.position(timeline.original(entry.seq))
                && position > after
            {
                recalls.creatures.extend(&recall.targets);
                recalls.positions.insert(position);
            }
        }
        Ok(recalls)
    }
}

impl<'a> Replay<'a> {
    fn new(viewpoint: Viewpoint, timeline: Timeline, state: State, position: Seq) -> Self {
        Self {
            ledger: None,
            viewpoint,
            timeline,
            pins: Pins::default(),
            state,
            outcome: Outcome::default(),
            position,
            inserts_done: 0,
            next_touched: Seq::ZERO,
            feed: None,
            depth: Depth::Payloads,
            goal: viewpoint.end,
            shows_preparation: false,
            entry: None,
            masked: None,
            memory: Memory::of(BTreeSet::new()),
            remembered: 0,
            snapshots: Snapshots { taken: None, costly: BTreeSet::new() },
        }
    }

    /// A replay of `entries` with no ledger, from the `state` at position `after`. It forgets nobody who is dismissed.
    pub fn of(entries: &'a [Entry], timeline: Timeline, state: State, after: Seq) -> Self {
        let viewpoint = Viewpoint::as_recorded(entries.last().map_or(after, |last| last.seq));
        Self { feed: Some(Feed::of(entries)), ..Self::new(viewpoint, timeline, state, after) }.remembering(|_| true)
    }

    /// Reads each entry's time and author too.
    pub fn stamped(self) -> Self {
        Self { depth: Depth::Stamps, ..self }
    }

    /// Gives preparation and its strikes a step each. Otherwise they have none, so that no view can leak them.
    pub fn showing_preparation(self, shows_preparation: bool) -> Self {
        Self { shows_preparation, ..self }
    }

    /// Checks each hash on the way, which only a replay from the start can do.
    pub(super) fn proving(self) -> Self {
        Self { depth: Depth::Proof, ..self }
    }

    /// Shows progress toward `goal`, for a replay that is one part of a longer job.
    pub(super) fn toward(self, goal: Seq) -> Self {
        Self { goal, ..self }
    }

    /// Keeps these creatures in the state's `dismissed`.
    pub fn remembering(self, wanted: impl Fn(&Creature) -> bool + 'a) -> Self {
        Self { memory: Memory { is_wanted: Box::new(wanted), ..self.memory }, ..self }
    }

    pub(super) fn taking_snapshots(self) -> Self {
        Self { snapshots: Snapshots { taken: Some(Vec::new()), ..self.snapshots }, ..self }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The last position completed.
    pub(super) fn position(&self) -> Seq {
        self.position
    }

    /// After [`Self::run_to`], the entry that was recorded there.
    pub(super) fn last_read(&self) -> Option<&Entry> {
        self.entry.as_ref()
    }

    pub(super) fn memory(&self) -> &Memory<'a> {
        &self.memory
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn run_to(&mut self, last: Seq) -> Result<()> {
        while let Some((position, _)) = self.upcoming_by(last)? {
            self.memory.sift(&mut self.state, &mut self.remembered);
            self.step(position);
        }
        Ok(())
    }

    /// The state just before `entry` would take effect.
    pub(super) fn stop_before(mut self, entry: Seq) -> Result<State> {
        while self.upcoming()?.is_some_and(|(_, upcoming)| upcoming != entry) && self.advance()?.is_some() {}
        Ok(self.state)
    }

    /// The position and number of the entry that the next step will be about.
    pub(super) fn upcoming(&mut self) -> Result<Option<(Seq, Seq)>> {
        self.upcoming_by(self.viewpoint.end)
    }

    fn upcoming_by(&mut self, last: Seq) -> Result<Option<(Seq, Seq)>> {
        loop {
            let position = self.position.next();
            let day_is_over = self.day_end(position).is_some_and(|end| self.state.clock >= end);
            if position > last.min(self.viewpoint.end) || day_is_over {
                return Ok(None);
            }
            if self.next_touched < position {
                self.next_touched = self.timeline.next_touched(position);
            }
            let timeline = Some(&self.timeline).filter(|_| self.next_touched == position);
            if let Some(insert) = timeline.and_then(|timeline| timeline.inserted(position, self.inserts_done)) {
                return Ok(Some((position, insert.seq)));
            }
            let is_vacant = timeline.is_some_and(|timeline| timeline.is_vacant(position));
            if self.entry.as_ref().is_none_or(|read| read.seq != position) {
                self.read(position)?;
            }
            let Some(entry) = &self.entry else { return Ok(None) };
            if !is_vacant && (self.shows_preparation || !entry.record.concerns_preparation()) {
                return Ok(Some((position, position)));
            }
            self.outcome.clear();
            (self.position, self.inserts_done) = (position, 0);
            self.snapshots.offer(position, &self.timeline, &self.state, &self.outcome);
        }
    }

    /// Whether entry `seq` has its turn still to come at the position being worked on.
    pub(super) fn will_meet(&self, seq: Seq) -> bool {
        let position = self.position.next();
        let mut inserts = (self.inserts_done..).map_while(|index| self.timeline.inserted(position, index));
        inserts.any(|insert| insert.seq == seq) || (seq == position && !self.timeline.is_vacant(position))
    }

    pub fn finish(self) -> Result<State> {
        Ok(self.finish_with_snapshots()?.0)
    }

    /// The snapshots taken so far.
    pub(super) fn into_snapshots(self) -> Vec<Snapshot> {
        self.snapshots.taken.unwrap_or_default()
    }

    pub(super) fn finish_with_snapshots(mut self) -> Result<(State, Vec<Snapshot>)> {
        while self.advance()?.is_some() {}
        Ok((self.state, self.snapshots.taken.unwrap_or_default()))
    }

    pub fn advance(&mut self) -> Result<Option<Step<'_>>> {
        self.memory.sift(&mut self.state, &mut self.remembered);
        Ok(self.upcoming()?.and_then(|(position, _)| self.step(position)))
    }

    /// Takes the step that is upcoming at `position`.
    fn step(&mut self, position: Seq) -> Option<Step<'_>> {
        let (is_touched, index, day_end) = (self.next_touched == position, self.inserts_done, self.day_end(position));
        let is_own = !is_touched || self.timeline.inserted(position, index).is_none();
        if is_own {
            (self.position, self.inserts_done) = (position, 0);
        } else {
            self.inserts_done += 1;
        }
        let entry = if is_own { self.entry.as_ref() } else { self.timeline.inserted(position, index) }?;

        let timeline = Some(&self.timeline).filter(|_| is_touched);
        let mut struck_by = timeline.and_then(|timeline| timeline.struck_by(entry));
        let mut amended_by = timeline.and_then(|timeline| timeline.amendment(entry.seq));
        let (standing, is_event) = (amended_by.unwrap_or(entry), matches!(entry.record, Record::Event(_)));
        let mut event = standing.record.event().filter(|_| is_event || !is_own);
        if let Some(Event::RulesSet(change)) = event.filter(|_| struck_by.is_none())
            && let Some((left, by)) = self.timeline.masked(change, standing.seq, position)
        {
            if left.settings.0.is_empty() {
                struck_by = self.timeline.correction(by);
            } else {
                (event, amended_by) = (Some(&*self.masked.insert(Event::RulesSet(left))), self.timeline.correction(by));
            }
        }
        let (began, session) = (self.state.clock, self.state.session);
        match event.filter(|_| struck_by.is_none()) {
            Some(event) => {
                let event = cut_short(self.pins.hold(event), &self.state, day_end);
                apply(&mut self.state, entry.seq, &event, &mut self.outcome);
            }
            None => self.outcome.clear(),
        }
        if is_own {
            self.snapshots.offer(position, &self.timeline, &self.state, &self.outcome);
        }
        let (state, outcome, inserted) = (&self.state, &self.outcome, !is_own && !is_event);
        let session = state.session.or(session);
        let moved_by =
            timeline.filter(|_| !is_own).and_then(|timeline| timeline.correction(timeline.moved_by(entry.seq)?));
        Some(Step { entry, position, inserted, event, struck_by, amended_by, moved_by, began, session, state, outcome })
    }

    fn day_end(&self, position: Seq) -> Option<Rounds> {
        self.viewpoint.day_end.filter(|_| position == self.viewpoint.end)
    }

    fn read(&mut self, position: Seq) -> Result<()> {
        let Viewpoint { end, horizon, .. } = self.viewpoint;
        if position > horizon {
            // An imagined correction is read as if it had been recorded.
            self.entry = self.timeline.correction(position).cloned();
            return Ok(());
        }
        if let (None, Some(ledger)) = (&self.feed, self.ledger) {
            self.feed = Some(ledger.feed(self.position, end.min(horizon), self.depth)?);
        }
        self.entry = self.feed.as_mut().map(|feed| feed.next(position)).transpose()?;
        if let Some(ledger) = self.ledger.filter(|_| position.0.is_multiple_of(4096)) {
            ledger.operator.report(position.0, self.goal.0);
        }
        Ok(())
    }
}

/// A span that runs past the end of the day being read stops there.
pub(super) fn cut_short<'e>(mut event: Cow<'e, Event>, state: &State, day_end: Option<Rounds>) -> Cow<'e, Event> {
    if let Some(day_end) = day_end
        && event.length().is_some_and(|length| state.clock + length.in_rounds(&state.rules) > day_end)
    {
        event.to_mut().shorten_to(Length::exactly(day_end - state.clock, &state.rules));
    }
    event
}
