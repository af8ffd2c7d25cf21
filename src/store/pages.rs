//! The pages of the bygone, which many snapshots share.
//!
//! They are part of the same cache, and lie in the same table under the negative of the reducer's
//! version, with the halves of their key for position and basis.

use std::{collections::HashSet, sync::Arc};

use rusqlite::{OptionalExtension, params};

use super::Store;
use crate::{
    error::Result,
    rules::{Page, PageKey, REDUCER_VERSION},
};

const PAGES: i64 = -(REDUCER_VERSION as i64);

impl Store {
    /// `None` for one that is missing or garbled.
    pub fn page(&self, key: PageKey) -> Result<Option<Arc<Page>>> {
        if let Some(page) = self.pages.borrow().get(&key) {
            return Ok(Some(Arc::clone(page)));
        }
        let mut query =
            self.db.prepare_cached("SELECT state FROM snapshots WHERE reducer = ? AND position = ? AND basis = ?")?;
        let page = query
            .query_row(columns(key), |row| row.get(0))
            .optional()?
            .and_then(|bytes| Page::decode(key, bytes))
            .map(Arc::new);
        self.pages.borrow_mut().extend(page.clone().map(|page| (key, page)));
        Ok(page)
    }

    pub(super) fn save_page(&self, page: &Page) -> Result<()> {
        let (key, bytes) = page.encoded();
        let [reducer, position, basis] = columns(*key);
        let mut query =
            self.db.prepare_cached("SELECT 1 FROM snapshots WHERE reducer = ? AND position = ? AND basis = ?")?;
        if !query.exists([reducer, position, basis])? {
            self.db
                .prepare_cached("INSERT INTO snapshots VALUES (?, ?, ?, 0, x'', ?)")?
                .execute(params![reducer, position, basis, bytes])?;
        }
        Ok(())
    }

    pub fn has_garbled_page(&self) -> Result<bool> {
        let mut query = self.db.prepare("SELECT position, basis, state FROM snapshots WHERE reducer = ?")?;
        let mut pages = query.query_map([PAGES], |row| Ok(Page::decode(key(row.get(0)?, row.get(1)?), row.get(2)?)))?;
        Ok(pages.try_fold(false, |found, page| page.map(|page| found || page.is_none()))?)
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

fn columns(key: PageKey) -> [i64; 3] {
    let key = i128::from_be_bytes(key);
    [PAGES, (key >> 64) as i64, key as i64]
}

fn key(position: i64, basis: i64) -> PageKey {
    (i128::from(position) << 64 | i128::from(basis.cast_unsigned())).to_be_bytes()
}
