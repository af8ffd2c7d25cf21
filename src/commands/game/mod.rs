//! What happens in the game, as it is typed. The doc comments on the clap types are the `--help` text.

mod action;
mod add;
mod cause;
mod defences;
mod life;
mod marker;
mod order;
mod phrase;
mod recovery;
mod roll;
mod roster;
mod strays;
mod table;
mod time;
mod types;

use std::str::FromStr;

pub use add::{Levels, Traits, count};
use clap::Subcommand;
pub use marker::Define;
pub use phrase::is_keyword;
pub use table::Init;
pub use time::{Pass, Rest};
pub use types::{Types, is_type};

use self::{
    action::*,
    add::Add,
    cause::{Caused, Noted, Remark},
    life::*,
    marker::Mark,
    order::Initiative,
    recovery::{DeathSave, Spend},
    roll::{Roll, Save},
    roster::*,
    table::*,
    time::Round,
};
use super::example;
use crate::{
    error::{Error, Result},
    ledger::Intent,
    rules::{Among, Command, State},
};

#[derive(Debug, Clone, Subcommand)]
#[command(defer = true)]
pub enum Game {
    /// Put a character or monsters on the roster
    #[command(after_help = example!("add Aldric --hp 20 --level 3 --con 16 --class fighter", "add Orc --hd 1 --hp 7,5,4,3", "add '4 orcs (AC 6; HD 1; hp 7, 5, 4, 3)'"))]
    Add(Box<Add>),
    /// Deal damage, rolled once for all targets
    #[command(
        visible_aliases = ["d", "hit"],
        override_usage = "hpledger damage [OPTIONS] WHO... AMOUNT",
        after_help = example!("damage Aldric 7 by ogre", "damage g1-3 7 slashing + 1d6 fire", "damage @foes Aldric 6d6 --half Aldric,g2 from fireball"),
    )]
    Damage(Box<Damage>),
    /// Heal by magic, by an amount
    #[command(visible_alias = "h", override_usage = "hpledger heal [OPTIONS] WHO... AMOUNT", after_help = example!("heal Aldric 2d4 --source 'holy spring'"))]
    Heal(Heal),
    /// Stabilise a dying creature
    #[command(visible_alias = "a", after_help = example!("aid Aldric --by Mira"))]
    Aid(Aid),
    /// Cast a spell or give a potion
    #[command(visible_alias = "c", after_help = example!("cast potion Aldric --by Mira --roll 6"))]
    Cast(Cast),
    /// Record that a creature did something, which breaks its rest
    #[command(after_help = example!("act Mira 'casts bless'"))]
    Act(Act),
    /// End the round, or several
    #[command(visible_aliases = ["r", "next"], after_help = example!("round", "round 3"))]
    Round(Round),
    /// Let time pass without rest
    #[command(after_help = example!("pass 3 days", "pass --until 3 Flocktime"))]
    Pass(Pass),
    /// Let time pass while everybody, or some, rest
    #[command(after_help = example!("rest night", "rest 1 week --except Mira", "rest --until fit", "rest --until 3 Flocktime"))]
    Rest(Rest),
    /// Keep creatures resting however time passes, until they rise
    #[command(after_help = example!("bedrest Aldric"))]
    Bedrest(Noted),
    /// End bed rest
    #[command(after_help = example!("rise Aldric"))]
    Rise(Noted),
    /// Mark the start or end of a battle
    #[command(subcommand, visible_alias = "b", after_help = example!("battle start 'Ambush at the ford'", "battle end --dismiss"))]
    Battle(Battle),
    /// Mark the start or end of an evening's play
    #[command(subcommand, after_help = example!("session start 'The barrow'", "session end"))]
    Session(Session),
    /// Kill outright, as poison or death magic does
    #[command(after_help = example!("kill Pell --source 'poison needle'"))]
    Kill(Caused),
    /// Settle a scar that is due
    #[command(after_help = example!("scar Aldric 'loses an ear'", "scar Aldric --none"))]
    Scar(Scar),
    /// Write a note in the ledger
    #[command(after_help = example!("note 'The ferryman is a spy' --secret"))]
    Note(Note),
    /// Take creatures off the roster; their history stays
    #[command(after_help = example!("dismiss 'gob*'"))]
    Dismiss(Noted),
    /// Bring back dismissed creatures, with the time since applied
    #[command(after_help = example!("recall Ogre"))]
    Recall(Recall),
    /// Record that the paper sheet agrees with the ledger
    #[command(after_help = example!("check Aldric 7", "check Aldric 0 dying"))]
    Check(Check),
    /// Gain a level
    #[command(after_help = example!("level Aldric 1d10+2"))]
    Level(LevelUp),
    /// Lose a level to energy drain
    #[command(after_help = example!("drain Aldric --by wight"))]
    Drain(Drain),
    /// Grant temporary hit points, or end them
    #[command(after_help = example!("temp Aldric 1d8 --for 6 rounds"))]
    Temp(Temp),
    /// Bring the dead back to life
    #[command(after_help = example!("raise Pell --source 'the abbot'"))]
    Raise(Raise),
    /// Set hit points outright, as an override
    #[command(after_help = example!("set Aldric 12 --reason 'a wish'"))]
    Set(Set),
    /// Change a name, level, side, maximum or anything else on a sheet
    #[command(after_help = example!("edit Aldric --name 'Sir Aldric' --con 15"))]
    Edit(Box<Edit>),
    /// Name creatures together, as @NAME
    #[command(after_help = example!("group archers o3 o4"))]
    Group(Group),
    /// Place a lasting state: asleep, poisoned, on fire, regenerating
    #[command(
        override_usage = "hpledger mark [OPTIONS] WHO... MARKER",
        after_help = example!("mark o1 o2 asleep --for 2d4 rounds", "mark Pell venom --fatal --for 20 minutes --secret", "mark Aldric gashed --damage 1 --for 10 rounds"),
    )]
    Mark(Box<Mark>),
    /// End a marker
    #[command(override_usage = "hpledger unmark [OPTIONS] WHO... MARKER", after_help = example!("unmark Pell venom by Mira"))]
    Unmark(Caused),
    /// Give back the level most recently drained, or a withered maximum
    #[command(after_help = example!("restore Aldric from the abbot"))]
    Restore(Caused),
    /// Record a roll that changes nothing: an attack, morale, a wandering check
    #[command(after_help = example!("roll 2d6 --by orc1 --for morale", "roll 1d6 --for 'wandering monsters' --secret"))]
    Roll(Roll),
    /// Record a saving throw
    #[command(override_usage = "hpledger save [OPTIONS] WHO AMOUNT --needs N", after_help = example!("save Aldric 9 --needs 13 --against poison"))]
    Save(Save),
    /// Give the order of a fight, or show it
    #[command(override_usage = "hpledger initiative [OPTIONS] [WHO N]...", after_help = example!("initiative @party 4 @foes 2", "initiative Aldric 17 Mira 1d20+2 'orc*' 9", "initiative"))]
    Initiative(Initiative),
    /// End the turn under way, and start the next
    #[command(after_help = example!("turn"))]
    Turn(Remark),
    /// Record a death save, in fifth edition
    #[command(after_help = example!("deathsave Aldric 14", "deathsave Aldric --bonus 2"))]
    Deathsave(DeathSave),
    /// Spend Hit Dice after a short rest, in fifth edition
    #[command(after_help = example!("spend Aldric 2 --roll 11"))]
    Spend(Spend),
}

impl Intent for Game {
    fn understood(&self) -> Option<String> {
        if let Self::Add(add) = self { add.understood() } else { None }
    }

    fn command(&self, state: &State) -> Result<Command> {
        Ok(match self {
            Self::Add(add) => add.command()?,
            Self::Damage(damage) => damage.command(state)?,
            Self::Heal(heal) => heal.command(state)?,
            Self::Aid(aid) => aid.command(state)?,
            Self::Cast(cast) => cast.command(state)?,
            Self::Act(act) => act.command()?,
            Self::Round(round) => round.command()?,
            Self::Pass(pass) => pass.command()?,
            Self::Rest(rest) => rest.command(state)?,
            Self::Bedrest(noted) => Command::Bedrest(noted.deed(state, Among::Living)?),
            Self::Rise(noted) => Command::Rise(noted.deed(state, Among::Living)?),
            Self::Battle(battle) => battle.command(state)?,
            Self::Session(session) => session.command()?,
            Self::Kill(kill) => Command::Kill(kill.deed(state)?),
            Self::Scar(scar) => scar.command()?,
            Self::Note(note) => note.command()?,
            Self::Dismiss(noted) => Command::Dismiss(noted.deed(state, Among::Everyone)?),
            Self::Recall(recall) => recall.command(state)?,
            Self::Check(check) => check.command(),
            Self::Level(level) => level.command(),
            Self::Drain(drain) => drain.command(state)?,
            Self::Temp(temp) => temp.command(state)?,
            Self::Raise(raise) => raise.command(state)?,
            Self::Set(set) => set.command(),
            Self::Edit(edit) => edit.command(state),
            Self::Group(group) => group.command(state)?,
            Self::Mark(mark) => mark.command(state)?,
            Self::Unmark(line) => marker::unmark(state, line)?,
            Self::Restore(line) => Command::Restore(line.deed(state)?),
            Self::Roll(roll) => roll.command()?,
            Self::Save(save) => save.command(state)?,
            Self::Deathsave(save) => save.command(state)?,
            Self::Spend(spend) => spend.command(),
            Self::Initiative(initiative) => initiative.command(state)?,
            Self::Turn(remark) => Command::Turn { note: remark.note.clone() },
        })
    }
}

/// A value that may be typed as several words, such as `3 rounds`.
fn optional_words<T: FromStr<Err = Error>>(words: &[String]) -> Result<Option<T>> {
    (!words.is_empty()).then(|| words.join(" ").parse()).transpose()
}
