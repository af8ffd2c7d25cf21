//! Deciding the secrecy of an entry that tells of the game, from all its versions and from who was who at the time.

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use super::{
    Audience, Guise, Openness, Secrecy,
    hindsight::Hindsight,
    kinds::{self, Circumstances},
};
use crate::{
    error::Result,
    history::Entry,
    ledger::{Step, Variant, Viewpoint},
    rules::{Change, Creature, CreatureId, Event, Name, Seq, State, limits::Text},
};

/// What the players may know of one entry. Whatever hangs on the entry has the same verdict.
#[derive(Debug, Clone)]
pub struct Verdict {
    pub openness: Openness,
    /// It is gone from all that they see, even from the story as it was recorded.
    pub is_slip: bool,
    /// It is shown in full, with the figures and the names that it holds.
    pub is_revealed: bool,
    /// The words of its note, as they stand. Any others that it has had are withdrawn.
    note: Option<Text>,
    /// To strike a `note` or to argue about it is to quote it.
    pub(super) is_note: bool,
    /// The rows of its versions hold nothing that the players are not told.
    pub(super) has_open_rows: bool,
    /// Its own row has a note that has been withdrawn, though the rows of its amendments may be open.
    pub(super) has_withdrawn_note: bool,
    /// Everybody whom any version of it names, and the foes among them.
    pub(super) named: Vec<CreatureId>,
    pub foes: Vec<Foe>,
}

/// A foe as it was at the time of an entry.
#[derive(Debug, Clone)]
pub struct Foe {
    pub id: CreatureId,
    pub name: Name,
    pub guise: Guise,
}

/// The guise and name of each creature that an entry names.
type Cast = BTreeMap<CreatureId, (Guise, Name)>;

impl Verdict {
    /// For an entry that names nobody, and is either told whole or not at all.
    pub(super) fn plain(is_told: bool) -> Self {
        Self {
            openness: if is_told { Openness::Everything } else { Openness::Nothing },
            is_slip: false,
            is_revealed: false,
            note: None,
            is_note: false,
            has_open_rows: is_told,
            has_withdrawn_note: false,
            named: Vec::new(),
            foes: Vec::new(),
        }
    }

    pub(super) fn slip() -> Self {
        Self { is_slip: true, ..Self::plain(false) }
    }

    /// Whether the note of `event`, which is a version of the entry, may be told to `audience`.
    pub(super) fn tells_note(&self, event: &Event, audience: Audience) -> bool {
        let stands = self.openness >= Openness::Note && words(event) == self.note.as_ref();
        self.is_revealed || (stands && audience != Audience::Onlookers)
    }

    /// The players see only what it does.
    pub fn is_secret(&self) -> bool {
        self.openness <= Openness::Effects
    }
}

impl Secrecy<'_> {
    /// The verdict on each event whose place in the story is in `(after, upto]`.
    pub(super) fn judge(&self, after: Seq, upto: Seq) -> Result<Vec<(Seq, Rc<Verdict>)>> {
        let (head, mut verdicts) = (self.hindsight(after.next())?.head, Vec::new());
        let mut by_horizon = BTreeMap::<Seq, BTreeMap<Seq, (Case, Cast)>>::new();
        self.each_event(after, Viewpoint::as_recorded(head).upto(upto), |step, was_unseen| {
            let (seq, case) = (step.entry.seq, self.case(step)?);
            // An entry that was struck, or no longer fits, may name creatures who have since changed or gone.
            let last_stood = match step.struck_by {
                Some(by) => Some(by.seq.back(1)),
                None => (!step.outcome.conflicts.is_empty()).then_some(case.standing),
            };
            let cast = case.cast(step.state, Cast::new());
            match last_stood {
                _ if case.is_slip => verdicts.push((seq, Rc::new(Verdict::slip()))),
                Some(horizon) => drop(by_horizon.entry(horizon).or_default().insert(seq, (case, cast))),
                None => verdicts.push((seq, Rc::new(self.decide(&case, cast, Some(step), was_unseen)?))),
            }
            Ok(())
        })?;
        for (horizon, mut cases) in by_horizon {
            let positions = || cases.values().map(|(case, _)| case.position);
            let (first, last) = (positions().min().unwrap_or(upto), positions().max().unwrap_or(upto));
            self.each_event(first.back(1), Viewpoint::as_recorded(horizon).upto(last), |step, was_unseen| {
                if let Some((case, cast)) = cases.remove(&step.entry.seq) {
                    let cast = case.cast(step.state, cast);
                    verdicts.push((step.entry.seq, Rc::new(self.decide(&case, cast, Some(step), was_unseen)?)));
                }
                Ok(())
            })?;
            for (seq, (case, cast)) in cases {
                verdicts.push((seq, Rc::new(self.decide(&case, cast, None, &|_| false)?)));
            }
        }
        Ok(verdicts)
    }

    /// Visits each event after `after`, with a test for having been unseen just before it.
    fn each_event(
        &self,
        after: Seq,
        viewpoint: Viewpoint,
        mut visit: impl FnMut(&Step, &dyn Fn(CreatureId) -> bool) -> Result<()>,
    ) -> Result<()> {
        let mut replay = self.ledger.replay(after, viewpoint, &Variant::default())?;
        replay.run_to(after)?;
        let (start, mut since) = (replay.state().clone(), HashMap::new());
        let is_unseen = |state: &State, id| state.creature(id).is_some_and(Creature::is_unseen);
        while let Some(step) = replay.advance()? {
            let Some(event) = step.event else { continue };
            visit(&step, &|id| since.get(&id).copied().unwrap_or_else(|| is_unseen(&start, id)))?;
            let touched = named(event).chain(step.outcome.effects.iter().map(|effect| effect.creature));
            since.extend(touched.map(|id| (id, is_unseen(step.state, id))));
        }
        Ok(())
    }

    fn case(&self, step: &Step) -> Result<Case> {
        let (seq, hindsight) = (step.entry.seq, self.hindsight(step.entry.seq)?);
        // A moved entry is met as it was moved, which need not be as it was recorded.
        let own = if hindsight.timeline.moved_by(seq).is_some() { self.ledger.entry(seq)? } else { step.entry.clone() };
        let revealed_in = hindsight.revealed_in(seq);
        Ok(Case {
            position: step.position,
            standing: step.amended_by.unwrap_or(step.entry).seq,
            note: step.applied().and_then(words).cloned(),
            is_slip: revealed_in.is_none() && hindsight.is_slip(&own),
            is_hidden: hindsight.is_hidden(seq),
            revealed_in,
            versions: versions(own, &hindsight),
        })
    }

    fn decide(
        &self,
        case: &Case,
        mut cast: Cast,
        step: Option<&Step>,
        was_unseen: &dyn Fn(CreatureId) -> bool,
    ) -> Result<Verdict> {
        for (version, event) in case.events() {
            for id in named(event) {
                if !cast.contains_key(&id) {
                    cast.extend(
                        self.ledger.sheet(id, version)?.map(|sheet| (id, (Guise::of_sheet(&sheet), sheet.name))),
                    );
                }
            }
        }
        let mut verdict = Verdict { note: case.note.clone(), ..Verdict::plain(true) };
        let unrevealed = || case.events().filter(|(version, _)| Some(*version) > case.revealed_in);
        for (version, event) in unrevealed() {
            // A foe is seen once it is dead, but the blow that killed it was dealt to something unseen.
            let comes_into_sight = matches!(event, Event::Unmarked(_) | Event::Edited(_));
            let guise = |id| match cast.get(&id) {
                Some((guise, _)) if comes_into_sight || !was_unseen(id) => *guise,
                _ => Guise::Unseen,
            };
            let ends_secret_marker = self.ends_secret_marker(event, step)?;
            let own =
                kinds::openness(event, &Circumstances { guise: &guise, ends_secret_marker, is_hidden: case.is_hidden });
            verdict.openness = verdict.openness.min(own);
            verdict.is_note |= matches!(event, Event::Noted(_));
            verdict.has_open_rows &= kinds::holds_only_what_is_told(event, own, &guise);
            if words(event).is_some_and(|words| case.note.as_ref() != Some(words)) {
                // An amendment cannot be replayed without the insert that it amends.
                let stands_alone = version == case.versions[0].seq && !case.versions[0].record.is_insert();
                verdict.has_open_rows &= stands_alone;
                verdict.has_withdrawn_note = true;
            }
        }
        verdict.is_revealed = unrevealed().next().is_none();
        verdict.named = cast.keys().copied().collect();
        let foes = cast.into_iter().filter(|(_, (guise, _))| *guise > Guise::Party);
        Ok(Verdict { foes: foes.map(|(id, (guise, name))| Foe { id, name, guise }).collect(), ..verdict })
    }

    /// An `unmark` is as secret as the entry that placed the marker. What it stored counts only if that is unknown.
    fn ends_secret_marker(&self, event: &Event, step: Option<&Step>) -> Result<bool> {
        let Event::Unmarked(unmark) = event else { return Ok(false) };
        let effects = step.iter().flat_map(|step| &step.outcome.effects);
        let ended = effects.filter(|effect| effect.change == Change::Unmarked).filter_map(|effect| effect.marker());
        let still_borne = unmark.targets.iter().filter_map(|id| step?.state.creature(*id)?.marker(unmark.marker.key()));
        let markers = ended.filter(|marker| marker.name.key() == unmark.marker.key()).chain(still_borne);
        let kept = markers.map(|marker| self.keeps_marker(marker)).collect::<Result<Vec<_>>>()?;
        Ok(if kept.is_empty() { unmark.secret } else { kept.contains(&true) })
    }
}

/// What is known of an entry from the story as it stands.
struct Case {
    position: Seq,
    /// The entry itself and then its amendments.
    versions: Vec<Entry>,
    /// The correction whose version stands, or else the entry itself.
    standing: Seq,
    /// The words of that version's note, unless it is struck.
    note: Option<Text>,
    is_slip: bool,
    is_hidden: bool,
    revealed_in: Option<Seq>,
}

impl Case {
    fn events(&self) -> impl Iterator<Item = (Seq, &Event)> {
        self.versions.iter().filter_map(|version| Some((version.seq, version.record.event()?)))
    }

    /// `cast` with those whom `state` has, each in the more secret of its guises.
    fn cast(&self, state: &State, mut cast: Cast) -> Cast {
        for who in self.events().flat_map(|(_, event)| named(event)).filter_map(|id| state.anyone(id)) {
            let (guise, _) = cast.entry(who.id).or_insert_with(|| (Guise::Party, who.name.clone()));
            *guise = Guise::of(who).max(*guise);
        }
        cast
    }
}

/// `own` and then its amendments.
pub(super) fn versions(own: Entry, hindsight: &Hindsight) -> Vec<Entry> {
    let amendments = hindsight.amendments(own.seq).into_iter().cloned();
    [own].into_iter().chain(amendments).collect()
}

/// Everybody whose id the row of `event` holds.
fn named(event: &Event) -> impl Iterator<Item = CreatureId> {
    let announced = if let Event::SessionEnded(end) = event { &end.announced[..] } else { &[] };
    event.named().chain(event.sheets().iter().map(|sheet| sheet.id)).chain(announced.iter().map(|told| told.id))
}

/// The text of a `note`, or the remark on any other event.
fn words(event: &Event) -> Option<&Text> {
    if let Event::Noted(note) = event { Some(&note.text) } else { event.note() }
}
