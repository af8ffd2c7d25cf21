//! Reading and appending entries.

use rusqlite::{OptionalExtension, Params, params, types::ValueRef};

use super::{
    Hash, Store,
    schema::{CORRECTIONS, LANDMARKS},
};
use crate::{
    error::{Error, Result},
    rules::Seq,
};

/// An entry as stored.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    pub seq: Seq,
    pub uuid: &'a [u8],
    pub time: &'a str,
    pub author: &'a str,
    pub kind: &'a str,
    pub version: i64,
    pub payload: &'a str,
    pub hash: &'a [u8],
}

/// The latest entry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Head {
    pub seq: Seq,
    pub hash: Hash,
}

const ROWS: &str = "SELECT seq, kind, version, payload, uuid, time, author, hash FROM events";

/// The indexed parts of a payload, spelled as the migrations spell them.
const REACH: &str = "json_extract(payload, '$.reach')";
const SESSION: &str = "json_extract(payload, '$.session')";

impl Store {
    pub fn head(&self) -> Result<Head> {
        self.check_not_replaced()?;
        let mut query = self.db.prepare_cached("SELECT seq, hash FROM events ORDER BY seq DESC LIMIT 1")?;
        let head = query.query_row([], |row| Ok((row.get(0)?, row.get::<_, Vec<u8>>(1)?))).optional()?;
        let Some((seq, hash)) = head else { return Ok(Head::default()) };
        let hash = hash.try_into().map_err(|_| Error::damaged(format!("entry {} has been altered", Seq(seq))))?;
        Ok(Head { seq: Seq(seq), hash })
    }

    pub fn hash(&self, seq: Seq) -> Result<Option<Hash>> {
        let mut query = self.db.prepare_cached("SELECT hash FROM events WHERE seq = ?")?;
        Ok(query.query_row([seq.0], |row| row.get(0)).optional()?)
    }

    pub fn seq_of(&self, uuid: &[u8]) -> Result<Option<Seq>> {
        let mut query = self.db.prepare_cached("SELECT seq FROM events WHERE uuid = ?")?;
        Ok(query.query_row([uuid], |row| row.get(0)).optional()?.map(Seq))
    }

    /// Appends `row` after `head`, supplying its number and hash.
    pub fn append(&self, head: &Head, row: Row) -> Result<Head> {
        self.make_room_for(row.kind)?;
        let row = Row { seq: head.seq.next(), ..row };
        let hash = row.hash_after(&head.hash);
        let mut insert = self.db.prepare_cached("INSERT OR FAIL INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
        match insert.execute(params![
            row.seq.0,
            row.uuid,
            row.time,
            row.author,
            row.kind,
            row.version,
            row.payload,
            hash
        ])? {
            1 => Ok(Head { seq: row.seq, hash }),
            _ => Err(Error::damaged("a trigger that does not belong in a ledger discarded the entry")),
        }
    }

    /// Every entry in `(after, upto]`.
    pub fn scan(&self, after: Seq, upto: Seq, visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.each(&format!("{ROWS} WHERE seq > ? AND seq <= ? ORDER BY seq"), [after.0, upto.0], visit)
    }

    /// The corrections recorded in `(after, horizon]` that reach back to `position` or before.
    pub fn corrections(
        &self,
        after: Seq,
        horizon: Seq,
        position: Seq,
        visit: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let corrections = self.indexed_by(&CORRECTIONS)?;
        let sql = format!("{ROWS} {corrections} AND seq > ? AND seq <= ? AND {REACH} <= ? ORDER BY seq");
        self.each(&sql, [after.0, horizon.0, position.0], visit)
    }

    /// The corrections up to `horizon` that reach exactly as far as one of `entries`, which are in order.
    pub fn corrections_of(&self, entries: &[Seq], horizon: Seq, visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let Some(first) = entries.first() else { return Ok(()) };
        let corrections = self.indexed_by(&CORRECTIONS)?;
        let sql =
            format!("{ROWS} {corrections} AND seq > ? AND seq <= ? AND {REACH} IN (SELECT value FROM json_each(?))");
        self.each(&sql, params![first.0, horizon.0, serde_json::json!(entries).to_string()], visit)
    }

    /// The latest entry up to `horizon` that the state at `position` depends on.
    pub fn basis(&self, position: Seq, horizon: Seq) -> Result<Seq> {
        let corrections = self.indexed_by(&CORRECTIONS)?;
        let mut query = self.db.prepare_cached(&format!(
            "SELECT seq FROM events {corrections} AND seq > ?1 AND seq <= ?2 AND {REACH} <= ?1 ORDER BY seq DESC LIMIT 1"
        ))?;
        Ok(query.query_row([position.0, horizon.0], |row| row.get(0)).optional()?.map_or(position, Seq))
    }

    /// The disputes, rulings, recalls or preparation in `(after, upto]`, by `kind`.
    pub fn landmarks(&self, kind: &str, after: Seq, upto: Seq, visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        let landmarks = self.indexed_by(&LANDMARKS)?;
        let sql =
            format!("{ROWS} {landmarks} AND kind = ? AND {SESSION} IS NULL AND seq > ? AND seq <= ? ORDER BY seq");
        self.each(&sql, params![kind, after.0, upto.0], visit)
    }

    /// The number of every `session end` up to `horizon`.
    pub fn session_ends(&self, horizon: Seq) -> Result<Vec<Seq>> {
        let landmarks = self.indexed_by(&LANDMARKS)?;
        let mut query =
            self.db.prepare(&format!("SELECT seq FROM events {landmarks} AND kind = 'session_ended' AND seq <= ?"))?;
        Ok(query.query_map([horizon.0], |row| row.get(0).map(Seq))?.collect::<Result<_, _>>()?)
    }

    /// The latest entry of `kind` up to `horizon` that marks `session`.
    pub fn session_mark(&self, kind: &str, session: u32, horizon: Seq) -> Result<Option<Seq>> {
        let landmarks = self.indexed_by(&LANDMARKS)?;
        let mut query = self.db.prepare_cached(&format!(
            "SELECT seq FROM events {landmarks} AND kind = ? AND {SESSION} = ? AND seq <= ? ORDER BY seq DESC LIMIT 1"
        ))?;
        Ok(query.query_row(params![kind, session, horizon.0], |row| row.get(0)).optional()?.map(Seq))
    }

    /// The highest session numbers that have been given out, the highest first.
    pub fn latest_sessions(&self, most: u32) -> Result<Vec<u32>> {
        let landmarks = self.indexed_by(&LANDMARKS)?;
        let sql = format!(
            "SELECT DISTINCT {SESSION} FROM events {landmarks} AND kind = 'session_started' ORDER BY 1 DESC LIMIT ?"
        );
        Ok(self.db.prepare_cached(&sql)?.query_map([most], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// The lowest session number above `session` that has been given out.
    pub fn session_after(&self, session: u32) -> Result<Option<u32>> {
        let landmarks = self.indexed_by(&LANDMARKS)?;
        let sql =
            format!("SELECT min({SESSION}) FROM events {landmarks} AND kind = 'session_started' AND {SESSION} > ?");
        Ok(self.db.prepare_cached(&sql)?.query_row([session], |row| row.get(0))?)
    }

    /// The highest session number ever given out, or 0.
    pub fn last_session(&self) -> Result<u32> {
        let landmarks = self.indexed_by(&LANDMARKS)?;
        let sql = format!("SELECT coalesce(max({SESSION}), 0) FROM events {landmarks} AND kind = 'session_started'");
        Ok(self.db.prepare_cached(&sql)?.query_row([], |row| row.get(0))?)
    }

    /// The entries up to `upto` that may add or rename creatures, newest first, until `visit` has found something.
    pub fn find_addition<T>(&self, upto: Seq, mut visit: impl FnMut(Row) -> Result<Option<T>>) -> Result<Option<T>> {
        // With IN in the place of OR, SQLite would build a table at every call.
        let kinds = "kind = 'added' OR kind = 'edited' OR kind = 'amended' OR kind = 'inserted'";
        let sql = format!("{ROWS} WHERE seq <= ? AND ({kinds}) ORDER BY seq DESC");
        let mut query = self.db.prepare_cached(&sql)?;
        let mut rows = query.query([upto.0])?;
        while let Some(row) = rows.next()? {
            if let Some(found) = visit(all_columns(row)?)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn each(&self, sql: &str, params: impl Params, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.check_not_replaced()?;
        let mut query = self.db.prepare_cached(sql)?;
        let mut rows = query.query(params)?;
        while let Some(row) = rows.next()? {
            visit(all_columns(row)?)?;
        }
        Ok(())
    }
}

fn all_columns<'a>(row: &'a rusqlite::Row) -> Result<Row<'a>> {
    let seq = Seq(row.get(0)?);
    let (kind, version, payload) = (text(row, 1, seq)?, row.get(2).map_err(|_| unreadable(seq))?, text(row, 3, seq)?);
    let (time, author) = (text(row, 5, seq)?, text(row, 6, seq)?);
    match (row.get_ref(4)?, row.get_ref(7)?) {
        (ValueRef::Blob(uuid), ValueRef::Blob(hash)) => {
            Ok(Row { seq, uuid, time, author, kind, version, payload, hash })
        }
        _ => Err(unreadable(seq)),
    }
}

fn text<'a>(row: &'a rusqlite::Row, column: usize, seq: Seq) -> Result<&'a str> {
    row.get_ref(column)?.as_str().map_err(|_| unreadable(seq))
}

fn unreadable(seq: Seq) -> Error {
    Error::damaged(format!("entry {seq} has been altered: a column holds the wrong kind of value"))
}
