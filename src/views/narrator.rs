//! From the steps of a replay to entries in words, for the game master or for the players.

use std::{cell::RefCell, collections::HashMap};

use super::{
    ConflictView, EffectView, EntryView,
    entry::Mark,
    players::{self, Audience, Disclosure},
    wording::{headline, meta, when::Frame},
};
use crate::{
    error::Result,
    history::{Correction, Entry, Record, Sort, Stamp},
    ledger::{DisputeCase, Ledger, Step},
    rules::{Conflict, CreatureId, Event, Kind, Seq, State, event::Sheet, limits::Text},
};

pub struct Narrator<'a> {
    ledger: &'a Ledger,
    audience: Audience,
    disputes: Vec<DisputeCase>,
    /// The sheets last looked up for creatures who are not on the roster, and the entry that they hold for.
    strangers: RefCell<(Seq, HashMap<CreatureId, Sheet>)>,
}

/// Who is who, at one step.
pub(super) struct Names<'a> {
    narrator: &'a Narrator<'a>,
    pub state: &'a State,
    /// They were all added by this entry.
    upto: Seq,
}

#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub kind: Kind,
    pub is_foe: bool,
    /// Its figures are kept from this audience.
    pub is_hidden: bool,
    /// So is its name.
    pub is_unseen: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(ledger: &'a Ledger, audience: Audience) -> Self {
        Self { ledger, audience, disputes: Vec::new(), strangers: RefCell::default() }
    }

    /// Shows, beside each entry later than `after`, the disputes about it up to `horizon`.
    pub fn with_disputes(self, after: Seq, horizon: Seq) -> Result<Self> {
        Ok(Self { disputes: self.ledger.disputes(after, horizon)?, ..self })
    }

    /// Whether the audience may know of this step at all.
    pub fn may_tell(&self, step: &Step) -> Result<bool> {
        if self.audience == Audience::Master {
            return Ok(true);
        }
        let names = self.names(step.state, step.amended_by.unwrap_or(step.entry).seq);
        Ok(match (step.event, &step.entry.record) {
            (Some(Event::Noted(_)), _) if self.audience == Audience::Onlookers => false,
            (Some(event), _) => {
                players::disclosure(event, &names) > Disclosure::Nothing && !self.is_withdrawn(event, step, &names)?
            }
            (None, Record::Correction(_)) => self.least_disclosure(step, &names)? > Disclosure::Nothing,
            (None, Record::Dispute(_)) => self.least_disclosure(step, &names)? == Disclosure::Everything,
            (None, _) => false,
        })
    }

    /// A note since struck or reworded, or anything since made secret, stays so on the timeline as recorded.
    fn is_withdrawn(&self, event: &Event, step: &Step, names: &Names) -> Result<bool> {
        if !matches!(event, Event::Noted(_) | Event::Marked(_) | Event::Added(_)) {
            return Ok(false);
        }
        let (entry, head) = (step.entry, self.ledger.head()?);
        let timeline = self.ledger.timeline(entry.reach().back(1), entry.reach(), head, &[])?;
        let standing = timeline.amendment(entry.seq).unwrap_or(entry).record.event().unwrap_or(event);
        let is_void_note =
            matches!(event, Event::Noted(_)) && (timeline.struck_by(entry).is_some() || standing != event);
        Ok(is_void_note || players::disclosure(standing, names) == Disclosure::Nothing)
    }

    /// The lowest disclosure of anything that the step is, was or is about. A reason or a claim could tell any of it.
    fn least_disclosure(&self, step: &Step, names: &Names) -> Result<Disclosure> {
        let (mut least, mut seq) = (Disclosure::Everything, Some(step.amended_by.unwrap_or(step.entry).seq));
        while let Some(entry) = seq
            .map(|seq| if seq == step.entry.seq { Ok(step.entry.clone()) } else { self.ledger.entry(seq) })
            .transpose()?
        {
            let own = match (entry.record.event(), &entry.record) {
                // To argue about a note, or to strike it, is to quote it.
                (Some(Event::Noted(_)), _) if step.event.is_none() || step.amended_by.is_some() => Disclosure::Nothing,
                (Some(event), _) => players::disclosure(event, names),
                (None, Record::Correction(_) | Record::Dispute(_)) => Disclosure::Everything,
                (None, _) => Disclosure::Nothing,
            };
            (least, seq) = (least.min(own), entry.record.subject());
        }
        Ok(least)
    }

    pub fn entry(&self, step: &Step) -> Result<EntryView> {
        let names = self.names(step.state, step.amended_by.unwrap_or(step.entry).seq);
        let (event, stamp) = (step.event, self.stamp(step.entry)?);

        // A moved entry is met as it was moved, which says nothing of how it was first recorded.
        let recorded = step.moved_by.map(|_| self.ledger.entry(step.entry.seq)).transpose()?;
        let (recorded, earlier_change) = (recorded.as_ref().unwrap_or(step.entry), self.earlier_change(step)?);
        let is_inserted = step.inserted || (step.moved_by.is_some() && recorded.record.is_insert());

        let shown_here = [Some(step.entry), earlier_change.as_ref(), step.amended_by, step.struck_by];
        let is_shown_here = |seq| shown_here.into_iter().flatten().any(|entry| entry.seq == seq);
        let mark = |entry: Option<&Entry>| entry.map(|entry| self.mark(entry)).transpose();
        let view = EntryView {
            entry: step.entry.seq,
            kind: event.map_or(step.entry.record.kind(), Event::kind),
            sort: event.map_or(step.entry.record.sort(), |event| Sort::Event(event.sort())),
            time: stamp.time,
            author: stamp.author,
            session: step.session,
            clock: step.state.rules.round().at(step.began),
            when: Frame::of(step.state).during(step.began),
            text: event
                .map_or_else(|| self.headline(step.entry, step.state), |event| headline::of_event(event, &names)),
            actor: event.and_then(Event::actor).map(|id| names.get(id).name),
            source: event.and_then(|event| event.cause()?.source.as_ref()).map(ToString::to_string),
            roll: event.and_then(Event::roll).cloned(),
            note: event.and_then(Event::note).map(ToString::to_string),
            overridden: override_reason(step).map(ToString::to_string),
            effects: event
                .iter()
                .flat_map(|event| step.outcome.effects.iter().map(|effect| EffectView::new(effect, event, &names)))
                .collect(),
            conflicts: step.outcome.conflicts.iter().map(|conflict| names.conflict(step.entry.seq, conflict)).collect(),
            struck: mark(step.struck_by)?,
            amended: mark(step.amended_by)?,
            earlier_change: mark(earlier_change.as_ref())?,
            was: recorded
                .record
                .event()
                .filter(|_| step.amended_by.is_some())
                .map(|was| headline::of_event(was, &names)),
            // Beside a ruling itself, its stored kind "overruled" would say the opposite.
            inserted: mark(is_inserted.then_some(recorded))?.map(|mark| Mark { kind: "inserted", ..mark }),
            disputes: self.disputes.iter().filter(|case| is_shown_here(case.target)).cloned().collect(),
            told_by_effects: step.applied().is_some_and(|event| is_told_by_effects(event, step)),
            is_brief: matches!(step.applied(), Some(Event::Passed(_)))
                && step.state.clock - step.began < step.state.rules.round().turn(),
            passes_time: step.applied().is_some_and(|event| event.length().is_some()),
        };
        if self.audience == Audience::Master {
            return Ok(view);
        }
        let least = self.least_disclosure(step, &names)?;
        let text = if event.is_none() && least < Disclosure::Everything {
            step.entry
                .record
                .correction()
                .map(|correction| format!("Corrects {}", correction.target()))
                .unwrap_or_default()
        } else {
            view.text
        };
        let own = event.map_or(least, |event| players::disclosure(event, &names));
        Ok(players::entry(EntryView { text, ..view }, self.audience, own, least, &names))
    }

    /// For an entry that was both moved and amended, whichever of the two came first.
    fn earlier_change(&self, step: &Step) -> Result<Option<Entry>> {
        let Some((moved_by, latest)) = step.moved_by.zip(step.amended_by) else { return Ok(None) };
        if moved_by.seq != latest.seq {
            return Ok(Some(moved_by.clone()));
        }
        let (recorded, mut change) = (self.ledger.entry(step.entry.seq)?, Some(latest.clone()));
        while let Some(moved) =
            change.take_if(|change| matches!(change.record.correction(), Some(Correction::Moved(_))))
        {
            change = self.ledger.amendment(&recorded, moved.seq.back(1))?;
        }
        Ok(change)
    }

    /// What `entry` says, as it was recorded.
    pub fn headline(&self, entry: &Entry, state: &State) -> String {
        // A superseded version could say what the players are no longer meant to see.
        meta::of_record(&entry.record, &self.names(state, entry.seq), self.audience == Audience::Master)
    }

    pub(super) fn names(&'a self, state: &'a State, upto: Seq) -> Names<'a> {
        Names { narrator: self, state, upto }
    }

    fn mark(&self, correction: &Entry) -> Result<Mark> {
        let reason = correction.record.correction().and_then(Correction::reason).map(ToString::to_string);
        Ok(Mark {
            entry: correction.seq,
            kind: correction.record.kind(),
            sort: correction.record.sort(),
            author: self.stamp(correction)?.author,
            reason,
        })
    }

    /// Most replays skip the stamps, and only the few entries that get told need theirs.
    pub fn stamp(&self, entry: &Entry) -> Result<Stamp> {
        let stamp = match &entry.stamp {
            Some(stamp) => Some(stamp.clone()),
            None => self.ledger.entry(entry.seq)?.stamp,
        };
        Ok(stamp.map(|stamp| *stamp).unwrap_or_default())
    }

    /// A creature that an entry up to `upto` names, although it is not on the roster.
    fn stranger(&self, id: CreatureId, upto: Seq) -> Named {
        let (known_upto, sheets) = &mut *self.strangers.borrow_mut();
        if std::mem::replace(known_upto, upto) != upto || !sheets.contains_key(&id) {
            *sheets = self.ledger.sheets_since(id, upto).unwrap_or_default();
        }
        match sheets.get(&id) {
            Some(sheet) => self.named(sheet.name.to_string(), sheet.kind, sheet.is_foe(), sheet.is_unseen()),
            None => self.named(format!("creature {id}"), Kind::Monster, true, false),
        }
    }

    fn named(&self, name: String, kind: Kind, is_foe: bool, is_unseen: bool) -> Named {
        let keeps_secrets = self.audience != Audience::Master;
        let is_unseen = is_unseen && keeps_secrets;
        Named {
            name: if is_unseen { "something unseen".into() } else { name },
            kind,
            is_foe,
            is_hidden: is_foe && keeps_secrets,
            is_unseen,
        }
    }
}

impl Names<'_> {
    pub fn get(&self, id: CreatureId) -> Named {
        let known = self
            .state
            .anyone(id)
            .map(|who| self.narrator.named(who.name.to_string(), who.kind, who.is_foe(), who.is_unseen()));
        known.unwrap_or_else(|| self.narrator.stranger(id, self.upto))
    }

    /// Whether entry `seq` had been inserted or moved by now, so that its number does not tell its place.
    pub fn stands_elsewhere(&self, seq: Seq) -> bool {
        let ledger = self.narrator.ledger;
        let timeline = ledger.timeline(seq.back(1), seq, self.upto.back(1), &[]);
        timeline.is_ok_and(|timeline| timeline.slot_after(seq).is_nested())
    }

    pub fn keeps_secrets(&self) -> bool {
        self.narrator.audience != Audience::Master
    }

    pub fn any_hidden(&self, ids: &[CreatureId]) -> bool {
        self.keeps_secrets() && ids.iter().any(|id| self.get(*id).is_hidden)
    }

    /// " from Ogre (club)", or nothing.
    pub fn cause(&self, event: &Event, preposition: &str) -> String {
        match (event.actor().map(|id| self.get(id).name), event.cause().and_then(|cause| cause.source.as_ref())) {
            (Some(actor), Some(source)) => format!(" {preposition} {actor} ({source})"),
            (Some(actor), None) => format!(" {preposition} {actor}"),
            (None, Some(source)) => format!(" {preposition} {source}"),
            (None, None) => String::new(),
        }
    }

    pub fn conflict(&self, entry: Seq, conflict: &Conflict) -> ConflictView {
        let who = self.get(conflict.creature);
        let text = conflict.obstacle.describe(&who.name, !who.is_hidden);
        ConflictView { entry, creature: conflict.creature, kind: conflict.obstacle.id(), text }
    }
}

/// An override shows for ever, even once it has been amended away or struck.
pub(super) fn override_reason<'a>(step: &Step<'a>) -> Option<&'a Text> {
    step.event?.override_reason().or_else(|| step.entry.record.event()?.override_reason())
}

fn is_told_by_effects(event: &Event, step: &Step) -> bool {
    let is_affected = |id: &CreatureId| step.outcome.effects.iter().any(|effect| effect.creature == *id);
    let all_are_affected =
        !event.targets().is_empty() && step.outcome.conflicts.is_empty() && event.targets().iter().all(is_affected);
    !event.sheets().is_empty() || (all_are_affected && !matches!(event, Event::Edited(_)))
}
