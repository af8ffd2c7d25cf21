//! The table at a glance.

use super::{
    Show,
    page::{Cell, Column::*, DANGER, GOOD, Page, QUIET, STRONG, Table, WARNING, style_of},
};
use crate::{
    english::count,
    rules::{Condition, Kind},
    views::{CreatureStatus, OrderView, RollCall, Status},
};

const BAR: i64 = 10;

impl Show for Status {
    fn show(&self, page: &mut Page) {
        let parts = self.title.iter().cloned().chain(self.setting()).chain([format!("entry #{}", self.entry)]);
        page.line(Cell::new(parts.collect::<Vec<_>>().join(" · "), STRONG));
        if self.creatures.len() + self.left_out == 0 {
            return page.line("Nobody is on the roster: `add NAME --hp N` puts someone there.");
        }
        let (shown, past): (Vec<_>, Vec<_>) = self.creatures.iter().partition(|who| who.in_play || self.lists_all);
        roster(page, shown);
        if let Some(turn) = self.order_view().sentence() {
            page.line(Cell::new(turn, STRONG));
        }
        if past.len() + self.left_out > 0 {
            let monsters = count(past.len() + self.left_out, "monster");
            page.line(Cell::new(format!("and {monsters} from earlier fights: `status --all` lists them"), QUIET));
        }
    }
}

impl Show for RollCall {
    fn show(&self, page: &mut Page) {
        self.status.show(page);
    }
}

impl Show for OrderView {
    fn show(&self, page: &mut Page) {
        if self.order.is_empty() {
            return page.line("Nobody has been given initiative: `initiative WHO N` does that.");
        }
        let mut table = Table::new([Right, Wrapped, Left]);
        for place in &self.order {
            let labels = [(self.now(), "now"), (self.next(), "next")];
            let label = labels.iter().find(|(own, _)| *own == Some(place)).map_or("", |(_, label)| label);
            table.row([place.figure.to_string().into(), (&place.text).into(), Cell::new(label, STRONG)]);
        }
        page.table(2, &table);
    }
}

/// The party first, with its allies, and then the foes.
pub(super) fn roster(page: &mut Page, mut creatures: Vec<&CreatureStatus>) {
    creatures.sort_by_key(|who| who.is_foe());
    let mut table = Table::new([Wrapped, Wrapped, Left, Right, Left, Left, Left, Wrapped]);
    for (index, who) in creatures.iter().enumerate() {
        if index > 0 && creatures[index - 1].is_foe() != who.is_foe() {
            table.aside(0, "");
        }
        let temp_hp = (who.temp_hp > 0).then(|| format!("+{}", who.temp_hp));
        let vitality = who.vitality.filter(|_| who.kind == Kind::Character).map(|vitality| format!("({vitality})"));
        table.row([
            Cell::new(who.handle.as_deref().unwrap_or_default(), QUIET),
            Cell::new(&who.name, if who.condition == Condition::Dead { QUIET } else { STRONG }),
            Cell::new(who.armour().unwrap_or_default(), QUIET),
            format!("{}/{}", who.hp, who.max_hp).into(),
            vitality.into_iter().chain(temp_hp).collect::<Vec<_>>().join(" ").into(),
            bar(who),
            Cell::new(who.condition.word(), style_of(who.condition)),
            Cell::new(who.reminders().join("; "), if who.condition == Condition::Dying { DANGER } else { QUIET }),
        ]);
    }
    page.table(2, &table);
}

/// Above 0 it empties toward 0. Below, it fills with crosses toward death.
fn bar(who: &CreatureStatus) -> Cell {
    let (hp, max_hp) = (i64::from(who.hp), i64::from(who.max_hp));
    let (mark, length, style) = match hp {
        _ if who.condition == Condition::Dead => ("×", BAR, QUIET),
        ..=0 => ("×", (hp * BAR / i64::from(who.death_line.min(-1))).max((hp < 0).into()), DANGER),
        _ => ("█", (hp * BAR / max_hp).max(1), if hp * 2 > max_hp { GOOD } else { WARNING }),
    };
    let length = length.min(BAR) as usize;
    Cell::new(mark.repeat(length) + &"·".repeat(BAR as usize - length), style)
}
