//! The pages of the foes who are set aside, which many snapshots share.
//!
//! They are part of the same cache, and lie in the same table under the negative of the reducer's
//! version, with the halves of their key for position and basis.

use std::{collections::HashSet, sync::Arc};

use rusqlite::{OptionalExtension, Row, params};
use sha2::{Digest, Sha256};

use super::Store;
use crate::{
    error::Result,
    rules::{Page, PageKey, REDUCER_VERSION},
};

const PAGES: i64 = -(REDUCER_VERSION as i64);
const ROWS: &str = "SELECT position, basis, digest, state FROM snapshots WHERE reducer = ?";

impl Store {
    /// `None` for one that is missing or garbled.
    pub fn page(&self, key: PageKey) -> Result<Option<Arc<Page>>> {
        if let Some(page) = self.pages.borrow().get(&key) {
            return Ok(Some(Arc::clone(page)));
        }
        let mut query = self.db.prepare_cached(&format!("{ROWS} AND position = ? AND basis = ?"))?;
        let page = query.query_row(columns(key), read).optional()?.flatten().map(Arc::new);
        self.pages.borrow_mut().extend(page.clone().map(|page| (key, page)));
        Ok(page)
    }

    pub(super) fn save_page(&self, page: &Page) -> Result<()> {
        let [reducer, position, basis] = columns(page.key());
        let mut query =
            self.db.prepare_cached("SELECT 1 FROM snapshots WHERE reducer = ? AND position = ? AND basis = ?")?;
        if !query.exists([reducer, position, basis])? {
            let bytes = page.pack();
            self.db.prepare_cached("INSERT INTO snapshots VALUES (?, ?, ?, 0, ?, ?)")?.execute(params![
                reducer,
                position,
                basis,
                digest(page.key(), &bytes),
                bytes
            ])?;
        }
        Ok(())
    }

    pub fn has_garbled_page(&self) -> Result<bool> {
        let mut query = self.db.prepare(ROWS)?;
        let mut soundness =
            query.query_map([PAGES], |row| Ok(read(row)?.is_some_and(|page| page.is_true_to_its_key())))?;
        Ok(soundness.try_fold(false, |found, is_sound| is_sound.map(|is_sound| found || !is_sound))?)
    }

    /// Drops those that no snapshot names any more, where `named_in` reads a snapshot's keys.
    pub fn drop_unused_pages(&self, named_in: impl Fn(&[u8]) -> Vec<PageKey>) -> Result<()> {
        let mut query = self.db.prepare("SELECT position, basis FROM snapshots WHERE reducer = ?")?;
        let mut unused: HashSet<_> =
            query.query_map([PAGES], |row| Ok(key(row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?;
        let mut query = self.db.prepare("SELECT state FROM snapshots WHERE reducer = ?")?;
        let mut snapshots = query.query([REDUCER_VERSION])?;
        while !unused.is_empty()
            && let Some(snapshot) = snapshots.next()?
        {
            for key in named_in(&snapshot.get::<_, Vec<u8>>(0)?) {
                unused.remove(&key);
            }
        }
        let mut delete = self.db.prepare("DELETE FROM snapshots WHERE reducer = ? AND position = ? AND basis = ?")?;
        Ok(unused.into_iter().try_for_each(|key| delete.execute(columns(key)).map(drop))?)
    }
}

/// `None` for one that is garbled.
fn read(row: &Row) -> rusqlite::Result<Option<Page>> {
    let (key, bytes) = (key(row.get(0)?, row.get(1)?), row.get_ref(3)?.as_blob()?);
    Ok(Page::unpack(key, bytes).filter(|_| row.get(2) == Ok(digest(key, bytes))))
}

fn digest(key: PageKey, bytes: &[u8]) -> [u8; 32] {
    Sha256::new().chain_update(key).chain_update(bytes).finalize().into()
}

fn columns(key: PageKey) -> [i64; 3] {
    let key = i128::from_be_bytes(key);
    [PAGES, (key >> 64) as i64, key as i64]
}

fn key(position: i64, basis: i64) -> PageKey {
    (i128::from(position) << 64 | i128::from(basis.cast_unsigned())).to_be_bytes()
}
