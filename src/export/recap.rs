//! One session, short enough for a message to the group.

use std::{collections::HashSet, io::Write};

use super::{
    Scope, chronicle,
    chronicle::{Close, Contents, Listener, Passage, full_stop},
    escape::Reader,
    unwritable,
};
use crate::{
    english::count,
    error::Result,
    history::{CorrectionKind, DisclosureKind, Sort},
    ledger::Step,
    rules::{Condition, EventKind, Seq},
    views::{Backdrop, Digest, EntryView, Part, RemarkKind, Scene, Turn},
};

/// Discord takes no more in one message.
const LIMIT: usize = 2_000;

/// A title longer than this would crowd out the story.
const LONGEST_TITLE: usize = 200;

/// The parts of a recap, in the order in which they are set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Battles,
    Fates,
    Notes,
    Rulings,
    Party,
}

/// The first of these is the first to be dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    Note,
    Correction,
    Change,
    Battle,
    Standing,
    Ruling,
    Fall,
    LifeOrDeath,
}

struct Line {
    section: Section,
    importance: Importance,
    text: String,
}

#[derive(Default)]
struct Recap {
    contents: Contents,
    digest: Digest,
    lines: Vec<Line>,
    /// The corrections and disputes already told beside the entries that they are about.
    told: HashSet<Seq>,
    seal: String,
}

pub(super) fn write(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    let mut recap = Recap::default();
    let backdrop = chronicle::tell(scope, &mut recap)?;
    recap.sum_up(&backdrop);
    let heading = recap.heading(scope, &backdrop);
    out.write_all(fitted(&heading, recap.lines, &recap.seal).as_bytes()).map_err(unwritable)
}

impl Listener for Recap {
    fn step(&mut self, _: &Step, scene: Option<&Scene>) {
        self.contents.follow(scene);
        let Some(scene) = scene else { return };
        self.digest.follow(scene);
        match &scene.part {
            // Even the game master's recap is made to be passed on.
            Part::Note { is_secret: true, .. } => self.mark_as_told(&scene.entry),
            Part::Note { text, .. } if scene.entry.struck.is_none() => {
                self.add(Section::Notes, Importance::Note, text);
                self.note_rulings(&scene.entry);
            }
            _ => self.note_rulings(&scene.entry),
        }
    }

    fn passage(&mut self, passage: Passage) -> Result<()> {
        match &passage {
            Passage::Battle(battle) => {
                let title = battle.title.as_deref().filter(is_short).map(|title| format!("{title}: "));
                self.add(Section::Battles, Importance::Battle, &(title.unwrap_or_default() + &battle.outline));
            }
            Passage::Close(close) => self.seal = seal(close),
            Passage::Session(_) | Passage::Paragraph(_) | Passage::Interlude => {}
        }
        self.contents.note(&passage);
        Ok(())
    }
}

impl Recap {
    fn add(&mut self, section: Section, importance: Importance, text: &str) {
        self.lines.push(Line { section, importance, text: format!("- {}\n", Reader::Chat.opening(text)) });
    }

    fn note_rulings(&mut self, entry: &EntryView) {
        let remarks = entry.remarks().into_iter();
        let rulings: Vec<_> =
            remarks.filter(|remark| !matches!(remark.kind, RemarkKind::Note | RemarkKind::Conflict)).collect();
        let importance = match entry.sort {
            Sort::Correction(CorrectionKind::Overruled) => Some(Importance::Ruling),
            _ if self.told.contains(&entry.entry) => None,
            _ if !entry.upset.is_empty() => Some(Importance::LifeOrDeath),
            Sort::Dispute(_) | Sort::Event(EventKind::RulesSet) => Some(Importance::Ruling),
            _ if rulings.iter().any(|remark| remark.kind != RemarkKind::Correction) => Some(Importance::Ruling),
            Sort::Correction(_) => Some(Importance::Correction),
            Sort::Disclosure(DisclosureKind::Revealed) => Some(Importance::Ruling),
            Sort::Disclosure(DisclosureKind::Hidden) | Sort::Preparation => None,
            Sort::Event(_) => (!rulings.is_empty()).then_some(Importance::Correction),
        };
        if let Some(importance) = importance {
            let remarks: String =
                rulings.iter().map(|remark| format!("; {}", remark.text.trim_end_matches('.'))).collect();
            let about = if entry.disputes.is_empty() { entry.text.clone() } else { entry.title() };
            self.add(Section::Rulings, importance, &full_stop(format!("{about} ({}){remarks}", entry.entry)));
        }
        self.mark_as_told(entry);
    }

    fn mark_as_told(&mut self, entry: &EntryView) {
        self.told.extend(entry.marks().map(|mark| mark.entry));
        for case in &entry.disputes {
            self.told.extend(case.ruling.iter().map(|ruling| ruling.entry).chain([case.entry]));
        }
    }

    fn sum_up(&mut self, backdrop: &Backdrop) {
        let digest = std::mem::take(&mut self.digest);
        // Battles need not be marked.
        if let Some(foes) =
            digest.foes_and_their_fate().filter(|_| self.lines.iter().all(|line| line.section != Section::Battles))
        {
            self.add(Section::Battles, Importance::Battle, &format!("The party meets {foes}."));
        }
        for fate in digest.fates() {
            let importance = match fate.gravest() {
                Turn::Changes => Importance::Change,
                Turn::Saved | Turn::Falls => Importance::Fall,
                Turn::Raised | Turn::Dies => Importance::LifeOrDeath,
            };
            self.add(Section::Fates, importance, &full_stop(fate.sentence()));
        }
        for who in &backdrop.party {
            let state = chronicle::state_of(who).into_iter().skip(usize::from(who.condition == Condition::Ok));
            let standing = match who.condition {
                Condition::Dead => format!("{}: dead", who.name),
                _ => state.fold(format!("{}: {}/{}", who.name, who.hp, who.max_hp), |line, word| line + ", " + &word),
            };
            self.add(Section::Party, Importance::Standing, &standing);
        }
    }

    fn heading(&self, scope: &Scope, backdrop: &Backdrop) -> String {
        let title = backdrop.title.clone().filter(|title| is_short(&title.as_str()));
        let campaign = Reader::Chat.escaped(&scope.heading(&Backdrop { title, ..backdrop.clone() }));
        let Some(mut session) = self.contents.chapters.first().map(|chapter| chapter.session.clone()) else {
            return format!("**{}**\n", campaign.trim());
        };
        session.title.take_if(|title| !is_short(&title.as_str()));
        format!(
            "**{}**\n**{}**\n{}.\n",
            campaign.trim(),
            Reader::Chat.escaped(&session.heading()).trim(),
            session.played()
        )
    }
}

fn is_short(title: &&str) -> bool {
    length(&Reader::Chat.escaped(title)) <= LONGEST_TITLE
}

fn seal(close: &Close) -> String {
    format!("Seal `{}`{}\n", close.seal, close.caveat().map(|caveat| format!(". {caveat}")).unwrap_or_default())
}

/// The most that any chat program would count `text` as.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Drops whole lines, the least important and the latest first, until the rest fit.
fn fitted(heading: &str, lines: Vec<Line>, seal: &str) -> String {
    // One speech must not push out everything less important than itself.
    let mut kept: Vec<_> = lines.iter().enumerate().filter(|(_, line)| length(&line.text) <= LIMIT / 2).collect();
    kept.sort_by_key(|(_, line)| std::cmp::Reverse(line.importance));
    // No line is shorter than four characters.
    kept.truncate(LIMIT / 4);
    loop {
        let mut in_order = kept.clone();
        in_order.sort_by_key(|(index, line)| (line.section, *index));
        let mut text = heading.to_owned();
        for section in in_order.chunk_by(|(_, a), (_, b)| a.section == b.section) {
            text += &format!("\n**{}**\n", section[0].1.section.title());
            text.extend(section.iter().map(|(_, line)| line.text.as_str()));
        }
        if kept.len() < lines.len() {
            text += &format!("\n*The chronicle has {}.*\n", count(lines.len() - kept.len(), "more line"));
        }
        text = text + "\n" + seal;
        if length(&text) < LIMIT || kept.pop().is_none() {
            return text;
        }
    }
}

impl Section {
    fn title(self) -> &'static str {
        match self {
            Self::Battles => "Battles",
            Self::Fates => "Fortunes",
            Self::Notes => "Notes",
            Self::Rulings => "Rulings",
            Self::Party => "The party",
        }
    }
}
