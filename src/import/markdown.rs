//! Markdown tables, as rows of text.

use super::grid::{Grid, numbered_lines};
use crate::error::Result;

pub(super) fn has_table(text: &str) -> bool {
    numbered_lines(text).any(|(_, line)| is_rule(line))
}

/// The `|---|--:|` under a table's header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ \t".contains(c))
}

/// The rows among numbered `lines`. The text around a table is no part of it.
pub(super) fn table<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Grid> {
    let mut grid = Grid::default();
    for (number, line) in lines.filter(|(_, line)| line.contains('|') && !is_rule(line)) {
        // No control code is left in text that has been decoded, so one can stand for an escaped bar.
        let line = line.trim().replace("\\|", "\0");
        let cells = line.strip_prefix('|').unwrap_or(&line).split('|');
        grid.push(format!("row {number}"), cells.map(|cell| plain(&cell.replace('\0', "|"))))?;
    }
    Ok(grid)
}

/// Without emphasis, and with the words of a link in place of the link.
pub(super) fn plain(text: &str) -> String {
    let text = text.replace(['*', '`', '\\'], "").replace("<br>", " ");
    let text = text.trim().trim_matches('_');
    let wiki_link = text.strip_prefix("[[").and_then(|text| text.strip_suffix("]]")?.rsplit('|').next());
    let link = || Some(text.strip_prefix('[')?.strip_suffix(')')?.split_once("](")?.0);
    wiki_link.or_else(link).unwrap_or(text).to_owned()
}
