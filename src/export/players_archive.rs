//! The players' archive: writing it, and checking its hashes against a player's seals.

use std::io::{Read, Write};

use super::archive::{ArchiveLine, ClosedLine, EntryLine, SealLine, flush, push, push_row};
use crate::{
    error::{Error, Result},
    history::{Entry, Record},
    ledger::{Ledger, decode_stamped},
    lines::each_line,
    rules::{Event, Seq},
    store::{Chain, Covers, Hash, Row, Seal},
    views::{Evidence, Testimony},
};

pub(super) fn write(ledger: &Ledger, head: Seq, out: &mut dyn Write) -> Result<()> {
    let mut sink = (String::new(), Testimony::new(ledger, head)?);
    let visit = |(buffer, testimony): &mut (String, Testimony), row: Row| match testimony.admit(decode_stamped(row)?)? {
        true => push_row(buffer, row),
        false => push(buffer, &ArchiveLine::Closed(ClosedLine { seq: row.seq, hash: &hex::encode(row.hash) })),
    };
    ledger.rows(head, &mut sink, visit, |(buffer, _)| flush(buffer, out))?;
    let (mut buffer, testimony) = sink;
    testimony.finish()?.into_iter().try_for_each(|word| push(&mut buffer, &ArchiveLine::Word(word)))?;
    flush(&mut buffer, out)
}

/// Reads a players' archive, and fails unless its hashes hang together and bear out every one of `seals`.
pub fn evidence(archive: impl Read, seals: &[Seal]) -> Result<Evidence> {
    let mut seals = seals.to_vec();
    seals.sort_by_key(Seal::entry);
    seals.dedup();
    let Some(latest) = seals.last().map(Seal::entry) else { return Err(Error::usage("at least one seal is needed")) };
    let evidence = Evidence { entries: Vec::new(), word: Vec::new(), seals };
    let mut reader =
        Reader { evidence, chain: Chain::default(), covers: Covers::default(), covered: None, has_ended: false };
    let read = each_line(archive, |_, line| reader.take(line.trim())).and_then(|()| match reader.chain.last {
        Seq::ZERO => Err(Error::damaged("the archive is empty")),
        last if last < latest => {
            Err(Error::damaged(format!("line {}: the entries end at {last}, and a seal is for {latest}", last.0 + 1)))
        }
        _ => Ok(reader.evidence),
    });
    read.map_err(Evidence::advise)
}

struct Reader {
    evidence: Evidence,
    chain: Chain,
    covers: Covers,
    /// The last session's end whose `covers` has been borne out.
    covered: Option<Seq>,
    /// A line that is no entry has been read.
    has_ended: bool,
}

impl Reader {
    fn take(&mut self, line: &str) -> Result<()> {
        let (seq, mut hash) = (self.chain.last.next(), Hash::default());
        let entry = match serde_json::from_str::<EntryLine>(line) {
            Ok(open) => {
                self.expect_entry(open.hash)?;
                let row = open.row(&mut hash);
                self.chain.accept(&row).map_err(|error| self.or_the_line_before(error))?;
                let entry = decode_stamped(row)?;
                entry.check()?;
                Some(entry)
            }
            Err(error) => {
                let Ok(closed) = serde_json::from_str::<ClosedLine>(line) else { return self.take_word(line, &error) };
                self.expect_entry(closed.hash)?;
                if closed.seq != seq || hex::decode_to_slice(closed.hash, &mut hash).is_err() {
                    return Err(Error::damaged(format!("entry {seq} is missing or out of order")));
                }
                self.chain = Chain { last: seq, hash };
                None
            }
        };
        self.check_vouching(seq, entry.as_ref())?;
        self.covers.add(&self.chain.hash);
        self.evidence.entries.push(entry);
        Ok(())
    }

    fn expect_entry(&self, hash: &str) -> Result<()> {
        let next = self.chain.last.next();
        if self.has_ended {
            Err(Error::damaged(format!("entry {next} should be on line {}, and is not", next.0)))
        } else if hash.len() != 64 || !hash.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f')) {
            Err(Error::damaged(format!("entry {next} has been altered: its hash is not 64 hex digits")))
        } else {
            Ok(())
        }
    }

    /// An open row's hash is made from the one before it, which nothing has checked yet if that entry is closed.
    fn or_the_line_before(&self, error: Error) -> Error {
        match self.evidence.entries.last() {
            Some(None) => Error::damaged(format!("{error}, or else the closed line {} has been", self.chain.last.0)),
            _ => error,
        }
    }

    fn take_word(&mut self, line: &str, as_entry: &serde_json::Error) -> Result<()> {
        self.has_ended = true;
        match serde_json::from_str(line) {
            Ok(word) => self.evidence.word.push(word),
            Err(_) if line.is_empty() || serde_json::from_str::<SealLine>(line).is_ok() => {}
            Err(as_word) => {
                let cause = if line.contains(r#""word""#) { &as_word } else { as_entry };
                let cause = cause.to_string().replace("at line 1 ", "at ");
                return Err(Error::damaged(format!("this is no line of a players' archive ({cause})")));
            }
        }
        Ok(())
    }

    /// Holds entry `seq`, which has just been read, against its seal and its own `covers`, where it has either.
    fn check_vouching(&mut self, seq: Seq, entry: Option<&Entry>) -> Result<()> {
        let covers = entry.and_then(|entry| match &entry.record {
            Record::Event(Event::SessionEnded(end)) => end.covers.as_ref(),
            _ => None,
        });
        let since = || self.covered.map_or("the first entry".into(), |end| format!("the session's end in {end}"));
        for seal in self.evidence.seals.iter().filter(|seal| seal.entry() == seq) {
            if !seal.fits(seq, &self.chain.hash) {
                return Err(Error::damaged(format!(
                    "the seal {seal} does not match: the history from {} to {seq} has been rewritten, or the seal is another campaign's",
                    since()
                )));
            } else if covers.is_none() {
                let because = match entry.map(|entry| &entry.record) {
                    None => "is closed",
                    Some(Record::Event(Event::SessionEnded(_))) => "was recorded by an older hpledger",
                    Some(_) => "is not the end of a session",
                };
                return Err(Error::refused(format!(
                    "the seal {seal} has no `covers`, and so cannot vouch for closed entries: entry {seq} {because}"
                ))
                .try_this("give the seal that a later `session end` printed, which vouches for all before it"));
            }
        }
        match covers {
            Some(covers) if *covers != self.covers.hex() => Err(Error::damaged(format!(
                "a hash between {} and the session's end in {seq} has been altered: they do not give its `covers`",
                since()
            ))),
            covers => {
                self.covered = covers.map(|_| seq).or(self.covered);
                Ok(())
            }
        }
    }
}
