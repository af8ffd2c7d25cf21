//! Who qualifies for what. The same tests refuse a command at the table and, in a replay, mark an
//! entry that a correction has made impossible.

use crate::rules::{Condition, Creature, CreatureId, Event, Offer, State, limits};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Conflict {
    pub creature: CreatureId,
    pub obstacle: Obstacle,
}

impl Conflict {
    /// Whether the two are the same trouble, whatever the figures.
    pub fn is_like(&self, other: &Self) -> bool {
        self.creature == other.creature
            && std::mem::discriminant(&self.obstacle) == std::mem::discriminant(&other.obstacle)
    }
}

/// Why a creature cannot be the target of something, or cannot do it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it, in the game's words")]
pub enum Obstacle {
    Absent,
    Dead,
    NotDead,
    NotDying(Condition),
    AlreadyAided,
    NotBelowZero,
    NothingBleeds,
    NoScarDue,
    NotDismissed,
    FalseCheck { hp: i32, condition: Condition },
    ActorAbsent,
    ActorUnable(Condition),
    ActorBusy,
    HidesSurvivor,
    NameDoubled,
    ActorHelpless,
    NoTemporaryPoints,
    NoLevelOwed,
    NotMarked,
    TooManyMarkers,
    CannotAdjust,
    NoPlace,
    NoSaveOwed(Condition),
    CannotSpend(Condition),
    TooFewHitDice { left: i32 },
    NoShortRest,
    NotWithered,
}

impl Obstacle {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Dead => "dead",
            Self::NotDead => "not_dead",
            Self::NotDying(_) => "not_dying",
            Self::AlreadyAided => "already_aided",
            Self::NotBelowZero => "not_below_zero",
            Self::NothingBleeds => "not_in_these_rules",
            Self::NoScarDue => "no_scar_due",
            Self::NotDismissed => "not_dismissed",
            Self::FalseCheck { .. } => "false_check",
            Self::ActorAbsent => "actor_absent",
            Self::ActorUnable(_) => "actor_unable",
            Self::ActorBusy => "actor_busy",
            Self::HidesSurvivor => "hides_survivor",
            Self::NameDoubled => "name_doubled",
            Self::ActorHelpless => "actor_helpless",
            Self::NoTemporaryPoints => "no_temporary_points",
            Self::NoLevelOwed => "no_level_owed",
            Self::NotMarked => "not_marked",
            Self::TooManyMarkers => "too_many_markers",
            Self::CannotAdjust => "cannot_adjust",
            Self::NoPlace => "no_place",
            Self::NoSaveOwed(_) => "no_save_owed",
            Self::CannotSpend(_) => "cannot_spend",
            Self::TooFewHitDice { .. } => "too_few_hit_dice",
            Self::NoShortRest => "no_short_rest",
            Self::NotWithered => "not_withered",
        }
    }

    /// `hp` is told only where `figures` allows.
    pub(crate) fn describe(self, name: &str, figures: bool) -> String {
        match self {
            Self::Absent | Self::ActorAbsent => format!("{name} is not on the roster"),
            Self::Dead => format!("{name} is dead"),
            Self::NotDead => format!("{name} is not dead"),
            Self::NotDying(condition) => format!("{name} is {}, not dying", condition.predicate()),
            Self::AlreadyAided => format!("{name} is already being bound this round"),
            Self::NotBelowZero => format!("{name} is not below 0"),
            Self::NothingBleeds => format!("{name} has no need of that: nobody bleeds under these rules"),
            Self::NoScarDue => format!("{name} has no scar due"),
            Self::NotDismissed => format!("{name} has not been dismissed"),
            Self::FalseCheck { hp, condition } if figures => {
                format!("false check: the ledger has {name} at {hp}, {condition}")
            }
            Self::FalseCheck { .. } => format!("false check on {name}"),
            Self::ActorUnable(condition) => format!("{name} is {} and cannot act", condition.predicate()),
            Self::ActorBusy => format!("{name} is spending this round on aid"),
            Self::HidesSurvivor => format!("{name} was dismissed as fallen, but now survives"),
            Self::NameDoubled => format!("{name} has a suffix, because the name was taken"),
            Self::ActorHelpless => format!("{name} is helpless and cannot act"),
            Self::NoTemporaryPoints => format!("{name} has no temporary points"),
            Self::NoLevelOwed => format!("{name} has no drained level to restore"),
            Self::NotMarked => format!("{name} has no such marker"),
            Self::TooManyMarkers => format!("{name} is at the limit of {} markers", limits::MARKERS),
            Self::NoPlace => format!("{name} has no place in the order"),
            Self::NoSaveOwed(condition) => format!("{name} is {}, and makes no death save", condition.predicate()),
            Self::CannotSpend(condition) => format!("{name} is {}, and cannot spend Hit Dice", condition.predicate()),
            Self::TooFewHitDice { left } if figures => format!("{name} has too few Hit Dice left: {left}"),
            Self::TooFewHitDice { .. } => format!("{name} has too few Hit Dice left"),
            Self::NoShortRest => format!("{name} has not just had a short rest"),
            Self::NotWithered => format!("{name}'s maximum has not been lowered"),
            Self::CannotAdjust => format!("that would carry {name}'s hit points across 0, or past a limit"),
        }
    }
}

/// Why `event` can do nothing to the creature `id`.
pub(in crate::rules) fn target_obstacle(state: &State, event: &Event, id: CreatureId) -> Option<Obstacle> {
    let Some(who) = state.creature(id) else {
        let comes_back = matches!(event, Event::Recalled(_)) && state.anyone(id).is_some();
        return (!comes_back).then_some(Obstacle::Absent);
    };
    let dead = who.is_dead().then_some(Obstacle::Dead);
    if let Some(obstacle) = who.family().obstacle(event, who, &state.rules) {
        return Some(obstacle);
    }
    match event {
        Event::Recalled(recall) => (!recall.rejoined.contains(&id)).then_some(Obstacle::NotDismissed),
        Event::Checked(check) => {
            let (hp, condition) = (who.hp, who.condition(&state.rules));
            let agrees = check.hp.get() == hp && check.condition.is_none_or(|expected| expected == condition);
            (!agrees).then_some(Obstacle::FalseCheck { hp, condition })
        }
        Event::Raised(_) => (!who.is_dead()).then_some(Obstacle::NotDead),
        Event::Scarred(_) => (!who.scar_due()).then_some(Obstacle::NoScarDue),
        Event::Aided(_)
        | Event::Damaged(_)
        | Event::Healed(_)
        | Event::Cast(_)
        | Event::Killed(_)
        | Event::BedrestBegun(_)
        | Event::Rose(_)
        | Event::Levelled(_)
        | Event::Drained(_)
        | Event::DeathSaved(_)
        | Event::Spent(_)
        | Event::TempGranted(_) => dead,
        Event::Dismissed(_) | Event::BattleEnded(_) | Event::Overridden(_) | Event::Grouped(_) | Event::Saved(_) => {
            None
        }
        Event::Edited(edit) => {
            edit.adjust.filter(|points| !can_adjust(state, who, points.get())).map(|_| Obstacle::CannotAdjust)
        }
        Event::TempEnded(_) => dead.or(who.temporary.is_none().then_some(Obstacle::NoTemporaryPoints)),
        Event::Restored(_) if state.rules.family.offers(Offer::Withering) => {
            dead.or((who.withered() == 0).then_some(Obstacle::NotWithered))
        }
        Event::Restored(_) => dead.or(who.drained.is_empty().then_some(Obstacle::NoLevelOwed)),
        Event::Marked(mark) => {
            let is_full = who.markers.len() >= limits::MARKERS && who.marker(mark.marker.name.key()).is_none();
            dead.or(is_full.then_some(Obstacle::TooManyMarkers))
        }
        Event::Unmarked(unmark) => dead.or(who.marker(unmark.marker.key()).is_none().then_some(Obstacle::NotMarked)),
        // These have no targets.
        Event::Begun(_)
        | Event::RulesSet(_)
        | Event::Added(_)
        | Event::Acted(_)
        | Event::Passed(_)
        | Event::Rested(_)
        | Event::BattleStarted(_)
        | Event::SessionStarted(_)
        | Event::SessionEnded(_)
        | Event::Noted(_)
        | Event::Rolled(_)
        | Event::Initiative(_)
        | Event::Turn(_) => None,
    }
}

/// An adjustment is neither damage nor healing, so it may not fell, kill or revive.
fn can_adjust(state: &State, who: &Creature, points: i32) -> bool {
    let (hp, least) = (who.hp + points, who.family().least_maximum(who));
    let would_kill = points < 0 && !who.is_dead() && hp <= who.death_line(&state.rules);
    (hp > 0) == (who.hp > 0)
        && !would_kill
        && hp >= -2 * limits::POINTS
        && (least..=limits::POINTS).contains(&(who.max_hp + points))
}

/// Why the actor of `event` could not have done it.
pub(in crate::rules) fn actor_conflict(state: &State, event: &Event) -> Option<Conflict> {
    let cause = event.cause()?;
    let creature = cause.by?;
    let obstacle = match state.creature(creature) {
        None => Obstacle::ActorAbsent,
        Some(_) if cause.forced.is_some() => return None,
        Some(actor) => inability(state, actor, matches!(event, Event::Damaged(blow) if blow.simultaneous))?,
    };
    Some(Conflict { creature, obstacle })
}

fn inability(state: &State, actor: &Creature, simultaneous: bool) -> Option<Obstacle> {
    let condition = actor.condition(&state.rules);
    if actor.vitals(&state.rules).can_act() || (simultaneous && actor.just_fell) {
        actor.is_busy().then_some(Obstacle::ActorBusy)
    } else if condition.can_act() {
        Some(Obstacle::ActorHelpless)
    } else {
        Some(Obstacle::ActorUnable(condition))
    }
}
