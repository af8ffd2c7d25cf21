//! `log` into a pipe or a file, written as it is read.

use std::io::Write;

use super::{Shell, console::unwritable};
use crate::{
    error::Result,
    ledger::{At, Ledger},
    printable::printable_json,
    text::Show,
    views::{self, LogFilter},
};

/// A history shorter than this is answered like any other question.
const LONG: u32 = 10_000;

pub(super) fn is_needed(shell: Shell, ledger: &Ledger) -> Result<bool> {
    Ok(!shell.console.is_screen() && ledger.head()?.0 > LONG)
}

pub(super) fn stream(shell: Shell, ledger: &Ledger, at: At, filter: &LogFilter) -> Result<()> {
    shell.console.stream(|out| {
        let put = |out: &mut dyn Write, text: &str| out.write_all(text.as_bytes()).map_err(unwritable);
        let mut lead = "{\"entries\":[";
        views::log_in_parts(ledger, at, filter, |part| {
            if !shell.flags.json {
                return put(out, &part.plain());
            }
            let list = printable_json(serde_json::to_string(&part.entries).map_err(unwritable)?);
            put(out, std::mem::replace(&mut lead, ","))?;
            put(out, &list[1..list.len() - 1])
        })?;
        put(out, if shell.flags.json { "],\"cut\":false}\n" } else { "" })?;
        out.flush().map_err(unwritable)
    })
}
