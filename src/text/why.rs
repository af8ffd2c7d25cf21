//! The trail behind a creature's state.

use super::{
    Show, compare, entries,
    page::{Cell, Page, QUIET, STRONG},
};
use crate::views::Why;

impl Show for Why {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(self.verdict(), STRONG));
        let mut trail = entries::trail();
        for (index, link) in self.trail.iter().enumerate() {
            if let Some(scene) = self.new_scene(index) {
                trail.aside(0, Cell::new(scene.to_string(), QUIET));
            }
            entries::add(&mut trail, &link.entry, &link.numbers(), false);
            for ruling in self.decisive_in(link) {
                trail.aside(2, Cell::new(format!("under {ruling}"), QUIET));
            }
        }
        page.table(2, &trail);
        self.closing_words().iter().for_each(|line| page.line(line));
        let lead = if self.otherwise.len() == 1 { "To rule so:" } else { "To rule one of those ways:" };
        compare::enacting(page, lead, self.otherwise.iter().map(|other| &other.enacting));
    }
}
