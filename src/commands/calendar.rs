//! `calendar` and `title`, and the dates that other commands take.

use std::{str::FromStr, sync::Arc};

use clap::Subcommand;

use super::{
    Game, example,
    game::{Pass, Rest},
};
use crate::{
    error::{Error, Result},
    ledger::{Intent, Ledger, Point},
    rules::{Calendar, CalendarSet, Command, Dating, Preparation, Retitled, State, Yearless, limits::Text},
    views::PreparationReceipt,
};

#[derive(Debug, Clone, Subcommand)]
pub enum CalendarCommand {
    /// Name the days of the whole campaign, past and to come
    #[command(after_help = example!("calendar set greyhawk --today 12 Planting 576", "calendar set 'Thaw 30, Sowing 30, Feast 5' --today 3 Thaw 1"))]
    Set {
        /// gregorian, greyhawk, harptos, or your own months with their days
        #[arg(required = true, value_name = "NAME|MONTHS")]
        months: Vec<String>,
        /// The date of the present game day, with its year
        #[arg(long, required = true, value_name = "DATE", num_args = 1..)]
        today: Vec<String>,
    },
}

pub fn set_calendar(ledger: &mut Ledger, months: &str, today: &str) -> Result<PreparationReceipt> {
    ledger.transaction(|ledger| {
        let day = ledger.state(ledger.now()?)?.now().day();
        let calendar = Calendar::new(months.parse()?, today, day)?;
        let today = calendar.date(day).parse()?;
        record(ledger, Preparation::CalendarSet(CalendarSet { months: calendar.months, today, day }))
    })
}

pub fn retitle(ledger: &mut Ledger, title: Text) -> Result<PreparationReceipt> {
    record(ledger, Preparation::Retitled(Retitled { title }))
}

fn record(ledger: &mut Ledger, preparation: Preparation) -> Result<PreparationReceipt> {
    let recorded = ledger.prepare(&preparation)?;
    Ok(PreparationReceipt::new(preparation, Some(&recorded), Vec::new()))
}

/// A point as it is typed. Only the campaign's calendar can say which day a date is.
#[derive(Debug, Clone)]
pub enum TypedPoint {
    Plain(Point),
    Date(String),
}

impl TypedPoint {
    pub fn point(&self, ledger: &Ledger) -> Result<Point> {
        match self {
            Self::Plain(point) => Ok(*point),
            Self::Date(date) => ledger.day_of(date).map(Point::Day),
        }
    }

    /// The point, if one was `given`.
    pub fn of(given: Option<&Self>, ledger: &Ledger) -> Result<Option<Point>> {
        given.map(|typed| typed.point(ledger)).transpose()
    }
}

impl FromStr for TypedPoint {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match typed.split_once(':') {
            Some((word, date)) if word.trim().eq_ignore_ascii_case("date") => Ok(Self::Date(date.into())),
            _ => typed.parse().map(Self::Plain),
        }
    }
}

/// A `pass` or a `rest` until a date. What it records is a number of days.
#[derive(Debug)]
struct UntilDate {
    game: Game,
    date: String,
    dating: Dating,
}

impl Game {
    /// What this asks for, if it names a date to go to.
    pub(super) fn until_date(&self, ledger: &Ledger) -> Result<Option<Arc<dyn Intent>>> {
        let date = match self {
            Self::Pass(pass) => pass.date(),
            Self::Rest(rest) => rest.date(),
            _ => None,
        };
        date.map(|date| Ok(Arc::new(UntilDate { game: self.clone(), date, dating: ledger.dating()? }) as _)).transpose()
    }

    pub(super) fn intent(&self, ledger: &Ledger) -> Result<Arc<dyn Intent>> {
        Ok(self.until_date(ledger)?.unwrap_or_else(|| Arc::new(self.clone())))
    }
}

impl Intent for UntilDate {
    fn command(&self, state: &State) -> Result<Command> {
        let today = state.now().day();
        let days = self.dating.day_of(&self.date, Yearless::After(today))? - today as i64;
        if days < 1 {
            return Err(Error::refused(format!("that date has come: it is {}", self.dating.day(today)))
                .try_this("give a later one; `rewind` goes back"));
        }
        let mut game = self.game.clone();
        if let Game::Pass(Pass { length, until, .. }) | Game::Rest(Rest { length, until, .. }) = &mut game {
            (*length, *until) = (vec![format!("{days} days")], Vec::new());
        }
        game.command(state)
    }
}
