//! The evenings of play.

use super::{
    Show,
    page::{Cell, Column::*, DANGER, Page, QUIET, STRONG, Table, WARNING},
};
use crate::{
    english::{count, list},
    views::Sessions,
};

impl Show for Sessions {
    fn show(&self, page: &mut Page) {
        if self.sessions.is_empty() {
            return page.line("No session has been marked: `session start` starts one.");
        }
        let mut table =
            Table::new([Right, Left, Left, Left, Left]).header(["", "date", "game days", "entries", "seal"]);
        for session in &self.sessions {
            let days = match (session.first_day, session.last_day) {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            };
            let seal = session.seal.as_ref().map_or(Cell::new("not ended", QUIET), |seal| seal.to_string().into());
            let entries = format!("{}-{}", session.first_entry, session.last_entry.0);
            table.row([
                Cell::new(session.session.to_string(), STRONG),
                session.date.to_string().into(),
                days.into(),
                entries.into(),
                seal,
            ]);
            if let Some(title) = &session.title {
                table.aside(1, Cell::new(title, STRONG));
            }
            if let Some(by) = session.struck_by {
                table.aside(1, Cell::new(format!("struck by {by}"), WARNING));
            }
            let died = (!session.casualties.is_empty()).then(|| format!("{} died", list(&session.casualties, "and")));
            let slain =
                (session.monsters_slain > 0).then(|| format!("{} slain", count(session.monsters_slain, "monster")));
            if let Some(casualties) = died.into_iter().chain(slain).reduce(|died, slain| format!("{died}; {slain}")) {
                table.aside(1, Cell::new(casualties, if session.casualties.is_empty() { QUIET } else { DANGER }));
            }
        }
        page.table(0, &table);
    }
}
