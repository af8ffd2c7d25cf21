//! Points in a campaign's history, and how far each has a replay read.

use std::{fmt, str::FromStr};

use chrono::{Local, NaiveDate};

use super::{Ledger, Variant};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Rounds, Seq},
};

/// A point in a campaign's history. It parses from the forms that `--at` takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Point {
    /// `now`: after the latest entry.
    #[default]
    Now,
    /// `14`: just after that entry.
    Entry(u32),
    /// `session:3`: the end of that session.
    Session(u32),
    /// `session:3:start`: the start of that session.
    SessionStart(u32),
    /// `day:12`: the end of that game day. The first is 1.
    Day(u32),
    /// `2026-03-14`: the end of that real day, in local time.
    Date(NaiveDate),
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.trim().to_ascii_lowercase();
        let number = |digits: &str| digits.parse().ok().filter(|n| *n > 0);
        let point = match text.splitn(4, ':').collect::<Vec<_>>()[..] {
            ["now"] => Some(Self::Now),
            ["session", n] | ["session", n, "end"] => number(n).map(Self::Session),
            ["session", n, "start"] => number(n).map(Self::SessionStart),
            ["day", n] => number(n).map(Self::Day),
            [word] if word.find('-') == Some(4) => word.parse().ok().map(Self::Date),
            [word] => number(word.strip_prefix('#').unwrap_or(word)).map(Self::Entry),
            _ => None,
        };
        point.ok_or_else(|| {
            Error::usage(format!("{} is not a point in the history", quoted(typed)))
                .try_this("write an entry's number, session:3, session:3:start, day:12, 2026-03-14 or now")
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Now => f.write_str("now"),
            Self::Entry(n) => n.fmt(f),
            Self::Session(n) => write!(f, "session:{n}"),
            Self::SessionStart(n) => write!(f, "session:{n}:start"),
            Self::Day(n) => write!(f, "day:{n}"),
            Self::Date(date) => date.fmt(f),
        }
    }
}

/// A point, on one of the two timelines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum At {
    /// The story as since corrected.
    Corrected(Point),
    /// What the table saw at the time, ignoring every later entry.
    AsRecorded(Point),
}

impl At {
    /// The present.
    pub const NOW: Self = Self::Corrected(Point::Now);

    pub(crate) fn new(point: Point, as_recorded: bool) -> Self {
        if as_recorded { Self::AsRecorded(point) } else { Self::Corrected(point) }
    }
}

/// A point resolved, on one of the two timelines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewpoint {
    /// The last position read.
    pub end: Seq,
    /// The last entry whose corrections count.
    pub horizon: Seq,
    /// The game time at which to stop, if it comes before the end of the last position.
    pub day_end: Option<Rounds>,
}

impl Viewpoint {
    /// What the table saw just after `entry`.
    pub fn as_recorded(entry: Seq) -> Self {
        Self { end: entry, horizon: entry, day_end: None }
    }

    /// This viewpoint, stopping no later than `end`.
    pub fn upto(self, end: Seq) -> Self {
        if end < self.end { Self { end, day_end: None, ..self } } else { self }
    }
}

impl Ledger {
    pub fn now(&self) -> Result<Viewpoint> {
        Ok(Viewpoint::as_recorded(self.head()?))
    }

    pub fn resolve(&self, at: At) -> Result<Viewpoint> {
        let (At::Corrected(point) | At::AsRecorded(point)) = at;
        let now = self.now()?;
        let viewpoint = match point {
            Point::Now => now,
            Point::Entry(n) => now.upto(self.entry(Seq(n))?.seq),
            Point::Session(n) => now.upto(self.session_span(n, now.horizon)?.1),
            Point::SessionStart(n) => now.upto(self.session_span(n, now.horizon)?.0),
            Point::Day(n) if at == At::AsRecorded(point) => self.end_of_day_as_recorded(n, now)?,
            Point::Day(n) => self.end_of_day(n, now)?,
            Point::Date(date) => now.upto(self.last_entry_on(date, now.end)?),
        };
        Ok(if at == At::AsRecorded(point) { Viewpoint { horizon: viewpoint.end, ..viewpoint } } else { viewpoint })
    }

    /// The story up to `at`, or one session of it: the position before that stretch, and its end.
    pub fn resolve_stretch(&self, at: At, session: Option<u32>) -> Result<(Seq, Viewpoint)> {
        let viewpoint = self.resolve(at)?;
        let Some(session) = session else { return Ok((Seq::ZERO, viewpoint)) };
        let (start, end) = self.session_span(session, viewpoint.horizon)?;
        let viewpoint = viewpoint.upto(end);
        let horizon = if let At::AsRecorded(_) = at { viewpoint.end } else { viewpoint.horizon };
        Ok((start.back(1), Viewpoint { horizon, ..viewpoint }))
    }

    /// A point to write at, which cannot fall inside an entry.
    pub fn resolve_whole(&self, at: At) -> Result<Seq> {
        let (viewpoint, At::Corrected(point) | At::AsRecorded(point)) = (self.resolve(at)?, at);
        let Some(day_end) = viewpoint.day_end else { return Ok(viewpoint.end) };
        let mut replay =
            self.replay(viewpoint.end.back(1), Viewpoint { day_end: None, ..viewpoint }, &Variant::default())?;
        while let Some(step) = replay.advance()? {
            if step.state.clock >= day_end && (step.entry.seq != step.position || step.state.clock > day_end) {
                return Err(Error::refused(format!("{point} ends inside entry {}", step.entry.seq)).try_this(format!(
                    "use {} for just before it, or {} for after it",
                    viewpoint.end.0 - 1,
                    viewpoint.end.0
                )));
            }
        }
        Ok(viewpoint.end)
    }

    /// The positions at which a session starts and ends. One left open runs until the next starts.
    pub fn session_span(&self, session: u32, horizon: Seq) -> Result<(Seq, Seq)> {
        let Some(start) = self.store.session_mark("session_started", session, horizon)? else {
            return Err(Error::refused(format!("there is no session {session}")).try_this("`sessions` lists them"));
        };
        let is_struck = |seq| -> Result<bool> {
            let entry = self.entry(seq)?;
            Ok(self.timeline_of(&entry, horizon, &[])?.struck_by(&entry).is_some())
        };
        let mut before = horizon;
        while let Some(end) = self.store.session_mark("session_ended", session, before)? {
            // A session struck as a whole keeps its place. One whose end alone was struck went on.
            if !is_struck(end)? || is_struck(start)? {
                return Ok((start, end));
            }
            before = end.back(1);
        }
        let next = self.store.session_after(session)?;
        let next = next.map(|next| self.store.session_mark("session_started", next, horizon)).transpose()?.flatten();
        Ok((start, next.map_or(horizon, |next| next.back(1))))
    }

    /// A binary search, which takes the recording clocks to have run forward.
    fn last_entry_on(&self, date: NaiveDate, head: Seq) -> Result<Seq> {
        let (mut on_or_before, mut after) = (0, head.0 + 1);
        while on_or_before + 1 < after {
            let middle = on_or_before.midpoint(after);
            let stamp = self.entry(Seq(middle))?.stamp;
            if stamp.is_some_and(|stamp| stamp.time.with_timezone(&Local).date_naive() <= date) {
                on_or_before = middle;
            } else {
                after = middle;
            }
        }
        match on_or_before {
            0 => Err(Error::refused(format!("nothing had been recorded by {date}"))
                .try_this("`sessions` gives the dates of play")),
            seq => Ok(Seq(seq)),
        }
    }
}
