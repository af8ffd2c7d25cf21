//! The secrets in the two addresses. They outlive a restart and a renaming, so that open pages recover.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    error::{Error, Result},
    ledger::{Ledger, Operator},
    rules::Seq,
    store::NewFile,
};

#[derive(Serialize, Deserialize)]
pub struct Tokens {
    pub master: String,
    pub players: String,
}

impl Tokens {
    pub fn fresh() -> Self {
        Self { master: token(), players: token() }
    }

    /// The same tokens for the same `secret`, and none that tell of it.
    pub(super) fn derived(secret: &str) -> Self {
        let token = |role| hex::encode(&Sha256::digest(format!("{role} {secret}"))[..16]);
        Self { master: token("master"), players: token("players") }
    }

    /// The tokens that `folder` has for this ledger.
    pub fn kept(folder: &Path, ledger: &Path) -> Result<Option<Self>> {
        let read = |path: PathBuf| serde_json::from_slice(&std::fs::read(path).ok()?).ok();
        Ok(read(by_path(folder, ledger)).or(by_campaign(folder, ledger)?.and_then(read)))
    }

    /// They go with the campaign, wherever its file goes. Until it has begun they go with the path.
    pub fn keep(&self, folder: &Path, ledger: &Path) -> Result<()> {
        let (by_path, by_campaign) = (by_path(folder, ledger), by_campaign(folder, ledger)?);
        save(by_campaign.as_ref().unwrap_or(&by_path), self)?;
        if by_campaign.is_some() && by_path.exists() {
            std::fs::remove_file(&by_path).map_err(|error| Error::io("remove", &by_path, error))?;
        }
        Ok(())
    }
}

pub(super) fn token() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

/// Replaces a private file, whole or not at all.
pub(super) fn save(path: &Path, contents: &impl Serialize) -> Result<()> {
    let (file, json) = (NewFile::draft(path)?, serde_json::to_vec(contents).unwrap_or_default());
    file.file().write_all(&json).map_err(|error| Error::io("write", path, error))?;
    file.finish(true)
}

fn by_path(folder: &Path, ledger: &Path) -> PathBuf {
    file_for(folder, "tokens", ledger.as_os_str().as_encoded_bytes())
}

fn by_campaign(folder: &Path, ledger: &Path) -> Result<Option<PathBuf>> {
    ledger.exists().then(|| private_file(folder, "tokens", &Ledger::open(ledger, Operator::from_env()?)?)).transpose()
}

/// Where in `folder` a campaign keeps its `things`. It is known by the seal of its first entry.
pub(super) fn private_file(folder: &Path, things: &str, ledger: &Ledger) -> Result<PathBuf> {
    Ok(file_for(folder, things, ledger.seal(Seq::FIRST)?.to_string().as_bytes()))
}

pub(super) fn file_for(folder: &Path, things: &str, key: &[u8]) -> PathBuf {
    folder.join(format!("{things}-{}.json", hex::encode(&Sha256::digest(key)[..8])))
}

/// Compares digests, so that the time taken says nothing of the token.
pub(super) fn matches(token: &str, offered: &str) -> bool {
    Sha256::digest(token) == Sha256::digest(offered)
}
