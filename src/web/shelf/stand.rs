//! What is kept of a shelf between runs, away from its folder: its address, and the secrets behind its campaigns' links.

use std::{
    collections::BTreeMap,
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    web::tokens,
};

pub struct Stand {
    kept: Kept,
    file: PathBuf,
    /// Locked by whoever is finding out whether the shelf is served, until its port is written down.
    starting: Option<File>,
    /// Locked for as long as this process serves the shelf. Absent if another does.
    serving: Option<File>,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    token: String,
    port: u16,
    /// By the name of the file.
    secrets: BTreeMap<String, String>,
}

impl Stand {
    /// Claims the shelf in `folder`, unless another process is serving it.
    pub fn of(folder: &Path, private_folder: &Path) -> Result<Self> {
        let file = tokens::file_for(private_folder, "shelf", folder.as_os_str().as_encoded_bytes());
        let locks = || {
            let [starting, serving] = ["starting", "serving"].map(|lock| File::create(file.with_extension(lock)));
            let (starting, serving) = (starting?, serving?);
            starting.lock()?;
            match serving.try_lock() {
                Ok(()) => Ok((Some(starting), Some(serving))),
                Err(TryLockError::WouldBlock) => Ok((None, None)),
                Err(TryLockError::Error(error)) => Err(error),
            }
        };
        let (starting, serving) = locks().map_err(|error: io::Error| Error::io("lock", &file, error))?;
        let kept = std::fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let kept = kept.unwrap_or_else(|| Kept { token: tokens::token(), port: 0, secrets: BTreeMap::new() });
        Ok(Self { kept, file, starting, serving })
    }

    pub fn is_served_already(&self) -> bool {
        self.serving.is_none()
    }

    /// The port that it was last served on.
    pub fn port(&self) -> Option<u16> {
        Some(self.kept.port).filter(|port| *port > 0)
    }

    pub fn listen_on(&mut self, port: u16) -> Result<()> {
        self.kept.port = port;
        tokens::save(&self.file, &self.kept)?;
        self.starting.take();
        Ok(())
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.kept.port, self.path())
    }

    pub(super) fn path(&self) -> String {
        format!("/shelf/{}/", self.token())
    }

    pub(super) fn token(&self) -> &str {
        &self.kept.token
    }

    pub(super) fn secret_of(&mut self, file: &str) -> Result<String> {
        match self.kept.secrets.get(file) {
            Some(secret) => Ok(secret.clone()),
            None => self.give(file, tokens::token()),
        }
    }

    pub(super) fn give(&mut self, file: &str, secret: String) -> Result<String> {
        self.kept.secrets.insert(file.into(), secret.clone());
        tokens::save(&self.file, &self.kept).map(|()| secret)
    }

    /// Whatever has this name from now on gets new links.
    pub(super) fn forget(&mut self, file: &str) -> Result<()> {
        self.kept.secrets.remove(file);
        tokens::save(&self.file, &self.kept)
    }
}
