//! What the server holds between requests: which ledger it is showing.

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use clap::Parser;

use super::{Site, claims::Claims};
use crate::{
    commands::{Init, understand},
    error::{Error, Result},
    ledger::Ledger,
};

pub(super) struct Host {
    pub site: Site,
    stage: Mutex<Stage>,
    /// Held while the players' claims are read, changed and written back.
    changing_claims: Mutex<()>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// There is no ledger yet.
    Unbegun,
    /// The demo stays on show even if the ledger appears, so that no blow meant for it lands there.
    Demo,
    /// From here on a missing ledger is a failure, and no invitation to begin another.
    Campaign,
}

#[derive(Parser)]
#[command(name = "init", no_binary_name = true)]
struct Beginning {
    #[command(flatten)]
    init: Init,
}

impl Host {
    pub fn new(site: Site) -> Self {
        let stage = if site.ledger.exists() { Stage::Campaign } else { Stage::Unbegun };
        Self { site, stage: Mutex::new(stage), changing_claims: Mutex::default() }
    }

    pub fn stage(&self) -> Stage {
        let mut stage = lock(&self.stage);
        if *stage == Stage::Unbegun && self.site.ledger.exists() {
            *stage = Stage::Campaign;
            // Should keeping the tokens fail, the next start tries again.
            let _ = self.site.tokens.keep(&self.site.private_folder, &self.site.ledger);
        }
        *stage
    }

    pub fn claims(&self, ledger: &Ledger) -> Result<Claims> {
        Claims::read(&self.site.private_folder, ledger)
    }

    pub fn change_claims(&self, ledger: &Ledger, change: impl FnOnce(&mut Claims) -> Result<()>) -> Result<()> {
        let _turn = lock(&self.changing_claims);
        change(&mut self.claims(ledger)?)
    }

    /// Each request opens the file anew, so it sees what any other process has done, even a sync.
    pub fn open(&self) -> Result<Ledger> {
        let path = if self.stage() == Stage::Demo { self.demo_path() } else { self.site.ledger.clone() };
        Ledger::open(&path, self.site.operator.clone())
    }

    /// Begins the campaign. `words` are those of `init`.
    pub fn begin(&self, words: Vec<String>) -> Result<()> {
        let begin = understand(Beginning::try_parse_from(words))?.into_line()?.init.begin();
        self.expect(Stage::Unbegun)?;
        Ledger::create(&self.site.ledger, self.site.operator.clone(), |ledger| ledger.begin(&begin).map(drop))?;
        self.expect(Stage::Campaign)
    }

    pub fn show_demo(&self) -> Result<()> {
        self.expect(Stage::Unbegun)?;
        let _ = std::fs::remove_file(self.demo_path());
        Ledger::create(&self.demo_path(), self.site.operator.clone(), self.site.demo)?;
        *lock(&self.stage) = Stage::Demo;
        Ok(())
    }

    pub fn leave_demo(&self) -> Result<()> {
        self.expect(Stage::Demo)?;
        let _ = self.open().and_then(|demo| self.claims(&demo)).map(Claims::discard);
        *lock(&self.stage) = Stage::Unbegun;
        let _ = std::fs::remove_file(self.demo_path());
        Ok(())
    }

    fn expect(&self, wanted: Stage) -> Result<()> {
        match self.stage() {
            stage if stage == wanted => Ok(()),
            Stage::Unbegun => Err(Error::refused("no campaign has begun")),
            Stage::Demo => Err(Error::refused("the demo is on show")),
            Stage::Campaign => Err(Error::refused("the campaign has already begun")),
        }
    }

    /// The demo is not kept beside the campaign, where it could be taken for one.
    fn demo_path(&self) -> PathBuf {
        self.site.private_folder.join(format!("demo-{}.hpl", self.site.port))
    }
}

/// A poisoned lock is taken all the same, since neither the stage nor the claims can be left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
