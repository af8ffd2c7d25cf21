//! The months of a year, and counting days through them.

use std::{fmt, str::FromStr};

use crate::{
    english::{list, quoted},
    error::{Error, Result},
    rules::{Name, limits::Bounded, stored_as_text},
};

const MOST_MONTHS: usize = 100;

/// Every calendar repeats itself after this many years.
const CYCLE: i64 = 400;

/// A calendar that is known by name.
#[derive(Debug)]
struct Known {
    name: &'static str,
    months: &'static str,
    leap: Option<Leap>,
}

#[derive(Debug)]
struct Leap {
    /// The month that gains a day. One that is listed with 0 days exists only then.
    month: &'static str,
    /// How many leap years come before a year, from year 0 on.
    before: fn(i64) -> i64,
}

const KNOWN: [Known; 3] = [
    Known {
        name: "gregorian",
        months: "January 31, February 28, March 31, April 30, May 31, June 30, July 31, August 31, September 30, \
                 October 31, November 30, December 31",
        leap: Some(Leap { month: "February", before: |year| (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400 }),
    },
    Known {
        name: "greyhawk",
        months: "Needfest 7, Fireseek 28, Readying 28, Coldeven 28, Growfest 7, Planting 28, Flocktime 28, Wealsun 28, \
                 Richfest 7, Reaping 28, Goodmonth 28, Harvester 28, Brewfest 7, Patchwall 28, Ready'reat 28, Sunsebb 28",
        leap: None,
    },
    Known {
        name: "harptos",
        months: "Hammer 30, Midwinter 1, Alturiak 30, Ches 30, Tarsakh 30, Greengrass 1, Mirtul 30, Kythorn 30, \
                 Flamerule 30, Midsummer 1, Shieldmeet 0, Eleasis 30, Eleint 30, Highharvestide 1, Marpenoth 30, \
                 Uktar 30, Feast of the Moon 1, Nightal 30",
        leap: Some(Leap { month: "Shieldmeet", before: |year| (year + 3) / 4 }),
    },
];

/// A calendar by its name, or a table's own as `Thaw 30, Sowing 30, Feast 5`.
#[derive(Debug, Clone)]
pub struct Months {
    known: Option<&'static Known>,
    /// Each with its days in a common year.
    months: Vec<(Name, i64)>,
}

stored_as_text!(Months);

impl Months {
    pub fn known() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|known| known.name)
    }

    pub fn name(&self) -> Option<&'static str> {
        self.known.map(|known| known.name)
    }

    /// Each month, with its days in `year`.
    pub fn of_year(&self, year: i64) -> impl Iterator<Item = (&Name, i64)> {
        let year = year.rem_euclid(CYCLE);
        let leap = self.leap().filter(|leap| (leap.before)(year + 1) > (leap.before)(year));
        let gains = move |month: &Name| leap.is_some_and(|leap| leap.month == month.as_str());
        self.months.iter().map(move |(month, days)| (month, days + i64::from(gains(month))))
    }

    /// How many days come before `year`, from year 0 on.
    pub(super) fn days_before(&self, year: i64) -> i64 {
        let common: i64 = self.months.iter().map(|(_, days)| days).sum();
        let within = |years: i64| years * common + self.leap().map_or(0, |leap| (leap.before)(years));
        year.div_euclid(CYCLE) * within(CYCLE) + within(year.rem_euclid(CYCLE))
    }

    /// The year of the day that so many `days` come before.
    pub(super) fn year_after(&self, days: i64) -> i64 {
        let cycle = self.days_before(CYCLE);
        let guess = days.div_euclid(cycle) * CYCLE + days.rem_euclid(cycle) * CYCLE / cycle;
        // Leap days never put the mean year out by a whole one.
        (guess - 1..=guess + 1).rfind(|year| self.days_before(*year) <= days).unwrap_or(guess)
    }

    /// The month that `typed` is, or else the only one that it starts.
    pub(super) fn find(&self, typed: &str) -> Result<&Name> {
        let (key, names) = (Name::key_of(typed), || self.months.iter().map(|(month, _)| month));
        let started: Vec<_> = names().filter(|month| month.key().starts_with(&key)).collect();
        let only = started.first().copied().filter(|_| started.len() == 1);
        names().find(|month| month.key() == key).or(only).ok_or_else(|| {
            let all = names().map(Name::as_str).collect::<Vec<_>>().join(", ");
            let fault = if started.is_empty() { "there is no month called" } else { "several months start with" };
            Error::refused(format!("{fault} {}", quoted(typed))).try_this(format!("the months are {all}"))
        })
    }

    fn leap(&self) -> Option<&'static Leap> {
        self.known?.leap.as_ref()
    }
}

impl FromStr for Months {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let known = KNOWN.iter().find(|known| known.name.eq_ignore_ascii_case(typed.trim()));
        let listed = known.map_or(typed, |known| known.months).split([',', ';', '\n']).map(str::trim);
        let mut months: Vec<(Name, i64)> = Vec::new();
        for text in listed.filter(|text| !text.is_empty()) {
            let (name, days) =
                month(text).filter(|(_, days)| *days > 0 || known.is_some()).ok_or_else(|| no_month(text))?;
            if months.iter().any(|(other, _)| other.key() == name.key()) {
                return Err(Error::refused(format!("two months are called {name}")));
            } else if months.len() == MOST_MONTHS {
                return Err(Error::refused(format!("a calendar has at most {MOST_MONTHS} months")));
            }
            months.push((name, days));
        }
        if months.is_empty() { Err(no_month(typed)) } else { Ok(Self { known, months }) }
    }
}

/// A digit in a month's name could not be told from the day or the year of a date.
fn month(text: &str) -> Option<(Name, i64)> {
    let (name, days) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let name: Name = name.trim_end_matches([' ', ':', '=']).parse().ok()?;
    let days = days.parse::<Bounded<0, 1_000>>().ok().filter(|_| !name.key().is_empty())?;
    Some((name, days.into()))
}

fn no_month(text: &str) -> Error {
    Error::usage(format!("{} is neither a calendar, nor a month and its days from 1 to 1,000", quoted(text)))
        .try_this(format!("give {}, or your own months as Thaw 30, Sowing 30, Feast 5", list(Months::known(), "or")))
}

impl fmt::Display for Months {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed =
            || self.months.iter().map(|(month, days)| format!("{month} {days}")).collect::<Vec<_>>().join(", ");
        f.write_str(&self.name().map_or_else(listed, String::from))
    }
}

impl PartialEq for Months {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), &self.months) == (other.name(), &other.months)
    }
}

impl Eq for Months {}
