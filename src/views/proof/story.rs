//! The story that the open entries tell, replayed without a ledger.

use std::collections::{BTreeMap, HashSet};

use super::Word;
use crate::{
    error::{Error, Result},
    history::{Correction, Entry, Inserted, Record, Strike, Timeline},
    ledger::Replay,
    rules::{
        Die, Event, Outcome, Seq, State, apply,
        event::{Begun, Noted, SessionEnded},
    },
};

pub(super) struct Story {
    /// Entry N is at N - 1. A closed one is its stand-in, or else a note that does nothing.
    pub entries: Vec<Entry>,
    is_open: Vec<bool>,
    /// The number and reach of each open correction to the story, whatever the word has since put in its place.
    pub open_corrections: BTreeMap<Seq, Seq>,
    /// The number and reach of each correction among `entries`.
    corrections: Vec<(Seq, Seq)>,
    /// The state after the first entry.
    begun: State,
}

impl Story {
    /// `face` says how each derived die falls.
    pub fn new(
        entries: Vec<Option<Entry>>,
        word: &[Word],
        face: impl Fn(&Die) -> u32 + Send + Sync + 'static,
    ) -> Result<Self> {
        let is_open: Vec<_> = entries.iter().map(Option::is_some).collect();
        let of_the_story = |entry: &&Entry| entry.record.correction().is_some() && !entry.record.is_aside();
        let open_corrections =
            entries.iter().flatten().filter(of_the_story).map(|entry| (entry.seq, entry.reach())).collect();
        let nothing = Record::Event(Event::Noted(Noted { text: "closed".parse()?, secret: true }));
        let or_blank = |(seq, entry): (u32, Option<Entry>)| {
            entry.unwrap_or_else(|| Entry { seq: Seq(seq), record: nothing.clone(), stamp: None })
        };
        let entries = (1..).zip(entries).map(or_blank).collect();
        let mut story = Self { entries, is_open, open_corrections, corrections: Vec::new(), begun: State::default() };
        word.iter().try_for_each(|word| story.take(word))?;
        match story.entries.first().map(|first| first.record.event()) {
            Some(Some(begun @ Event::Begun(_))) => apply(&mut story.begun, Seq::FIRST, begun, &mut Outcome::default()),
            Some(_) => {
                return Err(Error::damaged("the last line, with the rules, is missing: the archive is cut short"));
            }
            None => {}
        }
        // The ordinary archive can be proved too, and has the seed.
        if !story.is_open(Seq::FIRST) {
            story.begun.rules.supply_dice(face);
            story.begun.lacks_foes = true;
        }
        let corrections = story.entries.iter().filter(|entry| entry.record.correction().is_some());
        story.corrections = corrections.map(|entry| (entry.seq, entry.reach())).collect();
        Ok(story)
    }

    fn take(&mut self, word: &Word) -> Result<()> {
        match word.clone() {
            Word::Rules { rules, settings, title } if !self.is_open(Seq::FIRST) => {
                self.put(Seq::FIRST, Record::Event(Event::Begun(Begun { rules, seed: 0, settings, title })));
            }
            Word::StandIn { entry, position, event, until } => {
                let changes_sides = self
                    .entry(entry)
                    .and_then(|entry| entry.record.event())
                    .is_some_and(|own| matches!(own, Event::Edited(edit) if edit.ally == Some(true)));
                if !matches!(*event, Event::Added(_) | Event::BattleStarted(_) | Event::BattleEnded(_))
                    || !(Seq(2)..=entry).contains(&position)
                    || (self.is_open(entry) && !changes_sides)
                    || until.is_some_and(|until| until <= entry)
                {
                    return Err(Error::damaged(format!(
                        "the game master's word on entry {entry} makes no sense there"
                    )));
                }
                let after = position.back(1);
                self.put(
                    entry,
                    match position == entry {
                        true => Record::Event(*event),
                        false => Record::Correction(Correction::Inserted(Inserted {
                            after,
                            reach: position,
                            event,
                            reason: None,
                        })),
                    },
                );
                if let Some(until) = until.filter(|until| !self.is_open(*until)) {
                    self.put(until, Record::Correction(Correction::Voided(Strike::of(entry, position))));
                }
            }
            Word::Rules { .. } | Word::Foe { .. } | Word::Die { .. } => {}
        }
        Ok(())
    }

    /// Word about an entry after the seal is passed over.
    fn put(&mut self, seq: Seq, record: Record) {
        if let Some(entry) = self.entries.get_mut(seq.back(1).0 as usize) {
            entry.record = record;
        }
    }

    pub fn entry(&self, seq: Seq) -> Option<&Entry> {
        self.entries.get(seq.0.checked_sub(1)? as usize)
    }

    pub fn is_open(&self, seq: Seq) -> bool {
        self.is_open.get(seq.back(1).0 as usize) == Some(&true)
    }

    /// The corrections recorded in `(after, horizon]`.
    fn recorded(&self, after: Seq, horizon: Seq) -> &[(Seq, Seq)] {
        let count = |upto| self.corrections.partition_point(|(seq, _)| *seq <= upto);
        &self.corrections[count(after)..count(horizon)]
    }

    /// The corrections up to `horizon` that bear on the positions `(after, upto]`.
    pub fn timeline(&self, after: Seq, upto: Seq, horizon: Seq) -> Timeline {
        let bearing = self.recorded(after, horizon).iter().filter(|(_, reach)| *reach <= upto);
        Timeline::resolve(bearing.filter_map(|(seq, _)| self.entry(*seq)).cloned())
    }

    /// The entries that were undone before the next session's end, and the undoing and redoing of any such.
    pub fn slips(&self) -> HashSet<Seq> {
        let last = Seq(self.entries.len() as u32);
        let (timeline, mut slips, mut last_end) = (self.timeline(Seq::ZERO, last, last), HashSet::new(), Seq::ZERO);
        for entry in &self.entries {
            match entry.record.subject().filter(|target| entry.record.is_undo_or_redo() && *target > last_end) {
                Some(target) => {
                    let striker = self.entry(target).and_then(|target| timeline.struck_by(target));
                    slips.extend(
                        [entry.seq].into_iter().chain(striker.filter(|by| by.seq == entry.seq).map(|_| target)),
                    );
                }
                None if matches!(entry.record, Record::Event(Event::SessionEnded(_))) => last_end = entry.seq,
                None => {}
            }
        }
        slips
    }

    /// A replay of all that had been recorded by `horizon`.
    pub fn replay(&self, horizon: Seq) -> Replay<'_> {
        self.leg((Seq::FIRST, self.begun.clone()), horizon, horizon)
    }

    fn leg(&self, (after, state): (Seq, State), upto: Seq, horizon: Seq) -> Replay<'_> {
        let entries = &self.entries[after.0 as usize..upto.0 as usize];
        Replay::of(entries, self.timeline(after, upto, horizon), state, after)
    }

    /// Visits each open `session end` with the state as it had been recorded by then.
    ///
    /// The story is kept as legs from one end to the next. A correction has only those legs replayed that it
    /// touches or changes, and it is an error for that to come to more than `budget` steps in all.
    pub fn each_session_end(
        &self,
        mut budget: u64,
        mut visit: impl FnMut(Seq, &SessionEnded, &State) -> Result<()>,
    ) -> Result<()> {
        let mut spend = |steps: usize| {
            budget = budget.checked_sub(steps as u64).ok_or_else(|| {
                Error::refused("the archive is past the limit for how often its corrections have it replayed")
            })?;
            Ok::<_, Error>(())
        };
        let mut stops = vec![(Seq::FIRST, self.begun.clone())];
        for Entry { seq: horizon, record, .. } in &self.entries {
            let Record::Event(Event::SessionEnded(end)) = record else { continue };
            let last = stops[stops.len() - 1].0;
            let far: Vec<_> = self.recorded(last, *horizon).iter().filter(|(_, reach)| *reach <= last).collect();
            let reach = far.iter().map(|(_, reach)| *reach).min().unwrap_or(last.next());
            let timeline =
                if far.is_empty() { Timeline::default() } else { self.timeline(reach.back(1), *horizon, *horizon) };
            let touched: Vec<_> = far.iter().map(|(seq, reach)| (*reach, timeline.last_touched_by(*seq))).collect();
            stops.push((*horizon, State::default()));
            let mut has_changed = false;
            for index in stops.partition_point(|(position, _)| *position < reach)..stops.len() {
                let (after, upto) = (stops[index - 1].0, stops[index].0);
                spend(1 + touched.len())?;
                if has_changed
                    || upto == *horizon
                    || touched.iter().any(|(first, last)| *first <= upto && *last > after)
                {
                    let state = self.leg(stops[index - 1].clone(), upto, *horizon).finish()?;
                    let crowd = 1 + state.roster.everyone().len() + state.dismissed.len();
                    spend((upto.0 - after.0) as usize + self.recorded(after, *horizon).len() / 16 + 16 * crowd)?;
                    has_changed = state != stops[index].1;
                    stops[index].1 = state;
                }
            }
            visit(*horizon, end, &stops[stops.len() - 1].1)?;
        }
        Ok(())
    }
}
