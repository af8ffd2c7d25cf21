//! A form for each command, so that none needs its syntax known.
//!
//! A form only spells a line, field by field: `compose` in `assets/panel.js` says how.

mod corrections;
mod field;
mod fight;
mod life;
mod preparation;
mod roster;
#[cfg(test)]
mod tests;
mod time;

use maud::{Markup, html};
pub use roster::upload;
use serde::Deserialize;

use super::{pages::panel_heading, visit::Visit};
use crate::{
    error::{Error, Result},
    ledger::Ledger,
    rules::{Family, Seq},
    views,
    views::{CreatureStatus, Status},
};

pub struct Form {
    pub name: &'static str,
    pub title: &'static str,
    /// How its line starts.
    pub verb: &'static str,
    fields: fn(&Context) -> Result<Markup>,
}

/// What happens in the game, by heading. Any of it can also be put into the past.
pub const STORY: [(&str, &[Form]); 4] = [
    ("In a fight", fight::FORMS),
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
    /// The ids of the creatures that the line named, with commas.
    who: String,
    entry: u32,
    /// A setting's.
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
    status: Status,
    family: Family,
}

pub fn form(visit: &Visit) -> Result<Markup> {
    let asked: Asked = visit.asked()?;
    let form = all().find(|form| form.name == asked.name).ok_or_else(|| Error::usage("there is no such form"))?;
    form.render(visit.ledger, &asked)
}

impl Form {
    fn render(&self, ledger: &Ledger, asked: &Asked) -> Result<Markup> {
        let fields = (self.fields)(&Context::new(ledger, asked)?)?;
        let (words, title) = match asked.correction() {
            Some((words, title)) => (words, format!("{title}: {}", self.title.to_lowercase())),
            None => (self.verb.into(), self.title.into()),
        };
        let is_confirmed_apart = asked.within.is_some() || corrections::NEED_CONFIRMING.contains(&self.verb);
        Ok(html! {
            (panel_heading(&title))
            form.fields data-words=(words) autocomplete="off" {
                @if asked.within.is_some() { (field::reason()) (field::fixed(self.verb)) }
                (fields)
                @if !is_confirmed_apart { p.buttons.submit { button.primary { "Record" } } }
            }
        })
    }
}

impl Asked {
    /// How the line starts, and what to call that.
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
        let family = ledger.state(viewpoint)?.rules.family;
        Ok(Self { ledger, asked, status: views::status(ledger, viewpoint, &[])?, family })
    }

    fn is_chosen(&self, who: &CreatureStatus) -> bool {
        self.asked.who.split(',').any(|id| id.parse() == Ok(who.id))
    }

    /// The party first.
    fn present(&self) -> Vec<&CreatureStatus> {
        let mut present: Vec<_> =
            self.status.creatures.iter().filter(|who| who.in_play || self.is_chosen(who)).collect();
        present.sort_by_key(|who| who.is_foe());
        present
    }
}

/// One word of a line, whatever it holds.
pub fn quoted(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "+-=/.:@_".contains(c)) {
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
