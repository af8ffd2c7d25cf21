//! The line or two that answer an action.

use super::{
    Show,
    entries::movement,
    page::{Cell, Column::*, DANGER, Page, QUIET, STRONG, Table, WARNING, style_of},
    status,
};
use crate::{
    audit::{BattleSummary, CreatureStatus, Receipt, RemarkKind, Summary},
    english::{count, list},
    rules::{Change, Condition, Kind},
};

impl Show for Receipt {
    fn show(&self, page: &mut Page) {
        let (entry, summaries) = (&self.entry, self.entry.summaries());
        let mut table = Table::new([Left, Wrapped, Right, Wrapped]);
        let mut number = Some(Cell::new(entry.entry.to_string(), QUIET));
        let shared_roll =
            entry.roll.as_ref().filter(|_| summaries.iter().filter(|summary| summary.first.roll.is_some()).count() > 1);
        let headline = match shared_roll {
            Some(roll) => Some(format!("dice {roll}")),
            None if entry.passes_time => Some(format!("{}: now {}", entry.text, self.now)),
            None => (!entry.told_by_effects).then(|| entry.text.clone()),
        };
        if let Some(headline) = headline {
            table.across([number.take().unwrap_or_default()], headline);
        }
        for summary in &summaries {
            let who = self.creatures.iter().find(|who| who.id == summary.first.creature.0);
            if entry.passes_time && who.is_some_and(|who| !who.in_play && !who.condition.can_act()) {
                continue;
            }
            let dice = summary.first.roll.as_ref().filter(|_| shared_roll.is_none()).map(|roll| format!(" [{roll}]"));
            let deeds = format!("{} {}{}", summary.first.name, summary.deeds, dice.unwrap_or_default());
            let outlook = who.map(|who| outlook(who, Some(summary), entry.passes_time)).unwrap_or_default();
            table.row([number.take().unwrap_or_default(), deeds.into(), movement(summary.movement), outlook]);
        }
        let untouched = |who: &&CreatureStatus| summaries.iter().all(|summary| summary.first.creature.0 != who.id);
        for who in self.creatures.iter().filter(untouched).filter(|_| entry.passes_time) {
            table.row([
                Cell::default(),
                format!("{} is at {}", who.name, who.hp).into(),
                Cell::default(),
                outlook(who, None, true),
            ]);
        }
        for remark in entry.remarks().into_iter().filter(|remark| remark.kind != RemarkKind::Note) {
            table.aside(1, Cell::new(remark.text, WARNING));
        }
        page.table(0, &table);
        if let Some(battle) = &self.battle {
            battle.show(page);
        }
        if entry.kind == "session_ended" {
            status::roster(page, self.creatures.iter().collect());
            page.line(Cell::new(format!("Seal {}", self.seal), STRONG));
            page.line("Give it to the group: `verify --seal` then shows that the past is unchanged.");
        }
    }
}

/// Its condition and what comes next, unless it is simply still on its feet.
fn outlook(who: &CreatureStatus, summary: Option<&Summary>, after_time: bool) -> Cell {
    let is_news =
        summary.is_some_and(|summary| summary.consequence.is_some() || summary.first.change == Change::Killed);
    let condition = (who.condition != Condition::Ok || is_news).then(|| who.condition.word());
    let next =
        who.next.as_ref().filter(|_| !who.condition.can_act() || (after_time && who.condition == Condition::Wounded));
    let unless =
        if who.kind == Kind::Character && next.is_some_and(|next| next.is_death) { " unless aided" } else { "" };
    let next = next.map(|next| format!(": {}{unless}", next.text)).unwrap_or_default();
    let scar =
        if who.awaits_scar() && !who.condition.can_act() && who.kind == Kind::Character { "; scar due" } else { "" };
    Cell::new(format!("{}{next}{scar}", condition.unwrap_or_default()), style_of(who.condition))
}

impl Show for BattleSummary {
    fn show(&self, page: &mut Page) {
        let (party, monsters): (Vec<_>, Vec<_>) = self.tallies.iter().partition(|tally| tally.kind == Kind::Character);
        let felled = monsters.iter().filter(|tally| tally.falls + tally.deaths > 0).count();
        let monsters = if monsters.is_empty() {
            String::new()
        } else {
            format!("; {felled} of {} fell", count(monsters.len(), "monster"))
        };
        page.line(format!("It lasted {}{monsters}.", count(self.rounds.0, "round")));
        let mut table = Table::new([Wrapped, Right, Right, Right, Right, Left])
            .header(["", "dealt", "took", "healed", "lowest", ""]);
        for tally in &party {
            let fate = if tally.deaths > 0 {
                "died"
            } else if tally.falls > 0 {
                "fell"
            } else {
                ""
            };
            table.row([
                Cell::new(&tally.name, STRONG),
                tally.dealt.to_string().into(),
                tally.taken.to_string().into(),
                tally.healing_given.to_string().into(),
                tally.lowest_hp.map(|hp| hp.to_string()).unwrap_or_default().into(),
                Cell::new(fate, DANGER),
            ]);
        }
        if !party.is_empty() {
            page.table(2, &table);
        }
        let bleeding =
            self.bleeding.iter().map(|who| match who.next.as_ref().filter(|_| who.kind == Kind::Character) {
                Some(next) => format!("{} at {} ({})", who.name, who.hp, next.text),
                None => format!("{} at {}", who.name, who.hp),
            });
        match self.bleeding.len() {
            0 => page.line("Nobody is bleeding."),
            _ => page.line(Cell::new(format!("Still bleeding: {}.", list(bleeding, "and")), DANGER)),
        }
    }
}
