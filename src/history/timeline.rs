//! From corrections to the story in force.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Correction, Entry, Reaches, Record, Slot};
use crate::{
    error::Result,
    rules::{Event, Ruling, Seq, Setting, event::RulesSet},
};

/// What a set of corrections does to the story.
///
/// For a stretch of the story it is enough to have the corrections that reach into it: whatever
/// strikes one of those reaches at least as far back.
#[derive(Debug, Default)]
pub struct Timeline {
    corrections: BTreeMap<Seq, Entry>,
    /// Each voided or undone entry, and the correction that struck it.
    struck: BTreeMap<Seq, Seq>,
    rewinds: Spans,
    /// The rewinds as recorded, which strike by when an entry was recorded and not by where it bears.
    reversions: Spans,
    /// Each moved entry, and the move that wins.
    moves: HashMap<Seq, Move>,
    /// Each entry that was ever moved, and the latest move of it, struck or not.
    last_moves: HashMap<Seq, Seq>,
    /// Each amended or moved entry, and the correction whose version of it wins.
    amendments: BTreeMap<Seq, Seq>,
    /// What comes before the entry at each position, in the story's order, struck or not.
    inserts: BTreeMap<Seq, Vec<Seq>>,
    /// The changes of settings in force that hold throughout, oldest first.
    overrulings: Vec<Seq>,
    /// For each reach, the latest correction that goes at least that far back.
    latest_by_reach: BTreeMap<Seq, Seq>,
}

#[derive(Debug)]
struct Move {
    by: Seq,
    position: Seq,
    /// The entry under its own number, as it was moved.
    stand_in: Entry,
}

/// Rewinds in force as (to, recorded at), newest first. Both fall as the list goes on.
#[derive(Debug, Default)]
struct Spans(Vec<(Seq, Seq)>);

impl Spans {
    fn first_after(&self, seq: Seq) -> Option<(Seq, Seq)> {
        self.0[..self.0.partition_point(|(_, at)| *at > seq)].last().copied()
    }

    /// The one recorded after `seq` that goes back past `position`.
    fn over(&self, seq: Seq, position: Seq) -> Option<Seq> {
        self.first_after(seq).and_then(|(to, at)| (to < position).then_some(at))
    }
}

impl Timeline {
    pub fn resolve(corrections: impl IntoIterator<Item = Entry>) -> Self {
        let corrections: BTreeMap<Seq, Entry> = corrections.into_iter().map(|entry| (entry.seq, entry)).collect();
        let mut timeline = Self::default();
        // Newest first, because a struck correction has no force.
        for entry in corrections.values().rev() {
            if let Some(Correction::Moved(moved)) = entry.record.correction() {
                timeline.last_moves.entry(moved.target).or_insert(entry.seq);
            }
            if let Some(correction) = entry.record.correction().filter(|_| timeline.struck_directly(entry).is_none()) {
                timeline.enforce(entry.seq, correction);
            }
        }
        timeline.overrulings.reverse();
        timeline.corrections = corrections;
        timeline.amendments = timeline.winning_amendments();
        timeline.inserts = timeline.inserts_in_order();
        timeline.latest_by_reach = timeline.latest_by_reach();
        timeline
    }

    fn enforce(&mut self, seq: Seq, correction: &Correction) {
        match correction {
            // A move starts its entry afresh, so that nothing earlier need be known where it lands.
            _ if correction.strike().is_some() && self.moves.contains_key(&correction.target()) => {}
            Correction::Voided(strike) | Correction::Undone(strike) | Correction::Redone(strike) => {
                self.struck.insert(strike.target, seq);
            }
            Correction::Rewound(rewound) => self.rewinds.0.push((rewound.to, seq)),
            Correction::Reverted(rewound) => self.reversions.0.push((rewound.to, seq)),
            Correction::Moved(moved) => {
                self.moves.entry(moved.target).or_insert_with(|| Move {
                    by: seq,
                    position: moved.position,
                    stand_in: Entry { seq: moved.target, record: Record::Event((*moved.event).clone()), stamp: None },
                });
            }
            Correction::Overruled(_) => self.overrulings.push(seq),
            Correction::Amended(_) | Correction::Inserted(_) => {}
        }
    }

    fn winning_amendments(&self) -> BTreeMap<Seq, Seq> {
        let in_force = self.corrections.values().filter(|entry| is_amendment(entry) && self.struck_by(entry).is_none());
        let mut winners: BTreeMap<_, _> = in_force.map(|entry| (self.original(entry.seq), entry.seq)).collect();
        for (moved, Move { by, .. }) in &self.moves {
            winners.entry(*moved).and_modify(|winner| *winner = *by.max(winner)).or_insert(*by);
        }
        winners
    }

    /// Each insert is followed by those inserted after it, and then by its later siblings.
    fn inserts_in_order(&self) -> BTreeMap<Seq, Vec<Seq>> {
        let mut lineages: HashMap<Seq, Vec<i64>> = HashMap::new();
        let mut inserts: BTreeMap<Seq, Vec<Seq>> = BTreeMap::new();
        for (&seq, correction) in
            self.corrections.iter().filter_map(|(seq, entry)| Some((seq, entry.record.correction()?)))
        {
            let Some(slot) = correction.slot() else { continue };
            // In the players' archive the parent may be closed, and then only its number is known.
            let unknown = || vec![slot.after.0.into()];
            let parent = slot.is_nested().then(|| lineages.get(&slot.after).cloned().unwrap_or_else(unknown));
            // A ruling that holds throughout holds for what was inserted there before it, too.
            let rank = if matches!(correction, Correction::Overruled(_)) { -i64::from(seq.0) } else { seq.0.into() };
            lineages.insert(seq, parent.into_iter().flatten().chain([rank]).collect());
            let is_taken = match correction {
                Correction::Moved(moved) => self.moved_by(moved.target) == Some(seq),
                _ => self.moved_by(seq).is_none(),
            };
            inserts.entry(slot.position).or_default().extend(is_taken.then_some(seq));
        }
        inserts.values_mut().for_each(|order| order.sort_by_key(|seq| lineages.get(seq)));
        inserts
    }

    fn latest_by_reach(&self) -> BTreeMap<Seq, Seq> {
        let mut by_reach: BTreeMap<Seq, Seq> =
            self.corrections.values().map(|entry| (entry.reach(), entry.seq)).collect();
        let mut latest = Seq::ZERO;
        for seq in by_reach.values_mut() {
            latest = latest.max(*seq);
            *seq = latest;
        }
        by_reach
    }

    pub fn corrections(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.corrections.values()
    }

    pub fn correction(&self, seq: Seq) -> Option<&Entry> {
        self.corrections.get(&seq)
    }

    /// The correction that struck `entry`. An amendment or a move falls with the entry that it changes.
    pub fn struck_by(&self, entry: &Entry) -> Option<&Entry> {
        let with_its_target = || self.changed_by(entry.seq).find_map(|target| self.struck.get(&target).copied());
        self.correction(self.struck_directly(entry).or_else(with_its_target)?)
    }

    fn struck_directly(&self, entry: &Entry) -> Option<Seq> {
        self.struck.get(&entry.seq).copied().or_else(|| {
            let (seq, position) =
                self.moves.get(&entry.seq).map_or((entry.seq, entry.reach()), |moved| (moved.by, moved.position));
            let rewind = self.reversions.over(seq, seq).or_else(|| self.rewinds.over(seq, position));
            rewind.filter(|_| !entry.record.is_aside())
        })
    }

    /// The amendment or move whose event stands for entry `seq`.
    pub fn amendment(&self, seq: Seq) -> Option<&Entry> {
        self.correction(*self.amendments.get(&seq)?)
    }

    /// The entry that amendment or move `seq` comes down to, or else `seq`.
    pub fn original(&self, seq: Seq) -> Seq {
        self.changed_by(seq).last().unwrap_or(seq)
    }

    fn changed_by(&self, seq: Seq) -> impl Iterator<Item = Seq> {
        let changes = |seq: &Seq| match self.correction(*seq)?.record.correction()? {
            Correction::Amended(amended) => Some(amended.target),
            Correction::Moved(moved) => Some(moved.target),
            _ => None,
        };
        std::iter::successors(changes(&seq), changes)
    }

    /// The move that put entry `seq` where it stands.
    pub fn moved_by(&self, seq: Seq) -> Option<Seq> {
        self.moves.get(&seq).map(|moved| moved.by)
    }

    /// The lowest number of any entry that has been moved.
    pub fn first_moved(&self) -> Option<Seq> {
        self.moves.keys().min().copied()
    }

    /// The position at which entry `seq` takes its turn in the story.
    pub fn position(&self, seq: Seq) -> Seq {
        let inserted = || Some(self.correction(seq)?.record.correction()?.insert()?.reach);
        self.moves.get(&seq).map(|moved| moved.position).or_else(inserted).unwrap_or(seq)
    }

    /// The slot just after entry `seq`, wherever that stands.
    pub fn slot_after(&self, seq: Seq) -> Slot {
        let seq = Some(self.original(seq)).filter(|original| self.moved_by(*original) == Some(seq)).unwrap_or(seq);
        let is_inserted = self.correction(seq).is_some_and(|entry| entry.record.is_insert());
        match self.moved_by(seq).or(is_inserted.then_some(seq)) {
            Some(after) => Slot { after, position: self.position(seq) },
            None => Slot::after(seq),
        }
    }

    /// The entry recorded at `position` has been moved away, and leaves nothing there.
    pub fn is_vacant(&self, position: Seq) -> bool {
        self.moves.contains_key(&position) && self.correction(position).is_none()
    }

    /// What is left of `change`, recorded as `seq`, at `position`, and the last ruling to mask any of it.
    pub fn masked(&self, change: &RulesSet, seq: Seq, position: Seq) -> Option<(RulesSet, Seq)> {
        let (mut left, mut masked_by) = (change.clone(), None);
        for &later in self.overrulings.iter().filter(|later| **later > seq && self.position(**later) <= position) {
            let standing = self.amendment(later).or(self.correction(later)).and_then(|entry| entry.record.event());
            let Some(Event::RulesSet(overruling)) = standing else { continue };
            let keys: Vec<Setting> = overruling.settings.0.iter().map(Ruling::setting).collect();
            if left.settings.0.extract_if(.., |ruling| keys.contains(&ruling.setting())).count() > 0 {
                masked_by = Some(later);
            }
        }
        masked_by.map(|by| (left, by))
    }

    /// Every event that has stood in the place of entry `seq` as an amendment.
    pub fn versions(&self, seq: Seq) -> impl Iterator<Item = &Event> {
        let amendments = self.corrections().filter(move |entry| is_amendment(entry) && self.original(entry.seq) == seq);
        amendments.filter_map(|entry| entry.record.event())
    }

    /// The `index`th entry inserted, or moved to, just before the entry at `position`.
    pub fn inserted(&self, position: Seq, index: usize) -> Option<&Entry> {
        let entry = self.correction(*self.inserts.get(&position)?.get(index)?)?;
        match &entry.record {
            Record::Correction(Correction::Moved(moved)) => Some(&self.moves.get(&moved.target)?.stand_in),
            _ => Some(entry),
        }
    }

    /// The first position from `position` on that a correction touches, so that a replay need not ask
    /// about those before it.
    pub fn next_touched(&self, position: Seq) -> Seq {
        let [rewound, reverted] = [&self.rewinds, &self.reversions]
            .map(|spans| spans.first_after(position).map(|(to, _)| to.next().max(position)));
        let first = |map: &BTreeMap<Seq, Seq>| map.range(position..).next().map(|(seq, _)| *seq);
        let inserted = self.inserts.range(position..).next().map(|(seq, _)| *seq);
        let corrections = self.corrections.range(position..).next().map(|(seq, _)| *seq);
        [rewound, reverted, first(&self.struck), first(&self.amendments), inserted, corrections]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(Seq(u32::MAX))
    }

    /// The latest entry that the state at `position` depends on.
    pub fn basis(&self, position: Seq) -> Seq {
        self.latest_by_reach.range(..=position).next_back().map_or(position, |(_, latest)| position.max(*latest))
    }

    /// For a position and a basis, the first later correction to change the state there. Ask in order of position.
    pub fn outdating(&self) -> impl FnMut(Seq, Seq) -> Option<Seq> + use<> {
        let mut waiting: Vec<_> = self.corrections().map(|entry| (entry.reach(), entry.seq)).collect();
        waiting.sort();
        let (mut waiting, mut reaching) = (waiting.into_iter().peekable(), BTreeSet::new());
        move |position, basis| {
            while let Some((_, seq)) = waiting.next_if(|(reach, _)| *reach <= position) {
                reaching.insert(seq);
            }
            reaching.range(basis.next()..).next().copied()
        }
    }

    /// The last position at which it matters whether correction `seq` was recorded, whichever later ones are.
    pub fn last_touched_by(&self, seq: Seq) -> Seq {
        let last_move = |seq| self.last_moves.get(&seq).copied().unwrap_or_default();
        let subjects = std::iter::successors(Some(seq), |seq| self.correction(*seq)?.record.subject());
        let last = |seq| match self.correction(seq).and_then(|entry| entry.record.correction()) {
            Some(Correction::Rewound(_) | Correction::Reverted(_) | Correction::Overruled(_)) => Seq(u32::MAX),
            Some(Correction::Moved(_)) => seq,
            Some(correction) => correction.reach().max(last_move(seq)),
            None => seq.max(last_move(seq)),
        };
        subjects.map(last).max().unwrap_or(seq)
    }

    /// Checks the reach that each correction has stored. The timeline must hold them all.
    pub fn check_reaches(&self) -> Result<()> {
        Reaches::check(self.corrections())
    }
}

fn is_amendment(entry: &Entry) -> bool {
    matches!(entry.record, Record::Correction(Correction::Amended(_)))
}
