//! The answers to `hide`, `reveal` and `proof`.

use std::collections::HashMap;

use super::{
    Show, entries,
    page::{Cell, GOOD, Page, QUIET, STRONG, WARNING},
};
use crate::{
    english::{count, grouped, list},
    views::{DisclosureReceipt, Discrepancy, Proof, Revision},
};

impl Show for DisclosureReceipt {
    fn show(&self, page: &mut Page) {
        let see = if self.dry_run { "would see" } else { "see" };
        match self.dry_run {
            true => page.line(Cell::new(format!("A dry run, with nothing recorded. {}.", self.text), QUIET)),
            false => page.labelled(Cell::new(format!("{} ", self.entry), QUIET), &self.text),
        }
        match &self.seen.players_see {
            None => page.line(format!("The players {see} nothing of it.")),
            Some(entry) => {
                let mut trail = entries::trail();
                entries::add(&mut trail, entry, &entry.entry.to_string(), true);
                page.line(format!("The players {see}:"));
                page.table(2, &trail);
            }
        }
        page.line(self.seen.in_archive());
    }
}

impl Show for Proof {
    fn show(&self, page: &mut Page) {
        let (seals, are) = (list(&self.seals, "and"), if self.seals.len() == 1 { "seal" } else { "seals" });
        let (open, closed) = (grouped(self.open.into()), grouped(self.closed.into()));
        let entries = count(self.open + self.closed, "entry");
        page.line(Cell::new(format!("Sound: the archive matches the {are} {seals}."), GOOD));
        page.line(format!("Of the {entries} sealed, {open} can be read and {closed} cannot."));
        if self.differences.is_empty() {
            let sessions = count(self.sessions, "session");
            page.line(format!("The open entries explain how the party stood at the end of {sessions}."));
        }
        // One secret can leave a character unexplained at every later session's end.
        let mut sessions = HashMap::<_, Vec<_>>::new();
        for Discrepancy { of, closed, .. } in &self.differences {
            sessions.entry((&of.name, closed)).or_default().push(of.session);
        }
        for difference in &self.differences {
            if let Some(sessions) = sessions.remove(&(&difference.of.name, &difference.closed)) {
                difference.show(page, &list(&sessions[1..], "and"));
            }
        }
        for end in &self.closed_session_ends {
            let warning = format!("{end} ends a session and has been closed, so its corrections are not listed");
            page.labelled(Cell::new("warning:", WARNING), &warning);
        }
        if !self.corrections.is_empty() {
            page.line(Cell::new("Corrections that are closed, or reach into an earlier session:", STRONG));
            self.corrections.iter().for_each(|revision| revision.show(page));
        }
        match self.after_seal {
            Some((first, last)) if first == last => {
                page.line(format!("{first} comes after the seal, and was not replayed."))
            }
            Some((first, last)) => page.line(format!("{first} to {last} come after the seal, and were not replayed.")),
            None => {}
        }
        if !self.word.is_empty() {
            page.line(Cell::new(format!("On the game master's word: {}.", self.word.join("; ")), QUIET));
        }
        if let Some(why) = &self.why {
            page.heading("By the open entries alone:");
            why.show(page);
        }
    }
}

impl Discrepancy {
    /// `later` lists the further sessions at whose ends it differs still.
    fn show(&self, page: &mut Page, later: &str) {
        let Self { of, entry, announced, replayed, closed, earlier } = self;
        let still =
            if later.is_empty() { String::new() } else { format!(" The two still differ after session {later}.") };
        let mut suspects: Vec<_> = closed.iter().rev().map(ToString::to_string).collect();
        suspects.extend((*earlier > 0).then(|| format!("{earlier} earlier")));
        let account = match &suspects[..] {
            [] => "No closed entry could account for it.".into(),
            _ => format!("The closed entries that could account for it: {}.", suspects.join(", ")),
        };
        page.labelled(
            Cell::new("Unexplained:", WARNING),
            &format!(
                "{}, at the end of session {} ({entry}). Announced: {announced}. By the open entries: {replayed}.{still} {account}",
                of.name, of.session
            ),
        );
    }
}

impl Revision {
    fn show(&self, page: &mut Page) {
        let into = self.session.map(|session| format!(", sealed with session {session}")).unwrap_or_default();
        let text = self.text.as_deref().unwrap_or("A closed correction");
        page.labelled(
            Cell::new(format!("  {}", self.entry), QUIET),
            &format!("{text}; it reaches back to {}{into}", self.reach),
        );
    }
}
