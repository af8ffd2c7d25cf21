//! The secrets in the two addresses. They outlive a restart, so that open pages recover.

use std::{io::Write, path::Path};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    error::{Error, Result},
    store::NewFile,
};

#[derive(Serialize, Deserialize)]
pub struct Tokens {
    pub master: String,
    pub players: String,
}

impl Tokens {
    /// Those kept in `folder` for this ledger, or else new ones.
    pub fn for_ledger(folder: &Path, ledger: &Path, renew: bool) -> Result<Self> {
        let path = folder
            .join(format!("tokens-{}.json", hex::encode(&Sha256::digest(ledger.as_os_str().as_encoded_bytes())[..8])));
        if let Some(kept) =
            std::fs::read(&path).ok().filter(|_| !renew).and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            return Ok(kept);
        }
        let token = || hex::encode(rand::random::<[u8; 16]>());
        let (tokens, file) = (Self { master: token(), players: token() }, NewFile::draft(&path)?);
        let json = serde_json::to_vec(&tokens).unwrap_or_default();
        file.file().write_all(&json).map_err(|error| Error::io("write", &path, error))?;
        file.finish(true).map(|()| tokens)
    }
}

/// Compares digests, so that the time taken says nothing of the token.
pub(super) fn matches(token: &str, offered: &str) -> bool {
    Sha256::digest(token) == Sha256::digest(offered)
}
