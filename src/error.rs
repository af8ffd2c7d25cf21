//! The one error type: a cause, and what to do next.

use std::{any::Any, fmt, panic::RefUnwindSafe, sync::Arc};

use schemars::JsonSchema;
use serde::Serialize;

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why nothing was done, in words for the game master.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    #[serde(skip)]
    facts: Facts,
}

/// The typed cause, from a layer above this one. The message says the same, so comparisons ignore it.
#[derive(Clone, Default)]
struct Facts(Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>);

impl PartialEq for Facts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Facts {}

impl fmt::Debug for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The command could not be read.
    Usage,
    /// The rules, the history or a limit forbid it.
    Refused,
    /// It is allowed, but has consequences that need `--yes`, or [`Action::confirmed`](crate::Action::confirmed).
    Unconfirmed,
    /// A file could not be read or written.
    File,
    /// The ledger is damaged or has been altered.
    Damaged,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What to do next, where there is something to suggest.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: None, facts: Facts::default() }
    }

    pub(crate) fn with_facts(kind: ErrorKind, facts: impl fmt::Display + Any + Send + Sync + RefUnwindSafe) -> Self {
        let plain = Self::new(kind, facts.to_string());
        Self { facts: Facts(Some(Arc::new(facts))), ..plain }
    }

    pub(crate) fn facts<T: Any>(&self) -> Option<&T> {
        (self.facts.0.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Says `cause` in other words, keeping where it arose.
    pub(crate) fn reworded(mut self, cause: impl fmt::Display, words: impl AsRef<str>) -> Self {
        self.message = self.message.replace(&cause.to_string(), words.as_ref());
        self
    }

    /// The entry or file is sound as far as is known, and beyond this release.
    pub(crate) fn newer(what: impl fmt::Display, because: impl fmt::Display) -> Self {
        Self::file(format!("{what} was written by a newer hpledger: it has {because}")).try_this("upgrade hpledger")
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message)
    }

    pub(crate) fn unconfirmed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unconfirmed, message).try_this("add --yes to go ahead")
    }

    pub(crate) fn file(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::File, message)
    }

    pub(crate) fn io(doing: &str, path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Self::file(format!("cannot {doing} {}: {cause}", path.display()))
    }

    pub(crate) fn damaged(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Damaged, message)
            .try_this("`restore-backup FILE` brings back a backup, and `import` an archive")
    }

    pub(crate) fn try_this(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub(crate) fn without_hint(self) -> Self {
        Self { hint: None, ..self }
    }

    /// Says where the error arose, such as a line of a script.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}
