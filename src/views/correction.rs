//! The answer to a correction.

use crate::rules::Dating;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Audience, Changes, ConflictView, Contrast, Difference, Narrator, Rewinding,
    cautions::{Caution, Cautions, Dropped},
    contrast::{Contrasting, new_conflicts},
    difference::differences,
    place,
};
use crate::{
    error::Result,
    history::{Correction, CorrectionKind, Entry, Record, Sort},
    ledger::{Endings, Ledger, Proposal},
    rules::{Event, GameTime, Roll, Seq},
    store::Seal,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct CorrectionReceipt {
    pub entry: Seq,
    pub kind: &'static str,
    #[serde(skip)]
    pub sort: Sort,
    pub target: Seq,
    /// Absent in a preview, which records nothing.
    pub seal: Option<Seal>,
    pub text: String,
    /// The dice of the event that it brings in.
    pub roll: Option<Roll>,
    /// What the entry that it comes down to says.
    pub about: Option<String>,
    /// Where in the story a move puts its entry, in words.
    pub destination: Option<String>,
    pub clock_before: GameTime,
    pub clock: GameTime,
    #[serde(skip)]
    pub dating: Dating,
    pub differences: Vec<Difference>,
    #[serde(flatten)]
    pub contrast: Contrast,
    /// Given by a rewind.
    pub strikes: Option<Rewinding>,
    /// Entries that it has made impossible.
    pub conflicts: Vec<ConflictView>,
    /// What it does that may not have been meant. The prompt asks before recording it.
    #[schemars(with = "Vec<String>")]
    pub warnings: Vec<Caution>,
    /// It was asked for with `--dry-run`.
    pub dry_run: bool,
}

impl CorrectionReceipt {
    pub fn sentence(&self) -> String {
        match &self.about {
            Some(about) if self.sort == Sort::Correction(CorrectionKind::Amended) => {
                format!("{} (was: {about})", self.text)
            }
            Some(_) if self.sort == Sort::Correction(CorrectionKind::Moved) => self.text.clone(),
            Some(about) => format!("{}: {about}", self.text),
            None => self.text.clone(),
        }
    }

    pub fn changes(&self) -> Changes<'_> {
        let changes = Changes::new(&self.differences, &self.contrast);
        // Between a rewind and its point, everybody stood differently.
        if self.strikes.is_some() { Changes { passing: Vec::new(), ..changes } } else { changes }
    }

    /// The later corrections that a rewind as recorded drops.
    pub fn dropped(&self) -> &[Dropped] {
        self.strikes.as_ref().map_or(&[], |strikes| &strikes.corrections)
    }

    /// What recording `draft` would do, and the proposal by which the ledger can record it.
    pub fn weigh(ledger: &Ledger, draft: &Entry) -> Result<(Self, Proposal)> {
        let (narrator, correction) = (Narrator::new(ledger, Audience::Master), draft.record.correction());
        let (mut contrasting, mut cautions, mut conflicts) = (Contrasting::default(), Cautions::new(draft), Vec::new());
        let mut strikes = correction.and_then(Correction::rewind).map(|rewind| (rewind.to, Rewinding::default()));
        let proposal = ledger.propose(draft.clone(), |pair| {
            contrasting.watch(pair);
            cautions.watch(pair);
            if let Some((to, strikes)) = &mut strikes {
                strikes.watch(pair, *to, &narrator);
            }
            let (entry, state) = (pair.step.entry.seq, pair.states[1]);
            conflicts
                .extend(new_conflicts(pair).map(|conflict| narrator.names(state, draft.seq).conflict(entry, conflict)));
            Ok(())
        })?;
        let (Endings { before, after, .. }, about) = (&proposal.endings, about(ledger, draft)?);
        let days = before.now().day().saturating_sub(after.now().day());
        let landing =
            correction.filter(|correction| matches!(correction, Correction::Moved(_))).and_then(Correction::slot);
        let receipt = Self {
            entry: draft.seq,
            kind: draft.record.kind(),
            sort: draft.record.sort(),
            target: correction.map_or(draft.seq, Correction::target),
            seal: None,
            text: narrator.headline(draft, after),
            roll: draft.record.event().and_then(Event::roll).cloned(),
            warnings: cautions.warnings(about.as_ref().and_then(|about| about.record.event()), before, &narrator),
            about: about.map(|about| narrator.headline(&about, before)),
            destination: landing.map(|slot| place(ledger, slot)).transpose()?,
            clock_before: before.now(),
            clock: after.now(),
            dating: narrator.dating().clone(),
            differences: differences(before, after),
            contrast: contrasting.finish(),
            strikes: strikes.map(|(_, strikes)| Rewinding { days, ..strikes }),
            conflicts,
            dry_run: false,
        };
        Ok((receipt, proposal))
    }
}

/// What `draft` replaces or strikes, in the version that stands until then.
fn about(ledger: &Ledger, draft: &Entry) -> Result<Option<Entry>> {
    let Some(subject) = draft.record.subject() else { return Ok(None) };
    let mut about = ledger.entry(subject)?;
    // A redo is of interest for what the undo struck.
    while let Some(seq) = about.record.subject().filter(|_| about.record.is_undo_or_redo()) {
        about = ledger.entry(seq)?;
    }
    let standing = ledger.amendment(&about, draft.seq.back(1))?;
    let amended = standing
        .and_then(|standing| Some(Entry { record: Record::Event(standing.record.event()?.clone()), ..standing }));
    Ok(Some(amended.unwrap_or(about)))
}
