//! The lossless archive: one line of JSON for each entry, and then the seal.

use std::{
    borrow::Cow,
    io::{Read, Write},
    path::Path,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::unwritable;
use crate::{
    error::{Error, ErrorKind, Result},
    ledger::{Ledger, Operator, Prover},
    lines::each_line,
    printable::printable_json,
    rules::Seq,
    store::{Chain, FORMAT, Hash, Row, Seal},
    views::Word,
};

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ArchiveLine<'a> {
    Entry(EntryLine<'a>),
    Seal(SealLine),
    /// Only the players' archive has these two.
    Closed(ClosedLine<'a>),
    Word(Word),
}

/// An entry's columns.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EntryLine<'a> {
    seq: Seq,
    uuid: Uuid,
    #[serde(borrow)]
    time: Cow<'a, str>,
    #[serde(borrow)]
    author: Cow<'a, str>,
    kind: &'a str,
    version: i64,
    /// Byte for byte as stored, since that is what the hash covers.
    #[serde(borrow)]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    payload: &'a RawValue,
    #[schemars(regex(pattern = "^[0-9a-f]{64}$"))]
    pub(super) hash: &'a str,
}

/// An entry that the players may not read.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClosedLine<'a> {
    pub(super) seq: Seq,
    #[schemars(regex(pattern = "^[0-9a-f]{64}$"))]
    pub(super) hash: &'a str,
}

impl EntryLine<'_> {
    /// Its row, with the bytes of its hash put in `hash`. A hash that cannot be read is empty, and so matches nothing.
    pub(super) fn row<'a>(&'a self, hash: &'a mut Hash) -> Row<'a> {
        let Self { seq, uuid, time, author, kind, version, payload, .. } = self;
        let hash = if hex::decode_to_slice(self.hash, hash).is_ok() { &hash[..] } else { &[] };
        Row { seq: *seq, uuid: uuid.as_bytes(), time, author, kind, version: *version, payload: payload.get(), hash }
    }
}

/// The last line, without which the archive has been cut short.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SealLine {
    seal: Seal,
    format: i64,
}

pub(super) fn write(ledger: &Ledger, head: Seq, out: &mut dyn Write) -> Result<()> {
    let mut buffer = String::new();
    ledger.rows(head, &mut buffer, push_row, |buffer| flush(buffer, out))?;
    push(&mut buffer, &ArchiveLine::Seal(SealLine { seal: ledger.seal(head)?, format: ledger.format()? }))?;
    flush(&mut buffer, out)
}

pub(super) fn flush(buffer: &mut String, out: &mut dyn Write) -> Result<()> {
    out.write_all(buffer.drain(..).as_str().as_bytes()).map_err(unwritable)
}

pub(super) fn push_row(buffer: &mut String, row: Row) -> Result<()> {
    let unreadable = || Error::damaged(format!("entry {} cannot be read", row.seq));
    let Row { seq, kind, version, .. } = row;
    let (uuid, payload) = (
        Uuid::from_slice(row.uuid).map_err(|_| unreadable())?,
        serde_json::from_str(row.payload).map_err(|_| unreadable())?,
    );
    let (time, author, hash) = (row.time.into(), row.author.into(), &hex::encode(row.hash));
    push(buffer, &ArchiveLine::Entry(EntryLine { seq, uuid, time, author, kind, version, payload, hash }))
}

pub(super) fn push(buffer: &mut String, line: &ArchiveLine) -> Result<()> {
    buffer.push_str(&printable_json(serde_json::to_string(line).map_err(unwritable)?));
    buffer.push('\n');
    Ok(())
}

/// Makes a ledger at `path` from an archive of about `bytes`, or else leaves no file.
pub fn import(archive: impl Read, bytes: u64, path: &Path, operator: Operator) -> Result<Seal> {
    Ledger::create(path, operator, |ledger| {
        ledger.expect_bulk()?;
        let (mut prover, mut sealed, mut last_line, mut done) = (Prover::default(), false, 0, 0);
        let read = each_line(archive, |number, line| {
            done += line.len() as u64 + 1;
            if number % 4096 == 0 {
                ledger.operator.report(done, bytes);
            }
            match line.trim() {
                "" => return Ok(()),
                _ if sealed => return Err(Error::refused("there is more after the seal line")),
                line => sealed = adopt(ledger, &mut prover, line)?,
            }
            last_line = number;
            Ok(())
        });
        match read {
            Err(error) if error.kind() == ErrorKind::Damaged => Err(error.try_this(ANOTHER_COPY)),
            Err(error) => Err(error),
            Ok(()) if last_line == 0 => Err(Error::refused("the archive is empty").try_this(ANOTHER_COPY)),
            Ok(()) if !sealed => Err(Error::refused(format!(
                "line {}: the seal line is missing, so the archive has been cut short",
                last_line + 1
            ))
            .try_this(ANOTHER_COPY)),
            Ok(()) => ledger.finish_adopting(),
        }
    })
}

const ANOTHER_COPY: &str = "import takes what `export --format jsonl` wrote, unchanged; get another copy";

/// True for the seal line.
fn adopt(ledger: &Ledger, prover: &mut Prover, line: &str) -> Result<bool> {
    let entry: EntryLine = match serde_json::from_str(line) {
        Ok(entry) => entry,
        Err(_) if serde_json::from_str::<ClosedLine>(line).is_ok() => {
            return Err(Error::refused("this is a players' archive, and its closed entries cannot be read")
                .try_this("`proof FILE --seal SEAL` checks it"));
        }
        Err(error) => {
            let unreadable = |_| {
                Error::damaged(format!(
                    "this is neither an entry nor the seal ({})",
                    error.to_string().replace("at line 1 ", "at ")
                ))
            };
            return check_seal(&serde_json::from_str(line).map_err(unreadable)?, &prover.chain).map(|()| true);
        }
    };
    ledger.adopt(prover, entry.row(&mut Hash::default())).map(|()| false)
}

fn check_seal(line: &SealLine, chain: &Chain) -> Result<()> {
    if line.format > FORMAT {
        return Err(
            Error::file(format!("the archive has the newer format {}", line.format)).try_this("upgrade hpledger")
        );
    }
    if line.format < 1 || !line.seal.fits(chain.last, &chain.hash) {
        return Err(Error::damaged(format!(
            "the seal {} does not match the entries, which end at {}",
            line.seal, chain.last
        )));
    }
    Ok(())
}
