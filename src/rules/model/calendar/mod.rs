//! Names for the days of the game. No rule reads them.

mod months;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use months::Months;

use crate::{
    english::{count, quoted},
    error::{Error, Result},
    rules::{GameTime, Name, limits},
};

/// The longest wait for a leap day, in years.
const LEAP_GAP: i64 = 8;

/// Months, tied to the campaign's count of days.
#[derive(Debug, PartialEq, Eq)]
pub struct Calendar {
    pub months: Months,
    /// How many days lie between the start of year 0 and game day 0.
    offset: i64,
}

/// Which day a date without its year means.
#[derive(Debug, Clone, Copy)]
pub enum Yearless {
    /// The first such day after this game day.
    After(u64),
    /// The last such day up to this one.
    UpTo(u64),
}

/// A date as it was typed: `12 Planting 576`, `Midwinter`.
struct Date<'a> {
    day: Option<i64>,
    month: &'a Name,
    year: Option<i64>,
}

impl Calendar {
    /// The calendar in which game day `day` is the date `today`.
    pub fn new(months: Months, today: &str, day: u64) -> Result<Self> {
        let date = Date::read(today, &months)?;
        let year = date.year.ok_or_else(|| {
            Error::usage(format!("{} has no year", quoted(today))).try_this("add one, even if it is only 1")
        })?;
        Ok(Self { offset: date.days_before(year, &months)? - day as i64, months })
    }

    pub fn year(&self, day: u64) -> i64 {
        self.months.year_after(self.offset + day as i64)
    }

    /// "12 Planting 576", or for a month of one day "Midwinter 1492".
    pub fn date(&self, day: u64) -> String {
        let year = self.year(day);
        let mut earlier = self.offset + day as i64 - self.months.days_before(year);
        for (month, days) in self.months.of_year(year) {
            match earlier {
                0 if days == 1 => return format!("{month} {year}"),
                _ if earlier < days => return format!("{} {month} {year}", earlier + 1),
                _ => earlier -= days,
            }
        }
        unreachable!("a year's months hold all its days")
    }

    /// The game day of a date. It is below 1 for a date before the campaign began.
    pub fn day_of(&self, typed: &str, yearless: Yearless) -> Result<i64> {
        let date = Date::read(typed, &self.months)?;
        let day_in = |year| date.days_before(year, &self.months).map(|days| days - self.offset);
        let (Yearless::After(today) | Yearless::UpTo(today)) = yearless;
        let (this_year, is_ahead) = (self.year(today), matches!(yearless, Yearless::After(_)));
        let years = (0..=LEAP_GAP).map(|gap| if is_ahead { this_year + gap } else { this_year - gap });
        let mut days = years.filter(|_| date.year.is_none()).filter_map(|year| day_in(year).ok());
        days.find(|day| (*day > today as i64) == is_ahead).map_or_else(|| day_in(date.year.unwrap_or(this_year)), Ok)
    }

    pub fn month_names(&self) -> impl Iterator<Item = &str> {
        self.months.of_year(0).map(|(month, _)| month.as_str())
    }
}

impl<'a> Date<'a> {
    fn read(typed: &str, months: &'a Months) -> Result<Self> {
        limits::at_most(typed, 2 * limits::NAME_CHARS, "date")?;
        let is_digit = |c: char| c.is_ascii_digit();
        let text = typed.trim();
        let (day, rest) = text.split_at(text.find(|c| !is_digit(c)).unwrap_or(text.len()));
        // "12th of Planting".
        let rest =
            ["st ", "nd ", "rd ", "th "].iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or(rest).trim();
        let rest = rest.strip_prefix("of ").unwrap_or(rest);
        let (month, year) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
        // "576 CY".
        let (month, year) =
            (month.trim_matches([' ', ',', '-', '.']), year.trim_end_matches(char::is_alphabetic).trim());
        let number = |digits: &str| match digits {
            "" => Some(None),
            _ => digits.parse().ok().filter(|number| *number <= 1_000_000).map(Some),
        };
        let (day, year) =
            number(day).zip(number(year)).filter(|_| !Name::key_of(month).is_empty()).ok_or_else(|| {
                let example = months.of_year(0).max_by_key(|(_, days)| *days).map_or("", |(month, _)| month.as_str());
                Error::usage(format!("{} is not a date", quoted(typed)))
                    .try_this(format!("give the day, the month and the year, as in 1 {example} 576"))
            })?;
        Ok(Self { day, month: months.find(month)?, year })
    }

    /// How many days come before it in `year` and all earlier ones.
    fn days_before(&self, year: i64, months: &Months) -> Result<i64> {
        let Self { day, month, .. } = *self;
        let earlier: i64 = months.of_year(year).take_while(|(other, _)| *other != month).map(|(_, days)| days).sum();
        let days = months.of_year(year).find(|(other, _)| *other == month).map_or(0, |(_, days)| days);
        match day.or((days == 1).then_some(1)).filter(|day| (1..=days).contains(day)) {
            Some(day) => Ok(months.days_before(year) + earlier + day - 1),
            None if days == 0 => Err(Error::refused(format!("the year {year} has no {month}"))),
            None => Err(Error::refused(format!("{month} has {} in {year}", count(days, "day")))
                .try_this(format!("put a day from 1 to {days} before the month"))),
        }
    }
}

/// How a campaign speaks of its days: by number, and with their dates if it has a calendar.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dating(Option<Arc<Calendar>>);

impl Dating {
    pub fn by(calendar: Calendar) -> Self {
        Self(Some(Arc::new(calendar)))
    }

    pub fn calendar(&self) -> Option<&Calendar> {
        self.0.as_deref()
    }

    pub fn date(&self, day: u64) -> Option<String> {
        self.calendar().map(|calendar| calendar.date(day))
    }

    pub fn day_of(&self, date: &str, yearless: Yearless) -> Result<i64> {
        let none = || {
            Error::refused(format!("{} could only be a date, and the campaign has no calendar", quoted(date)))
                .try_this("`calendar set` gives it one; a rest can also last until fit or whole")
        };
        self.calendar().ok_or_else(none)?.day_of(date, yearless)
    }

    /// "day 3", or "day 3 (12 Planting 576)".
    pub fn day(&self, day: u64) -> String {
        self.date(day).map_or_else(|| format!("day {day}"), |date| format!("day {day} ({date})"))
    }

    /// "days 3-9", or "days 3-9 (to 18 Planting 576)".
    pub fn days(&self, first: u64, last: u64) -> String {
        format!("days {first}-{last}{}", self.date(last).map(|date| format!(" (to {date})")).unwrap_or_default())
    }

    /// The day, and then the time: "day 3, 14:05".
    pub fn instant(&self, at: GameTime) -> String {
        format!("{}, {}", self.day(at.day()), at.time_of_day())
    }
}
