//! The story as it would have gone.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    english::list,
    error::Result,
    ledger::{Fix, Ledger, Pins, Step, Variant, Viewpoint},
    rules::{Preset, Rulings, Seq, State},
    views::{Audience, ConflictView, Difference, Narrator, Side, Status, difference::differences},
};

#[derive(Debug, Default)]
pub struct Supposition {
    pub fixes: Vec<Fix>,
    pub rules: Option<Preset>,
    pub rulings: Rulings,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct WhatIf {
    /// The other outcome.
    #[serde(flatten)]
    pub status: Status,
    /// `before` is as it stands, and `after` as it would be.
    pub differences: Vec<Difference>,
    /// The first entry after which the two stories differ.
    pub parts_at: Option<Parting>,
    /// Entries that would have been impossible.
    pub conflicts: Vec<ConflictView>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Parting {
    pub entry: Seq,
    pub text: String,
    pub differences: Vec<Difference>,
}

pub fn whatif(ledger: &Ledger, viewpoint: Viewpoint, supposition: &Supposition) -> Result<WhatIf> {
    let family = ledger.state(viewpoint)?.rules.family;
    supposition.rulings.all_belong_to(supposition.rules.map_or(family, Preset::family))?;
    let mut variant = Variant { pins: Pins::new(supposition.rules, &supposition.rulings), ..Variant::default() };
    for fix in &supposition.fixes {
        variant.corrections.push(ledger.draft(fix, &variant, true)?);
    }

    let shared = variant.agrees_until().min(viewpoint.end);
    let replay = |variant: &Variant| {
        ledger.replay(shared, viewpoint, variant).map(|replay| replay.remembering(|who| !who.is_monster()))
    };
    let (mut actual, mut other) = (replay(&Variant::default())?, replay(&variant)?);
    actual.run_to(shared)?;
    other.run_to(shared)?;
    let narrator = Narrator::new(ledger, Audience::Master);
    let (mut parts_at, mut conflicts, mut estimated) = (None, Vec::new(), Vec::new());
    while let (Some(was), Some(would)) = (actual.advance()?, other.advance()?) {
        if parts_at.is_none() && !agree(was.state, would.state) {
            let (entry, text) = (was.entry.seq, narrator.entry(&was)?.text);
            parts_at = Some(Parting { entry, text, differences: differences(was.state, would.state) });
        }
        let fresh =
            would.outcome.conflicts.iter().filter(|new| !was.outcome.conflicts.iter().any(|old| old.is_like(new)));
        conflicts.extend(
            fresh.map(|conflict| narrator.names(would.state, would.entry.seq).conflict(would.entry.seq, conflict)),
        );
        estimated.extend(estimated_vitalities(&would));
    }

    let (actual, other) = (actual.finish()?, other.finish()?);
    let estimates = (!estimated.is_empty())
        .then(|| format!("Vitality is estimated as the maximum divided by the level: {}.", list(estimated, "and")));
    let clock = (actual.clock != other.clock)
        .then(|| format!("It would be {}, not {}.", other.clock.as_instant(), actual.clock.as_instant()));
    Ok(WhatIf {
        status: Status::new(&other, viewpoint.end, ledger.seal(viewpoint.end)?, &other.roster),
        differences: differences(&actual, &other),
        parts_at,
        conflicts,
        notes: estimates.into_iter().chain(clock).collect(),
    })
}

fn agree(a: &State, b: &State) -> bool {
    a.clock == b.clock && standings(a).eq(standings(b))
}

fn standings(state: &State) -> impl Iterator<Item = (u32, Side)> {
    state.roster.iter().map(|who| (who.id.0, Side::new(state, who)))
}

/// "Aldric 7", for each newcomer whom the Cyllian rules would have asked for a vitality.
fn estimated_vitalities<'a>(step: &'a Step) -> impl Iterator<Item = String> + 'a {
    let sheets =
        step.applied().filter(|_| step.state.rules.family.has_vitality()).into_iter().flat_map(|event| event.sheets());
    sheets
        .filter(|sheet| sheet.lacks_vitality())
        .filter_map(|sheet| step.state.creature(sheet.id))
        .map(|who| format!("{} {}", who.name, who.vitality()))
}
