//! "I dispute this", from a player. A claim is no entry: it waits for the game master in a private file.

use std::{collections::BTreeSet, io::ErrorKind, path::PathBuf};

use axum::http::{HeaderMap, header};
use serde::{Deserialize, Serialize};

use super::tokens::save;
use crate::{
    error::{Error, Result},
    ledger::{DisputeCase, Ledger},
    rules::{Seq, limits, limits::Text},
};

pub(super) const MOST_CHARS: usize = 300;
const MOST_WAITING: usize = 20;
/// Past this many, the oldest that is no longer waiting is forgotten.
const MOST_KEPT: usize = 200;
const MOST_CLAIMANTS: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Raised {
    pub entry: Seq,
    pub text: String,
}

/// What tells one player's browser from another's. It names nobody, and grants nothing but the sight of its own claims.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Claimant(String);

impl Claimant {
    const COOKIE: &str = "claimant=";

    pub fn fresh() -> Self {
        Self(hex::encode(rand::random::<[u8; 16]>()))
    }

    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let id = headers
            .get(header::COOKIE)?
            .to_str()
            .ok()?
            .split(';')
            .find_map(|cookie| cookie.trim().strip_prefix(Self::COOKIE))?;
        (id.len() == 32 && id.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| Self(id.into()))
    }

    /// With no path, it is sent back only to this campaign's players' view. No browser keeps one for over 400 days.
    pub fn cookie(&self) -> String {
        format!("{}{}; Max-Age={}; HttpOnly; SameSite=Lax", Self::COOKIE, self.0, 400 * 24 * 60 * 60)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Claim {
    pub number: u32,
    pub entry: Seq,
    pub text: Text,
    claimants: BTreeSet<Claimant>,
    is_dropped: bool,
}

/// What has become of a claim. Only the ledger says whether it was taken up, so an `undo` puts it back among the waiting.
#[derive(Debug)]
pub(super) enum Standing {
    Waiting,
    Dropped,
    TakenUp(DisputeCase),
}

/// One campaign's claims, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Claims {
    claims: Vec<Claim>,
    /// Rises with every change, so that open pages notice.
    revision: u32,
    last_number: u32,
    #[serde(skip)]
    path: PathBuf,
}

impl Claims {
    pub fn read(path: PathBuf) -> Result<Self> {
        let kept = match std::fs::read(&path) {
            // A file that makes no sense must not keep the table from its screen.
            Ok(json) => serde_json::from_slice(&json).unwrap_or_default(),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(Error::io("read", &path, error)),
        };
        Ok(Self { path, ..kept })
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn waiting(&self, ledger: &Ledger) -> Result<Vec<Claim>> {
        let waiting = self.standings(ledger)?.filter(|(_, standing)| matches!(standing, Standing::Waiting));
        Ok(waiting.map(|(claim, _)| claim.clone()).collect())
    }

    pub fn made_by(&self, claimant: &Claimant, ledger: &Ledger) -> Result<Vec<(Claim, Standing)>> {
        let own = self.standings(ledger)?.filter(|(claim, _)| claim.claimants.contains(claimant));
        Ok(own.map(|(claim, standing)| (claim.clone(), standing)).collect())
    }

    fn standings(&self, ledger: &Ledger) -> Result<impl Iterator<Item = (&Claim, Standing)>> {
        let head = ledger.head()?;
        let disputes = ledger.disputes(self.claims.iter().map(|claim| claim.entry).min().unwrap_or(head), head)?;
        // A backup that has been restored may end before the entry that a claim is about.
        Ok(self.claims.iter().filter(move |claim| claim.entry <= head).map(move |claim| {
            let is_its_own =
                |case: &&DisputeCase| case.from_player && (case.target, &case.claim) == (claim.entry, &claim.text);
            let unopened = if claim.is_dropped { Standing::Dropped } else { Standing::Waiting };
            (claim, disputes.iter().rfind(is_its_own).cloned().map_or(unopened, Standing::TakenUp))
        }))
    }

    /// The same claim made twice waits once.
    pub fn raise(&mut self, Raised { entry, text }: Raised, claimant: Claimant, ledger: &Ledger) -> Result<()> {
        limits::at_most(&text, MOST_CHARS, "claim")?;
        let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let words = words.collect::<Vec<_>>();
        if words.is_empty() {
            return Err(Error::usage("say what you think happened"));
        }
        let (text, waiting) = (words.join(" ").parse::<Text>()?, self.waiting(ledger)?);
        match self.claims.iter_mut().find(|claim| !claim.is_dropped && (claim.entry, &claim.text) == (entry, &text)) {
            Some(claim) if claim.claimants.len() >= MOST_CLAIMANTS => return Ok(()),
            Some(claim) => drop(claim.claimants.insert(claimant)),
            None if waiting.len() >= MOST_WAITING => {
                return Err(Error::refused(format!(
                    "{MOST_WAITING} claims are waiting already: speak to the game master"
                )));
            }
            None => {
                let is_settled = |claim: &Claim| waiting.iter().all(|waits| waits.number != claim.number);
                if let Some(oldest) = self.claims.iter().position(is_settled).filter(|_| self.claims.len() >= MOST_KEPT)
                {
                    self.claims.remove(oldest);
                }
                self.last_number += 1;
                self.claims.push(Claim {
                    number: self.last_number,
                    entry,
                    text,
                    claimants: [claimant].into(),
                    is_dropped: false,
                });
            }
        }
        self.save()
    }

    pub fn drop_one(&mut self, number: u32) -> Result<()> {
        self.claims.iter_mut().filter(|claim| claim.number == number).for_each(|claim| claim.is_dropped = true);
        self.save()
    }

    /// For a campaign that is itself thrown away.
    pub fn discard(self) {
        let _ = std::fs::remove_file(self.path);
    }

    fn save(&mut self) -> Result<()> {
        self.revision += 1;
        save(&self.path, self)
    }
}
