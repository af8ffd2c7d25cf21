//! What was done at the table, never its consequences. These types are the stored payloads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{
    Condition, CreatureId, Kind, Length, Name, Preset, Roll, Rulings, Spell,
    limits::{Amount, AnyHp, Hp, Level, MaxHp, Modifier, Score, Text},
    stored_kinds,
};

stored_kinds! {
    pub enum Event {
        Begun(Begun) = "campaign_begun" by "init",
        RulesSet(RulesSet) = "rules_set" by "rules",
        Added(Added) = "added" by "add",
        Dismissed(Dismissed) = "dismissed" by "dismiss",
        Recalled(Deed) = "recalled" by "recall",
        Edited(Edited) = "edited" by "edit",
        Damaged(Damaged) = "damaged" by "damage",
        Healed(Healed) = "healed" by "heal",
        Cast(Cast) = "spell_cast" by "cast",
        Aided(Aided) = "aided" by "aid",
        Acted(Acted) = "acted" by "act",
        Killed(Deed) = "killed" by "kill",
        Passed(Passed) = "time_passed" by "pass",
        Rested(Rested) = "rested" by "rest",
        BedrestBegun(Deed) = "bedrest_begun" by "bedrest",
        Rose(Deed) = "rose" by "rise",
        Scarred(Scarred) = "scar_settled" by "scar",
        Levelled(Levelled) = "levelled" by "level",
        Drained(Drained) = "drained" by "drain",
        TempGranted(TempGranted) = "temp_granted" by "temp",
        Raised(Raised) = "raised" by "raise",
        Overridden(Overridden) = "overridden" by "set",
        BattleStarted(Titled) = "battle_started" by "battle",
        BattleEnded(BattleEnded) = "battle_ended" by "battle",
        SessionStarted(SessionStarted) = "session_started" by "session",
        SessionEnded(SessionEnded) = "session_ended" by "session",
        Noted(Noted) = "noted" by "note",
        Checked(Checked) = "checked" by "check",
    }
}

/// Declares payloads in which a field marked `?` is left out while it has its default value.
macro_rules! payloads {
    ($($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty,)*
        $(? { $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty,)* })?
    })*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
            $($(
                $(#[$optional_doc])*
                #[serde(default, skip_serializing_if = "is_default")]
                pub $optional: $optional_type,
            )*)?
        }
    )*};
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

payloads! {
    Begun {
        rules: Preset,
        seed: u64,
        /// Every setting of the family, so that no later default can change this campaign.
        settings: Rulings,
        ? { title: Option<Text>, }
    }

    RulesSet { settings: Rulings, }

    Added {
        creatures: Vec<Sheet>,
        ? { note: Option<Text>, }
    }

    Sheet {
        id: CreatureId,
        name: Name,
        kind: Kind,
        level: Level,
        max_hp: MaxHp,
        ? {
            hp: Option<Hp>,
            vitality: Option<MaxHp>,
            con: Option<Score>,
            con_mod: Option<Modifier>,
            class: Option<Text>,
            large: bool,
            roll: Option<Roll>,
        }
    }

    /// `dead` and `down` are what the table saw, so that a correction can tell when it hides a survivor.
    #[derive(Default)]
    Dismissed {
        ? {
            targets: Vec<CreatureId>,
            dead: Vec<CreatureId>,
            down: Vec<CreatureId>,
            note: Option<Text>,
        }
    }

    /// Who or what did it.
    #[derive(Default)]
    Cause {
        ? {
            by: Option<CreatureId>,
            source: Option<Text>,
            note: Option<Text>,
            /// The game master's reason for letting a creature act that the rules say cannot.
            forced: Option<Text>,
        }
    }

    Deed {
        targets: Vec<CreatureId>,
        ? { cause: Cause, }
    }

    Edited {
        target: CreatureId,
        ? {
            name: Option<Name>,
            con: Option<Score>,
            con_mod: Option<Modifier>,
            class: Option<Text>,
            max_hp: Option<MaxHp>,
            note: Option<Text>,
        }
    }

    Damaged {
        targets: Vec<CreatureId>,
        amount: Amount,
        ? {
            roll: Option<Roll>,
            /// The targets who saved for half.
            half: Vec<CreatureId>,
            simultaneous: bool,
            cause: Cause,
        }
    }

    Healed {
        targets: Vec<CreatureId>,
        amount: Amount,
        ? {
            roll: Option<Roll>,
            coma: Option<MaxHp>,
            cause: Cause,
        }
    }

    Cast {
        spell: Spell,
        target: CreatureId,
        ? {
            /// What the spell's dice came to.
            total: Option<Amount>,
            roll: Option<Roll>,
            /// Absent where it is the caster's own, so that it follows corrections to that.
            caster_level: Option<Level>,
            coma: Option<MaxHp>,
            cause: Cause,
        }
    }

    Aided {
        target: CreatureId,
        ? {
            coma: Option<MaxHp>,
            cause: Cause,
        }
    }

    Acted {
        text: Text,
        cause: Cause,
    }

    Passed {
        length: Length,
        ? { note: Option<Text>, }
    }

    /// Everybody rests, or else those in `only`, less those in `except`.
    Rested {
        length: Length,
        ? {
            only: Vec<CreatureId>,
            except: Vec<CreatureId>,
            coma: Option<MaxHp>,
            note: Option<Text>,
        }
    }

    Scarred {
        target: CreatureId,
        ? {
            scar: Option<Text>,
            note: Option<Text>,
        }
    }

    Levelled {
        target: CreatureId,
        gain: Amount,
        ? {
            roll: Option<Roll>,
            note: Option<Text>,
        }
    }

    Drained {
        target: CreatureId,
        ? {
            hp: Option<Amount>,
            cause: Cause,
        }
    }

    TempGranted {
        target: CreatureId,
        amount: Amount,
        ? {
            roll: Option<Roll>,
            length: Option<Length>,
            cause: Cause,
        }
    }

    Raised {
        target: CreatureId,
        ? {
            hp: Option<MaxHp>,
            cause: Cause,
        }
    }

    Overridden {
        target: CreatureId,
        hp: Hp,
        reason: Text,
    }

    Titled { ? { title: Option<Text>, } }

    BattleEnded {
        ? {
            title: Option<Text>,
            dismissed: Dismissed,
        }
    }

    SessionStarted {
        session: u32,
        ? { title: Option<Text>, }
    }

    SessionEnded {
        session: u32,
        /// What the table was told. Replay never reads it; `verify` compares with it.
        announced: Vec<Announced>,
        ? { title: Option<Text>, }
    }

    Announced {
        id: CreatureId,
        hp: i32,
        condition: Condition,
    }

    Noted {
        text: Text,
        ? { secret: bool, }
    }

    Checked {
        target: CreatureId,
        hp: AnyHp,
        ? { condition: Option<Condition>, }
    }
}

impl Rested {
    pub fn includes(&self, id: CreatureId) -> bool {
        (self.only.is_empty() || self.only.contains(&id)) && !self.except.contains(&id)
    }
}

impl Event {
    /// The creatures that it is done to.
    pub fn targets(&self) -> &[CreatureId] {
        match self {
            Self::Damaged(Damaged { targets, .. })
            | Self::Healed(Healed { targets, .. })
            | Self::Dismissed(Dismissed { targets, .. })
            | Self::BattleEnded(BattleEnded { dismissed: Dismissed { targets, .. }, .. }) => targets,
            Self::Killed(deed) | Self::BedrestBegun(deed) | Self::Rose(deed) | Self::Recalled(deed) => &deed.targets,
            Self::Edited(Edited { target, .. })
            | Self::Cast(Cast { target, .. })
            | Self::Aided(Aided { target, .. })
            | Self::Scarred(Scarred { target, .. })
            | Self::Levelled(Levelled { target, .. })
            | Self::Drained(Drained { target, .. })
            | Self::TempGranted(TempGranted { target, .. })
            | Self::Raised(Raised { target, .. })
            | Self::Overridden(Overridden { target, .. })
            | Self::Checked(Checked { target, .. }) => std::slice::from_ref(target),
            _ => &[],
        }
    }

    pub fn cause(&self) -> Option<&Cause> {
        match self {
            Self::Damaged(Damaged { cause, .. })
            | Self::Healed(Healed { cause, .. })
            | Self::Cast(Cast { cause, .. })
            | Self::Aided(Aided { cause, .. })
            | Self::Acted(Acted { cause, .. })
            | Self::Drained(Drained { cause, .. })
            | Self::TempGranted(TempGranted { cause, .. })
            | Self::Raised(Raised { cause, .. }) => Some(cause),
            Self::Killed(deed) | Self::BedrestBegun(deed) | Self::Rose(deed) | Self::Recalled(deed) => {
                Some(&deed.cause)
            }
            _ => None,
        }
    }

    pub fn actor(&self) -> Option<CreatureId> {
        self.cause()?.by
    }

    pub fn note(&self) -> Option<&Text> {
        match self {
            Self::Added(Added { note, .. })
            | Self::Dismissed(Dismissed { note, .. })
            | Self::Edited(Edited { note, .. })
            | Self::Passed(Passed { note, .. })
            | Self::Rested(Rested { note, .. })
            | Self::Scarred(Scarred { note, .. })
            | Self::Levelled(Levelled { note, .. }) => note.as_ref(),
            _ => self.cause()?.note.as_ref(),
        }
    }

    /// Why the game master set the rules aside.
    pub fn override_reason(&self) -> Option<&Text> {
        match self {
            Self::Overridden(overridden) => Some(&overridden.reason),
            _ => self.cause()?.forced.as_ref(),
        }
    }

    pub fn roll(&self) -> Option<&Roll> {
        match self {
            Self::Damaged(Damaged { roll, .. })
            | Self::Healed(Healed { roll, .. })
            | Self::Cast(Cast { roll, .. })
            | Self::Levelled(Levelled { roll, .. })
            | Self::TempGranted(TempGranted { roll, .. }) => roll.as_ref(),
            _ => None,
        }
    }

    /// The creatures that it adds.
    pub fn sheets(&self) -> &[Sheet] {
        match self {
            Self::Added(added) => &added.creatures,
            _ => &[],
        }
    }

    pub fn length(&self) -> Option<Length> {
        match self {
            Self::Passed(Passed { length, .. }) | Self::Rested(Rested { length, .. }) => Some(*length),
            _ => None,
        }
    }

    pub fn length_mut(&mut self) -> Option<&mut Length> {
        match self {
            Self::Passed(Passed { length, .. }) | Self::Rested(Rested { length, .. }) => Some(length),
            _ => None,
        }
    }

    pub fn marks_session(&self) -> bool {
        matches!(self, Self::SessionStarted(_) | Self::SessionEnded(_))
    }
}
