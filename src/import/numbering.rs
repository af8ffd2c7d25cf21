//! Telling a column that counts creatures from one that numbers the rows.

use super::{cells::is_blank, figures};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::limits::Amount,
};

/// Whether the `cells` under a header such as `No.` or `#` say how many there are of each.
pub(super) fn counts_creatures(title: &str, cells: &[&str]) -> Result<bool> {
    let filled: Vec<_> = cells.iter().filter(|cell| !is_blank(cell)).collect();
    let number = |cell: &&&str| figures::whole::<Amount>(cell).ok().map(|n| n.get());
    let Some(numbers) = filled.iter().map(number).collect::<Option<Vec<_>>>() else {
        return Ok(filled.iter().any(|cell| figures::count(cell).is_ok()));
    };
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    let is_run = sorted.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let is_rising = numbers.is_sorted_by(|a, b| a < b);
    match (sorted.first(), numbers.len()) {
        (None, _) => Ok(false),
        (Some(0 | 1), _) if is_run && is_rising => Ok(false),
        (_, 4..) if is_run => Ok(false),
        // Rows that were sorted or thinned out after they were numbered look like this, and so may counts.
        (Some(least), 3..) if is_rising || (is_run && *least == 1) => {
            Err(Error::refused(format!("the column {} could count the creatures or number the rows", quoted(title)))
                .try_this("head it Count if it counts them, or else Row"))
        }
        _ => Ok(true),
    }
}
