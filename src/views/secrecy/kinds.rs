//! What the players may know of each kind of event and effect.
//!
//! No match here has a wildcard, so a new kind does not compile until it has been given its place.

use crate::rules::{
    Change, Creature, CreatureId, Effect, Event, Name, UNSEEN,
    event::{Edited, Sheet},
};

/// How much of an entry the players may know. Each step shows all that the one before it does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Openness {
    /// Not that it is there, unless it does something that they can see.
    Nothing,
    /// What it does to those in sight, and that it was corrected.
    Effects,
    /// What was done and by whom, in none of the game master's own words.
    Deed,
    /// Its source and its note too. It has a figure of a foe's, so not what is argued about it.
    Note,
    Everything,
}

/// What a creature is to the players, from the least secret to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guise {
    /// A character or an ally.
    Party,
    /// Its figures are secret.
    Foe,
    /// So is its name, and how many there are like it.
    Unseen,
}

impl Guise {
    pub fn of(who: &Creature) -> Self {
        Self::new(who.is_foe(), who.is_unseen())
    }

    pub fn of_sheet(sheet: &Sheet) -> Self {
        Self::new(sheet.is_foe(), sheet.is_unseen())
    }

    fn new(is_foe: bool, is_unseen: bool) -> Self {
        match (is_foe, is_unseen) {
            (_, true) => Self::Unseen,
            (true, false) => Self::Foe,
            (false, false) => Self::Party,
        }
    }
}

/// What the secrecy of one version of an entry turns on, besides its own words.
pub(super) struct Circumstances<'a> {
    pub guise: &'a dyn Fn(CreatureId) -> Guise,
    /// The marker that an `unmark` ends is kept from the players.
    pub ends_secret_marker: bool,
    /// A `hide` is in force.
    pub is_hidden: bool,
}

pub(super) fn openness(event: &Event, circumstances: &Circumstances) -> Openness {
    use Openness::*;
    let Circumstances { guise, ends_secret_marker, is_hidden } = *circumstances;
    let targets = || event.targets().iter().map(|id| guise(*id));
    let is_in_sight = targets().any(|guise| guise < Guise::Unseen);
    let of_a_foe = |openness| match () {
        () if !is_in_sight => Nothing,
        () if targets().any(|guise| guise > Guise::Party) => openness,
        () => Everything,
    };
    let by_kind = match event {
        Event::Added(added) if added.creatures.iter().all(Sheet::is_unseen) => Nothing,
        Event::Added(added)
            if added.creatures.iter().any(|sheet| sheet.is_foe() || sheet.markers.iter().any(|mark| mark.secret)) =>
        {
            Deed
        }
        Event::Noted(note) if note.secret => Nothing,
        Event::Noted(_) => Note,
        Event::Marked(mark) if mark.marker.secret || is_hidden || mark.marker.name.key() == UNSEEN => Nothing,
        Event::Unmarked(_) if ends_secret_marker => Nothing,
        Event::Acted(acted) if acted.cause.by.is_some_and(|actor| guise(actor) == Guise::Unseen) => Nothing,
        Event::Rolled(rolled) if rolled.secret || rolled.by.is_some_and(|by| guise(by) == Guise::Unseen) => Nothing,
        Event::Saved(save) if save.secret => Nothing,
        Event::Initiative(_) | Event::Turn(_) if event.named().any(|id| guise(id) == Guise::Unseen) => {
            let is_seen = event.length().is_some() || event.named().any(|id| guise(id) < Guise::Unseen);
            if is_seen { Deed } else { Nothing }
        }
        Event::Grouped(_) => Nothing,
        Event::Checked(_) => of_a_foe(Nothing),
        Event::Edited(edit) if only_changes_sides(edit) => of_a_foe(Everything),
        Event::Edited(_)
        | Event::Overridden(_)
        | Event::Levelled(_)
        | Event::Scarred(_)
        | Event::Dismissed(_)
        | Event::Recalled(_) => of_a_foe(Deed),
        Event::Healed(_)
        | Event::Cast(_)
        | Event::TempGranted(_)
        | Event::TempEnded(_)
        | Event::Raised(_)
        | Event::Drained(_)
        | Event::Restored(_)
        | Event::Saved(_)
        | Event::DeathSaved(_)
        | Event::Spent(_)
        | Event::Marked(_)
        | Event::Unmarked(_) => of_a_foe(Note),
        Event::Damaged(blow) if blow.resisted.iter().any(|id| guise(*id) > Guise::Party) => Note,
        Event::Aided(_) | Event::BedrestBegun(_) | Event::Rose(_) => of_a_foe(Everything),
        Event::Begun(_)
        | Event::RulesSet(_)
        | Event::Added(_)
        | Event::Damaged(_)
        | Event::Killed(_)
        | Event::Acted(_)
        | Event::Rolled(_)
        | Event::Initiative(_)
        | Event::Turn(_)
        | Event::Passed(_)
        | Event::Rested(_)
        | Event::BattleStarted(_)
        | Event::BattleEnded(_)
        | Event::SessionStarted(_)
        | Event::SessionEnded(_) => Everything,
    };
    let by_cause = match event.cause() {
        cause if is_hidden || cause.is_some_and(|cause| cause.secret) => [Nothing, Effects][usize::from(is_in_sight)],
        Some(cause) if targets().chain(cause.by.map(guise)).any(|guise| guise == Guise::Unseen) => Deed,
        _ => Everything,
    };
    by_kind.min(by_cause)
}

/// Whether the stored row of an event holds nothing that the players are not told, where its openness is `openness`.
pub(super) fn holds_only_what_is_told(event: &Event, openness: Openness, guise: &dyn Fn(CreatureId) -> Guise) -> bool {
    let holds_more = if let Event::SessionEnded(end) = event {
        end.covers.is_none() && end.announced.iter().any(|told| guise(told.id) > Guise::Party)
    } else if let Event::Added(added) = event {
        added.group.is_some()
    } else if let Event::BattleEnded(end) = event {
        event.named().chain(end.kept.iter().chain(&end.sat_out).copied()).any(|id| guise(id) == Guise::Unseen)
    } else if matches!(event, Event::Recalled(recall) if recall.group.is_some()) {
        true
    } else {
        matches!(event, Event::Begun(_)) || event.named().any(|id| guise(id) == Guise::Unseen)
    };
    let needed = if matches!(event, Event::Noted(_)) { Openness::Note } else { Openness::Everything };
    openness >= needed && !holds_more
}

/// Whether this version of an entry makes a secret of the marker `name`, whichever version placed it.
pub(super) fn keeps_marker(event: &Event, name: &Name) -> bool {
    let mut brought = event.sheets().iter().flat_map(|sheet| &sheet.markers);
    brought.any(|mark| mark.secret && mark.name.key() == name.key())
        || matches!(event, Event::Marked(mark) if mark.marker.secret)
        || matches!(event, Event::Noted(note) if note.secret)
}

fn only_changes_sides(edit: &Edited) -> bool {
    matches!(
        edit,
        Edited {
            target: _,
            ally: Some(_),
            name: None,
            con: None,
            con_mod: None,
            class: None,
            max_hp: None,
            note: None,
            level: None,
            at_zero: None,
            adjust: None,
            ac: None,
            xp: None,
            statistics: None,
            resists: None,
            immune: None,
            vulnerable: None,
            hit_die: None,
        }
    )
}

/// What the players take an effect for, if they notice it.
pub(super) fn seen_as(effect: &Effect, is_foe: bool) -> Option<Change> {
    let is_secret = effect.marker().is_some_and(|marker| marker.secret);
    match effect.change {
        Change::Marked
        | Change::Unmarked
        | Change::MarkerRanOut
        | Change::RestBlocked
        | Change::ConcentrationTested
        | Change::ConcentrationLost
            if is_secret =>
        {
            None
        }
        Change::MarkerDamaged if is_secret => Some(Change::Damaged),
        Change::MarkerKilled | Change::HealingSkipped if is_secret => effect.is_death().then_some(Change::Killed),
        // Counting a foe's points as they go and come would give its total.
        Change::Bled
        | Change::Rested
        | Change::ShortRested
        | Change::Slept
        | Change::Mended
        | Change::MarkerHealed
        | Change::SubdualFaded
        | Change::ScarDue
        | Change::RestBroken
        | Change::RestBlocked
        | Change::TempExpired
        | Change::Reassessed
        | Change::LongRested
        | Change::RestInterrupted
        | Change::HealingSkipped
        | Change::ConcentrationTested
            if is_foe && !effect.changes_condition() =>
        {
            None
        }
        Change::MarkerHealed if is_secret => Some(Change::Healed),
        Change::Arrived
        | Change::Damaged
        | Change::Healed
        | Change::Cured
        | Change::Killed
        | Change::RestBroken
        | Change::Bled
        | Change::AidBegun
        | Change::AidSpoiled
        | Change::Bound
        | Change::ScarDue
        | Change::ScarSettled
        | Change::ComaEnded
        | Change::ConvalescenceEnded
        | Change::DoorOpened
        | Change::DoorClosed
        | Change::Rested
        | Change::ShortRested
        | Change::Slept
        | Change::Mended
        | Change::Levelled
        | Change::Drained
        | Change::TempGranted
        | Change::TempExpired
        | Change::Raised
        | Change::Overridden
        | Change::Edited
        | Change::Reassessed
        | Change::Recalled
        | Change::TempEnded
        | Change::Restored
        | Change::Marked
        | Change::Unmarked
        | Change::MarkerRanOut
        | Change::MarkerKilled
        | Change::MarkerDamaged
        | Change::MarkerHealed
        | Change::RestBlocked
        | Change::SubdualFaded
        | Change::Aided
        | Change::DeathSaved
        | Change::CameTo
        | Change::DiceSpent
        | Change::LongRested
        | Change::RestInterrupted
        | Change::HealingSkipped
        | Change::ConcentrationTested
        | Change::ConcentrationLost => Some(effect.change),
    }
}
