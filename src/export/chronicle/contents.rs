//! A line for each session.

use super::{Passage, Sentence, Session, Weight};
use crate::{
    english::count,
    views::{Digest, Part, Scene},
};

#[derive(Default)]
pub(in crate::export) struct Contents {
    pub chapters: Vec<Chapter>,
    /// The digest of the session in progress.
    digest: Option<Digest>,
}

pub(in crate::export) struct Chapter {
    pub session: Session,
    battles: u32,
    foes: Option<String>,
    headlines: Vec<Sentence>,
}

impl Contents {
    pub fn follow(&mut self, scene: Option<&Scene>) {
        let (Some(scene), Some(digest), Some(chapter)) = (scene, &mut self.digest, self.chapters.last_mut()) else {
            return;
        };
        digest.follow(scene);
        if let (Part::SessionEnds { title, .. }, None) = (&scene.part, &scene.entry.struck) {
            chapter.session.title = chapter.session.title.take().or(title.clone());
        }
    }

    pub fn note(&mut self, passage: &Passage) {
        match passage {
            Passage::Session(session) => {
                self.end_chapter();
                self.digest = session.rewound_in.is_none().then(Digest::default);
                self.chapters.push(Chapter { session: session.clone(), battles: 0, foes: None, headlines: Vec::new() });
            }
            Passage::Battle(_) => {
                if let Some(chapter) = self.chapters.last_mut().filter(|_| self.digest.is_some()) {
                    chapter.battles += 1;
                }
            }
            Passage::Close(_) => self.end_chapter(),
            Passage::Paragraph(_) | Passage::Interlude => {}
        }
    }

    /// One session needs no contents.
    pub fn is_of_use(&self) -> bool {
        self.chapters.len() > 1
    }

    /// A session that was given its title as it ended goes by that from its start.
    pub fn titled<'a>(&'a self, session: &'a Session) -> &'a Session {
        let found = self.chapters.binary_search_by_key(&session.entry, |chapter| chapter.session.entry);
        found.map_or(session, |index| &self.chapters[index].session)
    }

    fn end_chapter(&mut self) {
        if let Some((digest, chapter)) = self.digest.take().zip(self.chapters.last_mut()) {
            chapter.foes = digest.foes();
            chapter.headlines = digest.headlines().map(|(turn, text)| Sentence::new(text, turn.into())).collect();
        }
    }
}

impl Chapter {
    /// "2 battles with Orc ×4 and Ogre. Pell dies."
    pub fn in_brief(&self) -> Vec<Sentence> {
        let rewound = self.session.rewound_in.map(|_| Sentence::new("Rewound".into(), Weight::Aside));
        let battles = match (self.battles, &self.foes) {
            (0, None) => None,
            (0, Some(foes)) => Some(format!("The party meets {foes}")),
            (battles, None) => Some(count(battles, "battle")),
            (battles, Some(foes)) => Some(format!("{} with {foes}", count(battles, "battle"))),
        };
        let battles = battles.map(|text| Sentence::new(text, Weight::Plain));
        rewound.into_iter().chain(battles).chain(self.headlines.iter().cloned()).collect()
    }
}
