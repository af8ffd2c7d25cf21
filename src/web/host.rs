//! What the server holds of one campaign between requests.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use super::{Site, Tokens, beginning::Beginning, claims::Claims, lock, shelf::backups, tokens};
use crate::{
    error::{Error, Result},
    ledger::Ledger,
    rules::Preset,
};

pub(super) struct Host {
    pub site: Arc<Site>,
    /// The ledger's file, which need not exist yet.
    pub ledger: PathBuf,
    pub tokens: Tokens,
    pub place: Place,
    stage: Mutex<Stage>,
    /// Held while the players' claims are read, changed and written back.
    changing_claims: Mutex<()>,
}

/// How a campaign comes to be served. `shelf` is the address of the shelf, and `page` that of its own page there.
pub(super) enum Place {
    Alone,
    Shelved { shelf: String, page: String },
    DemoFrom { shelf: String },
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

impl Host {
    pub fn new(site: &Arc<Site>, ledger: PathBuf, tokens: Tokens, place: Place) -> Arc<Self> {
        let stage = Mutex::new(if ledger.exists() { Stage::Campaign } else { Stage::Unbegun });
        Arc::new(Self { site: Arc::clone(site), ledger, tokens, place, stage, changing_claims: Mutex::default() })
    }

    pub fn screen(&self) -> String {
        format!("/gm/{}/", self.tokens.master)
    }

    pub fn players_view(&self) -> String {
        format!("/players/{}/", self.tokens.players)
    }

    pub fn stage(&self) -> Stage {
        let mut stage = lock(&self.stage);
        if *stage == Stage::Unbegun && self.ledger.exists() {
            *stage = Stage::Campaign;
            // Should keeping the tokens fail, the next start tries again.
            let _ = self.tokens.keep(&self.site.private_folder, &self.ledger);
        }
        *stage
    }

    pub fn claims(&self, ledger: &Ledger) -> Result<Claims> {
        let folder = &self.site.private_folder;
        Claims::read(match self.place {
            Place::Alone => tokens::private_file(folder, "claims", ledger)?,
            // A copy or a fork on a shelf has its own players.
            _ => tokens::file_for(folder, "claims", self.tokens.players.as_bytes()),
        })
    }

    pub fn change_claims(&self, ledger: &Ledger, change: impl FnOnce(&mut Claims) -> Result<()>) -> Result<()> {
        let _turn = lock(&self.changing_claims);
        change(&mut self.claims(ledger)?)
    }

    /// Each request opens the file anew, so it sees what any other process has done, even a sync.
    pub fn open(&self) -> Result<Ledger> {
        let path = if self.stage() == Stage::Demo { self.site.demo_path() } else { self.ledger.clone() };
        Ledger::open(&path, self.site.operator.clone())
    }

    /// A campaign on a shelf is backed up as each session ends.
    pub fn end_evening(&self, ledger: &Ledger) -> Result<()> {
        if let Place::Shelved { .. } = self.place { backups::keep(ledger).map(drop) } else { Ok(()) }
    }

    pub fn begin(&self, beginning: &Beginning) -> Result<()> {
        self.expect(Stage::Unbegun)?;
        beginning.create(&self.ledger, self.site.operator.clone())?;
        self.expect(Stage::Campaign)
    }

    pub fn show_demo(&self, rules: Preset) -> Result<()> {
        self.expect(Stage::Unbegun)?;
        let _ = std::fs::remove_file(self.site.demo_path());
        Ledger::create(&self.site.demo_path(), self.site.operator.clone(), |ledger| (self.site.demo)(ledger, rules))?;
        *lock(&self.stage) = Stage::Demo;
        Ok(())
    }

    pub fn leave_demo(&self) -> Result<()> {
        self.expect(Stage::Demo)?;
        let _ = self.open().and_then(|demo| self.claims(&demo)).map(Claims::discard);
        *lock(&self.stage) = Stage::Unbegun;
        let _ = std::fs::remove_file(self.site.demo_path());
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
}
