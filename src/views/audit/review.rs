//! The audit: which rulings mattered, and everything irregular in the record.

use schemars::JsonSchema;
use serde::Serialize;

use super::readings::{alternatives, try_readings};
use crate::{
    english::count,
    error::Result,
    ledger::{DisputeCase, Ledger, Step, Viewpoint},
    rules::{CreatureId, Obstacle, Seq, Who},
    views::{Audience, ConflictView, Finding, Narrator, log::concerns, narrator::override_reason, retold},
};

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Review {
    pub entry: Seq,
    /// The one creature looked at, if not all the characters.
    pub creature: Option<String>,
    pub readings_tried: usize,
    /// Readings that change a death, anywhere in the history.
    pub deaths: Vec<Finding>,
    /// Readings that change only hit points or condition.
    pub hit_points: Vec<Finding>,
    pub overrides: Vec<Item>,
    pub corrections: Vec<Item>,
    pub conflicts: Vec<ConflictView>,
    pub false_checks: Vec<ConflictView>,
    pub scars_due: Vec<String>,
    pub open_disputes: Vec<DisputeView>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Item {
    pub entry: Seq,
    pub author: String,
    pub text: String,
    pub struck_by: Option<Seq>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Disputes {
    pub disputes: Vec<DisputeView>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct DisputeView {
    #[serde(flatten)]
    pub case: DisputeCase,
    /// What befell whom in the disputed entry, as things stood when the dispute was opened.
    pub about: String,
}

/// A heading, and its lines with the entries that they concern.
pub type Section = (&'static str, Vec<(Option<Seq>, String)>);

impl Review {
    pub fn scope(&self) -> String {
        let (readings, who) =
            (count(self.readings_tried, "other reading"), self.creature.as_deref().unwrap_or("the characters"));
        format!("Replayed up to {} under {readings} of the rules, for {who}.", self.entry)
    }

    pub fn irregularities(&self) -> [Section; 6] {
        let items = |items: &[Item]| {
            let struck = |item: &Item| item.struck_by.map(|by| format!("; struck by {by}")).unwrap_or_default();
            items
                .iter()
                .map(|item| (Some(item.entry), format!("{} (by {}{})", item.text, item.author, struck(item))))
                .collect()
        };
        let conflicts = |conflicts: &[ConflictView]| {
            conflicts.iter().map(|conflict| (Some(conflict.entry), conflict.text.clone())).collect()
        };
        let disputes = self.open_disputes.iter().map(|DisputeView { case, about }| {
            (Some(case.entry), format!("{} (about {}: {about})", case.claim, case.target))
        });
        [
            ("Overrides", items(&self.overrides)),
            ("Corrections", items(&self.corrections)),
            ("Conflicts", conflicts(&self.conflicts)),
            ("False checks", conflicts(&self.false_checks)),
            ("Unsettled scars", self.scars_due.iter().map(|name| (None, name.clone())).collect()),
            ("Open disputes", disputes.collect()),
        ]
    }
}

pub fn disputes(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Disputes> {
    let cases = ledger.disputes(Seq::ZERO, viewpoint.horizon)?.into_iter().filter(|case| case.target <= viewpoint.end);
    let views = cases.map(|case| {
        let disputed = retold(ledger, case.target, case.entry, Audience::Master)?;
        Ok(DisputeView { about: disputed.map(|entry| entry.title()).unwrap_or_default(), case })
    });
    Ok(Disputes { disputes: views.collect::<Result<_>>()? })
}

pub fn review(ledger: &Ledger, viewpoint: Viewpoint, who: Option<&Who>) -> Result<Review> {
    let (state, who) = (ledger.state(viewpoint)?, who.map(|word| ledger.find_anyone(viewpoint, word)).transpose()?);
    let (only, rulings) = (who.as_ref().map(|who| who.id), alternatives(&state.rules));
    let is_in_scope = |id| only.is_none_or(|only| only == id);
    let reviewed: Vec<_> = match only {
        Some(id) => state.creature(id).into_iter().collect(),
        None => state.roster.party().filter(|who| !who.is_monster()).collect(),
    };
    let scarred = reviewed.into_iter().filter(|who| who.scar_due() && !who.is_dead());
    let mut review = Review {
        entry: viewpoint.end,
        creature: who.map(|who| who.name.to_string()),
        readings_tried: rulings.len(),
        scars_due: scarred.map(|who| who.name.to_string()).collect(),
        ..Review::default()
    };

    let mut open = disputes(ledger, viewpoint)?.disputes;
    open.retain(|dispute| dispute.case.ruling.is_none());
    let narrator = Narrator::new(ledger, Audience::Master);
    let note = |step: &Step| {
        if open.iter().any(|dispute| dispute.case.target == step.entry.seq) && is_wanted(ledger, step, only)? {
            review.open_disputes.extend(open.extract_if(.., |dispute| dispute.case.target == step.entry.seq));
        }
        for conflict in step.outcome.conflicts.iter().filter(|conflict| is_in_scope(conflict.creature)) {
            let list = if matches!(conflict.obstacle, Obstacle::FalseCheck { .. }) {
                &mut review.false_checks
            } else {
                &mut review.conflicts
            };
            list.push(narrator.names(step.state, step.entry.seq).conflict(step.entry.seq, conflict));
        }
        if let Some(reason) = override_reason(step)
            && is_wanted(ledger, step, only)?
        {
            let item = item(&narrator, step)?;
            review.overrides.push(Item { text: format!("{}: {reason}", item.text), ..item });
        }
        if step.entry.record.correction().is_some() && !step.inserted && is_wanted(ledger, step, only)? {
            review.corrections.push(item(&narrator, step)?);
        }
        Ok(())
    };
    let (first, second) = rulings.split_at(rulings.len() / 2);
    let (first, second) = ledger.in_parallel(
        |ledger| try_readings(ledger, viewpoint, first, only, note),
        |ledger| try_readings(ledger, viewpoint, second, only, |_| Ok(())),
    )?;
    (review.deaths, review.hit_points) = first?.into_iter().chain(second?).partition(Finding::changes_death);
    Ok(review)
}

fn is_wanted(ledger: &Ledger, step: &Step, only: Option<CreatureId>) -> Result<bool> {
    only.map_or(Ok(true), |id| concerns(ledger, step, &[id]))
}

fn item(narrator: &Narrator, step: &Step) -> Result<Item> {
    let view = narrator.entry(step)?;
    Ok(Item { entry: view.entry, author: view.author, text: view.text, struck_by: view.struck.map(|mark| mark.entry) })
}
