//! The story as it would have gone.

use schemars::JsonSchema;
use serde::Serialize;

use super::enact::{self, Enacting};
use crate::{
    english::list,
    error::{Error, Result},
    ledger::{Endings, Fix, Ledger, Pair, Pins, Point, Step, Variant, Viewpoint},
    rules::{Preset, Rulings, Seq, State},
    views::{
        Audience, ConflictView, Contrast, Difference, Narrator, Side, Status,
        contrast::{Contrasting, new_conflicts},
        difference::differences,
        status::with_handles,
    },
};

#[derive(Debug, Default)]
pub struct Supposition {
    /// Each with the command that would record it.
    pub fixes: Vec<(Fix, String)>,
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
    #[serde(flatten)]
    pub contrast: Contrast,
    /// Entries that would have been impossible.
    pub conflicts: Vec<ConflictView>,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub enacting: Enacting,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Parting {
    pub entry: Seq,
    pub text: String,
    pub differences: Vec<Difference>,
}

pub fn whatif(ledger: &Ledger, viewpoint: Viewpoint, supposition: &Supposition) -> Result<WhatIf> {
    let (rules, head) = (ledger.state(viewpoint)?.rules, ledger.head()?);
    if let Some(other) = supposition.rules.filter(|other| other.round != rules.round()) {
        return Err(Error::refused(format!(
            "a round lasts {} under the {other} rules and {} in this campaign, so its fights and lengths cannot be replayed under them",
            other.round,
            rules.round()
        ))
        .try_this("--set tries single settings"));
    }
    let family = supposition.rules.map_or(rules.family, |preset| preset.family);
    supposition.rulings.all_belong_to(family)?;
    let pins = Pins::new(supposition.rules, &supposition.rulings);
    let obstacle = if family == rules.family { enact::obstacle(viewpoint, head) } else { Some(enact::ANOTHER_FAMILY) };

    // What can be enacted is imagined as the very entries that would do it, so that even their dice agree.
    let (mut variant, mut commands) = (Variant::default(), Vec::new());
    if obstacle.is_none() && !pins.rulings().0.is_empty() {
        let rulings = pins.rulings().clone();
        commands.push(enact::throughout(&rulings.0, Seq::FIRST));
        let fix = Fix::Backdate { since: Point::Entry(1), throughout: true, reason: None, rulings };
        variant.corrections.push(ledger.draft(&fix, &variant, true)?);
    } else {
        variant.pins = pins;
    }
    for (fix, command) in &supposition.fixes {
        variant.corrections.push(ledger.draft(fix, &variant, true)?);
        commands.push(command.clone());
    }
    let is_present = viewpoint == Viewpoint::as_recorded(head);
    let end = variant.corrections.last().filter(|_| is_present).map_or(viewpoint.end, |last| last.seq);

    let narrator = Narrator::new(ledger, Audience::Master);
    let (mut parts_at, mut conflicts, mut estimated) = (None, Vec::new(), Vec::new());
    let mut contrasting = Contrasting::default();
    let Endings { before: actual, after: other, .. } =
        ledger.compare(Viewpoint { end, ..viewpoint }, &variant, |pair| {
            let (entry, [was, would]) = (pair.step.entry.seq, pair.states);
            if parts_at.is_none() && !agree(was, would) {
                parts_at =
                    Some(Parting { entry, text: told(&narrator, pair, head)?, differences: differences(was, would) });
            }
            contrasting.watch(pair);
            conflicts.extend(
                new_conflicts(pair).map(|conflict| narrator.names(would, end.max(entry)).conflict(entry, conflict)),
            );
            estimated.extend(pair.would.iter().flat_map(estimated_vitalities));
            Ok(())
        })?;

    let estimates = (!estimated.is_empty())
        .then(|| format!("Vitality is estimated as the maximum divided by the level: {}.", list(estimated, "and")));
    let dating = ledger.dating()?;
    let clock = (actual.clock != other.clock)
        .then(|| format!("It would be {}, not {}.", dating.instant(other.now()), dating.instant(actual.now())));
    let mut status = Status::new(ledger, &other, viewpoint.end, [])?;
    status.creatures = with_handles(&other, other.roster.everyone());
    Ok(WhatIf {
        status,
        differences: differences(&actual, &other),
        parts_at,
        contrast: contrasting.finish(),
        conflicts,
        enacting: Enacting::new(commands, obstacle),
        notes: estimates.into_iter().chain(clock).collect(),
    })
}

/// An entry that is only imagined has no stamp to tell.
fn told(narrator: &Narrator, pair: &Pair, head: Seq) -> Result<String> {
    let Step { entry, state, .. } = pair.step;
    if entry.seq > head {
        return Ok(narrator.headline(entry, state));
    }
    Ok(narrator.entry(&Step { struck_by: None, amended_by: None, moved_by: None, ..pair.step })?.text)
}

fn agree(a: &State, b: &State) -> bool {
    let side = |state: &State, id| state.creature(id).map(|who| Side::new(state, who));
    a.clock == b.clock && a.roster.unlike(&b.roster).iter().all(|who| side(a, who.id) == side(b, who.id))
}

/// "Aldric 7", for each newcomer whom the Cyllian rules would have asked for a vitality.
fn estimated_vitalities<'a>(step: &'a Step) -> impl Iterator<Item = String> + 'a {
    step.applied()
        .into_iter()
        .flat_map(|event| event.sheets())
        .filter(|sheet| sheet.lacks_vitality())
        .filter_map(|sheet| step.state.creature(sheet.id))
        .filter_map(|who| Some(format!("{} {}", who.name, who.vitality()?)))
}
