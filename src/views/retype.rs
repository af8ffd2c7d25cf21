//! An entry as the command that would record it again, for an amendment to start from.

use super::{Audience, Narrator, narrator::Names};
use crate::{
    error::Result,
    ledger::Ledger,
    rules::{CreatureId, Event, Roll, Seq, limits::Amount},
};

/// Empty for the kinds that are seldom amended.
pub fn as_command(ledger: &Ledger, seq: Seq) -> Result<String> {
    let (entry, now) = (ledger.entry(seq)?, ledger.now()?);
    let state = ledger.state(now.upto(entry.reach()))?;
    let standing = ledger.amendment(&entry, now.horizon)?.unwrap_or(entry);
    let narrator = Narrator::new(ledger, Audience::Master);
    let words = standing
        .record
        .event()
        .and_then(|event| words(event, &narrator.names(&state, standing.seq)))
        .unwrap_or_default();
    Ok(shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default())
}

fn words(event: &Event, names: &Names) -> Option<Vec<String>> {
    let name = |id: &CreatureId| names.get(*id).name;
    let amount = |amount: &Amount| event.roll().map_or(amount.to_string(), |Roll { dice, .. }| dice.to_string());
    let flag = |flag: &str, value: Option<String>| value.map(|value| vec![flag.to_owned(), value]).unwrap_or_default();
    let each =
        |word: &str, ids: &[CreatureId]| ids.iter().flat_map(|id| [word.to_owned(), name(id)]).collect::<Vec<_>>();
    let coma = |turns: Option<_>| flag("--coma", turns.as_ref().map(ToString::to_string));
    let (verb, rest): (Vec<String>, Vec<Vec<String>>) = match event {
        Event::Damaged(blow) => {
            let simultaneous = Vec::from_iter(blow.simultaneous.then(|| "--simultaneous".into()));
            (vec!["damage".into()], vec![vec![amount(&blow.amount)], each("--half", &blow.half), simultaneous])
        }
        Event::Healed(heal) => (vec!["heal".into()], vec![vec![amount(&heal.amount)], coma(heal.coma)]),
        Event::Cast(cast) => {
            let told = cast.total.filter(|_| cast.roll.as_ref().is_none_or(|roll| roll.faces.is_empty()));
            let (roll, level) = (told.map(|total| total.to_string()), cast.caster_level.map(|level| level.to_string()));
            (
                vec!["cast".into(), cast.spell.to_string()],
                vec![flag("--roll", roll), flag("--caster-level", level), coma(cast.coma)],
            )
        }
        Event::Aided(aid) => (vec!["aid".into()], vec![coma(aid.coma)]),
        Event::Killed(_) => (vec!["kill".into()], Vec::new()),
        Event::Passed(passed) => (vec!["pass".into(), passed.length.to_string()], Vec::new()),
        Event::Rested(rest) => (
            vec!["rest".into(), rest.length.to_string()],
            vec![each("--only", &rest.only), each("--except", &rest.except), coma(rest.coma)],
        ),
        _ => return None,
    };
    let cause = [
        flag("--by", event.actor().as_ref().map(name)),
        flag("--source", event.cause().and_then(|cause| cause.source.as_ref()).map(ToString::to_string)),
        flag("--note", event.note().map(ToString::to_string)),
        event
            .override_reason()
            .map(|reason| vec!["--force".into(), "--reason".into(), reason.to_string()])
            .unwrap_or_default(),
    ];
    Some(
        verb.into_iter()
            .chain(event.targets().iter().map(name))
            .chain(rest.into_iter().chain(cause).flatten())
            .collect(),
    )
}
