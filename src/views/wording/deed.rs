//! What an effect was and what came of it, in words that follow the creature's name.

use crate::{
    english::count,
    rules::{Change, Condition, Effect, Event, Spell},
    views::narrator::Names,
};

/// The effects that fold into runs need nothing from their event.
pub(in crate::views) fn recurring(effect: &Effect, is_hidden: bool) -> Option<String> {
    let points = figure(effect.points().abs(), is_hidden);
    Some(match effect.change {
        Change::Bled => format!("bleeds{points}"),
        Change::Mended => format!("mends{points}"),
        Change::Rested if is_hidden => "rests".into(),
        Change::Rested if effect.points() == 0 => format!("heals nothing in {}", count(effect.times, "day")),
        Change::Rested => format!("heals{points} in {}", count(effect.times, "day")),
        _ => return None,
    })
}

pub(in crate::views) fn deed(effect: &Effect, event: &Event, names: &Names, is_hidden: bool) -> String {
    let (before, after, points) = (effect.before, effect.after, effect.points());
    let (from, by) = (names.cause(event, "from"), names.cause(event, "by"));
    match (effect.change, event) {
        (Change::Damaged, Event::Damaged(blow)) => {
            let saved = if blow.half.contains(&effect.creature) { "saves, and " } else { "" };
            let absorbed = (before.temp_hp - after.temp_hp).min(-points);
            let cushion = match absorbed {
                _ if absorbed <= 0 || is_hidden => String::new(),
                _ if absorbed == -points => ", all on temporary points".into(),
                _ => format!(", {absorbed} of it on temporary points"),
            };
            format!("{saved}takes {}{from}{cushion}", -points)
        }
        (Change::Arrived, _) if is_hidden => "appears".into(),
        (Change::Arrived, _) if after.hp < after.max_hp => format!("joins at {} of {}", after.hp, after.max_hp),
        (Change::Arrived, _) => format!("joins with {}", count(after.hp, "hit point")),
        (Change::Healed, Event::Healed(heal)) if !is_hidden && points < heal.amount.get() => {
            format!("is healed {points} of {}{by}", heal.amount)
        }
        (Change::Healed, _) => format!("is healed{}{by}", figure(points, is_hidden)),
        (Change::Cured, Event::Cast(cast)) if is_hidden => format!("is given {}{by}", cast.spell),
        (Change::Cured, Event::Cast(cast)) => match cast.total.map(|total| total.get()) {
            Some(total) if cast.spell == Spell::Heal => format!("regains {points} from heal{by}, which rolled {total}"),
            Some(total) if points < total => format!("regains {points} of {total} from {}{by}", cast.spell),
            _ => format!("regains {points} from {}{by}", cast.spell),
        },
        (Change::Killed, _) => format!("is killed{by}"),
        (Change::RestBroken, _) => "stops resting".into(),
        (Change::AidBegun, _) => format!("is being bound{by}"),
        (Change::AidSpoiled, _) => "has the binding spoiled".into(),
        (Change::Bound, _) => format!("is bound{by}"),
        (Change::ScarDue, _) => "is due a scar".into(),
        (Change::ScarSettled, Event::Scarred(scarred)) => {
            scarred.scar.as_ref().map_or("escapes without a scar".into(), |scar| format!("is scarred: {scar}"))
        }
        (Change::ComaEnded, _) => "wakes from the coma".into(),
        (Change::ConvalescenceEnded, _) => "finishes convalescing".into(),
        (Change::DoorOpened, _) => format!("is held at death's door{by}"),
        (Change::DoorClosed, _) => "is no longer held at death's door".into(),
        (Change::ShortRested, _) => format!("regains {points} in a short rest"),
        (Change::Slept, _) => format!("regains {points} in a night's sleep"),
        (Change::Levelled, _) if is_hidden => "gains a level".into(),
        (Change::Levelled, _) => format!("gains a level, for a maximum of {}", after.max_hp),
        (Change::Drained, _) if is_hidden || effect.is_death() => format!("is drained of a level{by}"),
        (Change::Drained, _) => format!("is drained of a level{by}, to a maximum of {}", after.max_hp),
        (Change::TempGranted, _) if is_hidden => format!("is granted temporary points{by}"),
        (Change::TempGranted, _) if points == 0 => format!("keeps {}", count(after.temp_hp, "temporary point")),
        (Change::TempGranted, Event::TempGranted(grant)) => {
            let length = grant.length.map(|length| format!(" for {length}")).unwrap_or_default();
            format!("has {}{length}{from}", count(after.temp_hp, "temporary point"))
        }
        (Change::TempExpired, _) => "loses the temporary points".into(),
        (Change::Raised, _) => format!("is raised{by}"),
        (Change::Overridden | Change::Edited, _) if is_hidden => "has its hit points changed".into(),
        (Change::Overridden, _) => format!("is set to {}", after.hp),
        (Change::Edited, _) => format!("now has a maximum of {}", after.max_hp),
        (Change::Recalled, _) => "returns".into(),
        _ => "is reassessed".into(),
    }
}

fn figure(points: i32, is_hidden: bool) -> String {
    if is_hidden { String::new() } else { format!(" {points}") }
}

pub(in crate::views) fn consequence(effect: &Effect) -> Option<&'static str> {
    use Condition::*;
    Some(match (effect.before.condition, effect.after.condition) {
        (before, after) if before == after || effect.change == Change::Killed => return None,
        (_, Dead) => "dies",
        (Unconscious, Dying) => "is dying again",
        (_, Dying) => "falls, dying",
        (Dying, Unconscious) => "stops bleeding",
        (_, Unconscious) => "lies unconscious",
        (_, Coma) => "revives into a coma",
        (_, Convalescent) => "is convalescent",
        (_, Out) => "is out of play",
        (Ok, Wounded) => "is wounded",
        (_, Wounded) => "wakes, wounded",
        (Wounded, Ok) => "is no longer wounded",
        (_, Ok) => "can act again",
    })
}
