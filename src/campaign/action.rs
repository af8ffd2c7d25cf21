//! Something to record, built without command text.

use super::{Amount, Changes, Marker, Sheet, order::Order};
use crate::{
    error::Result,
    rules::{
        Command, Who,
        command::{Cast, Cause, Damage, Deed, Edit, EndBattle, Goal, Heal, Raise, Rest, Targets, Temp, Until},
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

/// # In the game
impl Action {
    /// Puts a creature on the roster, or several of a sort.
    pub fn add(sheet: Sheet) -> Self {
        Self::of(|| Ok(Command::Add { newcomers: vec![sheet.newcomer?], group: None, note: None }))
    }

    /// Changes a creature's sheet.
    pub fn edit(who: impl Into<Who>, changes: Changes) -> Self {
        Self::of(|| Ok(Command::Edit(Edit { who: who.into(), changes: changes.given?, note: None }.into())))
    }

    /// Takes a creature off the roster. Its history stays.
    pub fn dismiss(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::Dismiss(deed(who))))
    }

    /// Brings back a dismissed creature, or a foe of an earlier fight.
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

    /// Records a death save, in fifth edition. The die is rolled, unless [`rolled`](Self::rolled) gives it.
    pub fn death_save(who: impl Into<Who>) -> Self {
        Self::of(|| Ok(Command::DeathSave { who: who.into(), die: None, bonus: None, note: None }))
    }

    /// Spends so many Hit Dice after a short rest. They are rolled, unless [`rolled`](Self::rolled) gives their total.
    pub fn spend(who: impl Into<Who>, dice: i32) -> Self {
        Self::of(|| Ok(Command::Spend { who: who.into(), dice: i64::from(dice).try_into()?, total: None, note: None }))
    }

    /// Ends the round, or several.
    pub fn rounds(count: u32) -> Self {
        Self::of(|| Ok(Command::EndRounds { length: format!("{count} rounds").parse()?, note: None }))
    }

    /// Lets time pass without rest.
    pub fn pass(length: &str) -> Self {
        Self::of(|| Ok(Command::Pass { length: length.parse()?, note: None }))
    }

    /// Lets time pass while everybody rests. Fifth edition also has the rests `"short"` and `"long"`.
    pub fn rest(length: &str) -> Self {
        Self::of(|| Ok(rest(length.parse()?)))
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
        Self::of(|| Ok(Command::StartSession { title: None, number: None }))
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

    pub(super) fn of(command: impl FnOnce() -> Result<Command>) -> Self {
        Self::ordering(|| command().map(Order::Record))
    }

    pub(super) fn ordering(order: impl FnOnce() -> Result<Order>) -> Self {
        Self { order: order(), is_confirmed: false }
    }
}

fn deed(who: impl Into<Who>) -> Deed {
    Deed { targets: Targets::from(vec![who.into()]), cause: Cause::default() }
}

fn rest(until: Until) -> Command {
    Command::Rest(Rest { until, only: Vec::new(), except: Vec::new(), coma: None, note: None })
}
