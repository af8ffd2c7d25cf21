//! The audit, and the list of disputes.

use super::{
    Show,
    page::{Cell, Column::*, DANGER, Page, QUIET, STRONG, Table, WARNING},
};
use crate::{
    english::{count, list},
    views::{DisputeView, Disputes, Finding, Review},
};

impl Show for Review {
    fn show(&self, page: &mut Page) {
        page.line(self.scope());
        findings(page, "Rulings that decide a death", &self.deaths);
        findings(page, "Rulings that change only hit points or condition", &self.hit_points);
        if let Some(reason) = self.deaths.iter().chain(&self.hit_points).find_map(|found| found.enacting.cannot_enact) {
            page.line(reason);
        }
        let sections = self.irregularities();
        for (title, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
            page.heading(title);
            let mut table = Table::new([Right, Wrapped]);
            for (entry, text) in items {
                table.row([Cell::new(entry.map(|entry| entry.to_string()).unwrap_or_default(), QUIET), text.into()]);
            }
            page.table(2, &table);
        }
        let clean: Vec<_> =
            sections.iter().filter(|(_, items)| items.is_empty()).map(|(title, _)| title.to_lowercase()).collect();
        if !clean.is_empty() {
            page.blank();
            page.line(format!("No {}.", list(clean, "or")));
        }
    }
}

fn findings(page: &mut Page, title: &str, findings: &[Finding]) {
    page.heading(title);
    let mut table = Table::new([Left, Right, Wrapped]);
    for finding in findings {
        table.aside(0, Cell::new(finding.title(), WARNING));
        for divergence in &finding.creatures {
            let style = if divergence.changes_death { DANGER } else { anstyle::Style::new() };
            table.row([
                " ".into(),
                Cell::new(divergence.entry.to_string(), QUIET),
                Cell::new(divergence.sentence(), style),
            ]);
        }
        for command in &finding.enacting.enact {
            table.aside(1, Cell::new(format!("to rule so: {command}"), QUIET));
        }
    }
    if findings.is_empty() {
        table.aside(0, "None.");
    }
    page.table(2, &table);
}

impl Show for Disputes {
    fn show(&self, page: &mut Page) {
        let mut table = Table::new([Right, Left, Wrapped]);
        for DisputeView { case, about } in &self.disputes {
            let state = if case.ruling.is_some() { Cell::new("ruled", QUIET) } else { Cell::new("open", WARNING) };
            table.row([case.entry.to_string().into(), state, Cell::new(case.claim.as_str(), STRONG)]);
            table.aside(2, format!("about {}: {about}", case.target));
            if let Some(ruling) = &case.ruling {
                table.aside(2, format!("ruled in {}: {}", ruling.entry, ruling.text));
            }
        }
        page.table(0, &table);
        let open = self.disputes.iter().filter(|dispute| dispute.case.ruling.is_none()).count();
        page.line(Cell::new(format!("{}, {open} open.", count(self.disputes.len(), "dispute")), QUIET));
    }
}
