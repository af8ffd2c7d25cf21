//! What an entry may have made the game master overlook. No rule acts on any of it.

use super::secrecy::Secrecy;
use crate::{
    english::list,
    error::Result,
    history::Record,
    ledger::{Ledger, Recorded},
    rules::{Change, Creature, Event, limits::Text},
};

/// What deciding `recorded` found worth saying, and then what it may have made the game master overlook.
pub fn warnings(ledger: &Ledger, recorded: &Recorded) -> Result<Vec<String>> {
    let overlooked = match &recorded.entry.record {
        Record::Event(Event::Damaged(_)) => sleepers(recorded),
        Record::Event(Event::Added(added)) if let Some(name) = &added.group => survivors(ledger, recorded, name)?,
        Record::Dispute(_) if !Secrecy::new(ledger).tells(&recorded.entry)? => {
            Some("the players will not see this, since it is about an entry that holds a secret".into())
        }
        _ => None,
    };
    Ok(recorded.warnings.iter().map(ToString::to_string).chain(overlooked).collect())
}

fn sleepers(blow: &Recorded) -> Option<String> {
    let wounds = blow.outcome.effects.iter().filter(|effect| {
        effect.change == Change::Damaged && effect.after != effect.before && effect.after.condition.can_act()
    });
    let mut sleepers = blow.state.roster.those(wounds.map(|effect| effect.creature));
    sleepers.retain(|who| who.marker("asleep").is_some());
    Some(format!("{} still marked asleep, and may wake", subject(&sleepers)?))
}

/// Of the meeting before this one, if `group` is an encounter as it is now prepared.
fn survivors(ledger: &Ledger, meeting: &Recorded, group: &Text) -> Result<Option<String>> {
    let before = meeting.entry.seq.back(1);
    let ready = ledger.encounters(before)?.into_iter().find(|ready| ready.encounter.name == *group);
    let Some(met) = ready.map(|ready| ledger.last_meeting(group, ready.entry, before)).transpose()?.flatten() else {
        return Ok(None);
    };
    let living = ledger.survivors(&met, before)?;
    let advice = "To bring back those instead, meet it with --resume";
    Ok(subject(&Vec::from_iter(&living)).map(|names| format!("{names} still alive from its last meeting. {advice}")))
}

/// "Orc 1 is", "Orc 1 and Orc 2 are".
fn subject(creatures: &[&Creature]) -> Option<String> {
    let names = list(creatures.iter().map(|who| &who.name), "and");
    (!creatures.is_empty()).then(|| format!("{names} {}", if creatures.len() == 1 { "is" } else { "are" }))
}
