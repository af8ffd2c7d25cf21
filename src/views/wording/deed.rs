//! What an effect was and what came of it, in words that follow the creature's name.

use super::{
    blow::{dealt, taken},
    marker,
};
use crate::{
    english::count,
    rules::{
        Change, Clause, Condition, Detail, Effect, Event, KNOCK_OUT, MASSIVE, RoundLength, Rounds, Spell, Vitals,
        event::{Cast, Scarred},
    },
    views::EffectView,
};

/// The effects that fold into runs need nothing from their event.
pub(in crate::views) fn recurring(effect: &Effect, view: &EffectView) -> Option<String> {
    let (is_hidden, keeps_secrets, round) = (view.after.is_none(), view.keeps_secrets, view.clock.round);
    effect
        .change
        .recurs()
        .then(|| deed(effect, &Told { event: None, from: "", by: "", is_hidden, keeps_secrets, round }))
}

/// What an effect is told with.
pub(in crate::views) struct Told<'a> {
    pub event: Option<&'a Event>,
    /// " from Ogre (club)" and " by Ogre (club)", or nothing.
    pub from: &'a str,
    pub by: &'a str,
    pub is_hidden: bool,
    /// Secret markers go unnamed.
    pub keeps_secrets: bool,
    pub round: RoundLength,
}

pub(in crate::views) fn deed(effect: &Effect, told: &Told) -> String {
    let Told { event, from, by, is_hidden, round, .. } = *told;
    let (after, points) = (effect.after, effect.points());
    let size = figure(points.abs(), is_hidden);
    let marker = effect.marker().filter(|marker| !(marker.secret && told.keeps_secrets));
    let owing_to = marker.map(|marker| format!(" ({})", marker.name)).unwrap_or_default();
    match effect.change {
        Change::Arrived if is_hidden => "appears".into(),
        Change::Arrived if effect.is_death() => format!("joins at {} of {}, already dead", after.hp, after.max_hp),
        Change::Arrived if after.hp < after.max_hp => format!("joins at {} of {}", after.hp, after.max_hp),
        Change::Arrived => format!("joins with {}", count(after.hp, "hit point")),
        Change::Damaged => blow(effect, told),
        Change::Healed | Change::Cured if effect.clause == Clause::Blocks => {
            format!("gains nothing from the healing{by}{owing_to}")
        }
        Change::Healed => {
            if let Some(Event::Healed(heal)) = event
                && !is_hidden
                && points < heal.amount.get()
            {
                format!("is healed {points} of {}{by}", heal.amount)
            } else {
                format!("is healed{size}{by}")
            }
        }
        Change::Cured => cure(points, told),
        Change::Killed => format!("is killed{by}"),
        Change::RestBroken => broken_rest(&effect.detail, round),
        Change::Bled => format!("bleeds{size}"),
        Change::AidBegun => format!("is being bound{by}"),
        Change::AidSpoiled => "has the binding spoiled".into(),
        Change::Bound => format!("is bound{by}"),
        Change::ScarDue => "is due a scar".into(),
        Change::ScarSettled => {
            if let Some(Event::Scarred(Scarred { scar: Some(scar), .. })) = event {
                format!("is scarred: {scar}")
            } else {
                "escapes without a scar".into()
            }
        }
        Change::ComaEnded => "wakes from the coma".into(),
        Change::ConvalescenceEnded => "finishes convalescing".into(),
        Change::DoorOpened => format!("is held at death's door{by}"),
        Change::DoorClosed => "is no longer held at death's door".into(),
        Change::Rested if is_hidden => "rests".into(),
        Change::Rested if points == 0 => format!("heals nothing in {}", count(effect.times, "day")),
        Change::Rested => format!("heals{size} in {}", count(effect.times, "day")),
        Change::ShortRested => format!("regains{size} in a short rest"),
        Change::Slept => format!("regains{size} in a night's sleep"),
        Change::Mended => format!("mends{size}"),
        Change::Levelled if is_hidden => "gains a level".into(),
        Change::Levelled => format!("gains a level, for a maximum of {}", after.max_hp),
        Change::Drained if is_hidden || effect.is_death() => format!("is drained of a level{by}"),
        Change::Drained => format!("is drained of a level{by}, to a maximum of {}", after.max_hp),
        Change::TempGranted if is_hidden => format!("is granted temporary points{by}"),
        Change::TempGranted if points == 0 => format!("keeps {}", count(after.temp_hp, "temporary point")),
        Change::TempGranted => {
            let length = if let Some(Event::TempGranted(grant)) = event { grant.length } else { None };
            let length = length.map(|length| format!(" for {length}")).unwrap_or_default();
            format!("has {}{length}{from}", count(after.temp_hp, "temporary point"))
        }
        Change::TempExpired => "loses the temporary points".into(),
        Change::Raised => match effect.detail {
            Detail::Death(dead) if dead > Rounds::ZERO => format!("is raised{by} after {} dead", round.spoken(dead)),
            Detail::Death(_) | Detail::None | Detail::Marker(_) | Detail::Rest { .. } | Detail::Save { .. } => {
                format!("is raised{by}")
            }
        },
        Change::Overridden | Change::Edited if is_hidden => "has its hit points changed".into(),
        Change::Overridden => format!("is set to {}", after.hp),
        Change::Edited => format!("now has a maximum of {}", after.max_hp),
        Change::Reassessed => "is reassessed".into(),
        Change::Recalled => "returns".into(),
        Change::TempEnded => "loses the temporary points".into(),
        Change::Restored if effect.clause != Clause::Restore => {
            format!(
                "has the maximum restored{by}{}",
                if is_hidden { String::new() } else { format!(", to {}", after.max_hp) }
            )
        }
        Change::Restored if is_hidden => format!("has a level restored{by}"),
        Change::Restored => format!("has a level restored{by}, to a maximum of {}", after.max_hp),
        Change::Marked => marker
            .map(|placed| {
                marker::placed(placed, round.at(effect.at), is_hidden) + if by.is_empty() { "" } else { "," } + by
            })
            .unwrap_or_default(),
        Change::Unmarked => marker.map(|gone| marker::gone(&gone.name) + by).unwrap_or_default(),
        Change::MarkerRanOut => marker.map(|gone| marker::gone(&gone.name)).unwrap_or_default(),
        Change::MarkerKilled => format!("succumbs{owing_to}"),
        Change::MarkerDamaged => format!("takes {}{owing_to}", taken(effect, is_hidden)),
        Change::MarkerHealed if is_hidden => format!("is healed{owing_to}"),
        Change::MarkerHealed => format!("regains{size}{owing_to}"),
        Change::RestBlocked => format!("gains nothing from rest{owing_to}"),
        Change::SubdualFaded if is_hidden => "recovers a little".into(),
        Change::SubdualFaded => format!("shakes off {}", count(effect.times, "subdual point")),
        Change::Aided => format!("is aided{by}"),
        Change::DeathSaved => death_save(effect, told),
        Change::CameTo if is_hidden || points == 0 => "comes to".into(),
        Change::CameTo => format!("comes to with {}", count(after.hp, "hit point")),
        Change::DiceSpent => {
            let dice = if let Some(Event::Spent(spent)) = event { spent.dice.get() } else { 1 };
            let dice = if is_hidden { "Hit Dice".into() } else { hit_dice(dice) };
            if effect.clause == Clause::Blocks {
                format!("gains nothing from {dice}{owing_to}")
            } else if is_hidden {
                format!("spends {dice}")
            } else {
                format!("regains{size} from {dice}")
            }
        }
        Change::LongRested => "completes a long rest".into(),
        Change::RestInterrupted => match effect.detail {
            Detail::Rest { length, .. } if length > Rounds::ZERO => {
                format!("loses {} of a long rest", round.spoken(length))
            }
            _ => "needs an hour more for a long rest".into(),
        },
        Change::HealingSkipped if marker.is_none() => "succumbs".into(),
        Change::HealingSkipped => "is too burnt to regenerate".into(),
        Change::ConcentrationTested => {
            let needs = if let Detail::Save { needs, .. } = effect.detail { needs } else { 0 };
            format!("needs a save of {needs} to keep concentrating")
        }
        Change::ConcentrationLost => "is no longer concentrating".into(),
    }
}

fn blow(effect: &Effect, told: &Told) -> String {
    let has_saved = matches!(told.event, Some(Event::Damaged(blow)) if blow.half.contains(&effect.creature));
    let lost = dealt(effect);
    let cushion = match (effect.before.temp_hp - effect.after.temp_hp).min(lost) {
        absorbed if absorbed <= 0 || told.is_hidden => String::new(),
        absorbed if absorbed == lost => ", all on temporary points".into(),
        absorbed => format!(", {absorbed} of it on temporary points"),
    };
    let stunning = match effect.after.subdual - effect.before.subdual {
        // How much of it stunned would tell what a foe's defences left.
        _ if told.is_hidden && effect.working.is_some() => {
            if matches!(told.event, Some(Event::Damaged(blow)) if blow.subdual) { " to subdue" } else { "" }.into()
        }
        ..=0 => String::new(),
        points => format!(" and {points} subdual"),
    };
    let burns = if matches!(told.event, Some(Event::Damaged(blow)) if blow.burns) { " in burns" } else { "" };
    let failures = |vitals: Vitals| vitals.death_saves.map_or(0, |saves| saves.failures);
    let is_spared = matches!(told.event, Some(Event::Damaged(blow)) if blow.spares)
        && effect.after.hp > 0
        && lost > -effect.points();
    let asides = [
        (is_spared && !told.is_hidden).then(|| "which is stopped short of 0".into()),
        (matches!(told.event, Some(Event::Damaged(blow)) if blow.crit)).then(|| "a critical hit".into()),
        (effect.clause == MASSIVE && !told.is_hidden)
            .then(|| format!("which leaves {} past 0", lost - effect.before.hp - effect.before.temp_hp)),
        failures(effect.after)
            .checked_sub(failures(effect.before))
            .filter(|more| *more > 0)
            .map(|more| format!("which is {}", count(more, "failure"))),
        (effect.after.max_hp < effect.before.max_hp && !told.is_hidden)
            .then(|| format!("to a maximum of {}", effect.after.max_hp)),
    ];
    let cushion: String = asides.into_iter().flatten().fold(cushion, |text, aside: String| format!("{text}, {aside}"));
    let taken = taken(effect, told.is_hidden);
    format!("{}takes {taken}{burns}{stunning}{}{cushion}", if has_saved { "saves, and " } else { "" }, told.from)
}

fn death_save(effect: &Effect, told: &Told) -> String {
    let failures = |vitals: Vitals| vitals.death_saves.map(|saves| saves.failures);
    let has_failed = effect.is_death() || failures(effect.after) > failures(effect.before);
    let roll = match told.event {
        Some(Event::DeathSaved(save)) if !told.is_hidden => {
            format!(" with {}{}", save.die, save.bonus.map(|bonus| format!("{:+}", bonus.get())).unwrap_or_default())
        }
        _ => String::new(),
    };
    format!("{} a death save{roll}", if has_failed { "fails" } else { "makes" })
}

pub(in crate::views) fn hit_dice(count: i32) -> String {
    format!("{count} Hit {}", if count == 1 { "Die" } else { "Dice" })
}

fn broken_rest(detail: &Detail, round: RoundLength) -> String {
    let &Detail::Rest { length, in_bed } = detail else { return "stops resting".into() };
    let deed = if in_bed { "leaves bed rest" } else { "stops resting" };
    if length == Rounds::ZERO { deed.into() } else { format!("{deed} (a streak of {} is lost)", round.spoken(length)) }
}

fn cure(points: i32, &Told { event, by, is_hidden, .. }: &Told) -> String {
    let Some(Event::Cast(Cast { spell, total, .. })) = event else { return format!("is cured{by}") };
    match total.map(|total| total.get()) {
        _ if is_hidden => format!("is given {spell}{by}"),
        Some(total) if *spell == Spell::Heal => format!("regains {points} from heal{by}, which rolled {total}"),
        Some(total) if points < total => format!("regains {points} of {total} from {spell}{by}"),
        _ => format!("regains {points} from {spell}{by}"),
    }
}

fn figure(points: i32, is_hidden: bool) -> String {
    if is_hidden { String::new() } else { format!(" {points}") }
}

pub(in crate::views) fn consequence(effect: &Effect) -> Option<&'static str> {
    use Condition::*;
    Some(match (effect.before.condition, effect.after.condition) {
        (before, after) if before == after || effect.change == Change::Killed => return None,
        (_, Dead) if effect.change == Change::Arrived => return None,
        (_, Unconscious) if effect.clause == Clause::SubdualOut || effect.clause == KNOCK_OUT => "is knocked out",
        (_, Unconscious) if effect.clause == Clause::ZeroDrops => "drops",
        (_, Ok | Wounded) if effect.clause == Clause::ZeroDrops => "rises",
        (_, Dead) => "dies",
        (Unconscious, Dying) => "is dying again",
        (_, Dying) => "falls, dying",
        (Dying, Unconscious) if effect.before.death_saves.is_some() => "is stable",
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
