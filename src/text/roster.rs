//! How a roster would be read.

use super::{
    Show,
    page::{Cell, Column::*, Page, QUIET, STRONG, Table},
};
use crate::{
    english::count,
    import::RosterPreview,
    rules::{AtZero, Kind, event::Sheet},
};

impl Show for RosterPreview {
    fn show(&self, page: &mut Page) {
        page.heading("Columns");
        let mut columns = Table::new([Wrapped, Wrapped]);
        for column in &self.columns {
            columns.row([
                (&column.header).into(),
                column.read_as.map_or(Cell::new("ignored", QUIET), |meaning| meaning.into()),
            ]);
        }
        page.table(2, &columns);
        page.heading("Creatures");
        let mut table = Table::new([Wrapped, Left, Right, Right, Right, Right, Wrapped])
            .header(["", "", "level", "hp", "vitality", "con", "class"]);
        let text = |value: Option<String>| Cell::from(value.unwrap_or_default());
        for sheet in &self.creatures {
            let now = sheet.hp.map(|hp| format!("{hp}/")).unwrap_or_default();
            table.row([
                Cell::new(sheet.name.as_str(), STRONG),
                standing(sheet).into(),
                sheet.level.to_string().into(),
                format!("{now}{}", sheet.roll.as_ref().map_or(sheet.max_hp.to_string(), |roll| roll.dice.to_string()))
                    .into(),
                text(sheet.vitality.map(|vitality| vitality.to_string())),
                text(sheet.con.map(|con| con.to_string())),
                text(sheet.class.as_ref().map(ToString::to_string)),
            ]);
        }
        page.table(2, &table);
        page.blank();
        self.notes.iter().for_each(|note| page.line(note));
        page.line(format!("{} would be added. Nothing was recorded.", count(self.creatures.len(), "creature")));
    }
}

/// "monster", or "ally, drops at 0, regenerating".
fn standing(sheet: &Sheet) -> String {
    let side = match sheet.kind {
        Kind::Character => "character",
        Kind::Monster if sheet.ally => "ally",
        Kind::Monster => "monster",
    };
    let at_zero = (sheet.at_zero != AtZero::Usual).then(|| format!("{} at 0", sheet.at_zero));
    let markers = sheet.markers.iter().map(|marker| marker.name.to_string());
    [side.to_owned()].into_iter().chain(at_zero).chain(markers).collect::<Vec<_>>().join(", ")
}
