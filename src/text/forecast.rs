//! What lies ahead.

use super::{
    Show,
    page::{Cell, Column::*, DANGER, Page, STRONG, Table, style_of},
};
use crate::{
    english::count,
    rules::{Condition, RoundLength, Rounds},
    views::{Forecasts, Wait},
};

impl Show for Forecasts {
    fn show(&self, page: &mut Page) {
        page.line(Cell::new(
            format!("If nothing intervenes and all rest from {}:", self.dating.instant(self.clock)),
            STRONG,
        ));
        let mut table = Table::new([Wrapped, Right, Left, Wrapped]);
        for who in &self.creatures {
            let stages = [("wakes", &who.wakes), ("can act", &who.fit), ("whole", &who.whole)];
            let ahead: Vec<_> = match &who.dies {
                _ if who.condition == Condition::Dead => Vec::new(),
                None if let Some(saves) = who.death_saves.filter(|_| who.wakes.is_none()) => {
                    vec![format!("death saves will decide: {saves} so far")]
                }
                Some(wait) if who.death_saves.is_some() => {
                    vec![format!("dies within {} unless saved", count(wait.latest.0, "round"))]
                }
                Some(wait) if who.may_live => {
                    vec![format!("may die, in {} at the soonest", count(wait.soonest.0, "round"))]
                }
                Some(Wait { soonest, latest, .. }) if soonest < latest => {
                    vec![format!("dies in {} to {}", soonest.0, count(latest.0, "round"))]
                }
                Some(wait) => vec![format!("dies in {}", count(wait.latest.0, "round"))],
                None if who.whole.as_ref().is_some_and(|wait| wait.latest == Rounds::ZERO) => {
                    vec!["whole already".into()]
                }
                None => stages
                    .into_iter()
                    .filter_map(|(stage, wait)| outlook(stage, wait.as_ref(), self.clock.round))
                    .collect(),
            };
            table.row([
                Cell::new(&who.name, STRONG),
                format!("{}/{}", who.hp, who.max_hp).into(),
                Cell::new(who.condition.word(), style_of(who.condition)),
                Cell::lines(&ahead, if who.dies.is_some() { DANGER } else { anstyle::Style::new() }),
            ]);
        }
        page.table(2, &table);
    }
}

fn outlook(stage: &str, wait: Option<&Wait>, round: RoundLength) -> Option<String> {
    let Some(Wait { soonest, latest, dates }) = wait else {
        return Some(format!("{stage}: not in any time that can be foreseen"));
    };
    let between = |[first, last]: [String; 2]| if first == last { last } else { format!("{first} to {last}") };
    let on = dates.clone().map(|dates| format!(" on {},", between(dates))).unwrap_or_default();
    (*latest > Rounds::ZERO)
        .then(|| format!("{stage}{on} in {}", between([*soonest, *latest].map(|wait| round.spoken(wait)))))
}
