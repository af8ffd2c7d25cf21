//! Writing rows by the description in `docs/format.md`, with none of the product's code.

use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};

pub fn append(db: &Connection, kind: &str, payload: &str) {
    append_versioned(db, kind, 1, payload);
}

pub fn append_versioned(db: &Connection, kind: &str, version: i64, payload: &str) {
    let (last, previous): (i64, Vec<u8>) = db
        .query_row("SELECT seq, hash FROM events ORDER BY seq DESC LIMIT 1", [], |row| Ok((row.get(0)?, row.get(1)?)))
        .unwrap();
    let (seq, uuid, time, author) = (last + 1, uuid::Uuid::now_v7(), "2026-03-14T19:30:00Z", "another program");
    let mut hasher = Sha256::new();
    for field in [
        &previous[..],
        &seq.to_be_bytes(),
        uuid.as_bytes(),
        time.as_bytes(),
        author.as_bytes(),
        kind.as_bytes(),
        &version.to_be_bytes(),
        payload.as_bytes(),
    ] {
        hasher.update(u32::try_from(field.len()).unwrap().to_be_bytes());
        hasher.update(field);
    }
    let row = params![seq, uuid.as_bytes(), time, author, kind, version, payload, hasher.finalize().to_vec()];
    db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row).unwrap();
}

/// Runs `sql` with the triggers out of the way, and then puts them back as they were.
pub fn past_the_triggers(db: &Connection, sql: &str) {
    let mut query = db.prepare("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").unwrap();
    let triggers: Vec<(String, String)> =
        query.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).unwrap().map(Result::unwrap).collect();
    triggers.iter().for_each(|(name, _)| db.execute_batch(&format!("DROP TRIGGER {name}")).unwrap());
    db.execute_batch(sql).unwrap();
    triggers.iter().for_each(|(_, definition)| db.execute_batch(definition).unwrap());
}
