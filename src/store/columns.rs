//! The columns of a row that are more than text.

use chrono::{DateTime, TimeDelta, Utc};
use uuid::Uuid;

use super::Row;
use crate::{
    error::{Error, Result},
    rules::Seq,
};

impl Row<'_> {
    pub fn recorded_at(&self) -> Result<DateTime<Utc>> {
        time(self.seq, self.time)
    }
}

pub(super) fn id(seq: Seq, uuid: &[u8]) -> Result<Uuid> {
    Uuid::from_slice(uuid).map_err(|_| Error::damaged(format!("entry {seq} has no valid id")))
}

/// RFC 3339, or the signed and longer years that the first release could be made to write.
pub(super) fn time(seq: Seq, text: &str) -> Result<DateTime<Utc>> {
    DateTime::parse_from_rfc3339(text)
        .map(|time| time.to_utc())
        .or_else(|_| text.parse().map(dated_everywhere))
        .map_err(|_| Error::damaged(format!("entry {seq} has no valid time")))
}

/// The calendar's very first and last days are off its ends in some time zones.
fn dated_everywhere(time: DateTime<Utc>) -> DateTime<Utc> {
    time.clamp(DateTime::<Utc>::MIN_UTC + TimeDelta::days(1), DateTime::<Utc>::MAX_UTC - TimeDelta::days(1))
}
