//! A sample campaign to look around in.

use std::path::Path;

use chrono::{TimeDelta, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Shell, interrupt::tidy_if_interrupted};
use crate::{
    commands::Script,
    error::{Error, Result},
    ledger::Ledger,
    quoting::Quoting,
    rules::Who,
    text::{Page, Show},
    views,
    views::{Audience, Sessions, Status, Why},
};

const SCRIPT: &str = include_str!("../../fixtures/demo.hp");
const SEED: u64 = 1978;
const DISPUTED: &str = "Pell";

#[derive(Serialize, JsonSchema)]
pub struct Demo {
    file: String,
    #[serde(flatten)]
    status: Status,
    #[serde(flatten)]
    sessions: Sessions,
    why: Why,
}

pub(super) fn demo(shell: Shell) -> Result<()> {
    // The name campaign.hpl is left for the campaign that comes next.
    let path = shell.file.unwrap_or(Path::new("demo.hpl"));
    if !path.exists() {
        tidy_if_interrupted();
        Ledger::create(path, shell.operator()?, play_weekly)?;
    }
    let ledger = Ledger::open(path, shell.operator()?)?;
    let now = ledger.now()?;
    let is_demo = ledger.state(now)?.rules.seed() == Some(SEED);
    let Some(why) =
        views::why(&ledger, now, &Who::Named(DISPUTED.into()), false, Audience::Master).ok().filter(|_| is_demo)
    else {
        return Err(Error::refused(format!("{} holds another campaign, and was left as it is", path.display()))
            .try_this("name a new file with -f"));
    };
    let (status, sessions) = (views::status(&ledger, now, &[])?, views::sessions(&ledger, now)?);
    shell.console.answer_recorded(&Demo { file: path.display().to_string(), status, sessions, why })
}

/// Dates the sessions a week apart, the last of them now.
pub(super) fn play_weekly(ledger: &mut Ledger) -> Result<()> {
    let evenings: Vec<_> = SCRIPT.split_inclusive("session end").collect();
    let now = ledger.operator.time.unwrap_or_else(Utc::now);
    for (weeks_ago, evening) in (0..evenings.len() as i64).rev().zip(evenings) {
        ledger.operator.time = Some(now - TimeDelta::weeks(weeks_ago));
        Script::read(evening.as_bytes())?.run(ledger, false)?;
    }
    Ok(())
}

impl Show for Demo {
    fn show(&self, page: &mut Page) {
        let command = |words: &str| format!("hpledger -f {} {words}", Quoting::SHELL.word(&self.file));
        let views: [(&str, &dyn Show); 3] =
            [("sessions", &self.sessions), ("status", &self.status), ("why Pell", &self.why)];
        for (words, view) in views {
            page.heading(&format!("$ {}", command(words)));
            view.show(page);
        }
        page.heading("Try next:");
        for words in ["audit", "play", "serve", "why Mira --players", "reveal 58"] {
            page.unbroken(command(words));
        }
    }
}
