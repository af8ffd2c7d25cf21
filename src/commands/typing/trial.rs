//! An entry tried out with the dice at each end of their range, and told as one.

use std::collections::HashMap;

use super::{Preview, spread::spread};
use crate::{
    error::Result,
    ledger::{Intent, Ledger},
    rules::{Command, Condition, Luck, State},
    store::Seal,
    views::{self, Audience, CreatureStatus, Narrator, RemarkKind, Summary},
};

pub(super) fn between_extremes(ledger: &Ledger, state: &State, intent: &dyn Intent, seal: Seal) -> Result<Preview> {
    let (low, high) = (Trial::new(ledger, intent, Luck::Lowest)?, Trial::new(ledger, intent, Luck::Highest)?);
    let pairs = pairs(&low.lots, &high.lots);
    let headline = high.headline.as_ref().map(|text| spread(low.headline.as_ref().unwrap_or(text), text));
    let mut lines: Vec<_> = headline.iter().cloned().chain(pairs.iter().map(|(low, high)| low.line(high))).collect();

    // A blow is known by its figures. That the striker's rest is broken can wait for the answer.
    let has_figures = pairs.iter().any(|(low, high)| low.movement(high).is_some());
    let notable =
        pairs.iter().filter(|(low, high)| low.movement(high).is_some() || (!has_figures && headline.is_none()));
    let actor = high.actor.iter().filter(|_| has_figures && headline.is_none()).map(|actor| format!("by {actor}"));
    let mut brief: Vec<_> =
        headline.iter().cloned().chain(notable.map(|(low, high)| low.brief(high))).chain(actor).collect();

    let command = intent.command(state)?;
    if let Command::Add { newcomers, .. } = &command {
        // Newcomers are best told as they were asked for, and only so if their number is rolled.
        brief = newcomers.iter().map(|newcomer| format!("Adds {newcomer}")).collect();
        let each = lines.into_iter().filter(|_| low.lots.len() == high.lots.len());
        lines = brief.iter().cloned().chain(each).collect();
    }
    // The players have their say after one round, but several go by as unwatched as `pass` does.
    let is_several_rounds = matches!(&command, Command::EndRounds { length, .. } if *length != "1 round".parse()?);
    let is_fatal = [&low, &high].iter().flat_map(|trial| &trial.lots).any(|lot| lot.is_a_death_in_the_party);
    let also_warned = high.warnings.iter().filter(|warning| !low.warnings.contains(warning));
    Ok(Preview {
        lines,
        creatures: pairs.iter().map(|(lot, _)| lot.id).collect(),
        warnings: low.warnings.iter().chain(also_warned).cloned().collect(),
        needs_confirming: low.needs_confirming || high.needs_confirming || (is_several_rounds && is_fatal),
        ..Preview::saying(brief.join(" · "), seal)
    })
}

struct Trial {
    /// What the entry says, where its effects do not say it all.
    headline: Option<String>,
    actor: Option<String>,
    lots: Vec<Lot>,
    warnings: Vec<String>,
    needs_confirming: bool,
}

impl Trial {
    fn new(ledger: &Ledger, intent: &dyn Intent, luck: Luck) -> Result<Self> {
        let tried = ledger.try_out(intent, luck)?;
        let entry = Narrator::new(ledger, Audience::Master).entry(&tried.step())?.folded();
        let objection = tried.needs_confirming.iter().map(ToString::to_string);
        let remarks = entry.remarks().into_iter().filter(|remark| remark.kind != RemarkKind::Note);
        Ok(Self {
            lots: entry.summaries().iter().map(|summary| Lot::new(summary, &tried.state)).collect(),
            warnings: objection
                .chain(views::warnings(ledger, &tried)?)
                .chain(remarks.map(|remark| remark.text))
                .collect(),
            needs_confirming: tried.needs_confirming.is_some(),
            headline: (entry.passes_time || !entry.told_by_effects).then_some(entry.text),
            actor: entry.actor,
        })
    }
}

/// What befalls one creature in a trial.
struct Lot {
    id: u32,
    name: String,
    deeds: String,
    movement: Option<(i32, i32)>,
    condition: Condition,
    is_news: bool,
    is_a_death_in_the_party: bool,
    outlook: String,
}

impl Lot {
    fn new(summary: &Summary, after: &State) -> Self {
        let (id, condition) = (summary.first.creature, summary.last.condition);
        let dying = Some(id).filter(|_| condition == Condition::Dying).and_then(|id| after.creature(id));
        let next = dying.and_then(|who| CreatureStatus::new(after, who).next);
        Self {
            id: id.0,
            name: summary.first.name.clone(),
            deeds: summary.deeds.clone(),
            movement: summary.movement,
            condition,
            is_news: summary.consequence.is_some(),
            is_a_death_in_the_party: condition == Condition::Dead
                && after.creature(id).is_some_and(|who| !who.is_foe()),
            outlook: next.map_or(condition.word().into(), |next| format!("{}: {}", condition.word(), next.text)),
        }
    }

    fn movement(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(|lot| lot.movement.map(|(before, after)| format!("{before} → {after}")));
        Some(spread(ours.as_ref().or(theirs.as_ref())?, theirs.as_ref().or(ours.as_ref())?))
    }

    fn brief(&self, other: &Self) -> String {
        let Some(movement) = self.movement(other) else { return self.deeds(other) };
        let news = (self.is_news || other.is_news).then(|| spread(self.condition.word(), other.condition.word()));
        [Some(self.name.clone()), Some(movement), news].into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    fn line(&self, other: &Self) -> String {
        let is_notable = [self, other].iter().any(|lot| lot.is_news || lot.condition != Condition::Ok);
        let outlook = is_notable.then(|| spread(&self.outlook, &other.outlook));
        [Some(self.deeds(other)), self.movement(other), outlook].into_iter().flatten().collect::<Vec<_>>().join("   ")
    }

    fn deeds(&self, other: &Self) -> String {
        format!("{} {}", self.name, spread(&self.deeds, &other.deeds))
    }
}

/// Each creature's two lots. One that only one trial touches has that lot twice.
fn pairs<'a>(lows: &'a [Lot], highs: &'a [Lot]) -> Vec<(&'a Lot, &'a Lot)> {
    let mut unpaired: HashMap<_, _> = highs.iter().map(|lot| (lot.id, lot)).collect();
    let mut pairs: Vec<_> = lows.iter().map(|low| (low, unpaired.remove(&low.id).unwrap_or(low))).collect();
    pairs.extend(highs.iter().filter(|high| unpaired.contains_key(&high.id)).map(|high| (high, high)));
    pairs
}
