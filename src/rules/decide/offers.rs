//! Refusing what only another family has.

use super::Result;
use crate::rules::{AtZero, Command, Offer, Refusal, State, command::Until, limits::Hp};

pub(super) fn check(state: &State, command: &Command) -> Result<()> {
    let need = |is_asked: bool, offer, what: &str| match is_asked && !state.rules.family.offers(offer) {
        true => Err(lacking(state, what)),
        false => Ok(()),
    };
    let figure = |hp: Option<Hp>| need(hp.is_some_and(|hp| hp.get() < 0), Offer::BelowZero, "hit points below 0");
    let sheet = |at_zero, has_hit_die| {
        need(at_zero == Some(AtZero::Dying), Offer::DeathSaves, "death saves")?;
        need(has_hit_die, Offer::HitDice, "Hit Dice to spend")
    };
    match command {
        Command::Add { newcomers, .. } => newcomers.iter().try_for_each(|add| {
            need(add.vitality.is_some(), Offer::VitalityOnSheets, "vitality")?;
            figure(add.current).and(sheet(add.at_zero, add.hit_die.is_some()))
        }),
        Command::Edit(edit) => sheet(edit.changes.at_zero, edit.changes.hit_die.is_some()),
        Command::Override { hp, .. } => figure(Some(*hp)),
        Command::Damage(blow) => {
            need(blow.crit, Offer::DeathSaves, "critical hits that count apart from their damage")?;
            need(blow.spares, Offer::DeathSaves, "blows that spare")?;
            need(blow.withers, Offer::Withering, "blows that lower the maximum")
        }
        Command::Drain { .. } => need(true, Offer::Drain, "draining of levels"),
        Command::Scar { .. } => need(true, Offer::Scars, "scars"),
        Command::DeathSave { .. } => need(true, Offer::DeathSaves, "death saves"),
        Command::Spend { .. } => need(true, Offer::HitDice, "Hit Dice to spend"),
        Command::Rest(rest) => need(matches!(rest.until, Until::LongRest), Offer::LongRests, "long rests"),
        _ => Ok(()),
    }
}

pub(super) fn lacking(state: &State, what: &str) -> Refusal {
    Refusal::NotInTheseRules { what: what.into(), rules: state.rules.preset.to_string() }
}
