//! Views as text for a terminal.

mod compare;
mod entries;
mod files;
mod forecast;
mod page;
mod preparation;
mod profile;
mod receipt;
mod review;
mod roster;
mod rulebook;
mod secrets;
mod sessions;
mod status;
mod why;

pub use page::{Cell, Page, STRONG, WIDTH};

pub trait Show {
    fn show(&self, page: &mut Page);

    /// The text without colour, at the standard width.
    fn plain(&self) -> String {
        let mut page = Page::new(WIDTH);
        self.show(&mut page);
        page.into_plain()
    }
}

impl Show for crate::error::Error {
    fn show(&self, page: &mut Page) {
        page.labelled(Cell::new("error:", page::DANGER), &self.to_string());
        if let Some(hint) = self.hint() {
            page.labelled(Cell::new("hint:", STRONG), hint);
        }
    }
}
