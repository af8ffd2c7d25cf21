//! The settings, the sessions and the forecast.

use super::{
    Show,
    page::{Cell, Column::*, DANGER, Page, QUIET, STRONG, Table, WARNING, style_of},
};
use crate::{
    english::{count, list},
    rules::{Condition, Rounds, Seq},
    views::{Forecasts, Rulebook, Sessions, Wait},
};

impl Show for Rulebook {
    fn show(&self, page: &mut Page) {
        let preset =
            if self.preset.is_variant() { format!(", from the {} preset", self.preset) } else { String::new() };
        page.line(Cell::new(format!("The {} rules{preset}. * marks the value in force.", self.family), STRONG));
        let mut table = Table::new([Left, Left, Wrapped, Wrapped]);
        for setting in &self.settings {
            let ruling = &setting.ruling;
            let is_named = setting.readings.iter().any(|reading| reading.value == ruling.value);
            let own = (!is_named).then_some((ruling.value.as_str(), "this campaign's own value"));
            let mut key = Some(Cell::new(ruling.key, STRONG));
            for (value, meaning) in
                own.into_iter().chain(setting.readings.iter().map(|reading| (reading.value, reading.meaning)))
            {
                let (mark, style) = if value == ruling.value { ("*", anstyle::Style::new()) } else { ("", QUIET) };
                let since = if value == ruling.value && ruling.set_in > Seq::FIRST {
                    format!(" (set in {})", ruling.set_in)
                } else {
                    String::new()
                };
                table.row([
                    key.take().unwrap_or_default(),
                    mark.into(),
                    Cell::new(value, style),
                    Cell::new(format!("{meaning}{since}"), style),
                ]);
            }
            if let Some(otherwise) = setting.otherwise {
                table.aside(2, Cell::new(format!("or {otherwise}"), QUIET));
            }
        }
        page.table(0, &table);
    }
}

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

impl Show for Forecasts {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(format!("If nothing intervenes and all rest from {}:", self.clock.as_instant()), STRONG));
        let mut table = Table::new([Wrapped, Right, Left, Wrapped]);
        for who in &self.creatures {
            let stages = [("wakes", who.wakes), ("can act", who.fit), ("whole", who.whole)];
            let ahead: Vec<_> = match who.dies {
                _ if who.condition == Condition::Dead => Vec::new(),
                Some(wait) => vec![format!("dies in {}", count(wait.latest.0, "round"))],
                None if who.whole.is_some_and(|wait| wait.latest == Rounds::ZERO) => vec!["whole already".into()],
                None => stages.into_iter().filter_map(|(stage, wait)| outlook(stage, wait)).collect(),
            };
            table.row([
                Cell::new(&who.name, STRONG),
                format!("{}/{}", who.hp, who.max_hp).into(),
                Cell::new(who.condition.word(), style_of(who.condition)),
                Cell::new(ahead.join("\n"), if who.dies.is_some() { DANGER } else { anstyle::Style::new() }),
            ]);
        }
        page.table(2, &table);
    }
}

fn outlook(stage: &str, wait: Option<Wait>) -> Option<String> {
    match wait {
        None => Some(format!("{stage}: not within the longest rest")),
        Some(Wait { latest: Rounds::ZERO, .. }) => None,
        Some(Wait { soonest, latest }) if soonest == latest => Some(format!("{stage} in {}", soonest.as_span())),
        Some(Wait { soonest, latest }) => Some(format!("{stage} in {} to {}", soonest.as_span(), latest.as_span())),
    }
}
