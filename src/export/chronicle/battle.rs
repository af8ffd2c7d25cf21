//! A battle: its summary, and then blow by blow.

use super::{Paragraph, Sentence, Weight};
use crate::{
    english::{count, list},
    history::Sort,
    rules::{Rounds, Seq},
    views::{BattleView, Digest, Part, Scene, Turn},
};

pub(in crate::export) struct Battle {
    pub title: Option<String>,
    pub when: String,
    /// "7 rounds against Priest and Skeleton ×2, who all fall."
    pub outline: String,
    /// Who of the party fell, and which entries have been questioned.
    pub upshot: Vec<Sentence>,
    pub paragraphs: Vec<Paragraph>,
    /// The entries that start and end it, where they have no paragraph.
    pub bounds: Vec<Seq>,
}

/// A battle still being told.
pub(super) struct Fight {
    view: BattleView,
    /// It began in an earlier session.
    is_resumed: bool,
    rounds: Rounds,
    digest: Digest,
    paragraphs: Vec<Paragraph>,
    bounds: Vec<Seq>,
    disputed: Vec<Seq>,
    corrected: Vec<Seq>,
}

impl Fight {
    pub fn opened_by(scene: &Scene) -> Option<Self> {
        let view = scene.battle.clone()?;
        let is_resumed = view.entry != scene.entry.entry;
        (!is_resumed || !scene.entry.effects.is_empty()).then(|| Self {
            view,
            is_resumed,
            rounds: Rounds::ONE,
            digest: Digest::default(),
            paragraphs: Vec::new(),
            bounds: Vec::new(),
            disputed: Vec::new(),
            corrected: Vec::new(),
        })
    }

    pub fn includes(&self, scene: &Scene) -> bool {
        scene.battle.as_ref().map_or(matches!(scene.part, Part::BattleEnds { .. }), |now| now.entry == self.view.entry)
    }

    pub fn follow(&mut self, scene: Scene) {
        let entry = &scene.entry;
        // The round in progress counts once something is done in it.
        let elapsed = scene.ended.max(self.view.began) - self.view.began;
        self.rounds = self.rounds.max(if scene.is_deed { elapsed + Rounds::ONE } else { elapsed });
        self.digest.follow(&scene);
        if matches!(entry.sort, Sort::Event(_)) {
            self.disputed.extend((!entry.disputes.is_empty()).then_some(entry.entry));
            self.corrected.extend(entry.marks().next().map(|_| entry.entry));
        }
        if let Part::BattleEnds { title } = &scene.part {
            self.view.title = self.view.title.take().or(title.clone());
        }
        let bound = matches!(scene.part, Part::BattleStarts | Part::BattleEnds { .. }).then_some(entry.entry);
        // Foes come before the battle starts, and its end comes after its last round.
        let when = scene.battle.is_none().then(|| if bound.is_some() { "at the end" } else { "at the start" });
        match Paragraph::of(scene) {
            Some(paragraph) => {
                self.paragraphs.push(Paragraph { when: when.map_or(paragraph.when, String::from), ..paragraph })
            }
            None => self.bounds.extend(bound),
        }
    }

    pub fn finish(self) -> Battle {
        let Self { view, digest, .. } = self;
        let outline = [
            Some(count(self.rounds.0, "round")),
            self.is_resumed.then(|| " in all".into()),
            digest.foes_and_their_fate().map(|foes| format!(" against {foes}")),
        ];
        let fates = digest.fates().filter(|fate| fate.gravest() > Turn::Changes);
        let questioned = [("Disputed", self.disputed), ("Corrected", self.corrected)]
            .into_iter()
            .filter(|(_, entries)| !entries.is_empty())
            .map(|(how, entries)| Sentence::new(format!("{how}: {}", list(entries, "and")), Weight::Aside));
        Battle {
            title: view.title,
            when: if self.is_resumed { "continued".into() } else { view.dating.instant(view.began) },
            outline: outline.into_iter().flatten().collect::<String>() + ".",
            upshot: fates.map(|fate| Sentence::new(fate.sentence(), fate.gravest().into())).chain(questioned).collect(),
            paragraphs: self.paragraphs,
            bounds: self.bounds,
        }
    }
}

impl Battle {
    pub fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or("A battle")
    }
}
