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
            if let Some(dates) = session.dates() {
                table.aside(1, dates);
            }
            let mark = match (session.struck_by, session.partly_rewound_by) {
                (Some(by), _) if session.rewound => Some(format!("rewound by {by}: no longer part of the story")),
                (Some(by), _) => Some(format!("struck by {by}")),
                (None, by) => by.map(|by| format!("partly rewound by {by}")),
            };
            let corrected = (session.struck_by.is_none() && !session.corrected_since.is_empty())
                .then(|| format!("corrected since its seal by {}", list(&session.corrected_since, "and")));
            for mark in mark.into_iter().chain(corrected) {
                table.aside(1, Cell::new(mark, WARNING));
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
