//! What the players may know, decided once for each entry. Every surface asks here.
//!
//! It always judges by the ledger as it now stands, so what has become secret stays so in the story as recorded.

mod hindsight;
mod kinds;
mod sight;
mod verdict;

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
    collections::{BTreeSet, HashMap, hash_map},
    rc::Rc,
};

pub use kinds::{Guise, Openness};
pub(super) use sight::{Sight, UNSEEN_FOES};
pub use verdict::Verdict;

use self::hindsight::Hindsight;
use crate::{
    error::{Error, Result},
    history::{Correction, Disclosure, Dispute, Entry, Record},
    ledger::{DisputeCase, Ledger, Variant, Viewpoint},
    rules::{Creature, CreatureId, Marker, Name, Seq, State},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Master,
    /// The players, reading an export.
    Players,
    /// The players, watching as it happens. They get no notes.
    Onlookers,
}

impl Audience {
    /// Whom a command is answered for, by its `--players`.
    pub fn players_if(players: bool) -> Self {
        if players { Self::Players } else { Self::Master }
    }
}

pub struct Secrecy<'a> {
    ledger: &'a Ledger,
    /// A `hide` or `reveal` that is being tried out.
    supposed: Option<Disclosure>,
    hindsight: RefCell<Option<Rc<Hindsight>>>,
    /// By the entry that placed a marker, where that is older than `hindsight` reaches.
    about_markers: RefCell<HashMap<Seq, Rc<Hindsight>>>,
    /// For the story as it was recorded: what some creatures have since been amended to.
    later_guises: HashMap<CreatureId, Guise>,
    /// By the number of each event that has been judged.
    verdicts: RefCell<HashMap<Seq, Rc<Verdict>>>,
    /// The furthest position judged, and the length of the stretch that ended there.
    frontier: Cell<(Seq, u32)>,
    /// By correction: those of the party whom it leaves standing otherwise in a sealed session.
    upsets: RefCell<HashMap<Seq, Rc<BTreeSet<CreatureId>>>>,
}

impl<'a> Secrecy<'a> {
    pub fn new(ledger: &'a Ledger) -> Self {
        let (hindsight, about_markers, later_guises, verdicts, frontier, upsets) = Default::default();
        Self { ledger, supposed: None, hindsight, about_markers, later_guises, verdicts, frontier, upsets }
    }

    /// As it would be with `disclosure` as the next entry.
    pub fn supposing(ledger: &'a Ledger, disclosure: Disclosure) -> Self {
        Self { supposed: Some(disclosure), ..Self::new(ledger) }
    }

    /// The verdict on any entry: its own, or that of the entry on which it hangs.
    pub fn verdict(&self, entry: &Entry) -> Result<Rc<Verdict>> {
        let plain = |is_told| Ok(Rc::new(Verdict::plain(is_told)));
        // A dispute is told only where all that it is about may be.
        let (mut is_disputed, mut link) = (false, Cow::Borrowed(entry));
        let verdict = loop {
            let (seq, hindsight) = (link.seq, self.hindsight(link.seq)?);
            let is_revealed = hindsight.revealed_in(seq).is_some();
            match (&link.record, link.record.subject()) {
                (record, None) if record.event().is_some() => break self.verdict_on_event(seq)?,
                _ if !is_revealed && hindsight.is_slip(&link) => return Ok(Rc::new(Verdict::slip())),
                (Record::Preparation(_), _) => return plain(is_revealed),
                (Record::Disclosure(_), Some(target)) => {
                    return plain(seq == entry.seq && self.hindsight(target)?.revealed_in(target) == Some(seq));
                }
                (Record::Dispute(Dispute::Opened(opened)), _) if opened.from_player || is_revealed => {
                    return plain(true);
                }
                _ if hindsight.is_hidden(seq) => return plain(false),
                (_, None) => return plain(true),
                (record, Some(subject)) => {
                    is_disputed |= matches!(record, Record::Dispute(_));
                    link = Cow::Owned(self.ledger.entry(subject)?);
                }
            }
        };
        match () {
            () if is_disputed => plain(verdict.openness == Openness::Everything),
            () if verdict.is_note && link.seq != entry.seq => plain(false),
            () => Ok(verdict),
        }
    }

    /// The verdict on the event that entry `seq` is, or inserts.
    pub(super) fn verdict_on_event(&self, seq: Seq) -> Result<Rc<Verdict>> {
        /// Stretches grow from the first length to the second while the story is read forward.
        const STRETCH: (u32, u32) = (64, 8192);
        /// Past this many, the verdicts in hand are forgotten, so that memory does not grow with the history.
        const KEPT: usize = 1 << 16;
        if let Some(verdict) = self.verdicts.borrow().get(&seq) {
            return Ok(Rc::clone(verdict));
        }
        let (position, (frontier, last)) = (self.hindsight(seq)?.timeline.position(seq), self.frontier.get());
        let reads_on = position > frontier && position.back(STRETCH.0) <= frontier;
        let length = if reads_on { (last * 2).clamp(STRETCH.0, STRETCH.1) } else { STRETCH.0 };
        let upto = Seq(position.0.saturating_add(length));
        self.frontier.set(self.frontier.get().max((upto, length)));
        let (judged, mut verdicts) = (self.judge(position.back(1), upto)?, self.verdicts.borrow_mut());
        if verdicts.len() > KEPT {
            verdicts.clear();
        }
        verdicts.extend(judged);
        verdicts.get(&seq).cloned().ok_or_else(|| Error::damaged(format!("entry {seq} has no place in the story")))
    }

    /// Whether the players may have the stored row of `entry`, as they do in their archive.
    pub fn row_is_open(&self, entry: &Entry) -> Result<bool> {
        // The row of an undo holds two numbers, which the end of the session gives anyway.
        if entry.record.is_undo_or_redo() && !entry.record.is_aside() {
            return Ok(true);
        }
        if entry.record.event().is_none() {
            return self.tells(entry);
        }
        let verdict = self.verdict(entry)?;
        let original = self.hindsight(entry.reach())?.timeline.original(entry.seq);
        let hindsight = self.hindsight(original)?;
        let is_revealed = hindsight.revealed_in(original) > Some(entry.seq) && !verdict.is_slip;
        Ok(is_revealed
            || match &entry.record {
                Record::Event(_) => verdict.has_open_rows && !verdict.has_withdrawn_note,
                // A correction holds its reason too, and a move holds a copy of the version that it moved.
                record => {
                    let copies_note =
                        verdict.has_withdrawn_note && matches!(record.correction(), Some(Correction::Moved(_)));
                    verdict.has_open_rows && verdict.openness == Openness::Everything && !copies_note
                }
            })
    }

    /// Whether `marker` is kept from the players, which follows the entry that placed it.
    pub fn keeps_marker(&self, marker: &Marker) -> Result<bool> {
        self.keeps_mark(&marker.name, marker.secret, marker.placed_in)
    }

    /// The same for a marker called `name`, which the standing version of `entry` places as `secret` or not.
    pub(super) fn keeps_mark(&self, name: &Name, secret: bool, entry: Seq) -> Result<bool> {
        // A marker may be years old, and all that has been corrected since is too much to read for it.
        let hindsight = match self.hindsight(Seq(u32::MAX))? {
            recent if recent.floor < entry => recent,
            recent => match self.about_markers.borrow_mut().entry(entry) {
                hash_map::Entry::Occupied(known) => Rc::clone(known.get()),
                hash_map::Entry::Vacant(unknown) => {
                    Rc::clone(unknown.insert(Rc::new(recent.over(self.ledger, entry.back(1), entry)?)))
                }
            },
        };
        let revealed_in = hindsight.revealed_in(entry);
        if hindsight.is_hidden(entry) || hindsight.amendments(entry).is_empty() {
            return Ok(hindsight.is_hidden(entry) || (secret && revealed_in.is_none()));
        }
        let versions = verdict::versions(self.ledger.entry(entry)?, &hindsight);
        let unrevealed = versions.iter().filter(|version| Some(version.seq) > revealed_in);
        Ok(unrevealed.filter_map(|version| version.record.event()).any(|event| kinds::keeps_marker(event, name)))
    }

    /// `who` without the markers that are kept from the players.
    pub fn as_seen(&self, who: &Creature) -> Result<Creature> {
        let mut seen = who.clone();
        for marker in &mut seen.markers {
            marker.secret = self.keeps_marker(marker)?;
        }
        seen.markers.retain(|marker| !marker.secret);
        Ok(seen)
    }

    /// The markers on `creatures` that a `hide` or a `reveal` has left other than they were placed.
    pub fn reversed_markers(&self, creatures: &[&Creature]) -> Result<Vec<Marker>> {
        let mut markers = creatures.iter().flat_map(|who| &who.markers).peekable();
        if markers.peek().is_none() {
            return Ok(Vec::new());
        }
        let disclosed: BTreeSet<_> =
            self.ledger.disclosures(self.ledger.head()?)?.iter().map(|(_, it)| it.target()).collect();
        let mut reversed = Vec::new();
        for marker in markers.filter(|marker| disclosed.contains(&marker.placed_in)) {
            reversed.extend((self.keeps_marker(marker)? != marker.secret).then(|| marker.clone()));
        }
        Ok(reversed)
    }

    /// The characters and their allies, as the players see them.
    pub fn party(&self, state: &State) -> Result<Vec<Creature>> {
        state.roster.party().filter(|who| self.guise(who) == Guise::Party).map(|who| self.as_seen(who)).collect()
    }

    /// The title of the battle in progress, unless the entry that gave it is secret.
    pub fn battle_title(&self, state: &State) -> Result<Option<String>> {
        let Some(battle) = &state.battle else { return Ok(None) };
        let Some(title) = &battle.title else { return Ok(None) };
        Ok((!self.verdict_on_event(battle.entry)?.is_secret()).then(|| title.to_string()))
    }

    /// Those of the party whom `correction` leaves standing otherwise, at any time in a session that had been sealed.
    pub fn upset_by(&self, correction: &Entry) -> Result<Rc<BTreeSet<CreatureId>>> {
        if let Some(upset) = self.upsets.borrow().get(&correction.seq) {
            return Ok(Rc::clone(upset));
        }
        let (hindsight, mut upset) = (self.hindsight(correction.seq)?, BTreeSet::new());
        let is_of_story = correction.record.correction().is_some() && !correction.record.is_aside();
        if let Some(end) = hindsight.seal_between(correction.reach(), correction.seq)
            && is_of_story
            && !hindsight.is_slip(correction)
        {
            let viewpoint = Viewpoint::as_recorded(correction.seq.back(1)).upto(end);
            let variant = Variant { corrections: vec![correction.clone()], ..Variant::default() };
            self.ledger.compare(viewpoint, &variant, |pair| {
                let vitals = |state: &State, id| state.creature(id).map(|who| who.vitals(&state.rules));
                let party = pair.states.iter().flat_map(|state| state.roster.party());
                upset.extend(
                    party.map(|who| who.id).filter(|id| vitals(pair.states[0], *id) != vitals(pair.states[1], *id)),
                );
                Ok(())
            })?;
        }
        Ok(Rc::clone(self.upsets.borrow_mut().entry(correction.seq).or_insert(Rc::new(upset))))
    }

    /// Whether the players are told of `correction` at all, so that it can be cited to them.
    pub fn may_cite(&self, correction: &Entry) -> Result<bool> {
        Ok(self.verdict(correction)?.openness > Openness::Nothing || !self.upset_by(correction)?.is_empty())
    }

    /// Those of `disputes` that the players are told of.
    pub(super) fn told_of(&self, disputes: Vec<DisputeCase>) -> Result<Vec<DisputeCase>> {
        let mut told = Vec::new();
        for mut case in disputes {
            if let Some(ruling) = case.ruling.take() {
                case.ruling = self.tells(&self.ledger.entry(ruling.entry)?)?.then_some(ruling);
            }
            told.extend(self.tells(&self.ledger.entry(case.entry)?)?.then_some(case));
        }
        Ok(told)
    }

    /// Whether the players are told `entry` whole.
    pub fn tells(&self, entry: &Entry) -> Result<bool> {
        Ok(self.verdict(entry)?.openness == Openness::Everything)
    }

    pub fn guise(&self, who: &Creature) -> Guise {
        self.guise_since(who.id, Guise::of(who))
    }

    /// What creature `id` is to the players, where the story in hand makes it `own`.
    pub(super) fn guise_since(&self, id: CreatureId, own: Guise) -> Guise {
        self.later_guises.get(&id).map_or(own, |later| own.max(*later))
    }

    /// Readies it for the story as recorded up to `horizon`, in which a foe may have been added as one of the party.
    pub(super) fn reading_upto(self, horizon: Seq) -> Result<Self> {
        let (hindsight, mut guises) = (self.hindsight(horizon)?, HashMap::new());
        for later in hindsight.timeline.corrections().filter(|later| later.seq > horizon && !hindsight.is_slip(later)) {
            if let Some(Correction::Amended(amended)) = later.record.correction() {
                guises.extend(amended.event.sheets().iter().map(|sheet| (sheet.id, Guise::of_sheet(sheet))));
            }
        }
        Ok(Self { later_guises: guises, ..self })
    }

    /// The story as recorded up to `horizon`, without the slips that had yet to be undone.
    pub(super) fn without_slips(&self, horizon: Seq) -> Result<Variant> {
        let mut corrections = Vec::new();
        for later in self.hindsight(horizon)?.timeline.corrections().filter(|later| later.seq > horizon) {
            if let Some(Correction::Undone(undo)) = later.record.correction()
                && undo.target <= horizon
                && self.hindsight(undo.target)?.is_slip(&self.ledger.entry(undo.target)?)
            {
                corrections.push(later.clone());
            }
        }
        Ok(Variant { corrections, ..Variant::default() })
    }

    /// Hindsight that reaches back to entry `seq`. Recent questions stay cheap, since it goes no further than it must.
    fn hindsight(&self, seq: Seq) -> Result<Rc<Hindsight>> {
        let mut known = self.hindsight.borrow_mut();
        let head = match &*known {
            Some(hindsight) if hindsight.floor < seq => return Ok(Rc::clone(hindsight)),
            Some(hindsight) => hindsight.head,
            None => self.ledger.head()?,
        };
        let floor = seq.min(head).back(head.0.saturating_sub(seq.0).saturating_add(256));
        let further = match &*known {
            Some(hindsight) => hindsight.over(self.ledger, floor, head)?,
            None => Hindsight::new(self.ledger, floor, head, self.supposed.clone())?,
        };
        Ok(Rc::clone(known.insert(Rc::new(further))))
    }
}
