//! The library's public face.

use std::{fmt, io::Write, path::Path};

use crate::{
    commands::{Script, advised},
    error::{Error, Result},
    exchange::Export,
    ledger::{At, Ledger, Operator, Verification},
    rules::Who,
    store::Seal,
    text::Show,
    views,
    views::Status,
};

/// An open ledger. Other processes may record in the same file meanwhile.
pub struct Campaign {
    ledger: Ledger,
}

impl Campaign {
    /// Makes a ledger from a script that starts with `init`. It never replaces a file.
    pub fn create(path: impl AsRef<Path>, script: &str) -> Result<Self> {
        let script = Script::read(script.as_bytes()).map_err(advised)?;
        if !script.begins_campaign() {
            return Err(Error::usage("a new campaign's script must start with `init`"));
        }
        Ledger::create(path.as_ref(), Operator::from_env()?, |ledger| script.run(ledger, false)).map_err(advised)?;
        Self::open(path)
    }

    /// Opens an existing ledger, which may be read-only.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { ledger: Ledger::open(path.as_ref(), Operator::from_env()?)? })
    }

    /// Records commands, one to a line as `hpledger run` takes them, all or nothing.
    ///
    /// A line that fails as [`Unconfirmed`](crate::ErrorKind::Unconfirmed) goes ahead with `--yes`
    /// on it. The seal is that of the latest entry, which is on disk when this returns.
    pub fn record(&mut self, commands: &str) -> Result<Seal> {
        let transcript = Script::read(commands.as_bytes()).and_then(|script| script.run(&mut self.ledger, false));
        Ok(transcript.map_err(advised)?.seal)
    }

    /// How everybody stands.
    pub fn status(&self, at: At) -> Result<Status> {
        views::status(&self.ledger, self.ledger.resolve(at)?, &[])
    }

    /// How `who` came to be as it is, in the words of `hpledger why`. The wording may change.
    pub fn why(&self, who: &str, at: At) -> Result<String> {
        Ok(views::why(&self.ledger, self.ledger.resolve(at)?, &Who::typed(who), false).map_err(advised)?.plain())
    }

    /// Writes the history to `out`.
    pub fn export(&self, export: Export, mut out: impl Write) -> Result<()> {
        export.write(&self.ledger, &mut out).map(drop)
    }

    /// Checks the file, every hash and a full replay, and that the history still matches `seal`.
    pub fn verify(&self, seal: Option<&Seal>) -> Result<Verification> {
        self.ledger.verify(seal)
    }
}

impl fmt::Debug for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Campaign").field("path", &self.ledger.path()).finish()
    }
}
