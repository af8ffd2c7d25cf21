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
    /// In this order, all that a row's hash covers lies together: the hash before it, and its other columns.
    pub const COLUMNS: &str = "seq, uuid, time, author, kind, version, payload, hash";

    /// Checks the next `rows`, and hands `keep` the number, kind, version and payload of each.
    pub fn follow(&mut self, rows: &[u8], mut keep: impl FnMut([&[u8]; 4]) -> Result<()>) -> Result<()> {
        let mut linked = Vec::new();
        bundle::put(&mut linked, &self.chain.hash);
        let link = linked.len();
        linked.extend_from_slice(rows);
        let mut rest = &linked[..];
        while rest.len() > link {
            let start = rest;
            let [_, number, uuid, time, author, kind, version, payload] = bundle::take(&mut rest);
            let (spelled, [hash]) = (&start[..start.len() - rest.len()], bundle::take(&mut { rest }));
            self.chain.accept_spelled(bundle::integer(number), spelled, hash)?;
            self.check_stamp(uuid, time, author)?;
            self.census.count_row(self.chain.last, uuid, kind, payload);
            keep([number, kind, version, payload])?;
        }
        Ok(())
    }

    #[inline]
    fn check_stamp(&mut self, uuid: &[u8], time: &[u8], author: &[u8]) -> Result<()> {
        let seq = self.chain.last;
        columns::id(seq, uuid)?;
        if !author.is_ascii() {
            from_utf8(author).map_err(|_| unreadable(seq))?;
        }
        if !is_in_the_hour_of(time, &self.time) {
            columns::time(seq, from_utf8(time).map_err(|_| unreadable(seq))?)?;
            time.clone_into(&mut self.time);
        }
        Ok(())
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
