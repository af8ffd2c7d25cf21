//! A form for each command, so that none needs its syntax known.
//!
//! A form and the line are two views of one order. `assets/form.js` spells the line from the fields' names, and
//! by the same names it fills the fields from the [`Draft`] of a line. So a field needs only to be listed here.

mod corrections;
mod field;
mod fight;
mod life;
mod preparation;
mod roster;
#[cfg(test)]
mod tests;
mod time;
mod turns;

use maud::{Markup, html};
pub use preparation::{calendar, upload};
use serde::Deserialize;
use serde_json::{Value, json};
pub use turns::hit_dice;

use super::{pages::panel_heading, visit::Visit};
use crate::{
    commands::typing::{Draft, Part},
    error::{Error, Result},
    ledger::{Ledger, Viewpoint},
    rules::{CreatureId, Offer, Preset, Seq, Spell, is_new_verb},
    views,
    views::{CreatureStatus, Status},
};

pub struct Form {
    pub name: &'static str,
    pub title: &'static str,
    /// How the form's line starts.
    pub verb: &'static str,
    fields: fn(&Context) -> Result<Markup>,
}

/// What happens in the game, by heading. Any of it can also be put into the past.
pub const STORY: [(&str, &[Form]); 5] = [
    ("In a fight", fight::FORMS),
    ("Turns and rolls", turns::FORMS),
    ("Between fights", life::FORMS),
    ("The roster", roster::FORMS),
    ("Time", time::FORMS),
];

pub fn all() -> impl Iterator<Item = &'static Form> {
    STORY.into_iter().flat_map(|(_, forms)| forms).chain(preparation::FORMS).chain(corrections::FORMS)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    name: String,
    /// The id of the creature whose menu the form was chosen from.
    who: Option<u32>,
    /// What the line held as the form was opened.
    line: String,
    entry: u32,
    /// The key of the setting to change.
    key: String,
    pub within: Option<Within>,
}

/// The correction that a form's command goes inside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Within {
    Insert,
    Amend,
}

/// What a form is filled in against.
struct Context<'a> {
    ledger: &'a Ledger,
    asked: &'a Asked,
    viewpoint: Viewpoint,
    draft: Draft,
    /// The creatures that the menu or the line has named, who are listed even if they are out of play.
    named: Vec<CreatureId>,
    status: Status,
    preset: Preset,
}

pub fn form(visit: &Visit) -> Result<Markup> {
    let asked: Asked = visit.asked()?;
    let form = all().find(|form| form.name == asked.name).ok_or_else(|| Error::usage("there is no such form"))?;
    form.render(visit.ledger, &asked)
}

impl Form {
    fn render(&self, ledger: &Ledger, asked: &Asked) -> Result<Markup> {
        let context = Context::new(ledger, asked)?;
        let fields = (self.fields)(&context)?;
        let (words, title) = match asked.correction() {
            Some((words, title)) => (words, format!("{title}: {}", self.title.to_lowercase())),
            // The slash keeps the line from being a blow to a creature whose name starts so.
            None if self.verb.split(' ').next().is_some_and(is_new_verb) => {
                (format!("/{}", self.verb), self.title.into())
            }
            None => (self.verb.into(), self.title.into()),
        };
        let is_confirmed_apart = asked.within.is_some() || corrections::NEED_CONFIRMING.contains(&self.verb);
        Ok(html! {
            (panel_heading(&title))
            form.fields data-words=(words) data-parts=(context.parts(self.verb)) autocomplete="off" {
                @if asked.within.is_some() { (field::reason()) (field::fixed(self.verb)) }
                (fields)
                (field::also())
                @if !is_confirmed_apart { p.buttons.submit { button.primary { "Record" } } }
            }
        })
    }
}

impl Asked {
    /// How the line starts inside a correction, and the title for that.
    pub fn correction(&self) -> Option<(String, String)> {
        let entry = Seq(self.entry);
        Some(match self.within? {
            Within::Insert => (format!("insert {}", entry.0), format!("Insert after {entry}")),
            Within::Amend => (format!("amend {}", entry.0), format!("Replace {entry}")),
        })
    }

    /// The address of `form`, inside the same correction.
    pub fn address_of(&self, form: &str) -> String {
        let within = self.within.map(|within| format!("&within={within:?}&entry={}", self.entry).to_lowercase());
        format!("form?name={form}{}", within.unwrap_or_default())
    }
}

impl<'a> Context<'a> {
    /// A correction names creatures as they were at its place in the story.
    fn new(ledger: &'a Ledger, asked: &'a Asked) -> Result<Self> {
        let now = ledger.now()?;
        let viewpoint = match (asked.entry, asked.within) {
            (0, _) => now,
            (entry, Some(Within::Insert)) => now.upto(Seq(entry)),
            (entry, Some(Within::Amend) | None) => now.upto(ledger.entry(Seq(entry))?.reach().back(1).max(Seq::FIRST)),
        };
        // The line's handles are those on the screen, and so of the present.
        let mut draft = Draft::read(&asked.line, &ledger.state(now)?);
        if asked.who.is_some_and(|who| draft.targets.iter().any(|id| id.0 != who)) {
            // The line was about somebody else, so none of it belongs in this form.
            draft = Draft::unread(&asked.line);
        }
        let in_flags =
            draft.parts.iter().filter_map(|part| if let Part::Creature(_, id) = part { Some(id) } else { None });
        let named: Vec<_> = draft.targets.iter().chain(in_flags).copied().chain(asked.who.map(CreatureId)).collect();
        let (preset, status) =
            (ledger.state(viewpoint)?.rules.preset, views::status_including(ledger, viewpoint, &named)?);
        Ok(Self { ledger, asked, viewpoint, draft, named, status, preset })
    }

    fn offers(&self, offer: Offer) -> bool {
        self.preset.family.offers(offer)
    }

    fn is_chosen(&self, who: &CreatureStatus) -> bool {
        self.asked.who == Some(who.id) || self.draft.targets.iter().any(|id| id.0 == who.id)
    }

    /// The parts of the line but for its targets, as `Part` in `assets/form.js`.
    fn parts(&self, verb: &str) -> Value {
        // A line without a verb is a blow or a cure.
        let is_own = self.draft.verb.as_deref().map_or(matches!(verb, "damage" | "heal"), |typed| typed == verb);
        let part = |part: &Part| {
            let (name, value) = match part {
                Part::Amount(amount) => ("amount", amount.clone()),
                Part::Words(words) if verb == "cast" && is_own => {
                    (field::WORD, Spell::called(words).map_or(words.clone(), |spell| spell.to_string()))
                }
                Part::Words(words) => (if is_own { field::WORD } else { "foreign" }, words.clone()),
                Part::Unread(words) => ("foreign", words.clone()),
                Part::Flag(flag, value) => (flag.as_str(), value.clone()),
                Part::Creature(flag, id) => {
                    let who = self.status.creatures.iter().find(|who| who.id == id.0);
                    who.map_or(("foreign", String::new()), |who| {
                        (flag, who.handle.as_ref().unwrap_or(&who.name).clone())
                    })
                }
            };
            json!({ "name": name, "value": value, "isOwn": is_own })
        };
        self.draft.parts.iter().map(part).collect()
    }

    /// The creatures to choose from, the party first.
    fn present(&self) -> Vec<&CreatureStatus> {
        let mut present: Vec<_> = self
            .status
            .creatures
            .iter()
            .filter(|who| who.in_play || self.named.contains(&CreatureId(who.id)))
            .collect();
        present.sort_by_key(|who| who.is_foe());
        present
    }
}

/// `text` as one word of a line, whatever it holds. The quotes tell text that starts with a dash from a flag.
pub fn quoted(text: &str) -> String {
    match !text.starts_with('-') && text.chars().all(|c| c.is_alphanumeric() || "+-=/.:@_".contains(c)) {
        true => text.into(),
        false => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}

/// What stands for a creature in a line.
pub fn handle(who: &CreatureStatus) -> String {
    quoted(who.handle.as_deref().unwrap_or(&who.name))
}

pub fn is_about_an_entry(form: &Form) -> bool {
    corrections::FORMS.iter().any(|other| other.name == form.name)
}
