//! Entries with their effects, as `log` and `why` lay them out.

use anstyle::Style;
use chrono::Local;

use super::{
    Show,
    page::{Cell, Column::*, Page, QUIET, STRONG, STRUCK, Table, WARNING, style_of},
};
use crate::{
    history::{CorrectionKind, Sort},
    rules::{Change, EventKind, Kind},
    views::{EffectView, EntryView, Log, RemarkKind},
};

/// Entry, game time, what happened, hit points, clause.
pub(super) type Trail = Table<5>;

impl Show for Log {
    fn show(&self, page: &mut Page) {
        if self.entries.is_empty() {
            return page.line("No entry matches.");
        }
        if self.cut {
            page.line(Cell::new("Earlier entries are left out: --all shows them.", QUIET));
        }
        let mut trail = trail();
        for entry in &self.entries {
            add(&mut trail, entry, &entry.entry.to_string(), true);
        }
        page.table(0, &trail);
        if let Some(footnote) = EffectView::footnote(self.entries.iter().flat_map(|entry| &entry.effects)) {
            page.line(Cell::new(footnote, QUIET));
        }
    }
}

pub(super) fn trail() -> Trail {
    Table::new([Right, Left, Wrapped, Right, Left])
}

/// With `names`, effects say whom they befell, and the entry says what was done.
pub(super) fn add(trail: &mut Trail, entry: &EntryView, number: &str, names: bool) {
    let mut number = Some(Cell::new(number, QUIET));
    if entry.needs_headline() || (names && !entry.told_by_effects && !entry.is_brief) {
        let text = match entry.sort {
            Sort::Event(EventKind::SessionStarted) => Cell::new(
                format!("{} ({}, {})", entry.text, entry.time.with_timezone(&Local).date_naive(), entry.author),
                if entry.struck.is_some() { STRUCK } else { STRONG },
            ),
            _ => Cell::new(&entry.text, if entry.struck.is_some() { STRUCK } else { Style::new() }),
        };
        let when = match entry.struck.as_ref().map(|mark| mark.sort) {
            Some(Sort::Correction(CorrectionKind::Rewound | CorrectionKind::Reverted)) => "rewound",
            Some(_) => "struck",
            None => &entry.when,
        };
        trail.across([number.take().unwrap_or_default(), Cell::new(when, QUIET)], text);
    }
    for effect in entry.effects.iter().filter(|effect| (effect.kind, effect.change) != (Kind::Monster, Change::ScarDue))
    {
        let name = if names { format!("{} ", effect.name) } else { String::new() };
        let style = if effect.changes_condition() { style_of(effect.condition) } else { Style::new() };
        let lead =
            [number.take().unwrap_or_default(), Cell::new(&effect.when, QUIET), Cell::new(name + &effect.text, style)];
        let clause = effect.citation();
        // A long clause borrows the room of the figures that it lacks, instead of narrowing every line.
        if effect.movement().is_none() && clause.len() > "classic.rest-day".len() {
            trail.across(lead, Cell::new(clause, QUIET));
        } else {
            let [number, when, text] = lead;
            trail.row([number, when, text, movement(effect.movement(), 3), Cell::new(clause, QUIET)]);
        }
        if let Some(roll) = effect.roll.as_ref().filter(|_| entry.roll.is_none()) {
            trail.aside(2, Cell::new(format!("dice {roll}"), QUIET));
        }
    }
    if let Some(roll) = &entry.roll {
        trail.aside(2, Cell::new(format!("dice {roll}"), QUIET));
    }
    for remark in entry.remarks() {
        trail.aside(2, Cell::new(remark.text, if remark.kind == RemarkKind::Note { QUIET } else { WARNING }));
    }
}

pub(super) fn movement(hp: Option<(i32, i32)>, digits: usize) -> Cell {
    hp.map(|(before, after)| format!("{before} → {after:>digits$}").into()).unwrap_or_default()
}
