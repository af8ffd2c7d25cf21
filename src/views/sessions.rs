//! The evenings of play.

use chrono::{Local, NaiveDate};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Audience, Narrator};
use crate::{
    english::list,
    error::Result,
    history::Record,
    ledger::{Ledger, Variant, Viewpoint},
    rules::{Event, Seq},
    store::Seal,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Sessions {
    pub sessions: Vec<SessionView>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SessionView {
    pub session: u32,
    pub title: Option<String>,
    /// The local date on which it started.
    pub date: NaiveDate,
    pub first_entry: Seq,
    pub last_entry: Seq,
    pub first_day: u64,
    pub last_day: u64,
    /// The dates of those two days, if the campaign has a calendar.
    pub first_date: Option<String>,
    pub last_date: Option<String>,
    /// The characters and allies who died in it.
    pub casualties: Vec<String>,
    pub monsters_slain: u32,
    /// Absent until it has ended.
    pub seal: Option<Seal>,
    /// The correction that struck its start.
    pub struck_by: Option<Seq>,
    /// That correction is a rewind.
    pub rewound: bool,
    /// The latest rewind that struck some of it, and left its start.
    pub partly_rewound_by: Option<Seq>,
    /// The later corrections that reach into what its seal vouches for.
    pub corrected_since: Vec<Seq>,
}

pub fn sessions(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Sessions> {
    let (narrator, mut sessions) = (Narrator::new(ledger, Audience::Master), Vec::<SessionView>::new());
    let mut replay = ledger.replay(Seq::ZERO, viewpoint, &Variant::default())?;
    while let Some(step) = replay.advance()? {
        let (seq, day) = (step.entry.seq, step.state.now().day());
        let rewind = step.struck_by.filter(|by| by.record.is_rewind()).map(|by| by.seq);
        if let Some(Event::SessionStarted(start)) = step.event {
            sessions.push(SessionView {
                session: start.session,
                title: start.title.as_ref().map(ToString::to_string),
                date: narrator.stamp(step.entry)?.time.with_timezone(&Local).date_naive(),
                first_entry: seq,
                last_entry: seq,
                first_day: day,
                last_day: day,
                first_date: None,
                last_date: None,
                casualties: Vec::new(),
                monsters_slain: 0,
                seal: None,
                struck_by: step.struck_by.map(|by| by.seq),
                rewound: rewind.is_some(),
                partly_rewound_by: None,
                corrected_since: Vec::new(),
            });
        }
        // A struck session has no place in the state, but still has its entries and its seal.
        let is_current = |session: &&mut SessionView| match step.session {
            Some(number) => number == session.session,
            None => session.seal.is_none() && session.struck_by.is_some_and(|by| step.position < by),
        };
        let Some(session) = sessions.iter_mut().rfind(is_current) else { continue };
        (session.last_entry, session.last_day) = (step.position, day);
        if session.struck_by.is_none() && matches!(step.entry.record, Record::Event(_)) {
            session.partly_rewound_by = rewind.or(session.partly_rewound_by);
        }
        for who in step
            .outcome
            .effects
            .iter()
            .filter(|effect| effect.is_death())
            .filter_map(|effect| step.state.anyone(effect.creature))
        {
            if who.is_foe() {
                session.monsters_slain += 1;
            } else {
                session.casualties.push(who.name.to_string());
            }
        }
        if let Some(Event::SessionEnded(end)) =
            step.event.filter(|_| step.struck_by.is_none() || session.struck_by.is_some())
        {
            session.seal = Some(ledger.seal(seq)?);
            session.corrected_since = ledger.corrections_to_seal(seq, viewpoint.horizon)?;
            session.title = session.title.take().or(end.title.as_ref().map(ToString::to_string));
        }
    }
    for session in &mut sessions {
        [session.first_date, session.last_date] =
            [session.first_day, session.last_day].map(|day| narrator.dating().date(day));
    }
    Ok(Sessions { sessions })
}

impl SessionView {
    /// "12 Planting 576 to 3 Flocktime 576".
    pub fn dates(&self) -> Option<String> {
        let (first, last) = self.first_date.as_ref().zip(self.last_date.as_ref())?;
        Some(if first == last { last.clone() } else { format!("{first} to {last}") })
    }
}

/// To follow a seal, which vouches for the entries as they were recorded, whatever has been said of them since.
pub fn corrected_since(corrections: &[Seq]) -> Option<String> {
    (!corrections.is_empty())
        .then(|| format!("The sealed story has since been corrected by {}.", list(corrections, "and")))
}
