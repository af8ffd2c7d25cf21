//! Whoever has the ledger open: the name and time that entries are stamped with, and where progress is told.

use std::env;

use chrono::{DateTime, Datelike, SubsecRound, Utc};
use uuid::Uuid;

use super::Progress;
use crate::{
    error::{Error, Result},
    history::Stamp,
    rules::{SetAside, limits},
};

#[derive(Clone)]
pub struct Operator {
    pub author: String,
    /// Stands in for the wall clock.
    pub time: Option<DateTime<Utc>>,
    /// The id of the next entry, where the caller needs to recognise it again.
    pub next_id: Option<Uuid>,
    pub progress: Option<Progress>,
    pub set_aside: SetAside,
}

impl Operator {
    pub fn from_env() -> Result<Self> {
        let variable = |name| env::var(name).ok().filter(|value: &String| !value.trim().is_empty());
        let author =
            ["HPLEDGER_AUTHOR", "USER", "USERNAME"].into_iter().find_map(variable).unwrap_or_else(|| "gm".into());
        limits::at_most(&author, limits::NAME_CHARS, "author's name")?;
        let time = variable("HPLEDGER_NOW").as_deref().map(fixed_time).transpose()?;
        // Only the tests set this.
        let set_aside = match variable("HPLEDGER_TEST_SET_ASIDE").as_deref() {
            Some("never") => SetAside::Never,
            Some("at-once") => SetAside::AtOnce,
            _ => SetAside::InCrowds,
        };
        Ok(Self { author, time, next_id: None, progress: None, set_aside })
    }

    pub(super) fn stamp(&self) -> Stamp {
        Stamp { time: self.time.unwrap_or_else(Utc::now).trunc_subsecs(0), author: self.author.clone() }
    }

    pub fn report(&self, done: impl Into<u64>, total: impl Into<u64>) {
        if let Some(progress) = &self.progress {
            progress(done.into(), total.into());
        }
    }
}

/// An entry's time is stored in RFC 3339, which has four digits for the year.
fn fixed_time(typed: &str) -> Result<DateTime<Utc>> {
    let fault = match typed.parse::<DateTime<Utc>>() {
        Ok(time) if (1..=9999).contains(&time.year()) => return Ok(time),
        Ok(time) => format!("falls in the year {} in UTC, outside the years 1 to 9999", time.year()),
        Err(_) => "is not a time".into(),
    };
    Err(Error::usage(format!("HPLEDGER_NOW {fault}")).try_this("write it like 2026-03-14T19:30:00Z, or unset it"))
}
