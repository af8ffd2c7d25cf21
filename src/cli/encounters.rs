//! `encounter import`, which names a file and so belongs to the shell.

use crate::{
    commands::{Import, prepare_encounters},
    error::Result,
    import::{Findings, Source},
    ledger::Ledger,
    views::PreparationReceipt,
};

pub fn import_encounters(ledger: &mut Ledger, import: &Import) -> Result<PreparationReceipt> {
    let Import { source, sheet, skip_unread, manner } = import;
    let mut read = Findings::read(&Source::all_at(source)?, sheet.as_deref())?.settle(ledger, &Default::default())?;
    if !manner.dry_run && (!skip_unread || read.encounters.is_empty()) {
        read.refuse_unread().map_err(|error| error.within(source.display()))?;
    }
    read.tell_apart();
    let unread = read.unread();
    let receipt = prepare_encounters(ledger, read.encounters, manner.replace, manner.dry_run)?;
    Ok(PreparationReceipt { notes: read.notes, unread, ..receipt })
}
