//! Two states side by side: after a correction, between two points, or under a supposition.

use super::{
    Show,
    page::{Cell, Column::*, Page, QUIET, STRONG, Table, WARNING, WIDTH, style_of},
};
use crate::{
    english::count,
    rules::Seq,
    views::{Changes, ConflictView, CorrectionReceipt, Diff, Difference, Enacting, Rewinding, Side, WhatIf},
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
        if let Some(destination) = &self.destination {
            page.table(indent, &lines([format!("It lands {destination}.")]));
        }
        self.warnings.iter().for_each(|warning| page.labelled(Cell::new("warning:", WARNING), &warning.to_string()));
        self.show_dropped(page);
        conflicts(page, "new conflict", &self.conflicts);
        if !(self.warnings.is_empty() && self.dropped().is_empty() && self.conflicts.is_empty()) {
            page.line("It brings:");
        }
        let unchanged = match (&self.differences[..], &self.contrast.meanwhile[..]) {
            ([], []) => Some(NO_CHANGE.into()),
            ([], _) => Some("Everybody now stands as before, but the past has changed.".into()),
            _ => None,
        };
        let clock =
            (self.clock != self.clock_before).then(|| format!("It is now {}.", self.dating.instant(self.clock)));
        page.table(indent, &lines(unchanged));
        self.show_changes(page, indent, "stood");
        page.table(indent, &lines(self.strikes.iter().map(Rewinding::sentence).chain(clock)));
        if self.dry_run {
            page.line(NOT_RECORDED);
        }
    }
}

impl CorrectionReceipt {
    /// Why the correction needs confirming: its conflicts, and all that it would bring.
    pub fn objection(&self) -> String {
        let mut page = Page::new(WIDTH - "error: ".len());
        let title = format!("this would leave {}:", count(self.conflicts.len(), "new conflict"));
        listed(&mut page, &title, self.conflicts.iter().map(|conflict| (conflict.entry, &conflict.text)));
        self.destination.iter().for_each(|destination| page.line(format!("It would land {destination}.")));
        self.warnings.iter().for_each(|warning| page.line(format!("Also, {warning}.")));
        self.show_dropped(&mut page);
        if self.differences.is_empty() && self.contrast.meanwhile.is_empty() {
            page.line("It would change nobody's hit points or condition.");
        } else {
            page.line("It would bring:");
            self.show_changes(&mut page, 2, "would stand");
        }
        page.into_plain().trim_end().to_owned()
    }

    fn show_dropped(&self, page: &mut Page) {
        let title = format!("It drops {} to what stays:", count(self.dropped().len(), "later correction"));
        listed(page, &title, self.dropped().iter().map(|dropped| (dropped.entry, &dropped.text)));
    }

    fn show_changes(&self, page: &mut Page, indent: usize, verb: &str) {
        let mut listed = self.changes();
        let crowd = listed.split_off_crowd().map(|crowd| format!("It changes {}.", crowd.foes_in_brief()));
        changes(page, indent, listed.differences.iter().copied());
        page.table(indent, &lines(along_the_way(&listed, verb).into_iter().chain(crowd)));
    }
}

impl Show for Diff {
    fn show(&self, page: &mut Page) {
        let [from, to] =
            [&self.from, &self.to].map(|moment| format!("{} ({})", moment.entry, self.dating.instant(moment.clock)));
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
        page.table(0, &lines(along_the_way(&Changes::new(&self.differences, &self.contrast), "would stand")));
        conflicts(page, "conflict", &self.conflicts);
        self.notes.iter().for_each(|note| page.line(note));
        enacting(page, "To make it so:", [&self.enacting].into_iter());
    }
}

fn changes<'a>(page: &mut Page, indent: usize, differences: impl IntoIterator<Item = &'a Difference>) {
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

/// Who stood differently only for a while, with `verb` for that, and whose fate changes.
fn along_the_way(changes: &Changes, verb: &str) -> Vec<String> {
    const SHOWN: usize = 8;
    let cut_short = |(mut lines, rest): (Vec<String>, &str)| {
        if lines.len() > SHOWN + 1 {
            let others = lines.split_off(SHOWN).len();
            lines.push(format!("{} {rest}, which --json lists.", count(others, "other")));
        }
        lines
    };
    let stretches = changes.passing.iter().map(|stretch| stretch.sentence(verb)).collect();
    [(stretches, "stood differently"), (changes.fate_sentences(), "met another fate")].map(cut_short).concat()
}

fn lines(lines: impl IntoIterator<Item = String>) -> Table<1> {
    let mut table = Table::new([Wrapped]);
    lines.into_iter().for_each(|line| table.row([line.into()]));
    table
}

/// The commands that enact each story, whole enough to be copied, or why there are none.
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
