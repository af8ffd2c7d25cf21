//! The line or two that answer an action.

use super::{
    Show,
    compare::NO_CHANGE,
    entries::movement,
    page::{Cell, Column::*, DANGER, Page, QUIET, STRONG, Table, WARNING, style_of},
    status,
};
use crate::{
    english::{count, list},
    history::Sort,
    quoting::Quoting,
    rules::{Change, Condition, EventKind, Roll},
    views::{Arrivals, BattleSummary, CreatureStatus, Receipt, RemarkKind, Summary},
};

/// What befell one creature, and where that leaves it.
struct Outcome {
    deeds: String,
    hp: Option<(i32, i32)>,
    outlook: Cell,
}

/// Puts one line in the place of many that are routine, and would push the party's news off the screen.
fn fold(summaries: &mut Vec<Summary>, deed: &str, is_routine: impl Fn(&Summary) -> bool) -> Option<Outcome> {
    let many = Some(summaries.iter().filter(|summary| is_routine(summary)).count()).filter(|many| *many > 3)?;
    summaries.retain(|summary| !is_routine(summary));
    Some(Outcome { deeds: format!("{many} {deed}"), hp: None, outlook: Cell::default() })
}

impl Show for Receipt {
    fn show(&self, page: &mut Page) {
        let (headline, outcomes) = self.outcomes();
        let side_by_side = self.lay_out(headline.as_deref(), &outcomes, true);
        let table = if page.fits(&side_by_side) || outcomes.len() > 1 {
            side_by_side
        } else {
            self.lay_out(headline.as_deref(), &outcomes, false)
        };
        page.table(0, &table);
        match &self.order {
            Some(order) if self.entry.sort == Sort::Event(EventKind::Turn) => {
                order.next().into_iter().for_each(|next| page.line(Cell::new(format!("Next: {}.", next.text), QUIET)));
            }
            Some(order) if !order.order.is_empty() => order.show(page),
            _ => {}
        }
        if let Some(battle) = &self.battle {
            battle.show(page);
        }
        if self.entry.sort == Sort::Event(EventKind::SessionEnded) {
            status::roster(page, self.creatures.iter().collect());
            page.line(Cell::new(format!("Seal {}", self.seal), STRONG));
            page.line("Give it to the group: with it and `proof`, a player can check the record.");
        }
    }
}

impl Receipt {
    fn outcomes(&self) -> (Option<String>, Vec<Outcome>) {
        let (entry, mut summaries) = (&self.entry, self.entry.summaries());
        let status = |summary: &Summary| self.creatures.iter().find(|who| who.id == summary.first.creature.0);
        let dice = |roll: Option<&Roll>| {
            roll.filter(|roll| !roll.faces.is_empty()).map(|roll| format!(" [{roll}]")).unwrap_or_default()
        };
        let is_shared =
            |summary: &Summary| matches!(summary.first.change, Change::Damaged | Change::Healed | Change::Killed);
        let has_many_targets = summaries.iter().filter(|summary| is_shared(summary)).count() > 1;
        let headline = match entry.passes_time {
            true => Some(format!("{}{}: now {}", entry.text, dice(entry.roll.as_ref()), self.now)),
            false => {
                (has_many_targets || !entry.told_by_effects).then(|| entry.text.clone() + &dice(entry.roll.as_ref()))
            }
        };
        if entry.passes_time {
            summaries.retain(|summary| status(summary).is_none_or(|who| who.in_play || who.condition.can_act()));
            summaries.sort_by_key(|summary| summary.first.is_foe);
        }
        let bleeders = fold(&mut summaries, "foes bleed", |summary| {
            summary.first.is_foe && summary.last.change == Change::Bled && summary.consequence.is_none()
        });
        let menders = fold(&mut summaries, "foes of earlier fights heal", |summary| {
            matches!(summary.last.change, Change::Rested | Change::Mended)
                && status(summary).is_some_and(|who| !who.in_play)
        });
        let mut outcomes = Vec::new();
        for who in self
            .creatures
            .iter()
            .filter(|who| entry.passes_time && entry.effects.iter().all(|effect| effect.creature.0 != who.id))
        {
            outcomes.push(Outcome {
                deeds: format!("{} is at {}", who.name, who.hp),
                hp: None,
                outlook: outlook(who, false),
            });
        }
        for summary in &summaries {
            let deeds = match has_many_targets && is_shared(summary) {
                true => {
                    let working = summary.first.working().map(|working| format!(" ({working})")).unwrap_or_default();
                    format!("{}{working} {}", summary.first.name, list(&summary.asides, "and")).trim_end().into()
                }
                false => format!("{} {}{}", summary.first.name, summary.deeds, dice(summary.first.roll.as_ref())),
            };
            let outlook = status(summary).map(|who| outlook(who, summary.consequence.is_some())).unwrap_or_default();
            let deeds = if summary.rises { deeds + " and rises" } else { deeds };
            outcomes.push(Outcome { deeds, hp: summary.movement, outlook });
        }
        outcomes.extend(bleeders.into_iter().chain(menders));
        (headline, outcomes)
    }

    fn lay_out(&self, headline: Option<&str>, outcomes: &[Outcome], side_by_side: bool) -> Table<4> {
        let mut table = Table::new([Left, Wrapped, Right, Wrapped]);
        let mut number = Some(Cell::new(self.entry.entry.to_string(), QUIET));
        if let Some(headline) = headline {
            table.across([number.take().unwrap_or_default()], headline);
        }
        let digits = outcomes.iter().filter_map(|outcome| Some(outcome.hp?.1.to_string().len())).max().unwrap_or(0);
        for Outcome { deeds, hp, outlook } in outcomes {
            let beside = if side_by_side { outlook.clone() } else { Cell::default() };
            table.row([number.take().unwrap_or_default(), deeds.into(), movement(*hp, digits), beside]);
            if !side_by_side && !outlook.is_empty() {
                table.aside(1, outlook.clone());
            }
        }
        if self.entry.sort == Sort::Event(EventKind::RulesSet) && outcomes.is_empty() {
            table.aside(1, NO_CHANGE);
        }
        if let Some(understood) = &self.understood {
            table.aside(1, Cell::new(format!("read as {understood}"), QUIET));
        }
        for reminder in &self.reminders {
            table.aside(1, Cell::new(reminder, WARNING));
        }
        for warning in &self.warnings {
            table.aside(1, Cell::new(format!("careful: {warning}"), WARNING));
        }
        for remark in self.entry.remarks().into_iter().filter(|remark| remark.kind != RemarkKind::Note) {
            table.aside(1, Cell::new(remark.text, WARNING));
        }
        table
    }
}

/// Its condition and what comes next, unless it is simply still on its feet.
fn outlook(who: &CreatureStatus, is_news: bool) -> Cell {
    let (word, is_character) = (who.condition.word(), !who.is_foe());
    let state = match who.next.as_ref().filter(|_| !who.condition.can_act()) {
        _ if let Some(saves) = who.tallies() => format!("{word}: {saves}"),
        None if who.condition == Condition::Ok && !is_news => String::new(),
        None => word.into(),
        Some(next) if next.wants_aid && is_character => format!("{word}: {} unless aided", next.text),
        Some(next) if next.text.starts_with(word) => next.text.clone(),
        Some(next) => format!("{word}: {}", next.text),
    };
    let is_past_danger = !who.condition.can_act() && who.condition != Condition::Dying;
    Cell::new(
        state + if is_character && is_past_danger && who.awaits_scar() { "; scar due" } else { "" },
        style_of(who.condition),
    )
}

impl Show for BattleSummary {
    fn show(&self, page: &mut Page) {
        let (party, monsters): (Vec<_>, Vec<_>) = self.tallies.iter().partition(|tally| !tally.is_foe);
        let felled = monsters.iter().filter(|tally| tally.falls + tally.deaths > 0).count();
        let monsters = if felled == 0 { String::new() } else { format!(", and {} fell", count(felled, "monster")) };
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
        self.reckoning().iter().for_each(|sentence| page.line(sentence));
        let bleeding = self.bleeding.iter().map(|who| match who.next.as_ref().filter(|_| !who.is_foe()) {
            Some(next) => format!("{} at {} ({})", who.name, who.hp, next.text),
            None => format!("{} at {}", who.name, who.hp),
        });
        match self.bleeding.len() {
            0 => page.line(format!("Nobody is {}.", self.plight)),
            _ => page.line(Cell::new(format!("Still {}: {}.", self.plight, list(bleeding, "and")), DANGER)),
        }
        if !self.foes_left.is_empty() {
            let (left, foes) = (list(&self.foes_left, "and"), Quoting::SHELL.word("@foes"));
            page.line(format!("Still on the roster: {left}. `dismiss {foes}` clears them."));
        }
        if !self.foes_staying.is_empty() {
            page.line(format!("Staying until dismissed by name: {}.", list(&self.foes_staying, "and")));
        }
    }
}

impl Show for Arrivals {
    fn show(&self, page: &mut Page) {
        self.understood.iter().for_each(|sort| page.line(sort));
        let names = self.creatures.iter().map(|sheet| &sheet.name);
        page.line(format!("It would add {}. Nothing was recorded.", list(names, "and")));
    }
}
