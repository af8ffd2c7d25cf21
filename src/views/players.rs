//! What the players may see: one list for the live view and for every export.
//!
//! Each view is taken apart here field by field, and each event kind by kind. So nothing new compiles,
//! let alone reaches a player, until it has been given a place in the list.

use super::{CreatureStatus, EffectView, EntryView, Status, entry::Mark, narrator::Names};
use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules::{Change, Clause, Creature, CreatureId, Effect, Event, State, UNSEEN},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Master,
    /// The players, reading an export.
    Players,
    /// The players, watching as it happens. They get no notes.
    Onlookers,
}

/// How much of an event the players may know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Disclosure {
    Nothing,
    /// That it happened, and none of the game master's words about it.
    Deed,
    /// Its own note too. It has a figure of a foe's, so not what is argued about it.
    Note,
    Everything,
}

pub(super) fn disclosure(event: &Event, names: &Names) -> Disclosure {
    use Disclosure::*;
    let targets = || event.targets().iter().map(|id| names.get(*id));
    let only_the_unseen = targets().all(|who| who.is_unseen);
    let of_a_foe = |disclosure| match () {
        () if only_the_unseen => Nothing,
        () if targets().any(|who| who.is_foe) => disclosure,
        () => Everything,
    };
    match event {
        Event::Added(added) if added.creatures.iter().all(|sheet| sheet.is_unseen()) => Nothing,
        Event::Added(added)
            if added.creatures.iter().any(|sheet| sheet.is_foe() || sheet.markers.iter().any(|mark| mark.secret)) =>
        {
            Deed
        }
        Event::Noted(note) if note.secret => Nothing,
        Event::Marked(mark) if mark.marker.secret || mark.marker.name.key() == UNSEEN => Nothing,
        Event::Unmarked(unmark) if unmark.secret => Nothing,
        Event::Grouped(_) => Nothing,
        Event::Checked(_) => of_a_foe(Nothing),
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
        | Event::Marked(_)
        | Event::Unmarked(_) => of_a_foe(Note),
        Event::Aided(_) | Event::BedrestBegun(_) | Event::Rose(_) => of_a_foe(Everything),
        Event::Begun(_)
        | Event::RulesSet(_)
        | Event::Added(_)
        | Event::Damaged(_)
        | Event::Killed(_)
        | Event::Acted(_)
        | Event::Passed(_)
        | Event::Rested(_)
        | Event::BattleStarted(_)
        | Event::BattleEnded(_)
        | Event::SessionStarted(_)
        | Event::SessionEnded(_)
        | Event::Noted(_) => Everything,
    }
}

/// What is left of `view`, where `own` is the disclosure of the event as it stands, and `least` the
/// lowest of any version of it.
pub(super) fn entry(
    view: EntryView,
    audience: Audience,
    own: Disclosure,
    least: Disclosure,
    names: &Names,
) -> EntryView {
    let EntryView {
        entry,
        kind,
        sort,
        time,
        author,
        session,
        clock,
        when,
        text,
        actor,
        source,
        roll,
        note,
        overridden,
        effects,
        conflicts: _,
        struck,
        amended,
        earlier_change,
        was: _,
        inserted,
        mut disputes,
        told_by_effects,
        passes_time,
        is_brief,
    } = view;
    let is_open = least == Disclosure::Everything;
    let mark = |mark: Mark| Mark { reason: mark.reason.filter(|_| is_open), ..mark };
    disputes.retain(|_| is_open);
    let had_effects = effects.len();
    let effects: Vec<_> = effects.into_iter().filter_map(|view| effect(view, names)).collect();
    EntryView {
        entry,
        kind,
        sort,
        time,
        author,
        session,
        clock,
        when,
        text,
        actor,
        source,
        roll: roll.filter(|_| own == Disclosure::Everything),
        note: note.filter(|_| audience == Audience::Players && own >= Disclosure::Note && struck.is_none()),
        overridden: overridden.filter(|_| is_open),
        told_by_effects: told_by_effects && (had_effects == 0 || !effects.is_empty()),
        effects,
        conflicts: Vec::new(),
        struck: struck.map(mark),
        amended: amended.map(mark),
        earlier_change: earlier_change.map(mark),
        was: None,
        inserted: inserted.map(mark),
        disputes,
        passes_time,
        is_brief,
    }
}

fn effect(mut view: EffectView, names: &Names) -> Option<EffectView> {
    let who = names.get(view.creature);
    view.change = seen_as(&view.effect, who.is_foe)?;
    if who.is_unseen && !matches!(view.effect.change, Change::Damaged | Change::Killed) {
        return None;
    }
    // A clause can name a secret marker's doing, and a setting that mattered bounds a foe's hit points.
    if view.change != view.effect.change || view.clause == Clause::Blocks || who.is_foe {
        (view.clause, view.project_ruling) = (view.change.clause(), false);
        view.settings.clear();
    }
    Some(view)
}

/// What the players take an effect for, if they notice it.
fn seen_as(effect: &Effect, is_foe: bool) -> Option<Change> {
    let is_secret = effect.marker().is_some_and(|marker| marker.secret);
    match effect.change {
        Change::Marked | Change::Unmarked | Change::MarkerRanOut | Change::RestBlocked if is_secret => None,
        Change::MarkerDamaged if is_secret => Some(Change::Damaged),
        Change::MarkerKilled if is_secret => Some(Change::Killed),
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
        | Change::SubdualFaded => Some(effect.change),
    }
}

/// The table as the players see it.
#[derive(Debug)]
pub struct Table {
    /// Its creatures are the party and its allies.
    pub status: Status,
    pub foes: Vec<Glimpse>,
}

/// All that the players see of a foe.
#[derive(Debug)]
pub struct Glimpse {
    pub id: CreatureId,
    pub name: String,
    /// Unhurt, hurt, badly hurt or down.
    pub appearance: &'static str,
    pub markers: Vec<String>,
}

pub fn table(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Table> {
    let state = ledger.state(viewpoint)?;
    let (foes, party): (Vec<_>, Vec<_>) =
        state.roster.in_play().filter(|who| !who.is_unseen()).partition(|who| who.is_foe());
    let party: Vec<_> = party.into_iter().map(without_secrets).collect();
    let status = Status::new(&state, viewpoint.end, ledger.seal(viewpoint.end)?, &party);
    Ok(Table { status, foes: foes.into_iter().map(|who| glimpse(&state, who)).collect() })
}

impl Audience {
    /// How one of the party stands, and what would come next but for any secret marker.
    pub fn standing(self, state: &State, who: &Creature) -> CreatureStatus {
        match self {
            Self::Master => CreatureStatus::new(state, who),
            Self::Players | Self::Onlookers => CreatureStatus::new(state, &without_secrets(who)),
        }
    }
}

fn without_secrets(who: &Creature) -> Creature {
    let mut who = who.clone();
    who.markers.retain(|marker| !marker.secret);
    who
}

fn glimpse(state: &State, who: &Creature) -> Glimpse {
    let appearance = match who.hp {
        _ if !who.condition(&state.rules).is_awake() => "down",
        hp if hp == who.max_hp => "unhurt",
        hp if hp * 2 > who.max_hp => "hurt",
        _ => "badly hurt",
    };
    let markers = who.markers.iter().filter(|marker| !marker.secret).map(|marker| marker.name.to_string());
    Glimpse { id: who.id, name: who.name.to_string(), appearance, markers: markers.collect() }
}
