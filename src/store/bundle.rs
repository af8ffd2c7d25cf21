//! Many rows as one value. SQLite hands a column to a function far more cheaply than to a query's reader.

use rusqlite::{
    Connection,
    functions::{Aggregate, Context, FunctionFlags},
    types::ValueRef,
};

/// Nothing in a file's own schema may call this program's functions.
pub(super) const FLAGS: FunctionFlags = FunctionFlags::SQLITE_UTF8.union(FunctionFlags::SQLITE_DIRECTONLY);

/// Gives `db` the aggregate `bundle(…)`: a blob of each row's arguments in turn, as fields.
pub(super) fn register(db: &Connection) -> rusqlite::Result<()> {
    db.create_aggregate_function("bundle", -1, FLAGS, Bundling)
}

struct Bundling;

impl Aggregate<Vec<u8>, Vec<u8>> for Bundling {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Vec<u8>> {
        Ok(Vec::with_capacity(1 << 16))
    }

    fn step(&self, row: &mut Context, bundle: &mut Vec<u8>) -> rusqlite::Result<()> {
        for column in 0..row.len() {
            match row.get_raw(column) {
                ValueRef::Integer(number) => put(bundle, &number.to_be_bytes()),
                ValueRef::Text(bytes) | ValueRef::Blob(bytes) => put(bundle, bytes),
                ValueRef::Null | ValueRef::Real(_) => put(bundle, &[]),
            }
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context, bundle: Option<Vec<u8>>) -> rusqlite::Result<Vec<u8>> {
        Ok(bundle.unwrap_or_default())
    }
}

/// Adds a field, which is its length and its bytes. The hash chain spells a row in the same way.
#[inline]
pub(super) fn put(bundle: &mut Vec<u8>, field: &[u8]) {
    bundle.extend_from_slice(&(field.len() as u32).to_be_bytes());
    bundle.extend_from_slice(field);
}

/// Takes `N` fields off the front of `bundle`. Those past its end are empty.
#[inline]
pub(super) fn take<'a, const N: usize>(bundle: &mut &'a [u8]) -> [&'a [u8]; N] {
    let mut next = || {
        let (length, rest) = bundle.split_first_chunk()?;
        *bundle = rest;
        bundle.split_off(..u32::from_be_bytes(*length) as usize)
    };
    let mut fields = [&[][..]; N];
    fields.fill_with(|| next().unwrap_or_default());
    fields
}

#[inline]
pub(super) fn integer(field: &[u8]) -> Option<i64> {
    field.try_into().ok().map(i64::from_be_bytes)
}
