//! The story in plain sentences, by session and battle. Markdown, HTML and the recap all set this text.

mod battle;
mod contents;
mod paragraph;

use chrono::{Local, NaiveDate};

use self::battle::Fight;
pub(super) use self::{
    battle::Battle,
    contents::{Chapter, Contents},
    paragraph::{Paragraph, Sentence, Weight, full_stop},
};
use super::Scope;
use crate::{
    error::Result,
    ledger::Step,
    rules::Seq,
    store::Seal,
    views::{Backdrop, CreatureStatus, Narrator, Part, Scene, corrected_since},
};

pub(super) enum Passage {
    Session(Session),
    Battle(Battle),
    Paragraph(Paragraph),
    /// The story goes on outside any session.
    Interlude,
    Close(Close),
}

#[derive(Debug, Clone)]
pub(super) struct Session {
    pub number: u32,
    pub title: Option<String>,
    pub date: NaiveDate,
    pub entry: Seq,
    /// The rewind that took it out of the story.
    pub rewound_in: Option<Seq>,
}

/// How things stand at the end of a session, or of the chronicle.
pub(super) struct Close {
    pub heading: String,
    /// Empty where that would only repeat the table before it.
    pub party: Vec<CreatureStatus>,
    pub seal: Seal,
    /// The later corrections that reach into what was sealed.
    pub corrected_since: Vec<Seq>,
    /// The entry that ended the session.
    pub entry: Option<Seq>,
}

/// Whoever the chronicle is told to.
pub(super) trait Listener {
    /// Each step, before the passages that it completes. It has a scene if it is told.
    fn step(&mut self, step: &Step, scene: Option<&Scene>);

    fn passage(&mut self, passage: Passage) -> Result<()>;
}

/// A whole chronicle. Its first pages speak of its last, so it is told once and kept until it is set.
#[derive(Default)]
pub(super) struct Book {
    pub contents: Contents,
    pub passages: Vec<Passage>,
}

impl Listener for Book {
    fn step(&mut self, _: &Step, scene: Option<&Scene>) {
        self.contents.follow(scene);
    }

    fn passage(&mut self, passage: Passage) -> Result<()> {
        self.contents.note(&passage);
        self.passages.push(passage);
        Ok(())
    }
}

/// Tells the story to `listener`, and gives the campaign as the story leaves it.
pub(super) fn tell(scope: &Scope, listener: &mut impl Listener) -> Result<Backdrop> {
    let (mut replay, narrator) = scope.stretch()?;
    let narrator = &narrator;
    let mut teller =
        Teller { scope, narrator, listener, entrances: Vec::new(), fight: None, closed_on: None, is_closed: false };
    while let Some(step) = replay.advance()? {
        let scene = if is_told_elsewhere(&step, scope.after) { None } else { narrator.scene(&step)? };
        teller.listener.step(&step, scene.as_ref().filter(|scene| !scene.is_taken_back()));
        scene.map(|scene| teller.follow(&step, scene)).transpose()?;
    }
    teller.catch_up()?;
    let backdrop = narrator.backdrop(replay.state())?;
    if !teller.is_closed {
        let heading = format!("The party on {}", backdrop.dating.instant(backdrop.clock));
        let is_news = teller.closed_on.as_ref() != Some(&backdrop.party);
        let party = if is_news { backdrop.party.clone() } else { Vec::new() };
        teller.close(heading, party, scope.viewpoint.end, None)?;
    }
    Ok(backdrop)
}

/// An undo is told by leaving out what it undid, and an insert where it takes effect, if that is after `floor`.
fn is_told_elsewhere(&Step { entry, inserted, .. }: &Step, floor: Seq) -> bool {
    entry.record.is_undo_or_redo() || (entry.record.is_insert() && !inserted && entry.reach() > floor)
}

struct Teller<'a, 'n, L> {
    scope: &'a Scope<'a>,
    narrator: &'a Narrator<'n>,
    listener: &'a mut L,
    /// Foes that have just come, and belong to a battle if one starts now.
    entrances: Vec<Scene>,
    fight: Option<Fight>,
    /// The party as the last session left it.
    closed_on: Option<Vec<CreatureStatus>>,
    /// Nothing has been told since that session ended.
    is_closed: bool,
}

impl<L: Listener> Teller<'_, '_, L> {
    fn follow(&mut self, step: &Step, scene: Scene) -> Result<()> {
        let (entry, is_taken_back, rewound_in) = (&scene.entry, scene.is_taken_back(), scene.rewound_in());
        match &scene.part {
            Part::SessionStarts { number, title } if entry.struck.is_none() || rewound_in.is_some() => {
                self.catch_up()?;
                let date = entry.time.with_timezone(&Local).date_naive();
                let session = Session { number: *number, title: title.clone(), date, entry: entry.entry, rewound_in };
                self.is_closed = false;
                self.listener.passage(Passage::Session(session))?;
                if is_taken_back { Ok(()) } else { self.say(scene) }
            }
            _ if is_taken_back => Ok(()),
            Part::SessionEnds { number, .. } if entry.struck.is_none() => {
                let (heading, entry) = (format!("The party at the end of session {number}"), entry.entry);
                self.catch_up()?;
                self.say(scene)?;
                let party = self.narrator.party(step.state)?;
                self.closed_on = Some(party.clone());
                self.close(heading, party, step.position, Some(entry))
            }
            _ => self.follow_fight(scene),
        }
    }

    fn follow_fight(&mut self, scene: Scene) -> Result<()> {
        if self.fight.as_ref().is_some_and(|fight| !fight.includes(&scene)) {
            self.catch_up()?;
        }
        self.fight = self.fight.take().or_else(|| Fight::opened_by(&scene));
        match &mut self.fight {
            Some(fight) => {
                let is_over = scene.battle.is_none();
                self.entrances.drain(..).chain([scene]).for_each(|scene| fight.follow(scene));
                if is_over { self.catch_up() } else { Ok(()) }
            }
            None if scene.is_entrance() => {
                self.entrances.push(scene);
                Ok(())
            }
            None => self.catch_up().and_then(|()| self.say(scene)),
        }
    }

    /// Tells whatever was being held back.
    fn catch_up(&mut self) -> Result<()> {
        std::mem::take(&mut self.entrances).into_iter().try_for_each(|scene| self.say(scene))?;
        self.fight.take().map_or(Ok(()), |fight| self.go_on(Passage::Battle(fight.finish())))
    }

    fn say(&mut self, scene: Scene) -> Result<()> {
        let when = self.narrator.dating().instant(scene.entry.clock);
        Paragraph::of(scene).map_or(Ok(()), |paragraph| self.go_on(Passage::Paragraph(Paragraph { when, ..paragraph })))
    }

    fn go_on(&mut self, passage: Passage) -> Result<()> {
        if std::mem::take(&mut self.is_closed) {
            self.listener.passage(Passage::Interlude)?;
        }
        self.listener.passage(passage)
    }

    fn close(&mut self, heading: String, party: Vec<CreatureStatus>, position: Seq, entry: Option<Seq>) -> Result<()> {
        let Scope { ledger, viewpoint, .. } = self.scope;
        let (seal, corrected_since) =
            (ledger.seal(position)?, self.narrator.citable(ledger.corrections_to_seal(position, viewpoint.horizon)?)?);
        self.is_closed = true;
        self.listener.passage(Passage::Close(Close { heading, party, seal, corrected_since, entry }))
    }
}

impl Session {
    /// "Session 3: Under the barrow".
    pub fn heading(&self) -> String {
        format!("Session {}{}", self.number, self.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default())
    }

    /// "Played on 2026-03-14, and rewound in #90".
    pub fn played(&self) -> String {
        let rewound = self.rewound_in.map(|rewind| format!(", and rewound in {rewind}")).unwrap_or_default();
        format!("Played on {}{rewound}", self.date)
    }
}

impl Close {
    /// The later corrections in words, to follow the seal, which vouches for the entries as they were recorded.
    pub fn caveat(&self) -> Option<String> {
        corrected_since(&self.corrected_since)
    }
}

/// A creature's condition, and whatever else is upon it.
pub(super) fn state_of(who: &CreatureStatus) -> Vec<String> {
    let scar = who.awaits_scar().then(|| "scar due".into());
    std::iter::once(who.condition.to_string()).chain(who.afflictions()).chain(scar).collect()
}
