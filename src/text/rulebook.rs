//! The settings in force.

use super::{
    Show,
    page::{Cell, Column::*, Page, QUIET, STRONG, Table},
};
use crate::{english::list, rules::Seq, views::Rulebook};

impl Show for Rulebook {
    fn show(&self, page: &mut Page) {
        let preset =
            if self.preset.is_variant() { format!(", from the {} preset", self.preset) } else { String::new() };
        page.line(Cell::new(format!("The {} rules{preset}. * marks the value in force.", self.family), STRONG));
        let mut table = Table::new([Left, Left, Wrapped, Wrapped]);
        for setting in &self.settings {
            let ruling = &setting.ruling;
            let is_named = setting.readings.iter().any(|reading| reading.value == ruling.value);
            let own = (!is_named).then_some((ruling.value.as_str(), "this campaign's own value"));
            let mut key = Some(Cell::new(ruling.key, STRONG));
            for (value, meaning) in
                own.into_iter().chain(setting.readings.iter().map(|reading| (reading.value, reading.meaning)))
            {
                let (mark, style) = if value == ruling.value { ("*", anstyle::Style::new()) } else { ("", QUIET) };
                let since = if value == ruling.value && ruling.set_in > Seq::FIRST {
                    format!(" (set in {})", ruling.set_in)
                } else {
                    String::new()
                };
                table.row([
                    key.take().unwrap_or_default(),
                    mark.into(),
                    Cell::new(value, style),
                    Cell::new(format!("{meaning}{since}"), style),
                ]);
            }
            if let Some(otherwise) = setting.otherwise {
                table.aside(2, Cell::new(format!("or {otherwise}"), QUIET));
            }
        }
        page.table(0, &table);
        page.line(format!("The built-in spells and potions are {}.", list(&self.built_in_spells, "and")));
        if !self.spells.is_empty() {
            page.heading("The table's own spells, where L is the caster's level");
            let mut table = Table::new([Wrapped, Wrapped]);
            self.spells.iter().for_each(|spell| table.row([Cell::new(&spell.name, STRONG), (&spell.text).into()]));
            page.table(0, &table);
        }
    }
}
