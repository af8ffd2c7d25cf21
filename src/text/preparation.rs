//! Preparation: encounters, with one sort of creature to a line, and the calendar.

use super::{
    Show,
    compare::NOT_RECORDED,
    page::{Cell, Column::*, Page, QUIET, STRONG, Table},
};
use crate::{
    english::{count, list, quoted},
    rules::PreparationKind,
    views::{CalendarView, EncounterView, Encounters, PreparationReceipt, Unread},
};

/// How much of a bestiary is echoed once it has been recorded.
const SHOWN: usize = 20;

impl Show for Encounters {
    fn show(&self, page: &mut Page) {
        if self.encounters.is_empty() {
            return page.line("No encounter is prepared: `encounter add` or `encounter import` prepares one.");
        }
        page.table(0, &table(&self.encounters));
    }
}

impl Show for CalendarView {
    fn show(&self, page: &mut Page) {
        let Some(sentence) = self.sentence() else {
            return page.line("The days have only numbers: `calendar set` names them.");
        };
        page.line(Cell::new(sentence, STRONG));
        page.line(format!("This year has {}.", self.year()));
    }
}

impl Show for PreparationReceipt {
    fn show(&self, page: &mut Page) {
        let number = self.entry.map(|entry| entry.to_string()).unwrap_or_default();
        let (mut headline, total) = (Table::new([Left, Wrapped]), self.encounters.len());
        let text = match self.sort {
            // Their names follow.
            PreparationKind::Prepared => format!("Prepares {}", count(total, "encounter")),
            _ => self.text.clone(),
        };
        headline.row([Cell::new(&number, QUIET), text.into()]);
        if !self.replaced.is_empty() {
            headline.aside(1, format!("It replaces the earlier {}.", list(&self.replaced, "and")));
        }
        page.table(0, &headline);
        let shown = if self.entry.is_some() { total.min(SHOWN) } else { total };
        let mut encounters = table(&self.encounters[..shown]);
        if total > shown {
            encounters.aside(0, format!("and {} more, which `encounter list` shows", total - shown));
        }
        page.table(number.len() + 2, &encounters);
        self.notes.iter().for_each(|note| page.line(note));
        if !self.unread.is_empty() {
            page.heading(if self.entry.is_some() { "Unread, and left out" } else { "Unread" });
            let mut unread = Table::new([Wrapped, Wrapped]);
            for Unread { place, text, reason, .. } in &self.unread {
                unread.row([
                    Cell::new(place, QUIET),
                    quoted(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into(),
                ]);
                unread.aside(1, reason.clone());
            }
            page.table(2, &unread);
            page.blank();
        }
        if self.entry.is_none() {
            page.line(NOT_RECORDED);
        }
    }
}

fn table(encounters: &[EncounterView]) -> Table<2> {
    let mut table = Table::new([Wrapped, Wrapped]);
    for encounter in encounters {
        let mut name = Some(Cell::new(&encounter.name, STRONG));
        for creature in &encounter.creatures {
            table.row([
                name.take().unwrap_or_default(),
                format!("{creature}{}", if creature.monster { "" } else { ", who joins the party" }).into(),
            ]);
        }
    }
    table
}
