//! Why the rules will not have something. Each surface says what to do about it in its own way.

use crate::{
    english::{count, grouped, list, quoted},
    error::{Error, ErrorKind},
    rules::{Flaw, Obstacle, command::Goal, limits},
};

/// What the rules objected to, with the facts. Its `Display` says so in words, which may change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum Refusal {
    #[error("{} could be {}", quoted(typed), list(candidates, "or"))]
    Ambiguous { typed: String, candidates: Vec<String> },
    #[error("nobody on the roster is called {}", quoted(typed))]
    Unknown { typed: String, nearest: Option<String>, roster_is_empty: bool },
    #[error("no {}creature matches {}", if *among_the_living { "living " } else { "" }, quoted(typed))]
    NoMatch { typed: String, among_the_living: bool },
    #[error("{} is a bare number, which is never a name", quoted(typed))]
    BareNumber { typed: String, follows: Option<String> },
    #[error("nobody called {} has been dismissed", quoted(typed))]
    NeverDismissed { typed: String },
    #[error("{name} is already on the roster")]
    NameTaken { name: String, claimant: Claimant },
    #[error("the name is past the limit of {} characters", limits::NAME_CHARS)]
    NameTooLong,
    #[error("the name has nothing in it that can be seen")]
    InvisibleName,
    #[error("there is no group called {}", quoted(typed))]
    UnknownGroup { typed: String, groups: Vec<String> },
    #[error("{} cannot be the name of a group of one's own", quoted(name))]
    BuiltInGroup { name: String },
    #[error("{} is to be left out, and is not among the targets", quoted(typed))]
    ExceptionIsNoTarget { typed: String },
    #[error("that leaves nobody")]
    NobodyLeft,

    #[error("{}", obstacle.describe(name, true))]
    Impossible { name: String, obstacle: Obstacle },
    /// It could act when the round began, so on tied initiative its blow would land.
    #[error("{}", obstacle.describe(name, true))]
    JustFell { name: String, obstacle: Obstacle },
    #[error("{} is to take half, and is not a target", quoted(typed))]
    SaverIsNoTarget { typed: String },
    #[error("{} is to resist the blow, and is not a target", quoted(typed))]
    ResisterIsNoTarget { typed: String },
    #[error("that is past the limit of {} parts in one blow", limits::PARTS)]
    TooManyParts,
    #[error("{name} is given initiative twice")]
    GivenTwice { name: String },
    #[error("{}", if *has_order { "nobody in the order is left to take a turn" } else { "nobody has been given initiative" })]
    NoTurnToTake { has_order: bool, turn_is_a_length: bool },
    #[error("an override lets a creature act, and none is named")]
    NobodyToForce,
    #[error("{} is negative, and an amount cannot be", quoted(typed))]
    NegativeAmount { typed: String },
    #[error("{spell} rolls no dice")]
    SpellRollsNoDice { spell: String },
    #[error("there is no spell called {}", quoted(typed))]
    UnknownSpell { typed: String, nearest: Option<String> },
    #[error("{} could be {}", quoted(typed), list(candidates, "or"))]
    AmbiguousSpell { typed: String, candidates: Vec<String> },
    #[error("{spell} takes one target")]
    OneTargetOnly { spell: String },
    #[error("{spell} deals no damage to halve")]
    NothingToHalve { spell: String },
    #[error("{formula} is past the limits on dice at level {level}")]
    FormulaPastLimit { formula: String, level: i32 },
    #[error("{flaw}")]
    FlawedMarker { flaw: Flaw },
    #[error("{name} is a creature, not a marker")]
    MarkerIsCreature { name: String },
    #[error("{} is not the name of one marker that they bear", quoted(typed))]
    UnknownMarker { typed: String, borne: Vec<String> },
    #[error("there is no convalescence under the {rules} rules")]
    NoConvalescence { rules: String },
    #[error("{spell} depends on the caster's level")]
    CasterLevelNeeded { spell: String },
    #[error("{spell} rolls {dice}, which cannot give {total}")]
    ImpossibleRoll { spell: String, dice: String, total: i32, lowest: i32, highest: i32 },
    #[error("coma-turns is {dice}, which cannot give {total}")]
    ImpossibleComa { dice: String, total: i32, lowest: i32, highest: i32 },
    #[error("there is no coma under the {rules} rules")]
    NoComa { rules: String },
    #[error("{hp} is above {name}'s maximum of {max_hp}")]
    AboveMaximum { name: String, hp: i32, max_hp: i32 },
    #[error("the new {figure}: \"{value}\" is past the limit of {}", grouped(limit.unsigned_abs().into()))]
    GrowthPastLimit { figure: &'static str, value: i32, limit: i32 },

    #[error("that is past the limit of {} creatures in play", grouped(limits::CREATURES as u64))]
    RosterFull,
    #[error("{name} has no hit points")]
    NoHitPoints { name: String },
    #[error("a count of {count} can be less than 1 or more than 1,000")]
    CountOutOfRange { count: String },
    #[error("the count is {count}, and there are hit points for {listed}")]
    CountDisagrees { count: String, listed: usize },
    #[error("{name} is a character, and so always one of the party")]
    CharacterHasNoSide { name: String },
    #[error("{name} needs a maximum of at least 1 hit point")]
    MaximumBelowOne { name: String },
    #[error("{name}'s current hit points ({hp}) are above the maximum ({max_hp})")]
    ArrivesAboveMaximum { name: String, hp: i32, max_hp: i32 },
    #[error("{name} cannot arrive convalescent at 0 or less")]
    ConvalescentWhileDown { name: String },
    #[error("{name} is a monster, so all its hit points are vitality")]
    MonsterWithVitality { name: String },
    #[error("{name}'s vitality ({vitality}) is above the maximum ({max_hp})")]
    VitalityAboveMaximum { name: String, vitality: i32, max_hp: i32 },
    #[error("{name} is above level 1, so the {rules} rules need a vitality")]
    VitalityNeeded { name: String, rules: String },
    #[error("{name}'s maximum cannot be below the vitality of {vitality}")]
    MaximumBelowVitality { name: String, vitality: i32 },
    #[error("there is nothing to change")]
    NothingToChange,

    #[error("that is past the limit of {} years in one span", grouped(limits::YEARS))]
    SpanTooLong,
    #[error("no rest within the limit would make {name} {}", goal.word())]
    GoalOutOfReach { name: String, goal: Goal },
    #[error("everyone who would rest is already {}", goal.word())]
    GoalAlreadyMet { goal: Goal },
    #[error("{} would die, not recover", list(names, "and"))]
    WouldNotRecover { names: Vec<String> },
    #[error("the {rules} rules have no {what}")]
    NotInTheseRules { what: String, rules: String },
    #[error("a turn is no length of time under these rules")]
    TurnIsNoLength,
    #[error("{spell} depends on the caster and the slot")]
    RollNeeded { spell: String },
    #[error("nobody who would rest can complete a long rest")]
    NobodyCanRest,
    /// It gives way to a confirmation.
    #[error("{} {} dying, and time rolls no death saves", list(names, "and"), if names.len() == 1 { "is" } else { "are" })]
    SavesOwed { names: Vec<String> },
    /// It gives way to a confirmation.
    #[error("{}", deaths.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
    WouldDie { deaths: Vec<Doom> },

    #[error("no battle is in progress")]
    NoBattle,
    #[error("no session is in progress")]
    NoSession,
    #[error("session {session} has not ended")]
    SessionGoesOn { session: u32 },
    #[error("there has already been a session {latest}")]
    SessionNumberUsed { latest: u32 },
    #[error("there is no setting called {}", quoted(typed))]
    UnknownSetting { typed: String, nearest: Option<&'static str> },
    #[error("{key} is not a setting of the {rules} rules")]
    ForeignSetting { key: &'static str, rules: String },
    #[error("{} is not an entry's number", quoted(typed))]
    NotAnEntry { typed: String },
}

/// Who wanted a name that is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claimant {
    /// One being added.
    Newcomer,
    /// One being renamed.
    Renamed,
    /// One coming back.
    Recalled,
}

/// A death that letting time pass would bring to one of the party.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{name} would {} in {}", marker.as_ref().map_or("bleed to death".into(), |marker| format!("die ({marker})")), count(*rounds, "round"))]
pub struct Doom {
    /// Who would die.
    pub name: String,
    /// How soon.
    pub rounds: u64,
    /// The marker that would do it, if it is not bleeding.
    pub marker: Option<String>,
}

impl Goal {
    fn word(self) -> &'static str {
        match self {
            Self::Fit => "able to act",
            Self::Whole => "whole",
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        let kind = match refusal {
            WouldDie { .. } | SavesOwed { .. } => ErrorKind::Unconfirmed,
            NobodyToForce
            | NegativeAmount { .. }
            | NoHitPoints { .. }
            | NothingToChange
            | UnknownSpell { .. }
            | AmbiguousSpell { .. }
            | UnknownSetting { .. }
            | NotAnEntry { .. } => ErrorKind::Usage,
            _ => ErrorKind::Refused,
        };
        Self::with_facts(kind, refusal)
    }
}

impl Error {
    /// What the rules objected to, if it was they that did.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.facts()
    }
}
