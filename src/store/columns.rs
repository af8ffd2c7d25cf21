//! The columns of a row that are more than text.

use chrono::{DateTime, TimeDelta, Utc};
use uuid::Uuid;

use super::Row;
use crate::error::{Error, Result};

impl Row<'_> {
    pub fn id(&self) -> Result<Uuid> {
        Uuid::from_slice(self.uuid).map_err(|_| Error::damaged(format!("entry {} has no valid id", self.seq)))
    }

    /// The time is in RFC 3339, or has one of the signed and longer years that the first release could write.
    pub fn recorded_at(&self) -> Result<DateTime<Utc>> {
        DateTime::parse_from_rfc3339(self.time)
            .map(|time| time.to_utc())
            .or_else(|_| self.time.parse().map(dated_everywhere))
            .map_err(|_| Error::damaged(format!("entry {} has no valid time", self.seq)))
    }
}

/// The calendar's very first and last days are off its ends in some time zones.
fn dated_everywhere(time: DateTime<Utc>) -> DateTime<Utc> {
    time.clamp(DateTime::<Utc>::MIN_UTC + TimeDelta::days(1), DateTime::<Utc>::MAX_UTC - TimeDelta::days(1))
}
