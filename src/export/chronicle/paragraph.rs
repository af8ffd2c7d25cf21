//! One entry, in sentences.

use crate::{
    english::list,
    history::Sort,
    rules::{Change, Condition, Seq},
    views::{EffectView, EntryView, Part, Remark, Scene, Summary, Turn, bands},
};

pub(in crate::export) struct Paragraph {
    pub entry: Seq,
    pub when: String,
    pub sentences: Vec<Sentence>,
    pub remarks: Vec<Remark>,
}

#[derive(Debug, Clone)]
pub(in crate::export) struct Sentence {
    pub text: String,
    pub weight: Weight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::export) enum Weight {
    Plain,
    /// The game master's own words.
    Narration,
    /// About the record, and not part of the story.
    Aside,
    Struck,
    Fall,
    Rescue,
    Death,
}

impl Paragraph {
    /// There is no paragraph for an entry that a heading tells or that nobody would miss.
    pub(super) fn of(scene: Scene) -> Option<Self> {
        let is_entrance = scene.is_entrance();
        let (mut view, part) = (scene.entry.folded(), scene.part);
        // Nobody wants to read of each point that a fallen goblin lost.
        view.effects.retain(|effect| {
            !effect.is_foe || !view.passes_time || effect.changes_condition() || effect.marker.is_some()
        });
        let (mut sentences, remarks) = (news(&view), view.remarks());
        let is_routine = match &part {
            Part::SessionStarts { .. } | Part::BattleStarts | Part::Bookkeeping => true,
            Part::SessionEnds { title, .. } | Part::BattleEnds { title } => title.is_none(),
            Part::Note { .. } | Part::Other => view.is_brief && sentences.is_empty(),
        };
        if is_routine && remarks.is_empty() {
            return None;
        }
        if let Some(headline) = headline(&view, &part, is_entrance, !sentences.is_empty()) {
            sentences.insert(0, headline);
        }
        Some(Self { entry: view.entry, when: view.when, sentences, remarks })
    }
}

impl Sentence {
    pub fn new(text: String, weight: Weight) -> Self {
        Self { text: full_stop(text), weight }
    }
}

impl From<Turn> for Weight {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Changes => Self::Plain,
            Turn::Saved | Turn::Raised => Self::Rescue,
            Turn::Falls => Self::Fall,
            Turn::Dies => Self::Death,
        }
    }
}

/// What the entry says was done, unless the news of its effects says it all.
fn headline(view: &EntryView, part: &Part, is_entrance: bool, has_news: bool) -> Option<Sentence> {
    let is_arrival = view.effects.iter().any(|effect| effect.change == Change::Arrived);
    match part {
        _ if view.struck.is_some() => Some(Sentence::new(view.text.clone(), Weight::Struck)),
        Part::Note { text, is_secret: false } => Some(Sentence { text: text.clone(), weight: Weight::Narration }),
        _ if matches!(view.sort, Sort::Correction(_)) => {
            Some(Sentence::new(format!("Correction: {}", view.text), Weight::Aside))
        }
        _ if !matches!(view.sort, Sort::Event(_)) => Some(Sentence::new(view.text.clone(), Weight::Aside)),
        _ if is_entrance => Some(Sentence::new(entrance(&view.effects), Weight::Plain)),
        _ => (!has_news || is_arrival || !(view.told_by_effects || view.is_brief))
            .then(|| Sentence::new(view.text.clone(), Weight::Plain)),
    }
}

/// A sentence for each creature to whom something worth telling happens.
fn news(view: &EntryView) -> Vec<Sentence> {
    let is_news = |summary: &&Summary| {
        let is_trivial = |effect: &EffectView| matches!(effect.change, Change::Arrived | Change::RestBroken);
        !(is_trivial(summary.first) && is_trivial(summary.last)) || summary.consequence.is_some()
    };
    view.summaries().iter().filter(is_news).map(|summary| sentence(summary, view)).collect()
}

/// "Enter Goblin ×3 (5 hp) and Ogre (21 hp)", with the figures for whoever may know them.
fn entrance(effects: &[EffectView]) -> String {
    let arrivals = effects.iter().filter(|effect| effect.change == Change::Arrived);
    let bands = bands(arrivals, |effect| &effect.name).into_iter().map(|(name, band)| {
        let hp = || band.iter().filter_map(|effect| Some(effect.after?.max_hp));
        match hp().min().zip(hp().max()) {
            None => name,
            Some((least, most)) if least == most => format!("{name} ({most} hp)"),
            Some((least, most)) => format!("{name} ({least} to {most} hp)"),
        }
    });
    format!("Enter {}", list(bands, "and"))
}

fn sentence(summary: &Summary, view: &EntryView) -> Sentence {
    let before = summary.first.condition_before();
    // Coming round in the course of time is no rescue.
    let is_dramatic = |turn: &Turn| *turn != Turn::Saved || before == Condition::Dying || !view.passes_time;
    let turn = Turn::between(before, summary.last.condition).filter(|turn| !summary.first.is_foe && is_dramatic(turn));
    Sentence::new(summary.sentence(), turn.map_or(Weight::Plain, Weight::from))
}

pub(in crate::export) fn full_stop(text: String) -> String {
    if text.ends_with(['.', '!', '?', '。']) { text } else { text + "." }
}
