//! A creature's or an encounter's statistics.

use super::{
    Show,
    page::{Cell, Page, STRONG},
    status,
};
use crate::views::{EncounterProfile, Profile};

impl Show for Profile {
    fn show(&self, page: &mut Page) {
        status::roster(page, vec![&self.creature]);
        page.line(self.facts().join("; "));
        statistics(page, self.statistics.as_deref());
    }
}

impl Show for EncounterProfile {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(&self.encounter, STRONG));
        for sort in &self.creatures {
            page.blank();
            page.line(sort.to_string());
            statistics(page, sort.statistics.as_ref().map(|text| text.as_str()));
        }
    }
}

fn statistics(page: &mut Page, text: Option<&str>) {
    for line in text.into_iter().flat_map(str::lines) {
        if line.trim().is_empty() { page.blank() } else { page.line(line) }
    }
}
