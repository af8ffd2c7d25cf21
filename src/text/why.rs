//! The trail behind a creature's state.

use super::{
    Show, entries,
    page::{Cell, Page, QUIET, STRONG},
};
use crate::views::Why;

impl Show for Why {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(self.verdict(), STRONG));
        let mut trail = entries::trail();
        for link in &self.trail {
            entries::add(&mut trail, &link.entry, &link.numbers(), false);
            for ruling in self.decisive_in(link) {
                trail.aside(2, Cell::new(format!("under {ruling}"), QUIET));
            }
        }
        page.table(2, &trail);
        self.closing_words().iter().for_each(|line| page.line(line));
    }
}
