//! What has been recorded about an entry since: its versions, its undoing, and any `hide` or `reveal`.
//!
//! None of it needs a replay.

use std::{collections::HashMap, rc::Rc};

use crate::{
    error::Result,
    history::{Correction, Disclosure, DisclosureKind, Entry, Timeline},
    ledger::Ledger,
    rules::Seq,
};

/// All that bears on the entries later than `floor`, or on the next one alone, as the ledger stands.
pub(super) struct Hindsight {
    pub floor: Seq,
    pub head: Seq,
    pub timeline: Timeline,
    session_ends: Rc<[Seq]>,
    /// By the entry that they name: the strikes and the amendments, in force or not.
    corrections: HashMap<Seq, Vec<Seq>>,
    /// Each rewind as recorded, as (to, recorded at).
    reversions: Vec<(Seq, Seq)>,
    /// By the entry that it names: the latest `hide` or `reveal` in force, and its own number.
    disclosures: Rc<HashMap<Seq, (DisclosureKind, Seq)>>,
}

impl Hindsight {
    /// `supposed` is taken as the next entry.
    pub fn new(ledger: &Ledger, floor: Seq, head: Seq, supposed: Option<Disclosure>) -> Result<Self> {
        let disclosures = ledger.disclosures(head)?.into_iter().chain(supposed.map(|next| (head.next(), next)));
        let disclosures = disclosures.map(|(seq, disclosure)| (disclosure.target(), (disclosure.sort(), seq)));
        let (disclosures, session_ends) = (Rc::new(disclosures.collect()), ledger.session_ends(head)?.into());
        let (timeline, corrections, reversions) = Default::default();
        Self { floor, head, timeline, session_ends, corrections, reversions, disclosures }.over(ledger, floor, head)
    }

    /// The same, about the entries in `(floor, upto]`.
    pub fn over(&self, ledger: &Ledger, floor: Seq, upto: Seq) -> Result<Self> {
        let timeline = ledger.timeline(floor, upto, self.head, &[])?;
        let (mut corrections, mut reversions) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for entry in timeline.corrections() {
            if let Some(Correction::Reverted(rewind)) = entry.record.correction() {
                reversions.push((rewind.to, entry.seq));
            } else if let Some(subject) = entry.record.subject() {
                corrections.entry(subject).or_default().push(entry.seq);
            }
        }
        let (session_ends, disclosures) = (Rc::clone(&self.session_ends), Rc::clone(&self.disclosures));
        Ok(Self { floor, head: self.head, timeline, session_ends, corrections, reversions, disclosures })
    }

    pub fn is_hidden(&self, seq: Seq) -> bool {
        matches!(self.disclosures.get(&seq), Some((DisclosureKind::Hidden, _)))
    }

    /// The `reveal` that has the last word on entry `seq`.
    pub fn revealed_in(&self, seq: Seq) -> Option<Seq> {
        self.disclosures.get(&seq).and_then(|(kind, by)| (*kind == DisclosureKind::Revealed).then_some(*by))
    }

    /// The last session's end from `first` on and before `last`.
    pub fn seal_between(&self, first: Seq, last: Seq) -> Option<Seq> {
        let earlier = &self.session_ends[..self.session_ends.partition_point(|end| *end < last)];
        earlier.last().copied().filter(|end| *end >= first)
    }

    /// The amendments of entry `seq` at any remove, struck or not, but for slips.
    pub fn amendments(&self, seq: Seq) -> Vec<&Entry> {
        let (mut found, mut unasked) = (Vec::new(), vec![seq]);
        while let Some(seq) = unasked.pop() {
            for version in self.corrections_of(seq).filter(|entry| entry.record.event().is_some()) {
                unasked.push(version.seq);
                let is_amendment = matches!(version.record.correction(), Some(Correction::Amended(_)));
                found.extend((is_amendment && !self.is_slip(version)).then_some(version));
            }
        }
        found
    }

    /// It was undone before the next session's end, and no session has ended with it in force since.
    ///
    /// A later rewind may strike the undo along with it, which must not bring a slip back into view.
    pub fn is_slip(&self, entry: &Entry) -> bool {
        let is_settled = |undo: &Entry| {
            let is_revived = |(to, at): &(Seq, Seq)| *at > undo.seq && (entry.seq..undo.seq).contains(to);
            let is_in_time = |later: &Entry| self.seal_between(entry.seq, later.seq).is_none();
            let is_its_striker = self.timeline.struck_by(entry).is_some_and(|by| by.seq == undo.seq);
            matches!(undo.record.correction(), Some(Correction::Undone(_)))
                && is_in_time(undo)
                && self.corrections_of(undo.seq).all(is_in_time)
                && (is_its_striker || !(self.is_reversed(undo) || self.reversions.iter().any(is_revived)))
        };
        self.corrections_of(entry.seq).any(is_settled) && self.timeline.struck_by(entry).is_some()
    }

    /// Whether a strike has been struck in its turn, rewinds aside.
    fn is_reversed(&self, strike: &Entry) -> bool {
        let strikes = std::iter::successors(Some(strike), |strike| self.corrections_of(strike.seq).last());
        strikes.count().is_multiple_of(2)
    }

    fn corrections_of(&self, seq: Seq) -> impl Iterator<Item = &Entry> {
        self.corrections.get(&seq).into_iter().flatten().filter_map(|seq| self.timeline.correction(*seq))
    }
}
