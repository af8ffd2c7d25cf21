//! Two states side by side: after a correction, between two points, or under a supposition.

use super::{
    Show,
    page::{Cell, Column::*, Page, QUIET, STRONG, Table, WARNING, style_of},
};
use crate::{
    english::count,
    views::{ConflictView, CorrectionReceipt, Diff, Difference, Side, WhatIf},
};

pub(super) const NO_CHANGE: &str = "Nobody's hit points or condition changed.";

impl Show for CorrectionReceipt {
    fn show(&self, page: &mut Page) {
        let mut table = Table::new([Left, Wrapped]);
        table.row([Cell::new(self.entry.to_string(), QUIET), self.sentence().into()]);
        if let Some(roll) = &self.roll {
            table.aside(1, Cell::new(format!("dice {roll}"), QUIET));
        }
        page.table(0, &table);
        let indent = self.entry.to_string().len() + 2;
        changes(page, indent, &self.differences);
        let mut notes = Table::new([Wrapped]);
        if self.differences.is_empty() {
            notes.row([NO_CHANGE.into()]);
        }
        if self.clock != self.clock_before {
            notes.row([format!("It is now {}.", self.clock.as_instant()).into()]);
        }
        page.table(indent, &notes);
        conflicts(page, "new conflict", &self.conflicts);
    }
}

impl Show for Diff {
    fn show(&self, page: &mut Page) {
        let [from, to] =
            [&self.from, &self.to].map(|moment| format!("{} ({})", moment.entry, moment.clock.as_instant()));
        page.line(Cell::new(format!("From {from} to {to}"), STRONG));
        changes(page, 2, &self.differences);
        if self.differences.is_empty() {
            page.line(NO_CHANGE);
        }
        for change in &self.settings {
            page.line(format!("{} changed from {} to {}.", change.key, change.before, change.after));
        }
    }
}

impl Show for WhatIf {
    fn show(&self, page: &mut Page) {
        let mut table = Table::new([Wrapped, Wrapped, Wrapped, Left]).header(["", "as it stands", "what if", ""]);
        for who in self
            .status
            .creatures
            .iter()
            .filter(|who| who.in_play && self.differences.iter().all(|other| other.id.0 != who.id))
        {
            let same = Cell::new(format!("{}/{} {}", who.hp, who.max_hp, who.condition), QUIET);
            table.row([Cell::new(&who.name, QUIET), same.clone(), same, Cell::default()]);
        }
        for difference in &self.differences {
            let [before, after] = sides(difference);
            table.row([Cell::new(difference.label(), STRONG), before, after, Cell::new("differs", WARNING)]);
        }
        page.table(2, &table);
        match &self.parts_at {
            None => page.line("The two stories never part."),
            Some(parting) => {
                page.line(format!("They first part at {}: {}", parting.entry, parting.text));
                let mut table = Table::new([Wrapped, Wrapped]);
                for difference in &parting.differences {
                    let [before, after] = difference.sides();
                    table.row([(&difference.name).into(), format!("{after} instead of {before}").into()]);
                }
                page.table(2, &table);
            }
        }
        conflicts(page, "conflict", &self.conflicts);
        self.notes.iter().for_each(|note| page.line(note));
    }
}

fn changes(page: &mut Page, indent: usize, differences: &[Difference]) {
    let mut table = Table::new([Wrapped, Wrapped, Left, Wrapped]);
    for difference in differences {
        let [before, after] = sides(difference);
        table.row([Cell::new(difference.label(), STRONG), before, "→".into(), after]);
    }
    page.table(indent, &table);
}

fn sides(difference: &Difference) -> [Cell; 2] {
    let style = |side: &Option<Side>| side.as_ref().map_or(QUIET, |side| style_of(side.vitals.condition));
    let [before, after] = difference.sides();
    [Cell::new(before, style(&difference.before)), Cell::new(after, style(&difference.after))]
}

fn conflicts(page: &mut Page, noun: &str, conflicts: &[ConflictView]) {
    const SHOWN: usize = 20;
    if conflicts.is_empty() {
        return;
    }
    page.line(Cell::new(format!("{}:", count(conflicts.len(), noun)), WARNING));
    let mut table = Table::new([Right, Wrapped]);
    for conflict in conflicts.iter().take(SHOWN) {
        table.row([Cell::new(conflict.entry.to_string(), QUIET), (&conflict.text).into()]);
    }
    if conflicts.len() > SHOWN {
        table.aside(1, format!("and {} more, which --json lists", conflicts.len() - SHOWN));
    }
    page.table(2, &table);
}
