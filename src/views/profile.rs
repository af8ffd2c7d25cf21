//! A creature or an encounter with its statistics, so that the book can stay shut.

use schemars::JsonSchema;
use serde::Serialize;

use super::{CreatureStatus, status::with_handles};
use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules::{Creature, Defences, Encounter, Event, Newcomer, Who},
};

/// One creature, as `show --json` gives it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Profile {
    /// How it stands.
    #[serde(flatten)]
    pub creature: CreatureStatus,
    /// Its class.
    pub class: Option<String>,
    /// Its Constitution score.
    pub con: Option<i32>,
    /// What was printed or typed about it.
    pub statistics: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct EncounterProfile {
    pub encounter: String,
    pub creatures: Vec<Newcomer>,
}

impl From<Encounter> for EncounterProfile {
    fn from(Encounter { name, creatures }: Encounter) -> Self {
        Self { encounter: name.to_string(), creatures }
    }
}

pub fn profile(ledger: &Ledger, viewpoint: Viewpoint, named: &Who) -> Result<Profile> {
    let (state, who) = (ledger.state(viewpoint)?, ledger.find_anyone(viewpoint, named)?);
    Ok(Profile {
        creature: with_handles(&state, vec![&who]).remove(0),
        class: who.class.as_ref().map(ToString::to_string),
        con: who.con.map(|score| score.get()),
        statistics: statistics(ledger, viewpoint, &who)?,
    })
}

fn statistics(ledger: &Ledger, viewpoint: Viewpoint, who: &Creature) -> Result<Option<String>> {
    let Some(entry) = who.described_in.map(|seq| ledger.entry(seq)).transpose()? else { return Ok(None) };
    let standing = ledger.amendment(&entry, viewpoint.horizon)?.unwrap_or(entry);
    let text = match standing.record.event() {
        Some(Event::Added(added)) => added.statistics(who.id),
        Some(Event::Edited(edit)) => edit.statistics.as_ref(),
        _ => None,
    };
    Ok(text.map(ToString::to_string))
}

impl Profile {
    /// "level 4", "AC 5", "655 XP", "resists cold": what is on its sheet, besides hit points.
    pub(crate) fn facts(&self) -> Vec<String> {
        let CreatureStatus { level, ac, xp, resists, immune, vulnerable, .. } = &self.creature;
        let facts = [
            Some(format!("level {level}")),
            self.class.clone(),
            self.con.map(|score| format!("Constitution {score}")),
            self.creature
                .hit_dice_left
                .zip(self.creature.hit_die)
                .map(|(left, sides)| format!("{left}d{sides} of Hit Dice left")),
            ac.as_ref().map(|ac| format!("AC {ac}")),
            xp.map(|xp| format!("{xp} XP")),
        ];
        facts.into_iter().flatten().chain(Defences::of(resists, immune, vulnerable).phrases()).collect()
    }
}
