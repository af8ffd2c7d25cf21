//! What happens if nothing intervenes, and everybody rests.

use schemars::JsonSchema;
use serde::Serialize;

use super::status::chosen;
use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules,
    rules::{Condition, CreatureId, Dating, DeathSaves, Forecast, GameTime, Prospect, Rounds, Who},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Forecasts {
    pub clock: GameTime,
    pub creatures: Vec<CreatureForecast>,
    #[serde(skip)]
    pub dating: Dating,
}

/// Each wait is absent for never, or too far off to work out, and 0 for already.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CreatureForecast {
    pub id: CreatureId,
    pub name: String,
    pub hp: i32,
    pub max_hp: i32,
    pub condition: Condition,
    /// Present for one whose death saves will decide, which no forecast guesses at.
    pub death_saves: Option<DeathSaves>,
    pub dies: Option<Wait>,
    /// False where death is certain. Beside `dies`, true means that a marker's dice or death saves will decide.
    pub may_live: bool,
    pub wakes: Option<Wait>,
    pub fit: Option<Wait>,
    pub whole: Option<Wait>,
}

/// In rounds from now. The two differ where dice are still to come.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Wait {
    pub soonest: Rounds,
    pub latest: Rounds,
    /// The dates of the two, where the campaign has a calendar and the wait may go past today.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dates: Option<[String; 2]>,
}

/// For those that `who` names, or else for everybody in play but dead monsters.
pub fn forecasts(ledger: &Ledger, viewpoint: Viewpoint, who: &[Who]) -> Result<Forecasts> {
    let state = ledger.state(viewpoint)?;
    let mut creatures = chosen(&state, who)?;
    creatures
        .retain(|creature| !who.is_empty() || (creature.is_in_play() && !(creature.is_foe() && creature.is_dead())));
    let (dating, day_after) = (ledger.dating()?, |wait| state.rules.round().at(state.clock + wait).day());
    let wait = |prospect: Option<Prospect>| {
        let Prospect { soonest, latest } = prospect?;
        let calendar = dating.calendar().filter(|_| day_after(latest) > state.now().day());
        let dates = calendar.map(|calendar| [soonest, latest].map(|wait| calendar.date(day_after(wait))));
        Some(Wait { soonest, latest, dates })
    };
    let among = creatures.len();
    let forecasts = creatures.into_iter().map(|who| {
        let Forecast { dies, may_live, wakes, fit, whole } = rules::forecast(&state, who, among);
        CreatureForecast {
            id: who.id,
            name: who.name.to_string(),
            hp: who.hp,
            max_hp: who.max_hp,
            condition: who.condition(&state.rules),
            death_saves: who.death_saves(),
            dies: wait(dies),
            may_live,
            wakes: wait(wakes),
            fit: wait(fit),
            whole: wait(whole),
        }
    });
    Ok(Forecasts { clock: state.now(), creatures: forecasts.collect(), dating })
}
