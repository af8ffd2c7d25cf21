//! `encounter import`, which names a file and so belongs to the shell.

use crate::{
    commands::{Import, prepare_encounters},
    error::Result,
    import::Encounters,
    ledger::Ledger,
    views::PreparationReceipt,
};

pub fn import_encounters(ledger: &mut Ledger, Import { source, sheet, manner }: &Import) -> Result<PreparationReceipt> {
    let Encounters { encounters, notes } = Encounters::read(source, sheet.as_deref())?;
    Ok(PreparationReceipt { notes, ..prepare_encounters(ledger, encounters, manner.replace, manner.dry_run)? })
}
