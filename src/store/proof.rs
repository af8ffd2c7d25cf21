//! What `verify` checks of each row, apart from what it says.

use std::str::from_utf8;

use super::{Census, Chain, bundle, columns, rows::unreadable};
use crate::error::Result;

/// Follows the rows from the first.
#[derive(Default)]
pub(super) struct Proof {
    chain: Chain,
    pub census: Census,
    /// The last that was read in full.
    time: Vec<u8>,
}

impl Proof {
    /// In this order, a bundled row starts with just what is hashed.
    pub const COLUMNS: &str = "seq, uuid, time, author, kind, version, payload, hash";

    /// Checks the row at the front of `bundle`, and gives its number, kind, version and payload.
    pub fn take<'a>(&mut self, bundle: &mut &'a [u8]) -> Result<[&'a [u8]; 4]> {
        let whole = *bundle;
        let [number, uuid, time, author, kind, version, payload] = bundle::take(bundle);
        let (spelled, [hash]) = (&whole[..whole.len() - bundle.len()], bundle::take(bundle));
        self.chain.accept_spelled(bundle::integer(number), spelled, hash)?;
        let seq = self.chain.last;
        columns::id(seq, uuid)?;
        if !author.is_ascii() {
            from_utf8(author).map_err(|_| unreadable(seq))?;
        }
        if !is_in_the_hour_of(time, &self.time) {
            columns::time(seq, from_utf8(time).map_err(|_| unreadable(seq))?)?;
            time.clone_into(&mut self.time);
        }
        self.census.count_row(seq, uuid, kind, payload);
        Ok([number, kind, version, payload])
    }
}

/// Most entries are of the same hour as the one before, and then the calendar has nothing to add.
fn is_in_the_hour_of(time: &[u8], valid: &[u8]) -> bool {
    fn hour(time: &[u8]) -> Option<&[u8; 14]> {
        match time.split_first_chunk()? {
            (hour, [b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b'Z']) => Some(hour),
            _ => None,
        }
    }
    hour(time).is_some() && hour(time) == hour(valid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_other_minutes_and_seconds_are_spared_the_calendar() {
        let is_spared = |time: &str| is_in_the_hour_of(time.as_bytes(), b"2026-02-28T23:05:09Z");
        assert!(is_spared("2026-02-28T23:59:59Z"));
        for time in ["2026-02-29T23:05:09Z", "2026-02-28T23:60:00Z", "2026-02-28T23:05:61Z", "2026-02-28T23:05:09", ""]
        {
            assert!(!is_spared(time), "{time}");
        }
        assert!(!is_in_the_hour_of(b"", b""));
    }
}
