//! `define`: a spell of the table's own.

use crate::{
    english::quoted,
    error::{Error, Result},
    ledger::Ledger,
    rules::{Definition, Preparation},
    views::PreparationReceipt,
};

pub fn define(ledger: &mut Ledger, definition: Definition) -> Result<PreparationReceipt> {
    ledger.transaction(|ledger| {
        let earlier = ledger.spells(ledger.head()?)?.into_iter().find(|spell| spell.key() == definition.key());
        if earlier.is_none() && definition.work.is_none() {
            return Err(Error::refused(format!(
                "the table has no spell of its own called {}",
                quoted(definition.name.as_str())
            ))
            .try_this("`rules` lists the table's spells"));
        }
        let replaced = earlier.filter(|_| definition.work.is_some()).map(|spell| spell.name.to_string());
        let preparation = Preparation::Defined(definition);
        let recorded = ledger.prepare(&preparation)?;
        Ok(PreparationReceipt::new(preparation, Some(&recorded), replaced.into_iter().collect()))
    })
}
