//! Two states side by side: after a correction, between two points, or under a supposition.

use super::{
    Show,
    page::{Cell, Column::*, Page, QUIET, STRONG, Table, WARNING, WIDTH, style_of},
};
use crate::{
    english::count,
    rules::Seq,
    views::{ConflictView, Contrast, CorrectionReceipt, Diff, Difference, Enacting, Fate, Side, WhatIf},
};

pub(super) const NO_CHANGE: &str = "Nobody's hit points or condition changed.";
pub(super) const NOT_RECORDED: &str = "This was a dry run: nothing was recorded.";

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
            let has_past = !self.contrast.meanwhile.is_empty();
            notes
                .row([if has_past { "Everybody now stands as before, but the past has changed." } else { NO_CHANGE }
                    .into()]);
        }
        // Between a rewind and its point, everybody stood differently.
        let stood = self.strikes.is_none().then_some("stood");
        along_the_way(&mut notes, &self.contrast, &self.differences, stood);
        self.strikes.iter().for_each(|strikes| notes.row([strikes.sentence().into()]));
        if self.clock != self.clock_before {
            notes.row([format!("It is now {}.", self.clock.as_instant()).into()]);
        }
        page.table(indent, &notes);
        let dropped: Vec<_> = self.strikes.iter().flat_map(|strikes| &strikes.corrections).collect();
        let title = format!("It drops {} to what stays:", count(dropped.len(), "later correction"));
        listed(page, &title, dropped.iter().map(|dropped| (dropped.entry, &dropped.text)));
        conflicts(page, "new conflict", &self.conflicts);
        self.warnings.iter().for_each(|warning| page.labelled(Cell::new("warning:", WARNING), warning));
        if self.dry_run {
            page.line(NOT_RECORDED);
        }
    }
}

impl CorrectionReceipt {
    /// Why it needs confirming: its conflicts, and all that it would bring.
    pub fn objection(&self) -> String {
        let mut page = Page::new(WIDTH - "error: ".len());
        let title = format!("this would leave {}:", count(self.conflicts.len(), "new conflict"));
        listed(&mut page, &title, self.conflicts.iter().map(|conflict| (conflict.entry, &conflict.text)));
        let mut notes = Table::new([Wrapped]);
        along_the_way(&mut notes, &self.contrast, &self.differences, Some("would stand"));
        if self.differences.is_empty() && self.contrast.meanwhile.is_empty() {
            page.line("It would change nobody's hit points or condition.");
        } else {
            page.line("It would bring:");
            changes(&mut page, 2, &self.differences);
            page.table(2, &notes);
        }
        self.warnings.iter().for_each(|warning| page.line(format!("Also, {warning}.")));
        page.into_plain().trim_end().to_owned()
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
        let mut notes = Table::new([Wrapped]);
        along_the_way(&mut notes, &self.contrast, &self.differences, Some("would stand"));
        page.table(0, &notes);
        conflicts(page, "conflict", &self.conflicts);
        self.notes.iter().for_each(|note| page.line(note));
        enacting(page, "To make it so:", [&self.enacting].into_iter());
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

/// The fates that change and, with a `verb` for it, who stood differently only for a while.
fn along_the_way(notes: &mut Table<1>, contrast: &Contrast, now: &[Difference], verb: Option<&str>) {
    const SHOWN: usize = 8;
    let passing = contrast.meanwhile.iter().filter(|stretch| now.iter().all(|difference| difference.id != stretch.id));
    let stretches: Vec<_> = passing.filter_map(|stretch| Some(stretch.sentence(verb?))).collect();
    let fates = contrast.fates.chunk_by(|a, b| a.id == b.id).map(Fate::sentence);
    for (lines, rest) in [(stretches, "stood differently"), (fates.collect(), "met another fate")] {
        let shown = if lines.len() > SHOWN + 1 { SHOWN } else { lines.len() };
        lines[..shown].iter().for_each(|line| notes.row([line.into()]));
        if lines.len() > shown {
            notes.row([format!("{} {rest}, which --json lists.", count(lines.len() - shown, "other")).into()]);
        }
    }
}

/// The commands of each, whole enough to be copied, or why there are none.
pub(super) fn enacting<'a>(page: &mut Page, lead: &str, each: impl Iterator<Item = &'a Enacting> + Clone) {
    if let Some(reason) = each.clone().find_map(|enacting| enacting.cannot_enact) {
        return page.line(reason);
    }
    for (index, command) in each.flat_map(|enacting| &enacting.enact).enumerate() {
        if index == 0 {
            page.line(lead);
        }
        page.unbroken(command);
    }
}

fn conflicts(page: &mut Page, noun: &str, conflicts: &[ConflictView]) {
    let title = format!("{}:", count(conflicts.len(), noun));
    listed(page, &title, conflicts.iter().map(|conflict| (conflict.entry, &conflict.text)));
}

fn listed<'a>(page: &mut Page, title: &str, items: impl ExactSizeIterator<Item = (Seq, &'a String)>) {
    const SHOWN: usize = 20;
    let (total, mut table) = (items.len(), Table::new([Right, Wrapped]));
    if total == 0 {
        return;
    }
    page.line(Cell::new(title, WARNING));
    items.take(SHOWN).for_each(|(entry, text)| table.row([Cell::new(entry.to_string(), QUIET), text.into()]));
    if total > SHOWN {
        table.aside(1, format!("and {} more", total - SHOWN));
    }
    page.table(2, &table);
}
