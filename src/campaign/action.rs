//! Something to record, built without command text.

use std::sync::Arc;

use super::{Amount, Marker, Sheet};
use crate::{
    error::{Error, Result},
    history::DisclosureKind,
    ledger::{Fix, Replacement},
    rules::{
        Command, Seq, Who,
        command::{Cast, Cause, Damage, Deed, EndBattle, Goal, Heal, Raise, Rest, Targets, Temp, Until},
    },
};

/// One entry to record with [`Campaign::perform`](super::Campaign::perform).
///
/// No text given here is ever read as a command, so it may come straight from a player. Building
/// never fails: a figure past its limit, or a detail that does not apply, such as
/// [`half`](Self::half) on a cure, is reported by `perform`.
///
/// A length of time is written as `"3 days"`, `"2d4 rounds"` or `"night"`.
#[derive(Debug, Clone)]
#[must_use = "nothing is recorded until it is given to `Campaign::perform`"]
pub struct Action {
    pub(super) order: Result<Order>,
    pub(super) is_confirmed: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Order {
    Record(Command),
    Correct(Fix),
    Disclose(DisclosureKind, Seq),
}

/// # In the game
impl Action {
    /// Puts a creature on the roster, or several of a sort.
    pub fn add(sheet: Sheet) -> Self {
        Self::of(|| Ok(Command::Add { newcomers: vec![sheet.newcomer?], group: None, note: None }))
    }

    /// Takes a creature off the roster. Its history stays.
    pub fn dismiss(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Dismiss(deed(who))))
    }

    /// Brings back a dismissed creature.
    pub fn recall(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Recall { deed: deed(who), group: None }))
    }

    /// Deals damage, rolled once for all targets.
    pub fn damage(who: impl Into<Who>, amount: impl Into<Amount>) -> Self {
        let Deed { targets, cause } = deed(who);

        Self::of(|| Ok(Command::Damage(Damage::plain(targets, amount.into().dice()?, cause))))
    }

    /// Heals by magic.
    pub fn heal(who: impl Into<Who>, amount: impl Into<Amount>) -> Self {
        let Deed { targets, cause } = deed(who);
        Self::of(|| Ok(Command::Heal(Heal { targets, amount: amount.into().dice()?, coma: None, cause })))
    }

    /// Casts a built-in spell, such as `"cure-light"` or `"potion"`, or one that the table has defined.
    pub fn cast(spell: &str, who: impl Into<Who>) -> Self {
        let Deed { targets, cause } = deed(who);
        let (half, roll, caster_level, coma) = Default::default();
        Self::of(|| {
            Ok(Command::Cast(Cast {
                spell: spell.into(),
                targets,
                half,
                resisted: Vec::new(),
                roll,
                caster_level,
                coma,
                cause,
            }))
        })
    }

    /// Binds the wounds of the dying.
    pub fn aid(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Aid { who: who.into(), coma: None, cause: Cause::default() }))
    }

    /// Grants temporary hit points, until they are lost or for as long as [`lasting`](Self::lasting) says.
    pub fn temp(who: impl Into<Who>, amount: impl Into<Amount>) -> Self {
        let (who, cause) = (who.into(), Cause::default());
        Self::of(|| Ok(Command::Temp(Temp { who, amount: amount.into().dice()?, length: None, cause })))
    }

    /// Places a lasting state.
    pub fn mark(who: impl Into<Who>, marker: Marker) -> Self {
        Self::of(|| Ok(Command::Mark { marking: marker.checked()?.into(), of: None, deed: deed(who) }))
    }

    /// Ends the marker of that name.
    pub fn unmark(who: impl Into<Who>, marker: &str) -> Self {
        Self::of(|| Ok(Command::Unmark { marker: marker.parse()?, deed: deed(who) }))
    }

    /// Kills outright.
    pub fn kill(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Kill(deed(who))))
    }

    /// Brings the dead back to life.
    pub fn raise(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Raise(Raise { who: who.into(), hp: None, rest: None, cause: Cause::default() })))
    }

    /// Gains a level, and `gain` hit points with it.
    pub fn level_up(who: impl Into<Who>, gain: impl Into<Amount>) -> Self {
        Self::of(|| Ok(Command::LevelUp { who: who.into(), gain: gain.into().dice()?, note: None }))
    }

    /// Loses a level to energy drain.
    pub fn drain(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Drain { who: who.into(), hp: None, cause: Cause::default() }))
    }

    /// Gives back the level most recently drained.
    pub fn restore(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Restore(deed(who))))
    }

    /// Ends the round, or several.
    pub fn rounds(count: u32) -> Self {
        Self::of(|| Ok(Command::EndRounds { length: format!("{count} rounds").parse()?, note: None }))
    }

    /// Lets time pass without rest.
    pub fn pass(length: &str) -> Self {
        Self::of(|| Ok(Command::Pass { length: length.parse()?, note: None }))
    }

    /// Lets time pass while everybody rests.
    pub fn rest(length: &str) -> Self {
        Self::of(|| Ok(rest(Until::After(length.parse()?))))
    }

    /// Rests just long enough for the characters to reach `goal`.
    pub fn rest_until(goal: Goal) -> Self {
        Self::of(|| Ok(rest(Until::Reached(goal))))
    }

    /// Starts a battle.
    pub fn start_battle() -> Self {
        Self::of(|| Ok(Command::StartBattle { title: None }))
    }

    /// Ends the battle. Its foes stay on the roster, and dismissing `Who::Typed("@foes")` clears them.
    pub fn end_battle() -> Self {
        Self::of(|| Ok(Command::EndBattle(EndBattle::default())))
    }

    /// Starts the next session.
    pub fn start_session() -> Self {
        Self::of(|| Ok(Command::StartSession { title: None }))
    }

    /// Ends the session. The receipt's seal is the one to give to the group.
    pub fn end_session() -> Self {
        Self::of(|| Ok(Command::EndSession { title: None }))
    }

    /// Writes a note that the players may read.
    pub fn note(text: &str) -> Self {
        Self::of(|| Ok(Command::Note { text: text.parse()?, secret: false }))
    }

    /// Writes a note that is kept from the players.
    pub fn secret_note(text: &str) -> Self {
        Self::of(|| Ok(Command::Note { text: text.parse()?, secret: true }))
    }

    fn of(command: impl FnOnce() -> Result<Command>) -> Self {
        Self { order: command().map(Order::Record), is_confirmed: false }
    }
}

/// # Corrections
impl Action {
    /// Strikes the latest entry in force, whoever recorded it.
    pub fn undo() -> Self {
        Self::fixing(|| Ok(Fix::Undo))
    }

    /// Reverses the latest undo.
    pub fn redo() -> Self {
        Self::fixing(|| Ok(Fix::Redo))
    }

    /// Strikes an entry, and recomputes everything since.
    pub fn void(entry: u32, reason: &str) -> Self {
        Self::fixing(|| Ok(Fix::Void { target: Seq(entry), reason: reason.parse()? }))
    }

    /// Puts `with` in an entry's place, and recomputes everything since. Like dice keep their faces.
    pub fn amend(entry: u32, reason: &str, with: Self) -> Self {
        let amendment = Self::fixing(|| {
            let Order::Record(command) = with.order? else {
                return Err(Error::usage("an entry cannot be amended to a correction"));
            };
            let with = Replacement { command: Arc::new(command), reroll: false };
            Ok(Fix::Amend { target: Seq(entry), reason: reason.parse()?, with })
        });
        Self { is_confirmed: with.is_confirmed, ..amendment }
    }

    fn fixing(fix: impl FnOnce() -> Result<Fix>) -> Self {
        Self { order: fix().map(Order::Correct), is_confirmed: false }
    }
}

/// # Secrets
impl Action {
    /// Makes an entry secret, so that the players see only what it does.
    pub fn hide(entry: u32) -> Self {
        Self { order: Ok(Order::Disclose(DisclosureKind::Hidden, Seq(entry))), is_confirmed: false }
    }

    /// Shows the players an entry in full, in the versions recorded so far, with any marker that it placed.
    pub fn reveal(entry: u32) -> Self {
        Self { order: Ok(Order::Disclose(DisclosureKind::Revealed, Seq(entry))), is_confirmed: false }
    }
}

fn deed(who: impl Into<Who>) -> Deed {
    Deed { targets: Targets::from(vec![who.into()]), cause: Cause::default() }
}

fn rest(until: Until) -> Command {
    Command::Rest(Rest { until, only: Vec::new(), except: Vec::new(), coma: None, note: None })
}
