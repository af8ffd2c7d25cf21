//! The answer to a command that records something.

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Audience, BattleSummary, ConflictView, CreatureStatus, Difference, EntryView, Narrator, battle,
    difference::differences, wording::when::Frame,
};
use crate::{
    error::Result,
    history::{CorrectionKind, Entry, Record, Sort},
    ledger::{Consequences, Ledger, NewConflict, Recorded},
    rules::{Creature, Event, Roll, Rounds, Seq},
    store::Seal,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Receipt {
    #[serde(flatten)]
    pub entry: EntryView,
    pub seal: Seal,
    /// Game time after the entry, in words.
    pub now: String,
    /// Those it affected, as they now stand. After time has passed, the fallen too; at a session's end, the party.
    pub creatures: Vec<CreatureStatus>,
    /// Given by `battle end`.
    pub battle: Option<BattleSummary>,
}

impl Receipt {
    pub fn new(ledger: &Ledger, recorded: &Recorded) -> Result<Self> {
        let (step, state) = (recorded.step(), &recorded.state);
        let entry = Narrator::new(ledger, Audience::Master).entry(&step)?.folded();
        let is_of_interest = |who: &&Creature| match step.event {
            _ if entry.effects.iter().any(|effect| effect.creature == who.id) => true,
            _ if who.is_monster() => false,
            Some(Event::SessionEnded(_)) => true,
            _ => {
                entry.passes_time
                    && (who.is_dying()
                        || (state.clock - step.began >= Rounds::TURN
                            && !who.is_dead()
                            && !who.condition(&state.rules).can_act()))
            }
        };
        let ends_battle = matches!(step.event, Some(Event::BattleEnded(_)));
        Ok(Self {
            seal: recorded.seal(),
            now: if state.clock - step.began < Rounds::TURN {
                Frame::of(state).during(state.clock)
            } else {
                state.clock.as_instant()
            },
            creatures: state.roster.iter().filter(is_of_interest).map(|who| CreatureStatus::new(state, who)).collect(),
            battle: if ends_battle { battle::summary(ledger, recorded)? } else { None },
            entry,
        })
    }
}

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
    pub clock_before: Rounds,
    pub clock: Rounds,
    pub differences: Vec<Difference>,
    /// Entries that it has made impossible.
    pub conflicts: Vec<ConflictView>,
}

impl CorrectionReceipt {
    pub fn sentence(&self) -> String {
        match &self.about {
            Some(about) if self.sort == Sort::Correction(CorrectionKind::Amended) => {
                format!("{} (was: {about})", self.text)
            }
            Some(about) => format!("{}: {about}", self.text),
            None => self.text.clone(),
        }
    }

    pub fn new(ledger: &Ledger, entry: &Entry, seal: Option<Seal>, consequences: &Consequences) -> Result<Self> {
        let Consequences { before, after, conflicts } = consequences;
        let narrator = Narrator::new(ledger, Audience::Master);
        let mut about = entry.record.subject().map(|seq| ledger.entry(seq)).transpose()?;
        // A redo is of interest for what the undo struck.
        while let Some(seq) =
            about.as_ref().filter(|about| about.record.is_undo_or_redo()).and_then(|about| about.record.subject())
        {
            about = Some(ledger.entry(seq)?);
        }
        // What it replaces or strikes is the version that stood just before.
        if let Some(about) = &mut about
            && let Some(standing) = ledger.amendment(about, entry.seq.back(1))?
            && let Some(event) = standing.record.event()
        {
            *about = Entry { record: Record::Event(event.clone()), ..standing };
        }
        let view = |new: &NewConflict| ConflictView {
            entry: new.entry,
            creature: new.conflict.creature,
            kind: new.conflict.obstacle.id(),
            text: new.describe(),
        };
        Ok(Self {
            entry: entry.seq,
            kind: entry.record.kind(),
            sort: entry.record.sort(),
            target: entry.record.correction().map_or(entry.seq, |correction| correction.target()),
            seal,
            text: narrator.headline(entry, after),
            roll: entry.record.event().and_then(Event::roll).cloned(),
            about: about.map(|about| narrator.headline(&about, before)),
            clock_before: before.clock,
            clock: after.clock,
            differences: differences(before, after),
            conflicts: conflicts.iter().map(view).collect(),
        })
    }
}
