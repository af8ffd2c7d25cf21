//! The campaign's calendar.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{error::Result, ledger::Ledger};

#[derive(Debug, Serialize, JsonSchema)]
pub struct CalendarView {
    /// Absent for a table's own months, and where there is no calendar.
    pub name: Option<&'static str>,
    /// Those of the present year. Empty where there is no calendar.
    pub months: Vec<Month>,
    pub game_day: u64,
    pub game_date: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Month {
    pub name: String,
    pub days: i64,
}

pub fn calendar(ledger: &Ledger) -> Result<CalendarView> {
    let (dating, game_day) = (ledger.dating()?, ledger.state(ledger.now()?)?.now().day());
    let months = dating.calendar().into_iter().flat_map(|calendar| calendar.months.of_year(calendar.year(game_day)));
    Ok(CalendarView {
        name: dating.calendar().and_then(|calendar| calendar.months.name()),
        months: months
            .filter(|(_, days)| *days > 0)
            .map(|(name, days)| Month { name: name.to_string(), days })
            .collect(),
        game_day,
        game_date: dating.date(game_day),
    })
}

impl CalendarView {
    /// "Day 4 is 12 Planting 576, by the greyhawk calendar."
    pub fn sentence(&self) -> Option<String> {
        let by = self.name.map_or("the table's own".into(), |name| format!("the {name}"));
        Some(format!("Day {} is {}, by {by} calendar.", self.game_day, self.game_date.as_ref()?))
    }

    /// "Thaw 30, Sowing 30, Feast 5".
    pub fn year(&self) -> String {
        self.months.iter().map(|Month { name, days }| format!("{name} {days}")).collect::<Vec<_>>().join(", ")
    }
}
