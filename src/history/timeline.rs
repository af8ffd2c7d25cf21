//! From corrections to the story in force.

use std::collections::{BTreeMap, HashMap};

use super::{Correction, Entry, Record};
use crate::{
    error::{Error, Result},
    rules::{Event, Seq},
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
    /// The rewinds in force as (to, recorded at), newest first. Both fall as the list goes on.
    rewinds: Vec<(Seq, Seq)>,
    /// Each amended entry, and the amendment that wins.
    amendments: BTreeMap<Seq, Seq>,
    /// What comes before the entry at each position, in the story's order, struck or not.
    inserts: BTreeMap<Seq, Vec<Seq>>,
    /// By reach: the latest correction that reaches at least that far back.
    latest_by_reach: BTreeMap<Seq, Seq>,
}

impl Timeline {
    pub fn resolve(corrections: impl IntoIterator<Item = Entry>) -> Self {
        let corrections: BTreeMap<Seq, Entry> = corrections.into_iter().map(|entry| (entry.seq, entry)).collect();
        let mut timeline = Self::default();
        // Newest first, because a struck correction has no force.
        for entry in corrections.values().rev() {
            match entry.record.correction().filter(|_| timeline.struck_directly(entry).is_none()) {
                Some(Correction::Rewound(rewound)) => timeline.rewinds.push((rewound.to, entry.seq)),
                Some(correction) if correction.strike().is_some() => {
                    timeline.struck.insert(correction.target(), entry.seq);
                }
                _ => {}
            }
        }
        timeline.corrections = corrections;
        timeline.amendments = timeline.winning_amendments();
        timeline.inserts = timeline.inserts_in_order();
        timeline.latest_by_reach = timeline.latest_by_reach();
        timeline
    }

    fn winning_amendments(&self) -> BTreeMap<Seq, Seq> {
        let in_force = self.corrections.values().filter(|entry| is_amendment(entry) && self.struck_by(entry).is_none());
        in_force.map(|entry| (self.original(entry.seq), entry.seq)).collect()
    }

    /// Each insert is followed by those inserted after it, and then by its later siblings.
    fn inserts_in_order(&self) -> BTreeMap<Seq, Vec<Seq>> {
        let mut lineages: HashMap<Seq, Vec<Seq>> = HashMap::new();
        let mut inserts: BTreeMap<Seq, Vec<Seq>> = BTreeMap::new();
        for entry in self.corrections.values() {
            if let Record::Correction(Correction::Inserted(inserted)) = &entry.record {
                let parent = lineages.get(&inserted.after).filter(|_| inserted.follows_an_insert());
                lineages.insert(entry.seq, parent.into_iter().flatten().copied().chain([entry.seq]).collect());
                inserts.entry(inserted.reach).or_default().push(entry.seq);
            }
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

    pub fn corrections(&self) -> impl Iterator<Item = &Entry> {
        self.corrections.values()
    }

    pub fn correction(&self, seq: Seq) -> Option<&Entry> {
        self.corrections.get(&seq)
    }

    /// The correction that struck `entry`. An amendment falls with the entry that it amends.
    pub fn struck_by(&self, entry: &Entry) -> Option<&Entry> {
        let by = self.struck_directly(entry).or_else(|| {
            is_amendment(entry)
                .then(|| self.amended_chain(entry.seq).find_map(|target| self.struck.get(&target).copied()))?
        });
        self.correction(by?)
    }

    fn struck_directly(&self, entry: &Entry) -> Option<Seq> {
        self.struck.get(&entry.seq).copied().or_else(|| {
            let later = self.rewinds.partition_point(|(_, at)| *at > entry.seq);
            let &(to, at) = self.rewinds[..later].last()?;
            (to < entry.reach() && !entry.record.concerns_dispute()).then_some(at)
        })
    }

    /// The amendment that stands in the place of entry `seq`.
    pub fn amendment(&self, seq: Seq) -> Option<&Entry> {
        self.correction(*self.amendments.get(&seq)?)
    }

    /// The entry that amendment `seq` comes down to, or else `seq`.
    pub fn original(&self, seq: Seq) -> Seq {
        self.amended_chain(seq).last().unwrap_or(seq)
    }

    fn amended_chain(&self, seq: Seq) -> impl Iterator<Item = Seq> {
        let amends = |seq: &Seq| match self.correction(*seq)?.record.correction()? {
            Correction::Amended(amended) => Some(amended.target),
            _ => None,
        };
        std::iter::successors(amends(&seq), amends)
    }

    /// Every event that has stood in the place of entry `seq` as an amendment.
    pub fn versions(&self, seq: Seq) -> impl Iterator<Item = &Event> {
        let amendments = self.corrections().filter(move |entry| is_amendment(entry) && self.original(entry.seq) == seq);
        amendments.filter_map(|entry| entry.record.event())
    }

    /// The `index`th entry inserted just before the entry at `position`.
    pub fn inserted(&self, position: Seq, index: usize) -> Option<&Entry> {
        self.correction(*self.inserts.get(&position)?.get(index)?)
    }

    /// The first position from `position` on that a correction touches, so that a replay need not ask
    /// about those before it.
    pub fn next_touched(&self, position: Seq) -> Seq {
        let later = self.rewinds.partition_point(|(_, at)| *at > position);
        let rewound = self.rewinds[..later].last().map(|(to, _)| to.next().max(position));
        let first = |map: &BTreeMap<Seq, Seq>| map.range(position..).next().map(|(seq, _)| *seq);
        let inserted = self.inserts.range(position..).next().map(|(seq, _)| *seq);
        let corrections = self.corrections.range(position..).next().map(|(seq, _)| *seq);
        [rewound, first(&self.struck), first(&self.amendments), inserted, corrections]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(Seq(u32::MAX))
    }

    /// The latest entry that the state at `position` depends on.
    pub fn basis(&self, position: Seq) -> Seq {
        self.latest_by_reach.range(..=position).next_back().map_or(position, |(_, latest)| position.max(*latest))
    }

    /// The first correction after `basis` to change the state at `position`.
    pub fn outdated_by(&self, position: Seq, basis: Seq) -> Option<Seq> {
        let is_outdated = self.basis(position) > basis;
        let later = is_outdated.then(|| self.corrections.range(basis.next()..))?;
        later.filter(|(_, entry)| entry.reach() <= position).map(|(seq, _)| *seq).next()
    }

    /// Each stored reach is the one that follows from its target. Needs every correction.
    pub fn check_reaches(&self) -> Result<()> {
        for (seq, correction) in
            self.corrections.iter().filter_map(|(seq, entry)| Some((seq, entry.record.correction()?)))
        {
            let target = correction.target();
            let expected = match correction {
                Correction::Rewound(_) => target.next(),
                Correction::Inserted(inserted) if !inserted.follows_an_insert() => target.next(),
                _ => self.correction(target).map_or(target, Entry::reach),
            };
            if correction.reach() != expected {
                return Err(Error::damaged(format!("entry {seq} misstates how far back it reaches")));
            }
        }
        Ok(())
    }
}

fn is_amendment(entry: &Entry) -> bool {
    matches!(entry.record, Record::Correction(Correction::Amended(_)))
}
