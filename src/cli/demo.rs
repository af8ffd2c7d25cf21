//! A sample campaign to look around in.

use std::path::Path;

use chrono::{TimeDelta, Utc};
use clap::ValueEnum;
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

/// The games that have a sample campaign.
#[derive(Debug, Clone, Copy, Default, ValueEnum)]
pub(super) enum Game {
    #[default]
    Classic,
    #[value(name = "5e")]
    Fifth,
}

struct Sample {
    /// The name campaign.hpl is left for the campaign that comes next.
    file: &'static str,
    script: &'static str,
    seed: u64,
    disputed: &'static str,
    to_try: &'static [&'static str],
}

impl Game {
    fn sample(self) -> Sample {
        match self {
            Self::Classic => Sample {
                file: "demo.hpl",
                script: include_str!("../../fixtures/demo.hp"),
                seed: 1978,
                disputed: "Pell",
                to_try: &["audit", "play", "serve", "why Mira --players", "reveal 58"],
            },
            Self::Fifth => Sample {
                file: "demo-5e.hpl",
                script: include_str!("../../fixtures/demo-5e.hp"),
                seed: 2014,
                disputed: "Wren",
                to_try: &["whatif --insert 5 'edit Wren --resists fire'", "audit", "play", "serve"],
            },
        }
    }

    /// Dates the sessions a week apart, the last of them now.
    fn play_weekly(self, ledger: &mut Ledger) -> Result<()> {
        let evenings: Vec<_> = self.sample().script.split_inclusive("session end").collect();
        let now = ledger.operator.time.unwrap_or_else(Utc::now);
        for (weeks_ago, evening) in (0..evenings.len() as i64).rev().zip(evenings) {
            ledger.operator.time = Some(now - TimeDelta::weeks(weeks_ago));
            Script::read(evening.as_bytes())?.run(ledger, false)?;
        }
        Ok(())
    }
}

/// Fills a new ledger with the sample of the game that is nearest to `rules`.
#[cfg(feature = "web")]
pub(super) fn nearest_to(ledger: &mut Ledger, rules: crate::rules::Preset) -> Result<()> {
    Game::from_str(rules.key, true).unwrap_or_default().play_weekly(ledger)
}

#[derive(Serialize, JsonSchema)]
pub struct Demo {
    file: String,
    #[serde(flatten)]
    status: Status,
    #[serde(flatten)]
    sessions: Sessions,
    why: Why,
    #[serde(skip)]
    to_try: &'static [&'static str],
}

pub(super) fn demo(shell: Shell, game: Game) -> Result<()> {
    let Sample { file, seed, disputed, to_try, .. } = game.sample();
    let path = shell.file.unwrap_or(Path::new(file));
    if !path.exists() {
        tidy_if_interrupted();
        Ledger::create(path, shell.operator()?, |ledger| game.play_weekly(ledger))?;
    }
    let ledger = Ledger::open(path, shell.operator()?)?;
    let now = ledger.now()?;
    let is_demo = ledger.state(now)?.rules.seed() == Some(seed);
    let Some(why) =
        views::why(&ledger, now, &Who::Named(disputed.into()), false, Audience::Master).ok().filter(|_| is_demo)
    else {
        return Err(Error::refused(format!("{} holds another campaign, and was left as it is", path.display()))
            .try_this("name a new file with -f"));
    };
    let (status, sessions) = (views::status(&ledger, now, &[])?, views::sessions(&ledger, now)?);
    shell.console.answer_recorded(&Demo { file: path.display().to_string(), status, sessions, why, to_try })
}

impl Show for Demo {
    fn show(&self, page: &mut Page) {
        let command = |words: &str| format!("hpledger -f {} {words}", Quoting::SHELL.word(&self.file));
        let views: [(&str, &dyn Show); 3] = [
            ("sessions", &self.sessions),
            ("status", &self.status),
            (&format!("why {}", self.why.creature.name), &self.why),
        ];
        for (words, view) in views {
            page.heading(&format!("$ {}", command(words)));
            view.show(page);
        }
        page.heading("Try next:");
        for words in self.to_try {
            page.unbroken(command(words));
        }
    }
}
