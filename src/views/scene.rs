//! All that an export is given of the story. What is not here cannot be written out.

use super::{CreatureStatus, EntryView, Narrator, secrecy::UNSEEN_FOES, wording::when::Frame};
use crate::{
    error::Result,
    history::{CorrectionKind, Sort},
    ledger::Step,
    rules::{Change, CreatureId, Dating, Event, Family, GameTime, Seq, State, limits::Text},
};

/// An entry that the audience may know of, with its part in the story.
#[derive(Debug, Clone)]
pub struct Scene {
    pub entry: EntryView,
    pub part: Part,
    /// Game time once it is over.
    pub ended: GameTime,
    /// The battle in progress once it is over.
    pub battle: Option<BattleView>,
    /// The foes that act in it or are acted on.
    pub foes: Vec<Opponent>,
    /// It was done in a round, unlike a note or the clearing away of the slain.
    pub is_deed: bool,
    /// It was undone before the next session's end.
    is_slip: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    SessionStarts {
        number: u32,
        title: Option<String>,
    },
    SessionEnds {
        number: u32,
        title: Option<String>,
    },
    BattleStarts,
    BattleEnds {
        title: Option<String>,
    },
    Note {
        text: String,
        is_secret: bool,
    },
    /// Checking a sheet, or clearing foes off the roster.
    Bookkeeping,
    Other,
}

#[derive(Debug, Clone)]
pub struct BattleView {
    /// The entry that started it.
    pub entry: Seq,
    pub title: Option<String>,
    pub began: GameTime,
    pub dating: Dating,
}

#[derive(Debug, Clone)]
pub struct Opponent {
    /// One id stands for all those that are unseen.
    pub id: CreatureId,
    pub name: String,
    pub is_down: bool,
}

/// The campaign at one moment.
#[derive(Debug, Clone)]
pub struct Backdrop {
    pub title: Option<String>,
    pub family: Family,
    pub clock: GameTime,
    pub dating: Dating,
    /// The characters and their allies.
    pub party: Vec<CreatureStatus>,
}

impl Scene {
    /// The rewind that struck it.
    pub fn rewound_in(&self) -> Option<Seq> {
        self.entry.struck.as_ref().filter(|mark| is_rewind(mark.sort)).map(|mark| mark.entry)
    }

    /// It only brings foes in.
    pub fn is_entrance(&self) -> bool {
        let effects = &self.entry.effects;
        effects.iter().any(|effect| effect.change == Change::Arrived) && effects.iter().all(|effect| effect.is_foe)
    }

    /// A slip that was undone on the spot, or a stretch that was rewound, is no part of the story.
    pub fn is_taken_back(&self) -> bool {
        self.is_slip || self.rewound_in().is_some()
    }
}

fn is_undo(sort: Sort) -> bool {
    sort == Sort::Correction(CorrectionKind::Undone)
}

fn is_rewind(sort: Sort) -> bool {
    matches!(sort, Sort::Correction(CorrectionKind::Rewound | CorrectionKind::Reverted))
}

impl Narrator<'_> {
    pub fn scene(&self, step: &Step) -> Result<Option<Scene>> {
        let (sight, state) = (self.sight(step)?, step.state);
        if sight.as_ref().is_some_and(|sight| !sight.is_told) {
            return Ok(None);
        }
        let (entry, names) = (self.entry_in(step, sight.as_ref())?, self.names_in(step, sight.as_ref()));
        let opponent = |id, is_down| match names.get(id) {
            who if who.is_unseen => Some(Opponent { id: UNSEEN_FOES, name: who.name, is_down }),
            who => who.is_foe.then_some(Opponent { id, name: who.name, is_down }),
        };
        let actor = step.applied().and_then(Event::actor).filter(|_| entry.actor.is_some());
        let affected =
            entry.effects.iter().filter_map(|view| opponent(view.effect.creature, !view.condition.is_awake()));
        let part = match step.event.map_or(Part::Other, |event| part(event, |id| names.get(*id).is_foe)) {
            part if sight.is_none() => part,
            Part::BattleEnds { title } if sight.as_ref().is_some_and(|sight| !sight.is_secret) => {
                Part::BattleEnds { title }
            }
            Part::BattleEnds { .. } => Part::BattleEnds { title: None },
            _ if sight.as_ref().is_some_and(|sight| sight.is_secret) => Part::Other,
            Part::Note { text, .. } => Part::Note { text, is_secret: false },
            part => part,
        };
        // A battle that nobody remembered to end is over once rounds are no longer counted.
        let battle = state.battle.as_ref().filter(|_| Frame::of(state).round(state.clock).is_some());
        let (title, undo) = (self.battle_title(state)?, step.struck_by.filter(|by| is_undo(by.record.sort())));
        Ok(Some(Scene {
            foes: actor.and_then(|id| opponent(id, false)).into_iter().chain(affected).collect(),
            entry,
            part,
            ended: state.now(),
            battle: battle.map(|battle| BattleView {
                entry: battle.entry,
                title,
                began: state.rules.round().at(battle.began),
                dating: self.dating().clone(),
            }),
            is_deed: step.applied().and_then(Event::cause).is_some(),
            is_slip: undo.map(|undo| self.is_sealed_between(step.entry.seq.next(), undo.seq)).transpose()?
                == Some(false),
        }))
    }

    pub fn backdrop(&self, state: &State) -> Result<Backdrop> {
        Ok(Backdrop {
            title: self.title(state)?,
            dating: self.dating().clone(),
            family: state.rules.family,
            clock: state.now(),
            party: self.party(state)?,
        })
    }

    /// The party, as the audience knows it.
    pub fn party(&self, state: &State) -> Result<Vec<CreatureStatus>> {
        Ok(match &self.secrecy {
            Some(secrecy) => secrecy.party(state)?.iter().map(|who| CreatureStatus::new(state, who)).collect(),
            None => state.roster.party().map(|who| CreatureStatus::new(state, who)).collect(),
        })
    }
}

fn part(event: &Event, is_foe: impl Fn(&CreatureId) -> bool) -> Part {
    if let Event::SessionStarted(start) = event {
        Part::SessionStarts { number: start.session, title: words(&start.title) }
    } else if let Event::SessionEnded(end) = event {
        Part::SessionEnds { number: end.session, title: words(&end.title) }
    } else if let Event::BattleStarted(_) = event {
        Part::BattleStarts
    } else if let Event::BattleEnded(end) = event {
        Part::BattleEnds { title: words(&end.title) }
    } else if let Event::Noted(note) = event {
        Part::Note { text: note.text.to_string(), is_secret: note.secret }
    } else if matches!(event, Event::Checked(_))
        || matches!(event, Event::Dismissed(gone) if gone.targets.iter().all(is_foe))
    {
        Part::Bookkeeping
    } else {
        Part::Other
    }
}

fn words(title: &Option<Text>) -> Option<String> {
    title.as_ref().map(ToString::to_string)
}
