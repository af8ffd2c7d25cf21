//! From the steps of a replay to entries in words, for the game master or for the players.

use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
};

use super::{
    ConflictView, EffectView, EntryView,
    entry::Mark,
    secrecy::{Audience, Guise, Secrecy, Sight},
    wording::{headline, meta, when::Frame},
};
use crate::{
    error::{Error, Result},
    history::{Correction, Entry, Sort, Stamp},
    ledger::{DisputeCase, Ledger, Step},
    rules::{Conflict, CreatureId, Dating, Event, Kind, Name, Seq, State, event::Sheet, limits::Text},
};

pub struct Narrator<'a> {
    source: Source<'a>,
    audience: Audience,
    /// Absent where nothing is kept from the audience.
    pub(super) secrecy: Option<Secrecy<'a>>,
    disputes: Vec<DisputeCase>,
    session_ends: OnceCell<Vec<Seq>>,
    dating: OnceCell<Dating>,
    /// The sheets last looked up for creatures who are not on the roster, and the entry that they hold for.
    strangers: RefCell<(Seq, HashMap<CreatureId, Sheet>)>,
}

/// Where a narrator looks up what a step only cites.
#[derive(Clone, Copy)]
enum Source<'a> {
    Ledger(&'a Ledger),
    /// The entries of a players' archive, and what it calls each creature.
    OpenRows(&'a [Entry], &'a HashMap<CreatureId, Name>),
}

/// Who is who, at one step.
pub(super) struct Names<'a> {
    narrator: &'a Narrator<'a>,
    pub state: &'a State,
    /// They were all added by this entry.
    upto: Seq,
    sight: Option<&'a Sight>,
}

#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub kind: Kind,
    pub is_foe: bool,
    /// Its figures are kept from this audience.
    pub is_hidden: bool,
    /// Its name is kept from this audience.
    pub is_unseen: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(ledger: &'a Ledger, audience: Audience) -> Self {
        let secrecy = (audience != Audience::Master).then(|| Secrecy::new(ledger));
        Self { audience, secrecy, ..Self::reading(Source::Ledger(ledger)) }
    }

    /// Tells all that `entries` hold, since they are those that the players have been given.
    pub(super) fn of_open_rows(
        entries: &'a [Entry],
        names: &'a HashMap<CreatureId, Name>,
        disputes: Vec<DisputeCase>,
    ) -> Self {
        Self { disputes, ..Self::reading(Source::OpenRows(entries, names)) }
    }

    fn reading(source: Source<'a>) -> Self {
        let (audience, secrecy, disputes, session_ends, dating, strangers) = Default::default();
        Self { source, audience, secrecy, disputes, session_ends, dating, strangers }
    }

    /// Readies it for the story as recorded up to `horizon`, with the disputes about each entry later than `after`.
    pub fn with_disputes(self, after: Seq, horizon: Seq) -> Result<Self> {
        let Source::Ledger(ledger) = self.source else { return Ok(self) };
        let mut disputes = ledger.disputes(after, horizon)?;
        let secrecy = self.secrecy.map(|secrecy| secrecy.reading_upto(horizon)).transpose()?;
        if let Some(secrecy) = &secrecy {
            disputes = secrecy.told_of(disputes)?;
        }
        Ok(Self { disputes, secrecy, ..self })
    }

    /// The step, unless the audience may not know of it.
    pub fn tell(&self, step: &Step) -> Result<Option<EntryView>> {
        let sight = self.sight(step)?;
        sight.as_ref().is_none_or(|sight| sight.is_told).then(|| self.entry_in(step, sight.as_ref())).transpose()
    }

    /// As much of the step as the audience may know, which may be only its number.
    pub fn entry(&self, step: &Step) -> Result<EntryView> {
        self.entry_in(step, self.sight(step)?.as_ref())
    }

    pub(super) fn sight(&self, step: &Step) -> Result<Option<Sight>> {
        self.secrecy.as_ref().map(|secrecy| secrecy.sight(step, self.audience)).transpose()
    }

    pub(super) fn entry_in(&self, step: &Step, sight: Option<&Sight>) -> Result<EntryView> {
        let names = self.names_in(step, sight);
        let effects = sight.map_or(&step.outcome.effects, |sight| &sight.effects);
        let (event, stamp) = (step.event, self.stamp(step.entry)?);

        // A moved entry is met as it was moved, which says nothing of how it was first recorded.
        let recorded = step.moved_by.map(|_| self.recorded(step.entry.seq)).transpose()?;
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
            when: Frame::of(step.state).during(step.began, self.dating()),
            text: event
                .map_or_else(|| self.headline(step.entry, step.state), |event| headline::of_event(event, &names)),
            actor: event.and_then(Event::actor).map(|id| names.get(id).name),
            source: event.and_then(|event| event.cause()?.source.as_ref()).map(ToString::to_string),
            roll: event.and_then(Event::roll).cloned(),
            note: event.and_then(Event::note).map(ToString::to_string),
            overridden: override_reason(step).map(ToString::to_string),
            effects: event
                .map(|event| effects.iter().map(|effect| EffectView::new(effect, event, &names)).collect())
                .unwrap_or_default(),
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
            is_aside: step.entry.record.is_aside(),
            secret: event.and_then(Event::cause).is_some_and(|cause| cause.secret),
            withheld: Vec::new(),
            upset: Vec::new(),
        };
        Ok(match sight {
            Some(sight) => sight.redact(view, step, |id| names.get(id).is_unseen),
            None => view,
        })
    }

    /// For an entry that was both moved and amended, whichever of the two came first.
    fn earlier_change(&self, step: &Step) -> Result<Option<Entry>> {
        let Some((moved_by, latest)) = step.moved_by.zip(step.amended_by) else { return Ok(None) };
        if moved_by.seq != latest.seq {
            return Ok(Some(moved_by.clone()));
        }
        let Source::Ledger(ledger) = self.source else { return Ok(None) };
        let (recorded, mut change) = (self.recorded(step.entry.seq)?, Some(latest.clone()));
        while let Some(moved) =
            change.take_if(|change| matches!(change.record.correction(), Some(Correction::Moved(_))))
        {
            change = ledger.amendment(&recorded, moved.seq.back(1))?;
        }
        Ok(change)
    }

    /// What `entry` says, as it was recorded.
    pub fn headline(&self, entry: &Entry, state: &State) -> String {
        // A superseded version could say what the players are no longer meant to see.
        meta::of_record(&entry.record, &self.names(state, entry.seq), self.secrecy.is_none())
    }

    pub(super) fn names(&'a self, state: &'a State, upto: Seq) -> Names<'a> {
        Names { narrator: self, state, upto, sight: None }
    }

    pub(super) fn names_in(&'a self, step: &Step<'a>, sight: Option<&'a Sight>) -> Names<'a> {
        Names { sight, ..self.names(step.state, step.amended_by.unwrap_or(step.entry).seq) }
    }

    /// A calendar that cannot be read is `status`'s to report, and no reason to leave an entry untold.
    pub fn dating(&self) -> &Dating {
        self.dating.get_or_init(|| match self.source {
            Source::Ledger(ledger) => ledger.dating().unwrap_or_default(),
            Source::OpenRows(..) => Dating::default(),
        })
    }

    pub(super) fn title(&self, state: &State) -> Result<Option<String>> {
        match self.source {
            Source::Ledger(ledger) => ledger.title(state),
            Source::OpenRows(..) => Ok(state.title.as_ref().map(ToString::to_string)),
        }
    }

    /// The title of the battle in progress, if the audience may know it.
    pub(super) fn battle_title(&self, state: &State) -> Result<Option<String>> {
        match &self.secrecy {
            Some(secrecy) => secrecy.battle_title(state),
            None => Ok(state.battle.as_ref().and_then(|battle| battle.title.as_ref()).map(ToString::to_string)),
        }
    }

    /// Those of `corrections` that the audience is told of, and so can be referred to.
    pub fn citable(&self, corrections: Vec<Seq>) -> Result<Vec<Seq>> {
        let Some(secrecy) = &self.secrecy else { return Ok(corrections) };
        let cited = |seq| self.recorded(seq).and_then(|entry| Ok(secrecy.may_cite(&entry)?.then_some(seq))).transpose();
        corrections.into_iter().filter_map(cited).collect()
    }

    /// Whether a session ended from entry `first` on and before entry `last`.
    pub(super) fn is_sealed_between(&self, first: Seq, last: Seq) -> Result<bool> {
        let ends = match (self.session_ends.get(), self.source) {
            (Some(ends), _) => ends,
            (None, Source::Ledger(ledger)) => {
                let ends = ledger.session_ends(ledger.head()?)?;
                self.session_ends.get_or_init(|| ends)
            }
            (None, Source::OpenRows(..)) => return Ok(false),
        };
        Ok(ends.get(ends.partition_point(|end| *end < first)).is_some_and(|end| *end < last))
    }

    fn recorded(&self, seq: Seq) -> Result<Entry> {
        match self.source {
            Source::Ledger(ledger) => ledger.entry(seq),
            Source::OpenRows(entries, _) => {
                let entry = entries.get(seq.back(1).0 as usize).cloned();
                entry.ok_or_else(|| Error::damaged(format!("entry {seq} is missing")))
            }
        }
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
            None => self.recorded(entry.seq)?.stamp,
        };
        Ok(stamp.map(|stamp| *stamp).unwrap_or_default())
    }

    /// A creature that an entry up to `upto` names, although it is not on the roster.
    fn stranger(&self, id: CreatureId, upto: Seq) -> Option<(String, Kind, Guise)> {
        let ledger = match self.source {
            Source::Ledger(ledger) => ledger,
            Source::OpenRows(_, names) => return Some((names.get(&id)?.to_string(), Kind::Monster, Guise::Foe)),
        };
        let (known_upto, sheets) = &mut *self.strangers.borrow_mut();
        if std::mem::replace(known_upto, upto) != upto || !sheets.contains_key(&id) {
            *sheets = ledger.sheets_since(id, upto).unwrap_or_default();
        }
        sheets.get(&id).map(|sheet| (sheet.name.to_string(), sheet.kind, Guise::of_sheet(sheet)))
    }
}

impl Names<'_> {
    pub fn get(&self, id: CreatureId) -> Named {
        let known = self.state.anyone(id).map(|who| (who.name.as_str().into(), who.kind, Guise::of(who)));
        let (name, kind, own) = known
            .or_else(|| self.narrator.stranger(id, self.upto))
            .unwrap_or_else(|| (format!("creature {id}"), Kind::Monster, Guise::Foe));
        let Some(secrecy) = &self.narrator.secrecy else {
            return Named { name, kind, is_foe: own > Guise::Party, is_hidden: false, is_unseen: false };
        };
        let guise = secrecy.guise_since(id, own);
        let guise = self.sight.map_or(guise, |sight| sight.guise(id, guise));
        let (is_foe, is_unseen) = (guise > Guise::Party, guise == Guise::Unseen);
        Named {
            name: if is_unseen { "something unseen".into() } else { name },
            kind,
            is_foe,
            is_hidden: is_foe,
            is_unseen,
        }
    }

    /// Whether entry `seq` had been inserted or moved by now, so that its number does not tell its place.
    pub fn stands_elsewhere(&self, seq: Seq) -> bool {
        let Source::Ledger(ledger) = self.narrator.source else { return false };
        let timeline = ledger.timeline(seq.back(1), seq, self.upto.back(1), &[]);
        timeline.is_ok_and(|timeline| timeline.slot_after(seq).is_nested())
    }

    pub fn dating(&self) -> &Dating {
        self.narrator.dating()
    }

    pub fn keeps_secrets(&self) -> bool {
        self.narrator.secrecy.is_some()
    }

    /// The figures and names that the entry holds are told, whoever's they are.
    pub fn tells_all(&self) -> bool {
        !self.keeps_secrets() || self.sight.is_some_and(|sight| sight.verdict.is_revealed)
    }

    pub fn any_hidden(&self, ids: &[CreatureId]) -> bool {
        !self.tells_all() && ids.iter().any(|id| self.get(*id).is_hidden)
    }

    /// " from Ogre (club)", or nothing.
    pub fn cause(&self, event: &Event, preposition: &str) -> String {
        let actor = event.actor().filter(|_| self.sight.is_none_or(|sight| !sight.is_secret));
        let source = event.cause().and_then(|cause| cause.source.as_ref());
        match (actor.map(|id| self.get(id).name), source.filter(|_| self.sight.is_none_or(Sight::tells_source))) {
            (Some(actor), Some(source)) => format!(" {preposition} {actor} ({source})"),
            (Some(actor), None) => [" ", preposition, " ", &actor].concat(),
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
